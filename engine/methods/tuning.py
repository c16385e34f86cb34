"""Choosing how freely a curve may bend, by its error on rows that it has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..design.design import Design
from ..design.splits import SHUFFLE_SEED, Fold, in_time_order

MOST_SEARCH_ROWS = 25_000


@dataclass(frozen=True, eq=False)
class Tuning:
    option: str
    values: Floats  # from the stiffest curve to the freest
    # Both are root mean squared errors on the rows that some fold holds out, so they compare.
    training: Floats  # of the fit to every row
    validation: Floats  # of each fold's own fit
    forward: bool  # the held-out rows came after the fitted ones, and were not shuffled

    @property
    def best(self) -> float:
        """The lowest validation error. Of those that differ only by rounding, the stiffest."""
        slack = 1e-6 * self.validation[0]
        return float(self.values[np.argmax(self.validation <= self.validation.min() + slack)])

    @property
    def table(self) -> pd.DataFrame:
        columns = {"training": self.training, "validation": self.validation}
        return pd.DataFrame(columns, index=pd.Index(self.values, name=self.option))


def search_rows(design: Design) -> Design:
    """A seeded choice of the rows, in their order, if there are more than a search needs."""
    if design.rows <= MOST_SEARCH_ROWS:
        return design
    rng = np.random.default_rng(SHUFFLE_SEED)
    return design.take(np.sort(rng.choice(design.rows, MOST_SEARCH_ROWS, replace=False)))


def room_for_columns(design: Design, folds: Sequence[Fold]) -> int:
    """The most coefficients that every fold can measure with rows to spare."""
    return min(len(design.y[fold.train]) for fold in folds) // 2


def tune_basis(
    design: Design,
    folds: Sequence[Fold],
    option: str,
    values: Sequence[int],
    bases: Iterable[Floats],
) -> Tuning:
    """Least squares on each basis in turn. Its columns must be far from collinear."""
    y = design.y - design.y.mean() * design.intercept
    training, validation = np.array([_errors(basis, y, folds) for basis in bases]).T
    exact = 1e-7 * y.std()  # below this the errors are those of the arithmetic
    return Tuning(
        option, np.array(values), training, validation.clip(min=exact), in_time_order(design)
    )


def _errors(basis: Floats, y: Floats, folds: Sequence[Fold]) -> Floats:
    table = np.empty((len(y), basis.shape[1] + 1))
    table[:, :-1], table[:, -1] = basis, y
    whole, held = table.T @ table, [table[fold.test] for fold in folds]
    products = [whole]
    for fold, test in zip(folds, held, strict=True):
        if isinstance(fold.train, slice):
            products.append(table[fold.train].T @ table[fold.train])
        else:  # a shuffled fold trains on all that it does not test on
            products.append(whole - test.T @ test)
    stack = np.array(products)
    # The nudge gives a coefficient of zero to a column that is empty in some fold.
    nudge = np.diag(1e-12 * whole.diagonal()[:-1] + 1e-300)
    solved = np.linalg.solve(stack[:, :-1, :-1] + nudge, stack[:, :-1, -1:])[..., 0]
    lines = np.column_stack([solved, np.full(len(solved), -1.0)])
    squares = sum(
        np.sum((rows @ lines[[0, fold]].T) ** 2, axis=0) for fold, rows in enumerate(held, start=1)
    )
    return np.asarray(np.sqrt(squares / sum(map(len, held))))
