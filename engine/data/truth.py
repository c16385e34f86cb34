"""What a synthetic sample was made from, so that an estimate can be held against it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from ..arrays import Floats


@dataclass(frozen=True)
class Truth:
    target: str
    coefficients: Mapping[str, float]  # "const", then one for each predictor
    mean: Callable[[pd.DataFrame], Floats]  # the target's expected value, given the predictors
    noise: float
    seed: int
    broken: str | None = None  # the assumption that was broken on purpose
