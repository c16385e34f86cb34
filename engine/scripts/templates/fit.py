"""Redoes a fit from Regression Lab."""

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests

from .checking import check, read_data
from .held_out import scores
from .methods.ols import estimate
from .model import Model
from .predictive import predictive_test
from .rows import model_rows, yes_or_no
from .settings import (
    ADJUSTED,
    CUTOFF,
    EVERY_ROW,
    INTERCEPT,
    METHOD,
    ONE_PERIOD,
    OPTIONS,
    SAMPLE,
    SPLIT,
    TARGET,
    TESTED,
    WEIGHTS,
)


def main() -> None:
    data = read_data()
    rows = model_rows(data)
    if SPLIT:
        check("Out of sample", scores(rows))
    if METHOD == "logistic":
        rows = yes_or_no(rows, CUTOFF)
    model = estimate(rows, **OPTIONS) if OPTIONS else estimate(rows)
    if METHOD == "kernel":
        curve = model.predict(rows.loc[SAMPLE]).to_frame("fitted")
        spread = (curve["fitted"] - rows[TARGET].mean()) / rows[TARGET].std(ddof=0)
        check("Curve", curve.assign(standardised=spread))
    else:
        check("Coefficients", model.coefficients)
    if EVERY_ROW:
        check("Model", goodness(model, rows))
    if TESTED:
        tests = {term: predictive_test(data[term], data[ONE_PERIOD]) for term in TESTED}
        evidence = pd.DataFrame(tests).T
        evidence["adjusted_p"] = multipletests(evidence["p_value"], method="holm")[1]
        check("Predictive test", evidence)
    print("Every number matches the app's.")


def goodness(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    y, fitted = rows[TARGET], model.predict(rows)
    yardstick = y - np.average(y, weights=model.weights) if INTERCEPT else y
    unexplained, total = np.average([(y - fitted) ** 2, yardstick**2], 1, model.weights)
    n = (rows[WEIGHTS] > 0).sum() if WEIGHTS else len(rows)
    figures = {"n": n, "r2": 1 - unexplained / total, "rmse": np.mean((y - fitted) ** 2) ** 0.5}
    if ADJUSTED:
        if METHOD == "wls" and not WEIGHTS:
            weights = np.asarray(model.weights)
            n = weights.sum() ** 2 / (weights @ weights)  # what the faded rows are worth
        df = n - len(model.coefficients)
        figures["adj_r2"] = 1 - unexplained / total * (n - INTERCEPT) / df
    if METHOD == "logistic":
        likelihood, flat = (np.log(np.where(y, p, 1 - p)).sum() for p in (fitted, y.mean()))
        figures |= {"pseudo_r2": 1 - likelihood / flat, "hit_rate": np.mean((fitted > 0.5) == y)}
    return pd.DataFrame(figures, index=[""])
