"""Least squares, standard errors and the tests that follow from them."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.sandwich_covariance import S_hac_simple

from .settings import ERRORS, LAGS


def least_squares(x: pd.DataFrame, y: pd.Series) -> pd.Series:
    sizes = np.linalg.norm(x, axis=0)  # statsmodels loses columns that differ too much in size
    return sm.OLS(y, x / sizes).fit().params / sizes


def std_errors(x: pd.DataFrame, residuals: pd.Series, mix: np.ndarray | None = None) -> np.ndarray:
    """Of the least-squares coefficients, or of `mix @ coefficients`."""
    n, k = x.shape
    q, r = np.linalg.qr(x)
    pull = np.linalg.solve(r, q.T)  # how far each row's target moves each coefficient
    pull = pull if mix is None else mix @ pull
    misses = residuals.to_numpy()
    if ERRORS in ("hc3", "robust"):
        # Each miss had its row been left out. A row that is fitted exactly gets the usual one.
        room, usual = 1 - (q**2).sum(axis=1), np.sqrt(misses @ misses / (n - k))
        misses = np.where(room < 1e-10, usual, misses / room.clip(min=1e-10))
    if ERRORS in ("newey_west", "robust"):
        lags = int(4 * (n / 100) ** (2 / 9)) if LAGS is None else LAGS
        newey_west = S_hac_simple((pull * misses).T, nlags=lags).diagonal()
    if ERRORS == "classical":
        variances = (pull**2).sum(axis=1) * (misses @ misses) / (n - k)
    elif ERRORS == "hc3":
        variances = pull**2 @ misses**2  # HC3
    elif ERRORS == "newey_west":
        variances = newey_west * n / (n - k)
    else:
        variances = np.maximum(pull**2 @ misses**2, newey_west)  # the larger of HC3 and Newey-West
    return np.asarray(np.sqrt(variances))


def with_tests(table: pd.DataFrame, errors: np.ndarray, df: float) -> pd.DataFrame:
    """Student's t, and the 95% interval."""
    estimate, reach = table["estimate"], stats.t.ppf(0.975, df) * errors
    return table.assign(
        std_error=errors,
        statistic=estimate / errors,
        p_value=2 * stats.t.sf(np.abs(estimate / errors), df),
        low=estimate - reach,
        high=estimate + reach,
    )


def least_squares_table(x: pd.DataFrame, y: pd.Series) -> pd.DataFrame:
    table = least_squares(x, y).to_frame("estimate")
    if ERRORS:
        errors = std_errors(x, y - x @ table["estimate"])
        table = with_tests(table, errors, df=len(x) - x.shape[1])
    return table
