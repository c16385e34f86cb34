"""The shape of a set of residuals: skew, tails, and how each follows the last."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .distributions import chi_square_p


@dataclass(frozen=True)
class Shape:
    skew: float
    kurtosis: float  # 3 for a normal distribution
    jarque_bera: float
    jarque_bera_p_value: float
    omnibus: float
    omnibus_p_value: float


def residual_shape(residuals: Floats) -> Shape:
    rows = len(residuals)
    scores = (residuals - residuals.mean()) / residuals.std()
    squares = scores * scores
    skew, kurtosis = float(squares @ scores / rows), float(squares @ squares / rows)
    jarque_bera = rows / 6 * (skew**2 + (kurtosis - 3) ** 2 / 4)
    omnibus = _skew_z(skew, rows) ** 2 + _kurtosis_z(kurtosis, rows) ** 2 if rows >= 8 else np.nan
    return Shape(
        skew, kurtosis, jarque_bera, chi_square_p(jarque_bera, 2), omnibus, chi_square_p(omnibus, 2)
    )


def durbin_watson(residuals: Floats) -> float:
    steps = np.diff(residuals)
    return float(steps @ steps / (residuals @ residuals))


def autocorrelations(values: Floats, lags: int) -> Floats:
    """For lags 1 to `lags`."""
    centred = values - values.mean()
    products = [centred[lag:] @ centred[:-lag] for lag in range(1, lags + 1)]
    return np.asarray(np.array(products) / (centred @ centred))


def _skew_z(skew: float, n: int) -> float:
    """D'Agostino's transform of the skew to a normal score."""
    scaled = skew * np.sqrt((n + 1) * (n + 3) / (6 * (n - 2)))
    tails = 3 * (n**2 + 27 * n - 70) * (n + 1) * (n + 3) / ((n - 2) * (n + 5) * (n + 7) * (n + 9))
    w_squared = np.sqrt(2 * (tails - 1)) - 1
    return float(np.arcsinh(scaled * np.sqrt((w_squared - 1) / 2)) / np.sqrt(np.log(w_squared) / 2))


def _kurtosis_z(kurtosis: float, n: int) -> float:
    """Anscombe and Glynn's transform of the kurtosis to a normal score."""
    variance = 24 * n * (n - 2) * (n - 3) / ((n + 1) ** 2 * (n + 3) * (n + 5))
    scaled = (kurtosis - 3 * (n - 1) / (n + 1)) / np.sqrt(variance)
    lean = 6 * (n**2 - 5 * n + 2) / ((n + 7) * (n + 9))
    lean *= np.sqrt(6 * (n + 3) * (n + 5) / (n * (n - 2) * (n - 3)))
    df = 6 + 8 / lean * (2 / lean + np.sqrt(1 + 4 / lean**2))
    root = np.cbrt((1 - 2 / df) / (1 + scaled * np.sqrt(2 / (df - 4))))
    return float((1 - 2 / (9 * df) - root) / np.sqrt(2 / (9 * df)))
