"""Cross-products of many overlapping windows, by adding only.

A running sum that subtracts the row that leaves keeps that row's rounding for ever. Here a group
of neighbouring windows shares a core, and each adds its own head and tail to it, so no window's
sums hold a trace of any row outside it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import ceil

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Floats, Ints

CELLS_AT_ONCE = 150_000  # about what a processor's cache holds
# A wide model takes more than that, or the cost of each numpy call would outweigh the cache.
USUAL_AT_ONCE, MOST_CELLS = 1_024, 6_000_000
BLOCK = 16  # rows whose running totals are one product with a triangle of ones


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
    cells = columns.count**2
    at_once = _whole_blocks(max(CELLS_AT_ONCE // cells, min(USUAL_AT_ONCE, MOST_CELLS // cells)))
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
        head = columns.read(start, start + min(at_once, _whole_blocks(stop - start)))
        head -= origin
        sums = np.empty((columns.count, *head.shape))
        for i, column in enumerate(head):
            _add_up(sums[i, i:], total[i, i:], column * head[i:])
            total[i, i:] = sums[i, i:, -1]
        yield start, sums, np.broadcast_to(origin, head.shape)


def _sliding(
    columns: Columns, windows: Windows, centre: bool, at_once: int
) -> Iterator[tuple[int, Floats, Floats]]:
    first, stop = int(windows.ends[0]), int(windows.ends[-1]) + 1
    length, count = windows.length or stop, columns.count
    # Under decay a group is kept short, so that its origin still has weight in its last window.
    step = min(length, at_once, stop - first, ceil(4 * (windows.half_life or length)))
    step -= step % BLOCK if step > 2 * BLOCK else 0
    span = length + step - 1
    stride = step * max(5 * at_once // (2 * span), 1)
    for start in range(first, stop, stride):
        groups = ceil((min(start + stride, stop) - start) / step)
        rows = columns.read(start - length + 1, start + groups * step)
        spans = sliding_window_view(rows, span, axis=1)[:, ::step]
        origins = spans[..., length - 1] * centre  # a row that is in every window of its group
        origins[0] = 0.0
        # One allocation: several of this size go back to the system each time, at twice the cost.
        room = np.empty((count + 4, count, groups, step))
        sums, (tail, head, early, late) = room[:count], room[count:]
        core = np.empty((count, groups, length - step))
        for part, offset in ((tail, 0), (core, step - 1), (head, length - 1)):
            places = np.arange(offset, offset + part.shape[-1])
            np.subtract(spans[..., offset : offset + len(places)], origins[..., None], out=part)
            if centre and start < length:
                part[1:] *= part[0]  # rows before the first must stay zero
            if windows.half_life:
                part *= windows.root_weights(length - 1 - places)
        tail[..., -1] = 0.0  # that row is the core's, or the head's
        shared = (core.transpose(1, 0, 2) @ core.transpose(1, 2, 0)).transpose(1, 2, 0)
        for i in range(count):
            np.multiply(head[i], head[i:], out=late[i:])
            np.multiply(tail[i], tail[i:], out=early[i:])
            _add_up(sums[i, i:], shared[i, i:], late[i:], early[i:])
            if windows.half_life:
                sums[i, i:] *= windows.root_weights(2 * np.arange(step))
        yield start, sums.reshape(count, count, -1), np.repeat(origins, step, axis=1)


def _add_up(out: Floats, core: Floats, head: Floats, tail: Floats | None = None) -> None:
    """out[j] = core + the head up to j + the tail from j on, along the last axis.

    Matrix products within blocks do this three times as fast as np.cumsum. `head` is used up.
    """
    size = BLOCK if head.shape[-1] % BLOCK == 0 else head.shape[-1]
    upto, blocks = _triangle(size), (*core.shape, -1)
    head = head.reshape(-1, size)
    beyond = np.zeros((*core.shape, out.shape[-1] // size))  # what the other blocks add to each
    beyond[..., 0], beyond[..., 1:] = core, (head @ upto[0]).reshape(blocks)[..., :-1]
    np.cumsum(beyond, axis=-1, out=beyond)
    if tail is not None:
        tail = tail.reshape(-1, size)
        later = (tail @ upto[0]).reshape(blocks)[..., :0:-1]
        beyond[..., :-1] += np.cumsum(later, axis=-1)[..., ::-1]
    head[:, 0] += beyond.ravel()
    totals = np.matmul(head, upto, out=out.reshape(-1, size))
    if tail is not None:
        totals += np.matmul(tail, _triangle(size, lower=True), out=head)


@cache
def _triangle(size: int, lower: bool = False) -> Floats:
    return np.tri(size) if lower else np.triu(np.ones((size, size)))


def _whole_blocks(rows: int) -> int:
    return ceil(rows / BLOCK) * BLOCK
