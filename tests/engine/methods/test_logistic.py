import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import engine
from engine.methods.classification import Classification

LAGS = ["Lag1", "Lag2", "Lag3", "Lag4", "Lag5", "Volume"]


@pytest.mark.parametrize("intercept", [True, False])
def test_both_tables_equal_statsmodels(intercept):
    frame = engine.sample("yes_no").frame.assign(Z=np.random.default_rng(5).normal(900, 50, 200))
    x = sm.add_constant(frame[["X", "Z"]]) if intercept else frame[["X", "Z"]]
    peer = sm.Logit(frame["Y"], x).fit(disp=0)
    fit = engine.fit(frame, "Y", ["X", "Z"], "logistic", "classical", intercept=intercept)
    columns = [peer.params, peer.bse, peer.tvalues, peer.pvalues, peer.conf_int()]
    np.testing.assert_allclose(fit.coefficients, np.column_stack(columns), rtol=1e-7)
    figures = fit.summary[["log_likelihood", "aic", "bic", "pseudo_r2"]]
    np.testing.assert_allclose(figures, [peer.llf, peer.aic, peer.bic, peer.prsquared], rtol=1e-7)
    ratios = fit.details.odds_ratios(fit.coefficients)
    np.testing.assert_allclose(ratios["odds_ratio"], np.exp(peer.params[["X", "Z"]]))


def test_newey_west_errors_equal_statsmodels():
    frame = engine.sample("yes_no").frame
    options = {"maxlags": 3, "use_correction": True}
    model = sm.Logit(frame["Y"], sm.add_constant(frame["X"]))
    fit = engine.fit(frame, "Y", "X", "logistic", "newey_west", lags=3)
    peer = model.fit(disp=0, cov_type="HAC", cov_kwds=options)
    np.testing.assert_allclose(fit.coefficients["std_error"], peer.bse, rtol=1e-7)


def test_smarket_matches_the_textbook(shared_data):
    frame = pd.read_csv(shared_data / "textbook" / "Smarket.csv")
    fit = engine.fit(frame, "Direction", LAGS, "logistic")
    expected = [-0.126000, -0.073074, -0.042301, 0.011085, 0.009359, 0.010313, 0.135441]
    np.testing.assert_allclose(fit.coefficients["estimate"], expected, atol=1e-6)
    assert fit.details.confusion().table.to_numpy().tolist() == [[145, 141], [457, 507]]
    train, test = frame.query("Year < 2005"), frame.query("Year == 2005")
    for xs, counts in ((LAGS, [[77, 97], [34, 44]]), (LAGS[:2], [[35, 35], [76, 106]])):
        chances = engine.fit(train, "Direction", xs, "logistic").predict(test).to_numpy()
        held_out = Classification((test["Direction"] == "Up").to_numpy(float), chances)
        assert held_out.confusion().table.to_numpy().tolist() == counts


def test_default_matches_the_textbook(shared_data):
    frame = pd.read_csv(shared_data / "textbook" / "Default.csv").eval("income = income / 1000")
    table = engine.fit(frame, "default", "balance", "logistic", "classical").coefficients
    np.testing.assert_allclose(table["estimate"], [-10.6513, 0.005499], rtol=1e-4)
    np.testing.assert_allclose(table["std_error"], [0.3612, 0.000220], rtol=2e-3)
    for xs, expected in (
        (["student"], [-3.5041, 0.4049]),
        (["balance", "income", "student"], [-10.8690, 0.005737, 0.003033, -0.6468]),
    ):
        found = engine.fit(frame, "default", xs, "logistic").coefficients["estimate"]
        np.testing.assert_allclose(found, expected, rtol=2e-4)


def test_returns_are_read_as_up_or_down():
    data = engine.sample("indices")
    fit = engine.fit(data, "Nasdaq", "S&P 500", "logistic")
    up = data.frame["Nasdaq"].diff().iloc[1:] > 0
    assert fit.estimate.classes == ("Down", "Up")
    np.testing.assert_array_equal(fit.observations["actual"], up)
    assert fit.summary["base_rate"] == pytest.approx(up.mean())


