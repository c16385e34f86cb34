"""The columns that a Spec names, on shared rows and in the form the model uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from ..data.calendar import after_gap
from ..data.dataset import Dataset
from ..data.returns import shared_rows, simple_returns
from ..errors import InputError
from .features import FEATURE_TITLES, Feature, window_feature
from .spec import Spec
from .timeline import shifted

Values = NDArray[Any]  # floats, or the texts of a category with None where one is missing


@dataclass(frozen=True, eq=False)
class Variables:
    data: Dataset
    spec: Spec
    table: pd.DataFrame

    @cached_property
    def stretch(self) -> Ints:
        if not self.data.dated:
            return np.zeros(len(self.table), dtype=np.int8)
        return np.cumsum(after_gap(self.table.index, self.data.frequency))

    @cached_property
    def inputs(self) -> dict[str, Values]:
        plain = {name: self.values(name) for name in self.spec.predictors}
        return plain | {feature.name: self.built(feature) for feature in self.spec.features}

    def is_return(self, column: str) -> bool:
        kind = self.data.kinds[column]
        return kind == "return" or (kind == "price" and not self.spec.levels)

    def label(self, column: str) -> str:
        """The column's name with what was done to it, for titles and sentences."""
        kind = self.data.kinds[column]
        if kind == "price":
            # SPY.csv reads better as 'SPY' than as 'Adj Close', but 'Pasted table' does not.
            names = {main: name for name, main in self.data.instruments.items() if " " not in name}
            return f"{names.get(column, column)} {'price' if self.spec.levels else 'return'}"
        return f"change in {column}" if kind == "level" and self.spec.changes else column

    def values(self, column: str) -> Values:
        kind = self.data.kinds[column]
        if kind == "category":
            cells = self.table[column]
            return np.where(cells.isna(), np.array(None), cells.astype(str).to_numpy(object))
        if kind == "price" and not self.spec.levels:
            return self.returns(column)
        numbers = self.numbers(column)
        if kind == "level" and self.spec.changes:
            return numbers - shifted(numbers, 1, self.stretch)
        return numbers

    def numbers(self, column: str) -> Floats:
        try:
            numbers: Floats = self.table[column].to_numpy(dtype=float, na_value=np.nan)
        except (TypeError, ValueError):
            raise InputError(f"`{column}` holds text where numbers are needed.") from None
        infinite = np.isinf(numbers)
        if infinite.any():
            raise InputError(
                f"`{column}` is infinite in {infinite.sum():,} of its rows, first at "
                f"{row_name(self.table.index[infinite.argmax()])}. Correct or blank those cells."
            )
        return numbers

    def returns(self, column: str) -> Floats:
        numbers = self.numbers(column)
        if self.data.kinds[column] != "price":
            return numbers
        returns: Floats = simple_returns(self.table[[column]], self.data.frequency).to_numpy()
        return returns[:, 0]

    def built(self, feature: Feature) -> Floats:
        kind = self.data.kinds[feature.column]
        if kind == "category":
            raise InputError(f"`{feature.column}` is a category, so `{feature.name}` has no value.")
        if feature.kind == "lag":
            # A lag counts back from the target's first period, which in a prediction is row t + 1.
            rows = feature.window - min(self.spec.horizon, 1)
            return shifted(self.values(feature.column), rows, self.stretch)
        returns = self.returns(feature.column)
        if kind == "level" and np.nanmax(np.abs(returns), initial=0) > 1:
            raise InputError(
                f"A {FEATURE_TITLES[feature.kind]} is built from prices or returns, and "
                f"`{feature.column}` is marked as neither. Mark it as a price, or use a lag."
            )
        return window_feature(feature.kind, returns, feature.window, self.stretch)


def gather(data: Dataset, spec: Spec, also: Sequence[str] = ()) -> Variables:
    """Line up the predictors, and `also` some other columns, on the rows that they share."""
    sources = [*also, *spec.predictors, *(feature.column for feature in spec.features)]
    columns = list(dict.fromkeys(sources))
    for column in columns:
        if column not in data.kinds:
            known = ", ".join(f"`{name}`" for name in list(data.kinds)[:12])
            more = ", and more" if len(data.kinds) > 12 else ""
            raise InputError(f"There is no column `{column}`. The data has {known}{more}.")
    prices = [column for column in columns if data.kinds[column] == "price"]
    for column in prices:
        require_values(column, data.frame[column].count())
    return Variables(data, spec, shared_rows(data, columns) if prices else data.frame)


def require_values(name: str, count: int) -> None:
    if count == 0:
        raise InputError(f"`{name}` has no values in these rows. Choose another column or window.")


def row_name(label: object) -> str:
    if not isinstance(label, pd.Timestamp):
        return f"row {label}"
    return f"{label:%Y-%m-%d}" if label == label.normalize() else f"{label:%Y-%m-%d %H:%M}"
