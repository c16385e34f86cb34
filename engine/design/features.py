"""Predictors built from the history of one column."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from .timeline import window_total, within_stretch

FeatureKind = Literal["lag", "trailing_return", "volatility", "distance"]
FEATURE_TITLES: dict[FeatureKind, str] = {
    "lag": "lag",
    "trailing_return": "trailing return",
    "volatility": "volatility",
    "distance": "distance from average",
}


@dataclass(frozen=True)
class Feature:
    kind: FeatureKind
    column: str
    window: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "column", str(self.column))  # as a DataFrame's names are
        if self.kind not in FEATURE_TITLES:
            raise InputError(
                f"`{self.kind}` cannot be built. Choose from {', '.join(FEATURE_TITLES)}."
            )
        shortest = 1 if self.kind in ("lag", "trailing_return") else 2
        if not isinstance(self.window, Integral) or self.window < shortest:
            raise InputError(
                f"The {FEATURE_TITLES[self.kind]} of `{self.column}` needs a window of "
                f"{shortest} or more whole rows, not `{self.window}`."
            )

    @property
    def name(self) -> str:
        return f"{self.column} {FEATURE_TITLES[self.kind]} {self.window}"


def window_feature(kind: FeatureKind, returns: Floats, window: int, stretch: Ints) -> Floats:
    """A figure known at the close of each row, from the returns up to and including that row.

    `returns` is one column, or a table with a history in each column.
    """
    if kind == "volatility":
        spread = pd.DataFrame(returns, copy=False).rolling(window).std().to_numpy()
        return within_stretch(spread.reshape(returns.shape), window - 1, stretch)
    # Rebuilt from the returns, so that prices and returns give the same predictor.
    growth = np.log1p(np.where(returns > -1, returns, np.nan))
    if kind == "trailing_return":
        return within_stretch(np.expm1(window_total(growth, window)), window - 1, stretch)
    price = np.exp(np.nancumsum(growth, axis=0))
    distance = price * window / window_total(price, window) - 1
    distance[np.isnan(window_total(growth, window - 1))] = np.nan
    return within_stretch(distance, window - 2, stretch)
