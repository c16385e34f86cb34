"""Least squares with its diagnostics, and the Fit and Home pages."""

import numpy as np
import pandas as pd

import engine
from benchmarks.case import EngineCase, PageCase, Peer, choose, click


def table(rng: np.random.Generator, rows: int, terms: int = 10) -> pd.DataFrame:
    x = rng.normal(size=(rows, terms))
    frame = pd.DataFrame(x).add_prefix("x")
    return frame.assign(y=x @ rng.normal(size=terms) + rng.normal(size=rows))


def fit_and_diagnose(data: pd.DataFrame) -> object:
    fit = engine.fit(data, "y", data.columns[:-1])
    return fit.coefficients, fit.summary, engine.diagnose(fit)


def with_statsmodels(data: pd.DataFrame) -> object:
    """The same, apart from the search for a break, which statsmodels lacks."""
    import statsmodels.api as sm
    from statsmodels.stats import diagnostic, outliers_influence, stattools

    x = sm.add_constant(data.iloc[:, :-1].to_numpy())
    fit = sm.OLS(data["y"].to_numpy(), x).fit(cov_type="HC3", use_t=True)
    return (
        (
            fit.pvalues,
            fit.conf_int(),
            fit.rsquared_adj,
            fit.f_pvalue,
            fit.aic,
            fit.condition_number,
        ),
        (stattools.durbin_watson(fit.resid), stattools.jarque_bera(fit.resid)),
        stattools.omni_normtest(fit.resid),
        diagnostic.linear_reset(fit, use_f=True),
        diagnostic.acorr_breusch_godfrey(fit, result_object=True),
        diagnostic.het_breuschpagan(fit.resid, x),
        [outliers_influence.variance_inflation_factor(x, term) for term in range(1, x.shape[1])],
        fit.get_influence().cooks_distance,
    )


ENGINE = [
    EngineCase(
        "Least squares with all diagnostics, 10 terms",
        (100, 10_000, 100_000),
        table,
        fit_and_diagnose,
        (Peer("statsmodels", with_statsmodels, {100: None, 10_000: None, 100_000: 10}),),
    ),
    EngineCase(
        "The same, 20 terms (the data is 168 MB)",
        (1_000_000,),
        lambda rng, rows: table(rng, rows, 20),
        fit_and_diagnose,
    ),
]

PAGES = [
    PageCase("Fit: New sample, 100 rows", "/fit?sample=simple&n=100", click("New sample"), 2.5),
    PageCase("Fit: New sample, 10,000 rows", "/fit?sample=simple&n=10000", click("New sample"), 4),
    PageCase(
        "Fit: New sample, 100,000 rows", "/fit?sample=simple&n=100000", click("New sample"), 4
    ),
    PageCase(
        "Fit: New sample in 3D, 5,000 rows", "/fit?sample=multiple&n=5000", click("New sample")
    ),
    PageCase(
        "Fit: New sample, 30 terms, 5,000 rows",
        "/fit?sample=factor_zoo&n=5000",
        click("New sample"),
    ),
    PageCase(
        "Fit: type of error, 5,030 days",
        "/fit?sample=indices",
        choose("Standard errors", "Classical", "HC3", "Newey-West", "Robust"),
    ),
    PageCase(
        "Fit: New sample with the assumption cards open, 5,000 rows",
        "/fit?sample=simple&n=5000&tab=assumptions",
        click("New sample"),
    ),
    PageCase("Home: New sample", "/", click("New sample"), 2.5),
]
