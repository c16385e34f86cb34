"""A kernel curve at one bandwidth, and the errors of many bandwidths on held-out rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..errors import InputError
from .smoothing import FLAT, Kernel, local_fit, stencil, sums_by_row, window_sums

CUBIC, LINEAR = 4, 2  # nodes on each axis of a stencil
USUAL_NODES, MOST_NODES = 400_000, 2_500_000  # the second only to reach the coarsest grid
COARSEST = 2.0  # grid steps to a bandwidth
WIDEST = 20  # times the range of the rows: such a window already weighs them all alike
BLOCK, THIN_BLOCK = 50_000, 500  # places at a time, which bounds the memory
SEARCH_NODES = (512, 96)  # on each axis, for one predictor and for two
SEARCH_WIDTHS = (24, 13)


@dataclass(frozen=True, eq=False)
class Axis:
    """Takes a predictor to bandwidths, with stretches that hold no data cut short."""

    values: Floats
    places: Floats

    def __call__(self, x: Floats) -> Floats:
        return np.asarray(np.interp(x, self.values, self.places))


@dataclass(frozen=True, eq=False)
class Smoother:
    kernel: Kernel
    axes: list[Axis]
    fineness: float
    shape: Ints
    sums: Floats  # nodes by sums
    rows: Floats  # where each is, in bandwidths
    y: Floats  # less `level`
    level: float
    flat: float

    def evaluate(self, x: Floats) -> tuple[Floats, Floats]:
        """Values, and each row's pull on its own value. NaN where the window holds no data."""
        places, kernel = _places(x, self.axes), self.kernel
        sums = np.empty((self.sums.shape[1], len(x)))
        for rows in _blocks(len(x)):
            sums[:, rows] = (_onto_grid(places[rows], self.fineness, self.shape) @ self.sums).T
        thin = np.flatnonzero((sums[0] > kernel.least_weight / 100) & (sums[0] < kernel.thin))
        for start in range(0, len(thin), THIN_BLOCK):
            few = thin[start : start + THIN_BLOCK]
            sums[:, few] = sums_by_row(places[few], self._tree, self.y, kernel, len(sums) > 2)
        values, pulls = local_fit(sums, kernel, self.flat)
        return values + self.level, pulls

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import cKDTree

        return cKDTree(self.rows, balanced_tree=False)


def smoother(x: Floats, y: Floats, bandwidths: Floats, kernel: Kernel, linear: bool) -> Smoother:
    spans = np.ptp(x, axis=0)
    bandwidths = np.where(spans > 0, np.minimum(bandwidths, WIDEST * spans), bandwidths)
    # A local line in a window wider than the rows' own spread must be resolved at that spread.
    detail = float(np.min(x.std(axis=0) / bandwidths, where=linear & (spans > 0), initial=1.0))
    axes, halves = _layout(x, bandwidths, kernel)
    if _steps_within(MOST_NODES, halves) < COARSEST:
        raise InputError("This bandwidth is too narrow for how far the rows are spread. Widen it.")
    affordable = max(_steps_within(USUAL_NODES, halves), COARSEST)
    fineness = min(kernel.fineness[len(axes) - 1] / detail, affordable)
    shape = 2 * (halves * fineness).astype(int) + 5
    places, level = _places(x, axes), float(y.mean())
    both = np.column_stack([np.ones(len(y)), y - level])
    spread = sum(_onto_grid(places[r], fineness, shape).T @ both[r] for r in _blocks(len(y)))
    counts, totals = np.transpose(spread).reshape(2, *shape)
    sums = window_sums(counts, totals, np.full(len(axes), 1 / fineness), kernel, linear)
    by_node = sums.reshape(len(sums), -1).T.copy()
    return Smoother(
        kernel, axes, fineness, shape, by_node, places, y - level, level, FLAT * detail**2
    )


def widened_to_fit(x: Floats, bandwidths: Floats, kernel: Kernel) -> Floats:
    """Predictors with very long tails can need more nodes than a grid may have."""
    while _steps_within(MOST_NODES, _layout(x, bandwidths, kernel)[1]) < COARSEST:
        bandwidths = 1.25 * bandwidths
    return bandwidths


