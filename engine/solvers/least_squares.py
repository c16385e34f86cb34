"""Least squares by QR. One factorisation serves the fit, its errors and its diagnostics."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..errors import InputError

# Of the matrix with unit-length columns. Exact dependence gives 1e15 or more once rounded, and
# the hardest certified problem that can be solved (NIST's Filip) gives 4e9.
LARGEST_CONDITION = 1e12


@dataclass(frozen=True, eq=False)
class Basis:
    """X = QR, where X has its column of ones and each row is scaled by the root of its weight."""

    q: Floats
    r: Floats
    intercept: bool
    root_weights: Floats | None

    @cached_property
    def r_inverse(self) -> Floats:
        return np.linalg.inv(self.r)  # r is triangular, so this is back substitution

    @cached_property
    def leverage(self) -> Floats:
        return np.asarray(np.einsum("ij,ij->i", self.q, self.q))

    @property
    def condition_number(self) -> float:
        return float(np.linalg.cond(self.r))

    def solve(self, y: Floats) -> "LeastSquares":
        """`y` is one target, or a matrix with a target in each column."""
        # Taking out a typical value first keeps the digits of a target that sits far from zero.
        offset = y.mean(axis=0) if self.intercept else np.zeros(y.shape[1:])
        scaled = y - offset
        if self.root_weights is not None:
            scaled = (scaled.T * self.root_weights).T
        effects = self.q.T @ scaled
        scaled -= self.q @ effects
        effects[0] += offset * self.r[0, 0]
        return LeastSquares(self, np.linalg.solve(self.r, effects), effects, scaled)


@dataclass(frozen=True, eq=False)
class LeastSquares:
    basis: Basis
    coefficients: Floats  # the constant first, if there is one
    effects: Floats  # the same, as coordinates along the columns of Q
    residuals: Floats  # each scaled by the root of its row's weight

    @property
    def df_resid(self) -> int:
        rows, columns = self.basis.q.shape
        return int(rows - columns)

    @cached_property
    def rss(self) -> float:
        """The residual sum of squares of a single target."""
        return float(self.residuals @ self.residuals)


def factorize(
    x: Floats,
    terms: Sequence[str] | None = None,
    intercept: bool = True,
    weights: Floats | None = None,
) -> Basis:
    """`x` has no column of ones. `terms` names its columns for the error messages."""
    from scipy.linalg import qr

    rows, columns = len(x), x.shape[1] + intercept
    if rows <= columns:
        raise InputError(
            f"Too few rows: {rows:,} can be used, and {columns:,} coefficients need at least "
            f"{columns + 1:,}. Add rows or drop predictors."
        )
    centre = x.mean(axis=0) if intercept else np.zeros(x.shape[1])
    matrix = np.empty((rows, columns), order="F")
    matrix[:, : int(intercept)] = 1.0
    np.subtract(x, centre, out=matrix[:, int(intercept) :])
    root_weights = None if weights is None else np.sqrt(weights)
    if root_weights is not None:
        matrix *= root_weights[:, None]
    q, r = qr(matrix, mode="economic", overwrite_a=True, check_finite=False)
    r[0, int(intercept) :] += r[0, 0] * centre  # undo the centring
    names = terms or [f"column {number + 1}" for number in range(x.shape[1])]
    _require_full_rank(r, ["the intercept"] * intercept + [f"`{name}`" for name in names])
    return Basis(q, r, intercept, root_weights)


def least_squares(
    x: Floats,
    y: Floats,
    terms: Sequence[str] | None = None,
    intercept: bool = True,
    weights: Floats | None = None,
) -> LeastSquares:
    return factorize(x, terms, intercept, weights).solve(y)


def with_constant(x: Floats, intercept: bool = True) -> Floats:
    return np.column_stack([np.ones(len(x)), x]) if intercept else x


def _require_full_rank(r: Floats, names: Sequence[str]) -> None:
    lengths = np.linalg.norm(r, axis=0)
    _, sizes, directions = np.linalg.svd(r / np.where(lengths > 0, lengths, 1.0))
    lost = sizes * LARGEST_CONDITION <= sizes[0]
    if not lost.any():
        return
    share = np.linalg.norm(directions[lost], axis=0)
    *others, last = (name for name, part in zip(names, share, strict=True) if part > 1e-9)
    if others in ([], ["the intercept"]):
        raise InputError(f"{last} is constant in these rows, so it explains nothing. Drop it.")
    raise InputError(
        f"{last} is exactly collinear with {', '.join(others)}: it can be worked out from "
        "the rest, so their effects cannot be told apart. Drop one of them."
    )
