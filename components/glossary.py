"""One plain explanation for each term, used by every page and lesson."""

GLOSSARY: dict[str, str] = {
    "target": "The quantity that the model tries to explain or predict.",
    "predictor": "A quantity that the model uses to work out the target.",
    "intercept": "The fitted target when every predictor is zero.",
    "slope": "How much the fitted target moves when the predictor rises by one.",
    "estimate": "The change in the target for one more unit of this term, the others held fixed.",
    "residual": "The actual value minus the fitted one: how far the model missed.",
    "interaction": "A product of two predictors, so that one's effect can depend on the other.",
    "explain": (
        "Explain relates values in the same row. Predict relates today's values to the total of "
        "the next rows, and is scored only on rows that the model has not seen."
    ),
    "horizon": "How many rows ahead are added up to make the target.",
    "levels": "Prices wander, and any two that do look related. Returns are the safe choice.",
    "changes": "Use each level's change from the row before. Prices and returns are not affected.",
    "truth": "The value that this sample was made from. Real data never tells you.",
    "seed": "The number that fixes the random draw. The same seed gives the same sample.",
    "noise": "The typical size of the random part of the target (its standard deviation).",
    "n": "The number of rows that the fit used.",
    "df_model": "The number of estimated coefficients, not counting the intercept.",
    "df_resid": "Rows minus estimated coefficients: what is left for measuring the noise.",
    "std_error": "How much the estimate would typically vary from one sample to the next.",
    "statistic": "The estimate in standard errors. Beyond about 2 either way, chance is unlikely.",
    "p_value": "How often chance alone would give a result this strong if there were no effect.",
    "adjusted_p": "The p-value after allowing for how many things were tried (Holm's method).",
    "interval": "A range built so that it holds the true value in 95 of 100 samples.",
    "confidence_band": "Where the true line is likely to be.",
    "prediction_band": "Where about 95 of 100 new rows would fall.",
    "r2": "The share of the target's variation that the fit accounts for, on the rows it has seen.",
    "adj_r2": "R² with a deduction for each coefficient, since any extra predictor raises R².",
    "oos_r2": (
        "How much smaller the squared misses are than those of the average known at the time, on "
        "rows the model had not seen. Below zero, the plain average did better."
    ),
    "rmse": "The typical size of a miss, in the target's units (root mean squared error).",
    "residual_std": "The estimated size of the noise: RMSE, corrected for the coefficients used.",
    "ic": "Information coefficient: the correlation of a signal with the return that followed.",
    "hit_rate": "How often the direction was right. Compare it with always guessing up.",
    "f": "Tests all the predictors at once against a model with none of them.",
    "log_likelihood": "How probable the data is under the fit. Higher is better, on the same rows.",
    "aic": "Misfit plus a charge for each coefficient. Lower is better, on the same rows.",
    "bic": "Like AIC, with a higher charge for each coefficient.",
    "omnibus": "Tests the residuals' skew and tails against a bell curve (D'Agostino and Pearson).",
    "durbin_watson": "Near 2 when residuals are unrelated to the one before; near 0 when alike.",
    "jarque_bera": "Tests the residuals' skew and tails against a bell curve.",
    "skew": "Lopsidedness: 0 when even, above 0 with a long tail on the high side.",
    "kurtosis": "The weight of the tails: 3 for a bell curve, more with frequent extremes.",
    "condition_number": "Large when predictors overlap or differ in scale. VIF is a better guide.",
    "vif": "Variance inflation: how many times overlap with other predictors raises a variance.",
    "leverage": "How unusual a row's predictors are, and so how hard it can pull on the fit.",
    "cooks_distance": "How far the fit would move without this row. Over 0.5 deserves a look.",
    "errors": (
        "How uncertainty is measured. Classical assumes even, independent noise. HC3 allows "
        "uneven noise. Newey-West also allows noise that lingers. Robust takes the more cautious "
        "of those two kinds."
    ),
    "alpha": "The mean return that the factors do not account for, times the periods in a year.",
    "loading": "How much the asset moves when this factor moves by 1%, the others held fixed.",
    "factor_model": "The returns that the asset is explained by. More factors leave less alpha.",
    "excess_return": "A return less the risk-free rate, which is that of Treasury bills.",
    "detectable_alpha": "A true alpha this large would be told from zero four times in five.",
    "residual_volatility": "The yearly size of the moves that the factors do not account for.",
    "information_ratio": "Alpha for each unit of residual volatility, both for a year.",
    "variance_share": "This part's covariance with the asset, as a share of the asset's variance.",
    "grs": "Gibbons, Ross and Shanken's test that every alpha is zero, on the shared periods.",
    "sharpe": "The mean excess return over its volatility, both for a year.",
    "break_p": "Allows for the search for the date, and for testing each term (Holm's method).",
    "lags": "How many rows back the errors allow the noise to linger.",
    "signal": "A number known at each close that is meant to say something about later returns.",
    "signal_scope": "One asset: when will it rise? Many assets: which will beat the others?",
    "signal_horizon": "How long the position is held. The returns of these rows are added up.",
    "lookback": "How many past rows the signal is built from.",
    "delay": "Rows between knowing the signal and trading on it. At 0 you trade at the same close.",
    "scaling": "Compare the signal with its own recent values. No later value is ever used.",
    "quantile": "Rows, or assets, sorted by the signal into this many groups of equal size.",
    "rank_ic": "On each date, the correlation of the assets' ranks by signal and by later return.",
    "detectable_ic": "A true IC this large would be found four times in five. Smaller ones hide.",
    "ledger": "Each signal and horizon tried on these returns. More tries need stronger evidence.",
    "holdout": "Rows kept unseen for one last test. Turning the seal off counts as opening them.",
    "open_holdout": "Test this signal on the sealed rows. They are fresh only once: do it last.",
    "ladder": (
        "The first two tests pass noise far too often. Ours allows for overlapping returns and "
        "for signals that echo past returns. Out of sample is a score, not a test: it passes if "
        "acting on earlier rows alone would have helped at all."
    ),
    "turnover": "Everything bought and sold, as a multiple of the capital.",
    "return_ratio": "Mean return over volatility: a Sharpe ratio with no interest taken off.",
    "break_even": "The cost per trade that uses up the gain. A basis point (bp) is 0.01%.",
    "quantile_turnover": "The share of this quantile's assets that were not in it a horizon ago.",
    "rank_autocorrelation": "How alike the ranking is to a horizon ago. Near 1, it seldom trades.",
    "half_life": "A row this many rows back counts half as much as the newest one.",
    "effective_n": "How many equally weighted rows would hold as much information as these do.",
    "down_weighted": "Rows that miss by more than the threshold, and so count for less.",
    "rejected": "Rows that lie too far from the line that the rest agree on. They are ignored.",
    "robust_scale": "The size of the noise, from the median miss, so wild rows have no say.",
    "step_size": "How far each step goes, as a multiple of the slope of the loss.",
    "distance": "The coefficients' gap from those of least squares, relative to their size.",
    "degree": "The highest power of a predictor. Each one more allows another bend.",
    "knots": "The places where a spline's pieces join. More of them let it bend more freely.",
    "bandwidth": "The standard deviation of the window of nearby rows. Wider is smoother.",
    "log_odds": "The change in the logarithm of the odds for one more unit of this term.",
    "odds_ratio": "What the odds of a yes are multiplied by. 1 is no effect, and 2 doubles them.",
    "typical_rise": "One standard deviation of the term or, for a flag, from off to on.",
    "pseudo_r2": "McFadden's: 0 is no better than the overall rate, and 0.2 is already good.",
    "threshold": "A chance above this is called a yes. Lower catches more, with more false alarms.",
    "called_right": "The share of rows called right at the threshold.",
    "base_rate": "The hit rate of always guessing the commoner outcome: the one to beat.",
    "caught": "Of the rows that were yes, the share called yes (sensitivity, or recall).",
    "false_alarms": "Of the rows that were no, the share called yes.",
    "precision": "Of the rows called yes, the share that were.",
    "auc": "How often a random yes gets a higher chance than a random no. 0.5 is guessing.",
    "roc": "ROC: every threshold at once. The nearer the top left corner, the better the ranking.",
    "calibration": "Calibration: rows grouped by fitted chance. Honest chances lie on the line.",
    "predictive_test": (
        "A test for signals that keeps its false alarms near 5% where the usual t-test does not: "
        "with overlapping targets, slow signals, and signals built from past returns."
    ),
}


def explain(term: str) -> str:
    return GLOSSARY[term]
