"""Predictors built from the history of one column."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from .timeline import shifted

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
    """A figure known at the close of each row, from the returns up to and including that row."""
    if kind == "volatility":
        values, reach = pd.Series(returns).rolling(window).std(), window - 1
    else:
        # Rebuilt from the returns, so that prices and returns give the same predictor.
        growth = pd.Series(np.log1p(np.where(returns > -1, returns, np.nan)))
        if kind == "trailing_return":
            values, reach = np.expm1(growth.rolling(window).sum()), window - 1
        else:
            price = np.exp(growth.fillna(0).cumsum())
            whole = growth.rolling(window - 1).count() == window - 1
            values, reach = (price / price.rolling(window).mean() - 1).where(whole), window - 2
    unbroken = ~np.isnan(shifted(np.zeros(len(returns)), reach, stretch))
    return np.where(unbroken, values.to_numpy(), np.nan)
