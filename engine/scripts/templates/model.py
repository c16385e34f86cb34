"""What every method hands back."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from .settings import INTERCEPT, TERMS


class Model(NamedTuple):
    predict: Callable[[pd.DataFrame], pd.Series]
    coefficients: pd.DataFrame
    weights: pd.Series | None = None


def predictors(rows: pd.DataFrame) -> pd.DataFrame:
    return with_constant(rows[TERMS])


def with_constant(x: pd.DataFrame) -> pd.DataFrame:
    if INTERCEPT:
        x = pd.concat([pd.Series(1.0, x.index, name="const"), x], axis="columns")
    return x


def linear_model(table: pd.DataFrame, weights: pd.Series | None = None) -> Model:
    return Model(lambda new: predictors(new) @ table["estimate"].to_numpy(), table, weights)