def bandwidth_errors(
    x: Floats,
    y: Floats,
    spreads: Floats,
    folds: Sequence[tuple[Floats, Floats]],
    kernel: Kernel,
    linear: bool,
) -> tuple[Floats, Floats, Floats]:
    """Multiples of `spreads`, widest first, with each one's training and validation RMSE.

    A fold is two columns of 0 and 1: the rows that it trains on, and those it tests on. The rows
    are spread over one grid once, after which a bandwidth costs the same for any number of them.
    """
    count = x.shape[1]
    nodes, low, spans = SEARCH_NODES[count - 1], x.min(axis=0), np.ptp(x, axis=0)
    if count == 2:  # a few rows cannot fill a fine grid, and its cost grows with the square
        nodes = min(nodes, 32 + int(np.sqrt(len(y))))
    steps = spans / spreads / (nodes - 1)
    multiples = steps.max() * np.geomspace(nodes, 1.5, SEARCH_WIDTHS[count - 1])
    to_grid = stencil((x - low) / spans * (nodes - 1), [nodes] * count, LINEAR).T
    y = y - y.mean()
    powers = np.column_stack([np.ones(len(y)), y, y * y])
    trains, tests = (
        [to_grid @ (powers * fold[side][:, None]) for fold in folds] for side in (0, 1)
    )
    # The fit to all rows goes first, as a fold that is tested wherever any other is.
    train, test = np.array([to_grid @ powers, *trains]), np.array([sum(tests), *tests])
    counts, totals = (train[..., power].reshape(-1, *[nodes] * count) for power in (0, 1))
    means = train[..., 1].sum(axis=1) / train[..., 0].sum(axis=1).clip(min=1)
    fold, node = np.nonzero(test[..., 0])
    held, held_total, held_squares = test[fold, node].T
    errors = []
    for multiple in multiples:
        sums = window_sums(counts, totals, steps / multiple, kernel, linear)
        values, _ = local_fit(sums.reshape(len(sums), len(train), -1)[:, fold, node], kernel)
        values = np.where(np.isnan(values), means[fold], values)  # no value is no help
        squares = held_squares - 2 * values * held_total + values * values * held
        errors.append(np.bincount(fold > 0, squares, 2) / np.bincount(fold > 0, held, 2))
    training, validation = np.sqrt(np.clip(errors, 0, None)).T
    return multiples, training, validation


def _layout(x: Floats, bandwidths: Floats, kernel: Kernel) -> tuple[list[Axis], Floats]:
    """The axes, and half of each one's length in bandwidths."""
    axes = [_axis(column, width, kernel) for column, width in zip(x.T, bandwidths, strict=True)]
    return axes, np.array([axis.places[-1] for axis in axes])


def _steps_within(nodes: int, halves: Floats) -> float:
    """The most grid steps to a bandwidth that this many nodes allow."""
    return float((nodes / np.prod(2 * halves)) ** (1 / len(halves)))


def _axis(x: Floats, bandwidth: float, kernel: Kernel) -> Axis:
    ordered, margin = np.sort(x), kernel.reach + 1
    breaks = np.flatnonzero(np.diff(ordered) > 2 * margin * bandwidth)
    starts = ordered[np.append(0, breaks + 1)] - margin * bandwidth
    ends = ordered[np.append(breaks, len(x) - 1)] + margin * bandwidth
    edges = np.append(0, np.cumsum((ends - starts) / bandwidth))
    places = np.repeat(edges - edges[-1] / 2, 2)[1:-1]
    return Axis(np.column_stack([starts, ends]).ravel(), places)


def _places(x: Floats, axes: Sequence[Axis]) -> Floats:
    return np.column_stack([axis(column) for axis, column in zip(axes, x.T, strict=True)])


def _onto_grid(places: Floats, fineness: float, shape: Ints) -> Any:
    return stencil(places * fineness + shape // 2, shape.tolist(), CUBIC)


def _blocks(rows: int) -> list[slice]:
    return [slice(start, start + BLOCK) for start in range(0, rows, BLOCK)]
