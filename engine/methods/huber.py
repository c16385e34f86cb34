"""Huber regression: least squares for ordinary misses, and a capped pull for large ones."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..design.design import Design
from ..design.spec import ErrorType
from ..inference.errors import Covariance, covariance
from ..solvers.huber import MOST_STEPS, THRESHOLD, HuberSolution, huber
from ..solvers.least_squares import Basis, factorize
from .linear import linear_estimate
from .method import Estimate, Method, Option, Settings
from .resistant import Resistance

COLLAPSED = (
    "Over half of the rows lie exactly on the fit, so Huber has no measure of the noise and "
    "treats every other row as wild."
)
UNSETTLED = f"The fit was still moving after {MOST_STEPS} steps, so its last digits may be off."


def estimate_huber(design: Design, settings: Settings) -> Estimate:
    basis = factorize(design.x, design.terms, design.intercept)
    found = huber(basis, design.y, settings["threshold"])
    weights = found.weights
    return linear_estimate(
        design,
        found.coefficients,
        covariance=None if found.collapsed else partial(huber_covariance, basis, found),
        weights=weights,
        statistics={"scale": found.scale, "down_weighted": np.count_nonzero(weights < 1)},
        absent=dict.fromkeys(("p_value", "f"), COLLAPSED) if found.collapsed else {},
        notes=(COLLAPSED,) * found.collapsed + (UNSETTLED,) * (not found.converged),
        details=Resistance(design, basis, found.coefficients, weights, found.limit),
    )


def huber_covariance(
    basis: Basis, found: HuberSolution, kind: ErrorType, lags: int | None
) -> Covariance:
    """Least squares' errors for the capped residuals, widened since capped rows do not steer."""
    plain = covariance(basis, found.residuals.clip(-found.limit, found.limit), kind, lags)
    rows, columns = basis.q.shape
    steering = np.abs(found.residuals) <= found.limit
    if kind == "classical":  # Huber's H1, with his correction for few rows
        share = steering.mean()
        widen = np.eye(columns) * (1 + columns / rows * (1 - share) / share) / share
    else:
        inside = basis.q[steering]
        # The floor is for a category whose every row is capped: its error is then vast, as it is.
        widen = np.linalg.inv(inside.T @ inside + 1e-12 * np.eye(columns))
    return replace(plain, middles=tuple(widen @ middle @ widen for middle in plain.middles))


HUBER = Method(
    name="huber",
    title="Huber",
    description="Least squares with a cap on how hard a wild row can pull.",
    estimate=estimate_huber,
    options=(
        Option(
            "threshold",
            "Threshold",
            "A miss past this many robust standard deviations pulls no harder. "
            "Higher is closer to least squares.",
            "float",
            default=THRESHOLD,
            low=0.8,
            high=5.0,
        ),
    ),
    error_types=("classical", "hc3", "newey_west", "robust"),
    allows_for=frozenset({"normality", "influence"}),
)
