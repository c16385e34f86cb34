"""A model under a hundred penalties, fitted on all rows and in each cross-validation fold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..design.design import Design
from ..design.splits import FOLDS, cv_folds, in_time_order
from ..errors import InputError
from ..solvers import penalties
from ..solvers.penalties import Problems, problems_from

PENALTIES = 100
STEPS = np.linspace(0, 1, PENALTIES)
LASSO_RANGE, WIDE_LASSO_RANGE = 1e-3, 1e-2  # the smallest l1 as a share of the largest
RIDGE_TOP, RIDGE_BOTTOM = 1e3, 1e-4  # l2 as a multiple of a predictor's sum of squares


@dataclass(frozen=True, eq=False)
class CrossProducts:
    design: Design
    standardize: bool

    @cached_property
    def origin(self) -> Floats:
        """Measuring from the first row keeps the digits of columns that sit far from zero."""
        first: Floats = np.append(self.design.x[0], self.design.y[0])
        return first * self.design.intercept

    @cached_property
    def columns(self) -> Floats:
        design = self.design
        columns = np.empty((design.rows, design.x.shape[1] + 2), order="F")
        columns[:, 0] = 1.0
        np.subtract(design.x, self.origin[:-1], out=columns[:, 1:-1])
        np.subtract(design.y, self.origin[-1], out=columns[:, -1])
        return columns

    @cached_property
    def total(self) -> Floats:
        return (self.columns.T @ self.columns)[None]

    @cached_property
    def whole(self) -> Problems:
        return self.problems(self.total)

    def problems(self, products: Floats) -> Problems:
        return problems_from(products, self.design.intercept, self.standardize)

    def folds(self, count: int) -> tuple[Problems, Floats]:
        """Each fold's training rows, scaled by their own spread, then all rows; and test rows."""
        folds, columns = cv_folds(self.design, count), self.columns
        tests = np.array([(part := columns[fold.test]).T @ part for fold in folds])
        if in_time_order(self.design):
            trains = np.array([(part := columns[fold.train]).T @ part for fold in folds])
        else:
            trains = np.tensordot(1 - np.eye(count), tests, axes=1)
        return self.problems(np.concatenate([trains, self.total])), tests

    def coefficients(self, scaled: Floats) -> tuple[Floats, Floats]:
        """Penalties by terms, as solved on all rows -> constants and slopes in the data's units."""
        (constants,), (slopes,) = self.whole.in_data_units(scaled[None])
        return constants + self.origin[-1] - slopes @ self.origin[:-1], slopes


@dataclass(frozen=True, eq=False)
class Search:
    """One of `l1` and `l2` falls along the path. The other falls with it or stays as it is."""

    products: CrossProducts
    l1: Floats
    l2: Floats
    folds: int = FOLDS

    @property
    def slopes(self) -> Floats:
        """Penalties by scaled terms."""
        return np.asarray(self._solved[2][-1])

    @cached_property
    def in_folds(self) -> tuple[Floats, Floats]:
        """The slopes (folds by penalties by terms), and their mean squared error on test rows."""
        problems, tests, scaled = self._solved
        constants, slopes = problems.in_data_units(scaled)
        return slopes[:-1], penalties.squared_errors(tests, constants[:-1], slopes[:-1])

    @cached_property
    def best(self) -> int:
        return int(self.in_folds[1].sum(axis=0).argmin())

    @cached_property
    def _solved(self) -> tuple[Problems, Floats, Floats]:
        problems, tests = self.products.folds(self.folds)
        return problems, tests, self._solve(problems)

    def _solve(self, problems: Problems) -> Floats:
        l1, l2 = self.l1, self.l2
        if not l1[0]:
            return penalties.ridge_path(problems, l2)
        # l1 competes with a sum over rows, so a fold with fewer rows gets its share of it.
        share = problems.rows[:, None] / self.products.design.rows
        if l2[0] != l2[-1]:
            return penalties.elastic_net_path(
                problems.gram, problems.target, share * l1, share * l2
            )
        gram = problems.gram
        if l2[0]:
            gram = gram + l2[0] * share[..., None] * np.eye(gram.shape[1])
        return penalties.lasso_path(gram, problems.target, share * l1)


def search(
    products: CrossProducts, l1: float | None, l2: float | None, mix: float, folds: int = FOLDS
) -> Search:
    """Along whichever penalty is None. If both are, they keep the proportion set by `mix`."""
    whole = products.whole
    squares = whole.gram[0].diagonal()
    if not squares.any() or not whole.total[0] > 0:
        name = products.design.spec.target if squares.any() else products.design.terms[0]
        raise InputError(f"`{name}` is constant in these rows, so no penalty can be chosen.")
    if l1 is not None:
        top, bottom = RIDGE_TOP * squares.max(), RIDGE_BOTTOM * squares[squares > 0].min()
        return Search(products, np.full(PENALTIES, l1), top * (bottom / top) ** STEPS, folds)
    # From the smallest penalty that keeps every term out.
    top = max(2 * np.abs(whole.target).max(), 1e-12 * np.sqrt(whole.total[0] * squares.max()))
    falling = top * (LASSO_RANGE if whole.rows[0] > len(squares) else WIDE_LASSO_RANGE) ** STEPS
    if l2 is not None:
        return Search(products, falling, np.full(PENALTIES, l2), folds)
    # l1 is in the target's units and l2 has none, so the mix is that of a target with unit spread.
    spread = np.sqrt(whole.total[0] / whole.rows[0])
    return Search(products, falling, falling * (1 - mix) / (2 * mix * spread), folds)
