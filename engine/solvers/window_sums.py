"""Cross-products of many overlapping windows, by adding only.

A running sum that subtracts the row that leaves keeps that row's rounding for ever. Here a group
of neighbouring windows shares a core, and each adds its own head and tail to it, so no window's
sums hold a trace of any row outside it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Floats, Ints

CELLS_AT_ONCE = 120_000  # about what a processor's cache holds
FEWEST_AT_ONCE = 32


@dataclass(frozen=True, eq=False)
class Windows:
    ends: Ints  # the last row of each window, strictly increasing
    length: int | None = None  # None reaches back to the first row
    half_life: float | None = None  # in rows; needs a length

    def sizes(self) -> Ints:
        return self.ends + 1 if self.length is None else np.minimum(self.ends + 1, self.length)

    def root_weights(self, ages: Ints) -> Floats:
        return np.asarray(0.5 ** (ages / (2 * (self.half_life or np.inf))))


@dataclass(frozen=True, eq=False)
class Columns:
    """A column of ones if there is an intercept, the predictors, and the target."""

    x: Floats
    y: Floats
    intercept: bool

    @property
    def count(self) -> int:
        return int(self.intercept + self.x.shape[1] + 1)

    def read(self, start: int, stop: int) -> Floats:
        """Columns by rows. Rows before the first or past the last are all zero."""
        block = np.empty((self.count, stop - start))
        rows = slice(max(start, 0), min(stop, len(self.y)))
        block[:, : rows.start - start] = block[:, rows.stop - start :] = 0.0
        inside = block[:, rows.start - start : rows.stop - start]
        inside[0] = 1.0
        inside[int(self.intercept) : -1] = self.x[rows].T
        inside[-1] = self.y[rows]
        return block


def window_sums(
    columns: Columns, windows: Windows, centre: bool
) -> Iterator[tuple[slice, Floats, Floats]]:
    """Some of the windows, their sums (upper triangle by window), and the origin of each.

    With `centre`, the origin lies inside the window, which keeps the digits of data far from zero.
    """
    ends = windows.ends
    at_once = max(CELLS_AT_ONCE // columns.count**2, FEWEST_AT_ONCE)
    batches = _growing if windows.length is None else _sliding
    for first, sums, origins in batches(columns, windows, centre, at_once):
        low, high = np.searchsorted(ends, [first, first + sums.shape[-1]])
        if low == high:
            continue
        start, stop = ends[low] - first, ends[high - 1] - first + 1
        wanted = slice(start, stop) if stop - start == high - low else ends[low:high] - first
        yield slice(low, high), sums[..., wanted], origins[:, wanted]


def _growing(
    columns: Columns, windows: Windows, centre: bool, at_once: int
) -> Iterator[tuple[int, Floats, Floats]]:
    first, stop = int(windows.ends[0]), int(windows.ends[-1]) + 1
    core = columns.read(0, first)
    origin = np.zeros((columns.count, 1))
    if centre and first:
        origin[1:, 0] = core[1:].mean(axis=1)
    core -= origin
    total = core @ core.T
    for start in range(first, stop, at_once):
        head = columns.read(start, min(start + at_once, stop))
        head -= origin
        sums = np.empty((columns.count, *head.shape))
        for i, column in enumerate(head):
            products = np.multiply(column, head[i:], out=sums[i, i:])
            products[:, 0] += total[i, i:]
            total[i, i:] = np.cumsum(products, axis=-1, out=products)[:, -1]
        yield start, sums, np.broadcast_to(origin, head.shape)


def _sliding(
    columns: Columns, windows: Windows, centre: bool, at_once: int
) -> Iterator[tuple[int, Floats, Floats]]:
    first, stop = int(windows.ends[0]), int(windows.ends[-1]) + 1
    length, count = windows.length or stop, columns.count
    # Under decay a group is kept short, so that its origin still has weight in its last window.
    step = min(length, at_once, stop - first, ceil(4 * (windows.half_life or length)))
    span = length + step - 1
    stride = step * max(2 * at_once // span, 1)
    for start in range(first, stop, stride):
        groups = ceil((min(start + stride, stop) - start) / step)
        rows = columns.read(start - length + 1, start + groups * step)
        spans = sliding_window_view(rows, span, axis=1)[:, ::step]
        origins = spans[..., length - 1] * centre  # a row that is in every window of its group
        origins[0] = 0.0
        spans = spans - origins[..., None]
        if centre and start < length:
            spans *= spans[0]  # rows before the first must stay zero
        if windows.half_life:
            spans *= windows.root_weights(length - 1 - np.arange(span))
        tail, head = spans[..., : step - 1][..., ::-1], spans[..., length - 1 :]
        core = spans[..., step - 1 : length - 1].transpose(1, 0, 2)
        shared = (core @ core.transpose(0, 2, 1)).transpose(1, 2, 0)
        sums = np.empty((count, count, groups, step))
        for i in range(count):
            products = np.multiply(head[i], head[i:], out=sums[i, i:])
            products[..., 0] += shared[i, i:]
            np.cumsum(products, axis=-1, out=products)
            products[..., :-1] += np.cumsum(tail[i] * tail[i:], axis=-1)[..., ::-1]
            if windows.half_life:
                products *= windows.root_weights(2 * np.arange(step))
        yield start, sums.reshape(count, count, -1), np.repeat(origins, step, axis=1)
