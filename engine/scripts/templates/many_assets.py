"""Redoes a signal check from Regression Lab: does the signal say which assets beat the others?

The p-value is for this signal alone. The app's verdict also allows for every other try in its
ledger, and looks for leaks.
"""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats

from .checking import check, read_data
from .predictive import forward_total
from .settings import GAPS, HORIZON, RETURNS, SIGNALS, TESTABLE


def main() -> None:
    data = read_data()
    signal, returns = data[SIGNALS], data[RETURNS].set_axis(SIGNALS, axis="columns")
    if GAPS:
        target = forward_total(returns.drop(GAPS).reindex(returns.index))
    else:
        target = forward_total(returns)
    x, y = signal.where(target.notna()), target.where(signal.notna())
    ic = correlations(x.rank(axis=1), y.rank(axis=1))[x.count(axis=1) >= 3].dropna()
    slope = np.nansum(centred(x) * centred(y)) / np.nansum(centred(x) ** 2)
    figures = {"n": len(ic), "slope": slope, "ic": ic.mean()}
    if TESTABLE:
        figures["p_value"] = mean_test(long_short(signal, returns))
    check("Signal", pd.DataFrame(figures, index=[""]))
    print("Every number matches the app's.")


def centred(table: pd.DataFrame) -> pd.DataFrame:
    return table.sub(table.mean(axis=1), axis=0)


def correlations(x: pd.DataFrame, y: pd.DataFrame) -> pd.Series:
    """Across the assets, on each date."""
    x, y = centred(x), centred(y)
    return (x * y).sum(axis=1) / np.sqrt((x**2).sum(axis=1) * (y**2).sum(axis=1))


def long_short(signal: pd.DataFrame, returns: pd.DataFrame) -> pd.Series:
    """Holding the last HORIZON rank-weighted portfolios (Jegadeesh and Titman, 1993)."""
    ranks = centred(signal.rank(axis=1)).where(signal.count(axis=1) >= 3, axis=0)
    weights = ranks.div(ranks.abs().sum(axis=1) / 2, axis=0).fillna(0)  # 1 long and 1 short
    held = weights.rolling(HORIZON, min_periods=1).sum().shift(1) / HORIZON
    formed = weights.any(axis=1).rolling(HORIZON, min_periods=1).sum().shift(1) > 0
    earned = (held * centred(returns)).sum(axis=1)[formed & returns.notna().any(axis=1)]
    if GAPS:
        earned = earned.drop(GAPS, errors="ignore")
    return earned


def mean_test(earned: pd.Series) -> float:
    """With the larger of the plain standard error and Newey-West's."""
    lags = {"maxlags": int(4 * (len(earned) / 100) ** (2 / 9)), "use_correction": True}
    mean = sm.OLS(earned.to_numpy(), np.ones(len(earned))).fit(cov_type="HAC", cov_kwds=lags)
    error = max(earned.sem(), mean.bse[0])
    return float(2 * stats.t.sf(abs(earned.mean()) / error, len(earned) - 1))
