"""The aligned matrix and target that every method fits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask
from ..data.dataset import Dataset, Kind, as_dataset
from ..errors import InputError
from .spec import Spec
from .terms import CONSTANT, Term, term_matrix
from .variables import Variables, gather


@dataclass(frozen=True, eq=False)
class Design:
    # One entry for each row that is used.
    x: Floats  # rows by terms, without a column of ones
    y: Floats
    index: pd.Index
    positions: Ints  # in `variables.table`, so a difference of two is a number of periods
    carried: Mapping[str, Floats]  # columns that a method asked for, such as weights

    variables: Variables  # every row, before any was left out
    recipe: tuple[Term, ...]
    categories: Mapping[str, list[str]]
    classes: tuple[str, str] | None  # what 0 and 1 stand for, when the target is two texts
    one_period: Floats  # the target before any look forward, on every row of `variables.table`
    left_out: Mapping[str, int]  # reason -> number of rows
    horizon: int

    @property
    def spec(self) -> Spec:
        return self.variables.spec

    @property
    def rows(self) -> int:
        return len(self.y)

    @property
    def terms(self) -> list[str]:
        return [term.name for term in self.recipe]

    @property
    def intercept(self) -> bool:
        return self.spec.intercept

    @property
    def names(self) -> list[str]:
        """The coefficients of a linear model: the constant, if there is one, then the terms."""
        return [CONSTANT] * self.intercept + self.terms

    @property
    def dated(self) -> bool:
        return self.variables.data.dated

    @property
    def source_rows(self) -> Ints:
        """Where each row is in the data, which is how `Spec.exclude` names it."""
        frame = self.variables.data.frame
        if len(self.variables.table) == len(frame):
            return self.positions
        return np.asarray(frame.index.get_indexer(self.index))

    def take(self, rows: slice | Ints | Mask) -> "Design":
        """The same model on some of its rows, such as a training window."""
        return replace(
            self,
            x=self.x[rows],
            y=self.y[rows],
            index=self.index[rows],
            positions=self.positions[rows],
            carried={name: values[rows] for name, values in self.carried.items()},
        )

    def encode(self, new: Dataset | pd.DataFrame) -> pd.DataFrame:
        """The terms for new rows, whose columns mean what they meant in the fitted data."""
        data, known = as_dataset(new), self.variables.data
        kinds = {name: self._kind_in(data, name) for name in data.kinds}
        frequency = known.frequency if data.dated else None
        variables = gather(replace(data, kinds=kinds, frequency=frequency), self.spec)
        x = term_matrix(self.recipe, variables.inputs)
        for name, values in self.categories.items():
            cells = variables.inputs[name]
            missing = pd.isna(cells)
            if unseen := set(cells[~missing]) - set(values):
                raise InputError(f"The model never saw `{name}` = `{min(unseen)}`.")
            x[missing] = np.nan
        if len(x) and np.isnan(x).any(axis=1).all():
            raise InputError(
                "No new row has every predictor. Give the columns as they are in the fitted data: "
                "prices as prices, with enough earlier rows for returns, lags and windows."
            )
        terms = pd.DataFrame(x, index=variables.table.index, columns=self.terms)
        index = data.frame.index
        terms = terms if terms.index.equals(index) else terms.reindex(index)
        if isinstance(new, pd.DataFrame) and isinstance(new.index, pd.DatetimeIndex):
            # In the caller's order and time zone, so that the result can be assigned back.
            return terms.reindex(new.index.tz_localize(None)).set_axis(new.index)
        return terms

    def _kind_in(self, new: Dataset, column: str) -> Kind:
        """As in the fitted data, unless the new data knows prices from returns by itself."""
        own = new.kinds[column]
        fitted = self.variables.data.kinds.get(column, own)
        if column not in (*self.spec.predictors, *(f.column for f in self.spec.features)):
            return fitted
        if {own, fitted} == {"price", "return"} and not self.spec.levels:
            return own
        was_positive = fitted == "price" and not (self.variables.numbers(column) < 0).any()
        if was_positive and own != "category" and (new.frame[column] < 0).any():
            raise InputError(
                f"`{column}` held prices when the model was fitted, and now has negative values. "
                "Give prices, not returns."
            )
        return fitted


class Result:
    """Anything worked out from a Design can name the data and the choices behind it."""

    design: Design

    @property
    def data(self) -> Dataset:
        return self.design.variables.data

    @property
    def spec(self) -> Spec:
        return self.design.spec
