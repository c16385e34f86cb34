import numpy as np
import pandas as pd

from ..model import Model
from ..settings import KERNEL, LOCAL, TARGET, TERMS


def estimate(rows: pd.DataFrame, bandwidth: float, bandwidth_2: float | None = None) -> Model:
    """Kernel regression by its exact formula. The app's grid comes within the tolerance of it."""
    x, y = rows[TERMS].to_numpy(), rows[TARGET].to_numpy()
    widths = np.array([bandwidth, bandwidth_2], dtype=float)[: len(TERMS)]
    widths = np.minimum(widths, 20 * np.ptp(x, axis=0))  # a wider window would weigh all alike
    if LOCAL == "linear":
        flat = 1e-3 * min(1, *(x.var(axis=0) / widths**2))  # too little spread to carry a slope

    def value_at(place: np.ndarray) -> float:
        away = (x - place) / widths
        if KERNEL == "gaussian":
            weights, least = np.exp(-(away**2).sum(axis=1) / 2), np.exp(-4.5)
        else:
            weights, least = (1 - away**2 / 5).clip(min=0).prod(axis=1), 0.02  # Epanechnikov
        if weights.sum() < least:  # no data to speak of
            return np.nan
        weights /= weights.sum()
        value = weights @ y
        if LOCAL == "linear":
            # A line through the window, held flat in any direction in which the rows do not spread.
            middle = weights @ away
            weighted = (away - middle).T * weights
            spread, link = weighted @ (away - middle), weighted @ (y - value)
            stiffened = spread @ spread + flat**2 * np.eye(len(TERMS))
            value -= middle @ np.linalg.solve(stiffened, spread @ link)
        return float(value)

    def predict(new: pd.DataFrame) -> pd.Series:
        return pd.Series([value_at(place) for place in new[TERMS].to_numpy()], new.index)

    return Model(predict, pd.DataFrame())
