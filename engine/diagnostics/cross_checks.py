"""The same answer reached another way: under other errors, and by the textbook formulas."""

import numpy as np
import pandas as pd

from ..methods.fit import Fit, inference_columns
from ..solvers.least_squares import with_constant


def t_by_error_type(fit: Fit) -> pd.DataFrame:
    """Each term's t-value under every type of error that the method has."""
    make, estimates = fit.estimate.covariance, fit.coefficients["estimate"].to_numpy()
    columns = {
        kind: inference_columns(estimates, make(kind, fit.spec.lags), fit.estimate.restate)[:, 1]
        for kind in fit.method.error_types
        if make is not None
    }
    return pd.DataFrame(columns, index=fit.coefficients.index)


def by_hand(fit: Fit) -> pd.DataFrame:
    """A least-squares fit beside (X'X)⁻¹X'y, and beside Cov/Var for one predictor.

    For show only: forming X'X squares the condition number, which is why the solver avoids it.
    """
    design = fit.design
    x, table = with_constant(design.x, design.intercept), fit.coefficients[["estimate"]].copy()
    try:
        table["normal_equations"] = np.linalg.inv(x.T @ x) @ (x.T @ design.y)
    except np.linalg.LinAlgError:
        table["normal_equations"] = np.nan
    if design.intercept and len(design.terms) == 1:
        (variance, covariance), _ = np.cov(design.x[:, 0], design.y)
        slope = covariance / variance
        table["covariance_ratio"] = [design.y.mean() - slope * design.x.mean(), slope]
    gaps = table.sub(table["estimate"], axis="index").abs().max(axis="columns")
    return table.assign(difference=gaps)
