"""Least squares on thousands of windows at a time, with the window as the last axis."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, Mask
from .least_squares import LARGEST_CONDITION
from .window_sums import Columns, Windows, window_sums

# Elimination that cancels more of a column than this has too few digits left for 1e-8.
LEAST_REMAINDER = 1e-5
SINGULAR = LARGEST_CONDITION**-2
REACH = 1_000  # rows past one hard window that try its basis


@dataclass(frozen=True, eq=False)
class WindowFits:
    """The cross-products of each window as U'DU: D on the diagonal, and U's entries above it.

    A singular window has NaN in the target's column, and so in every figure.
    """

    which: slice | Ints  # among the windows asked for
    factors: Floats

    @property
    def pivots(self) -> Floats:
        """Each column's sum of squares, once the columns before it are accounted for."""
        return np.asarray(np.einsum("iim->im", self.factors))

    def coefficients(self) -> Floats:
        solved = self.factors[:-1, -1].copy()
        for i in range(len(solved) - 1, 0, -1):
            solved[:i] -= self.factors[:i, i] * solved[i]
        return solved

    def inverse(self) -> Floats:
        """Of U. It turns the columns into orthogonal ones, of which the last is the residual."""
        inverse = np.zeros(self.factors.shape)
        for i in range(len(inverse) - 1, -1, -1):
            inverse[i, i] = 1.0
            inverse[:i, i:] -= self.factors[:i, i, None] * inverse[i, i:]
        return inverse

    def squares(self, column: int, first: int = 0) -> Floats:
        """A column's sum of squares, once the columns before number `first` are accounted for."""
        explained = self.factors[first:column, column] ** 2 * self.pivots[first:column]
        return np.asarray(explained.sum(axis=0) + self.pivots[column])


def each_window(
    columns: Columns, windows: Windows, figures: Callable[[WindowFits], Floats], count: int
) -> Floats:
    """`count` figures by windows."""
    table = np.empty((count, len(windows.ends)))
    if not len(windows.ends):
        return table
    hard = np.zeros(len(windows.ends), dtype=bool)
    with np.errstate(all="ignore"):  # a singular window divides by zero, and ends as NaN
        for fits, cancelled in _eliminated(columns, windows, centre=columns.intercept):
            table[:, fits.which], hard[fits.which] = figures(fits), cancelled
        for fits in _in_better_bases(columns, windows, np.flatnonzero(hard)):
            table[:, fits.which] = figures(fits)
    return table


def window_coefficients(columns: Columns, windows: Windows) -> Floats:
    return each_window(columns, windows, WindowFits.coefficients, columns.count - 1)


def _eliminated(
    columns: Columns, windows: Windows, centre: bool
) -> Iterator[tuple[WindowFits, Mask]]:
    """The fits, and which of them lost too many digits on the way."""
    for which, sums, origins in window_sums(columns, windows, centre):
        fits = WindowFits(which, sums)
        pivots = fits.pivots
        enough = pivots * LEAST_REMAINDER
        for i in range(len(sums) - 1):
            multiples = sums[i, i + 1 :] / pivots[i]
            for j, multiple in enumerate(multiples, start=i + 1):
                sums[j, j:] -= multiple * sums[i, j:]
            sums[i, i + 1 :] = multiples
        cancelled = np.asarray((pivots < enough).any(axis=0))
        if centre:
            sums[0, 1:] += origins[1:]
            _blank(fits, (pivots[1:-1] <= SINGULAR * pivots[0] * sums[0, 1:-1] ** 2).any(axis=0))
        yield fits, cancelled


def _in_better_bases(columns: Columns, windows: Windows, hard: Ints) -> Iterator[WindowFits]:
    """Solve the hard windows again, on columns that one of them has made orthogonal.

    Nearly collinear predictors, or an outlier in two columns at once, make a window hard.
    """
    sizes, first = windows.sizes(), int(columns.intercept)
    while len(hard):
        end, size = windows.ends[hard[0]], sizes[hard[0]]
        near = hard[: np.searchsorted(hard, hard[0] + max(size, REACH))]
        near = near[windows.ends[near] < end + max(size, REACH)]
        start = end + 1 - size
        rows = columns.read(start, windows.ends[near[-1]] + 1)
        basis = _orthogonalize(rows, windows.root_weights(np.arange(size)[::-1]))
        turned = Columns(rows[first:-1].T, rows[-1], columns.intercept)
        again = replace(windows, ends=windows.ends[near] - start)
        settled = np.zeros(len(near), dtype=bool)
        for fits, cancelled in _eliminated(turned, again, centre=False):
            restored = _restored(fits, basis)
            checks = [
                ~(restored.pivots[j] > SINGULAR * restored.squares(j)) for j in range(len(rows) - 1)
            ]
            _blank(restored, np.any(checks, axis=0))
            done = ~cancelled | (near[fits.which] == hard[0])
            settled[fits.which] = done
            yield WindowFits(near[fits.which][done], restored.factors[..., done])
        hard = np.concatenate([near[~settled], hard[len(near) :]])


def _orthogonalize(rows: Floats, root_weights: Floats) -> Floats:
    """Gram-Schmidt in place, as measured on the first rows. Returns the U that undoes it."""
    basis, weights = np.eye(len(rows)), root_weights**2
    for i in range(len(rows) - 1):
        weighted = rows[i, : len(weights)] * weights
        if squares := weighted @ rows[i, : len(weights)]:
            basis[i, i + 1 :] = rows[i + 1 :, : len(weights)] @ weighted / squares
            rows[i + 1 :] -= basis[i, i + 1 :, None] * rows[i]
    return basis


def _restored(fits: WindowFits, basis: Floats) -> WindowFits:
    above = np.triu(np.ones(basis.shape, dtype=bool), 1)[..., None]
    unit = np.where(above, fits.factors, np.eye(len(basis))[..., None])
    restored = WindowFits(fits.which, basis.T @ unit)
    restored.pivots[:] = fits.pivots
    return restored


def _blank(fits: WindowFits, singular: Mask) -> None:
    if singular.any():
        fits.factors[:, -1, singular] = np.nan