def test_other_numbers_are_split_at_their_median_and_the_fit_says_so():
    data = engine.sample("simple")
    fit = engine.fit(data, "Y", "X", "logistic")
    assert fit.estimate.chosen["cutoff"] == data.frame["Y"].median()
    assert "its median" in fit.estimate.notes[0]
    own = engine.fit(data, "Y", "X", "logistic", cutoff=120)
    assert own.actual.sum() == (data.frame["Y"] > 120).sum()


def test_three_classes_are_not_split_silently():
    frame = engine.sample("simple").frame.assign(Y=np.arange(100) % 3)
    with pytest.raises(engine.InputError, match="3 different values"):
        engine.fit(frame, "Y", "X", "logistic")


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([0, 0, 0, 0, 1, 1, 1, 1], [0, 1, 0, 1, 1, 1, 1, 1], "`x = 1` always gives `y = 1`"),
        ([1, 2, 3, 4, 5, 6, 7, 8], [1, 1, 1, 0, 0, 0, 0, 0], "`x > 3` always gives `y = 0`"),
        ([*"aabbbccc"], [1, 1, 0, 1, 0, 1, 1, 0], "`x = a` always gives `y = 1`"),
    ],
)
def test_separation_is_named(x, y, message):
    with pytest.raises(engine.InputError, match=message):
        engine.fit(pd.DataFrame({"x": x, "y": y}), "y", "x", "logistic")


@settings(max_examples=120)
@given(seed=st.integers(0, 10_000), rows=st.integers(10, 40), digits=st.integers(0, 2))
def test_there_is_an_estimate_exactly_when_no_plane_separates_the_classes(seed, rows, digits):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 2)).round(digits), columns=["a", "b"])
    frame["y"] = (frame.sum(axis=1) + rng.normal(size=rows) / 2 > 0).astype(int)
    signed = sm.add_constant(frame[["a", "b"]]).mul(2 * frame["y"] - 1, axis=0).to_numpy()
    widest = linprog(-signed.sum(axis=0), -signed, np.zeros(rows), bounds=(-1, 1))
    if widest.fun < -1e-7:
        with pytest.raises(engine.InputError, match=r"separation|both kinds"):
            engine.fit(frame, "y", ["a", "b"], "logistic")
    else:
        fit = engine.fit(frame, "y", ["a", "b"], "logistic")
        np.testing.assert_allclose(fit.residuals @ fit.design.x, 0, atol=1e-8)


@pytest.mark.parametrize("threshold", [0.2, 0.5, 0.9])
def test_scores_equal_scikit_learn_even_with_tied_probabilities(threshold):
    fit = engine.fit(engine.sample("yes_no"), "Y", "X", "logistic")
    actual, chance = fit.actual, fit.estimate.fitted.round(1)
    scores, called = Classification(actual, chance), chance > threshold
    counts = scores.confusion(threshold)
    np.testing.assert_array_equal(counts.table.T, metrics.confusion_matrix(actual, called))
    assert counts.hit_rate == pytest.approx(metrics.accuracy_score(actual, called))
    assert counts.caught == pytest.approx(metrics.recall_score(actual, called))
    assert counts.precision == pytest.approx(metrics.precision_score(actual, called))
    assert scores.auc == pytest.approx(metrics.roc_auc_score(actual, chance))


def test_calibration_groups_equal_pandas_with_wilsons_intervals():
    fit = engine.fit(engine.sample("yes_no"), "Y", "X", "logistic")
    groups = fit.observations.groupby(pd.qcut(fit.observations["fitted"], 10))
    table = fit.details.calibration()
    np.testing.assert_allclose(table[["observed", "predicted"]], groups.mean().iloc[:, :2])
    interval = proportion_confint(groups["actual"].sum(), groups.size(), method="wilson")
    np.testing.assert_allclose(table[["low", "high"]].T, interval, atol=1e-12)


def test_one_far_off_value_is_not_mistaken_for_separation():
    frame = engine.sample("yes_no").frame.copy()
    plain = engine.fit(frame, "Y", "X", "logistic").coefficients["estimate"]
    frame.loc[200] = {"X": 1e6, "Y": 1}
    np.testing.assert_allclose(
        engine.fit(frame, "Y", "X", "logistic").coefficients["estimate"], plain
    )
    frame.loc[200, "X"] = 1e11
    with pytest.raises(engine.InputError, match="so far from the rest"):
        engine.fit(frame, "Y", "X", "logistic")
