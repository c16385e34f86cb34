"""Redoes an out-of-sample test from Regression Lab: no row is predicted by a fit that saw it."""

import numpy as np
import pandas as pd
from statsmodels.regression.rolling import RollingOLS

from .checking import check, read_data
from .methods.ols import estimate
from .model import predictors
from .rows import model_rows, yes_or_no
from .settings import BY_FIT, CUTOFFS, DELAY, FIXED, METHOD, SHUFFLED, SPLIT, TARGET, UP, WINDOW


def main() -> None:
    check("Out of sample", scores(model_rows(read_data())))
    print("Every number matches the app's.")


def scores(rows: pd.DataFrame) -> pd.DataFrame:
    """The yardstick is the mean of the outcomes that were known."""
    if METHOD == "ols" and not SHUFFLED:
        actual, predicted, mean = rows[TARGET], running_least_squares(rows), known_mean(rows)
    else:
        actual, predicted, mean = refitted(rows)
    scored = rows[SPLIT].notna() & predicted.notna()
    actual, predicted, mean = actual[scored], predicted[scored], mean[scored]
    squares, mean_squares = np.mean((actual - predicted) ** 2), np.mean((actual - mean) ** 2)
    figures = {
        "n": scored.sum(),
        "oos_r2": 1 - squares / mean_squares,
        "rmse": squares**0.5,
        "mean_rmse": mean_squares**0.5,
        "ic": actual.corr(predicted),
        "hit_rate": np.mean((predicted > UP) == (actual > UP)),
    }
    return pd.DataFrame(figures, index=[""])


def running_least_squares(rows: pd.DataFrame) -> pd.Series:
    """Each row by the newest fit that was made for it, on rows at least DELAY before that fit."""
    q = np.linalg.qr(predictors(rows))[0]  # any basis predicts the same, and this one is stable
    window = min(WINDOW, len(q)) if WINDOW else len(q)
    fits = RollingOLS(rows[TARGET].to_numpy(), q, window, min_nobs=q.shape[1], expanding=True)
    newest = rows.index.searchsorted(rows.index - rows[SPLIT].fillna(0) - DELAY, "right") - 1
    return pd.Series((q * fits.fit(params_only=True).params[newest]).sum(axis=1), rows.index)


def refitted(rows: pd.DataFrame) -> tuple[pd.Series, pd.Series, pd.Series]:
    actual, predicted, mean = (pd.Series(np.nan, rows.index) for _ in range(3))
    if SHUFFLED:
        batches = rows.groupby(SPLIT).groups
    else:
        batches = rows.groupby(rows.index - rows[SPLIT]).groups  # by the row of their fit
    for number, made in enumerate(batches):
        new = batches[made]
        table = yes_or_no(rows, CUTOFFS[number]) if METHOD == "logistic" else rows
        if SHUFFLED:
            known = table.drop(new)
            mean[new] = known[TARGET].mean()
        else:
            if WINDOW:
                known = table.loc[: int(made) - DELAY].tail(WINDOW)
            else:
                known = table.loc[: int(made) - DELAY]
            mean[new] = known_mean(table)[new]
        options = FIXED | {name: values[number] for name, values in BY_FIT.items()}
        predicted[new] = estimate(known, **options).predict(table.loc[new])
        actual[new] = table.loc[new, TARGET]
    return actual, predicted, mean


def known_mean(rows: pd.DataFrame) -> pd.Series:
    running = rows[TARGET].expanding().mean()
    return running.reindex(rows.index - DELAY, method="ffill").set_axis(rows.index)
