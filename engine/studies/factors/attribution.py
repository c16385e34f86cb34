"""Where an asset's return and risk came from, in parts that add up exactly."""

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...methods.fit import Fit


def attribution(fit: Fit, periods_per_year: float) -> pd.DataFrame:
    """A row for each factor, alpha, the residual and their total.

    A part's share of the variance is its covariance with the whole, so a hedge's is negative.
    """
    design, estimates = fit.design, fit.coefficients["estimate"].to_numpy()
    alpha = np.full(design.rows, estimates[0])
    parts = np.column_stack([design.x * estimates[1:], alpha, fit.residuals, design.y])
    means, centred = parts.mean(axis=0), design.y - design.y.mean()
    none = np.full(3, np.nan)
    columns = {
        "loading": np.r_[estimates[1:], none],
        "premium": np.r_[design.x.mean(axis=0) * periods_per_year, none],
        "annual_return": means * periods_per_year,
        "variance_share": centred @ (parts - means) / (centred @ centred),
    }
    return pd.DataFrame(columns, index=[*design.terms, "alpha", "residual", "total"])


def growth(fit: Fit, risk_free: Floats, start: pd.Timestamp) -> pd.DataFrame:
    """What 1 became in the asset and in its replica, and the running sum of their difference.

    The replica holds bills and the factors at the fitted loadings, which only hindsight knows.
    """
    design = fit.design
    replica = design.x @ fit.coefficients["estimate"].to_numpy()[1:]
    columns = {
        "asset": np.cumprod(np.r_[1.0, 1 + risk_free + design.y]),
        "replica": np.cumprod(np.r_[1.0, 1 + risk_free + replica]),
        "cumulative_alpha": np.cumsum(np.r_[0.0, design.y - replica]),
    }
    return pd.DataFrame(columns, index=design.index.insert(0, start))
