"""Redoes a factor regression from Regression Lab: each asset's excess return on the factors."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.multitest import multipletests

from .checking import check, read_data
from .errors import std_errors
from .settings import ASSETS, EXCESS, FACTORS, JOINT, PERIODS_PER_YEAR, RISK_FREE


def main() -> None:
    data = read_data()
    excess = data[ASSETS].sub(data[RISK_FREE], axis="index")
    if EXCESS:
        excess[EXCESS] = data[EXCESS]
    x = sm.add_constant(data[FACTORS], has_constant="add")
    loadings, errors, alphas = {}, {}, {}
    for asset in ASSETS:
        y = excess[asset].dropna()
        fit = sm.OLS(y, x.loc[y.index]).fit()
        spread = pd.Series(std_errors(x.loc[y.index], fit.resid), x.columns)
        loadings[asset], errors[asset] = fit.params[FACTORS], spread[FACTORS]
        exact = fit.ssr <= 1e-20 * fit.ess  # then the errors are only rounding
        t = np.nan if exact else fit.params["const"] / spread["const"]
        alphas[asset] = {
            "n": len(y),
            "alpha": fit.params["const"],
            "annual_alpha": fit.params["const"] * PERIODS_PER_YEAR,
            "alpha_std_error": spread["const"],
            "alpha_t": t,
            "alpha_p": 2 * stats.t.sf(abs(t), fit.df_resid),
            "r2": fit.rsquared,
            "adj_r2": fit.rsquared_adj,
        }
    table = pd.DataFrame(alphas).T
    tested = table["alpha_p"].dropna()
    table.loc[tested.index, "alpha_p_adjusted"] = multipletests(tested, method="holm")[1]
    check("Loadings", pd.DataFrame(loadings).T)
    check("Standard errors", pd.DataFrame(errors).T)
    check("Alpha", table)
    if JOINT:
        shared = excess.dropna()
        check("Joint test", joint_test(shared, x.loc[shared.index]))
    print("Every number matches the app's.")


def joint_test(excess: pd.DataFrame, x: pd.DataFrame) -> pd.DataFrame:
    """Gibbons, Ross and Shanken (1989): are all the alphas zero?"""
    coefficients = np.linalg.lstsq(x, excess, rcond=None)[0]
    alphas, residuals = coefficients[0], excess.to_numpy() - x.to_numpy() @ coefficients
    df = len(x) - len(ASSETS) - len(FACTORS)
    distance = alphas @ np.linalg.solve(residuals.T @ residuals, alphas)
    f = df / len(ASSETS) * distance / np.linalg.inv(x.T @ x)[0, 0]
    return pd.DataFrame({"statistic": f, "p_value": stats.f.sf(f, len(ASSETS), df)}, index=[""])
