"""Every method but least squares and the penalised ones, and choosing them on the Fit page."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

import engine
from benchmarks.case import EngineCase, PageCase, Peer, click, enter, slide

SIZES = (100, 10_000, 100_000)


def heavy_tailed(rng: np.random.Generator, rows: int) -> pd.DataFrame:
    x = rng.normal(size=(rows, 10))
    signal = x @ rng.normal(size=10) / 3
    return pd.DataFrame(x).add_prefix("x").assign(y=signal + 2 * rng.standard_t(3, rows))


def wave(terms: int) -> Callable[[np.random.Generator, int], pd.DataFrame]:
    def draw(rng: np.random.Generator, rows: int) -> pd.DataFrame:
        x = rng.uniform(0, 8, (rows, terms))
        signal = np.sin(x).sum(axis=1)
        return pd.DataFrame(x).add_prefix("x").assign(y=signal + rng.normal(size=rows) / 2)

    return draw


def fitted(method: str, **options: Any) -> Callable[[pd.DataFrame], object]:
    def run(data: pd.DataFrame) -> object:
        fit = engine.fit(data, "y", data.columns[:-1], method, **options)
        return fit.coefficients, fit.estimate.fitted

    return run


def rlm(data: pd.DataFrame) -> object:
    import statsmodels.api as sm

    fit = sm.RLM(data["y"].to_numpy(), sm.add_constant(data.iloc[:, :-1].to_numpy())).fit()
    return fit.pvalues, fit.conf_int()


def logit(data: pd.DataFrame) -> object:
    import statsmodels.api as sm

    x = sm.add_constant(data.iloc[:, :-1].to_numpy())
    fit = sm.Logit(data["y"].to_numpy() > 0, x).fit(disp=0)
    return fit.pvalues, fit.conf_int()


def kernel_reg(data: pd.DataFrame) -> object:
    from statsmodels.nonparametric.kernel_regression import KernelReg

    return KernelReg(data["y"], data["x0"], "c", "lc", bw="cv_ls", rng=0).fit()


def scikit_learn(name: str, **options: Any) -> Callable[[pd.DataFrame], object]:
    def run(data: pd.DataFrame) -> object:
        from sklearn import linear_model

        model = getattr(linear_model, name)(random_state=0, **options)
        return model.fit(data.iloc[:, :-1].to_numpy(), data["y"].to_numpy())

    return run


UNTARGETED = dict.fromkeys(SIZES)
ENGINE = [
    EngineCase(
        "Huber, 10 terms",
        SIZES,
        heavy_tailed,
        fitted("huber", errors="classical"),
        (Peer("statsmodels RLM", rlm, {100: None, 10_000: None, 100_000: 5}),),
    ),
    EngineCase(
        "Kernel with bandwidth search",
        (200, 2_000, 100_000),
        wave(1),
        fitted("kernel"),
        (Peer("statsmodels KernelReg", kernel_reg, {200: None, 2_000: 200}),),
    ),
    EngineCase(
        "The same, local linear in two terms", SIZES, wave(2), fitted("kernel", local="linear")
    ),
    EngineCase(
        "Logistic, 10 terms",
        SIZES,
        heavy_tailed,
        fitted("logistic", errors="classical", cutoff=0),
        (Peer("statsmodels Logit", logit, UNTARGETED),),
    ),
    EngineCase(
        "RANSAC, 10 terms",
        SIZES,
        heavy_tailed,
        fitted("ransac"),
        (Peer("scikit-learn RANSACRegressor", scikit_learn("RANSACRegressor"), UNTARGETED),),
    ),
    EngineCase(
        "Gradient descent, 10 terms",
        SIZES,
        heavy_tailed,
        fitted("sgd"),
        (
            Peer(
                "scikit-learn SGDRegressor", scikit_learn("SGDRegressor", penalty=None), UNTARGETED
            ),
        ),
    ),
    EngineCase("Weighted least squares, 10 terms", SIZES, heavy_tailed, fitted("wls")),
    EngineCase("Polynomial with degree search, 2 terms", SIZES, wave(2), fitted("polynomial")),
    EngineCase("Spline with knot search, 2 terms", SIZES, wave(2), fitted("spline")),
]

SAMPLES = dict.fromkeys(("wls", "huber", "ransac", "sgd"), "simple") | {"logistic": "yes_no"}
SAMPLES |= dict.fromkeys(("polynomial", "spline", "kernel"), "curve") | {"lasso": "factor_zoo"}
PAGES = [
    *(
        PageCase(
            f"Fit: New sample with {method}, 5,000 rows",
            f"/fit?sample={sample}&n=5000&method={method}",
            click("New sample"),
        )
        for method, sample in SAMPLES.items()
    ),
    PageCase(
        "Fit: logistic threshold, 5,030 days",
        "/fit?sample=indices&method=logistic",
        slide("Threshold"),
    ),
    PageCase(
        "Fit: horizon of a spline's prediction, 5,030 days",
        "/fit?sample=indices&method=spline&mode=predict",
        enter("Rows ahead", lambda turn: turn + 2),
    ),
]
