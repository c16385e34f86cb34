"""Huber's M-estimate, by reweighting on one factorisation of the predictors."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .least_squares import Basis

THRESHOLD = 1.345  # in robust standard deviations; 95% as efficient as least squares on a bell
MAD_OF_NORMAL = 0.6744897501960817
MOST_STEPS = 500
TOLERANCE = 1e-9  # the root mean square move of the fitted values, as a share of the scale


@dataclass(frozen=True, eq=False)
class HuberSolution:
    coefficients: Floats
    residuals: Floats
    scale: float
    limit: float  # a residual counts for no more than this
    converged: bool
    collapsed: bool  # over half of the rows are fitted exactly, so the scale is only rounding

    @property
    def weights(self) -> Floats:
        return self.limit / np.maximum(np.abs(self.residuals), self.limit)


def robust_scale(residuals: Floats) -> float:
    """The standard deviation of a bell curve with the same median miss."""
    return float(np.median(np.abs(residuals), overwrite_input=True)) / MAD_OF_NORMAL


def rounding_of(y: Floats) -> float:
    """A miss this small cannot be told from none. Wild values have no say in it."""
    sizes = np.abs(y)
    return 1e-13 * float(np.median(sizes) or sizes.max() or 1.0)


def huber(basis: Basis, y: Floats, threshold: float = THRESHOLD) -> HuberSolution:
    q, floor = basis.q, rounding_of(y)
    offset = float(np.median(y)) if basis.intercept else 0.0
    centred = y - offset
    effects = centred @ q
    converged = False
    for _ in range(MOST_STEPS):
        residuals = centred - q @ effects
        scale = robust_scale(residuals)
        limit = threshold * max(scale, floor)
        if converged or scale <= floor:
            break
        # Q'WQ is the identity less what the capped rows lose, and few rows are capped.
        capped = np.flatnonzero(np.abs(residuals) > limit)
        lost = q.T.take(capped, axis=1) * np.sqrt(1 - limit / np.abs(residuals[capped]))
        gram = (1 + 1e-14) * np.eye(len(effects)) - lost @ lost.T
        step = np.linalg.solve(gram, residuals.clip(-limit, limit) @ q)
        effects += step
        converged = np.sqrt(step @ step / len(y)) <= max(TOLERANCE * scale, 0.01 * floor)
    effects[0] += offset * basis.r[0, 0]
    coefficients, collapsed = np.linalg.solve(basis.r, effects), scale <= floor
    return HuberSolution(coefficients, residuals, scale, limit, converged or collapsed, collapsed)
