"""Kernel smoothing on a grid: spread the rows over it, convolve, and read the sums back.

The cost grows with the rows plus the grid, never with the rows squared.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from typing import Any

import numpy as np

from ..arrays import Floats

FLAT = 1e-3  # a local variance this small, in bandwidths squared, cannot carry a slope


@dataclass(frozen=True)
class Kernel:
    """Distances are in bandwidths, and each kernel has a standard deviation of one."""

    weight: Callable[[Floats], Floats]  # 1 at a distance of zero
    reach: float  # past this the weight is zero, or as good as
    least_weight: float  # with less in the window than this, there is no data to speak of
    thin: float  # with less than this, single rows matter and the grid is too rough for them
    fineness: tuple[int, int]  # grid steps to a bandwidth, for one predictor and for two


KERNELS = {
    "gaussian": Kernel(lambda u: np.exp(-u * u / 2), 7.0, float(np.exp(-4.5)), 3.0, (32, 8)),
    # Its corner needs a much finer grid than the bell does.
    "epanechnikov": Kernel(lambda u: np.maximum(1 - u * u / 5, 0), 5**0.5, 0.02, 40.0, (1024, 48)),
}


def stencil(places: Floats, shape: Sequence[int], order: int) -> Any:
    """The sparse matrix that interpolates a grid at `places`, from `order` nodes on each axis.

    Its transpose spreads rows over the grid. `places` has a column for each axis, in steps.
    """
    from scipy.sparse import csr_array

    rows, offsets = len(places), np.arange(order)
    nodes, shares = np.zeros((1, rows), dtype=np.int32), np.ones((1, rows))
    for along, size in zip(places.T, shape, strict=True):
        first = (along.astype(np.int32) - (order // 2 - 1)).clip(0, size - order)
        gaps = along - first - offsets[:, None]
        lagrange = np.ones((order, rows))
        for own, other in product(range(order), repeat=2):
            if own != other:
                lagrange[own] *= gaps[other] / (own - other)
        nodes = (nodes[:, None] * size + (first + offsets[:, None])).reshape(-1, rows)
        shares = (shares[:, None] * lagrange).reshape(-1, rows)
    layout = (shares.T.ravel(), nodes.T.ravel(), np.arange(rows + 1) * len(nodes))
    return csr_array(layout, shape=(rows, int(np.prod(shape))))


def needed_sums(count: int, linear: bool) -> list[tuple[int, tuple[int, ...]]]:
    """What a local fit adds up: the weight (0) or weighted target (1), times these distances."""
    axes = range(count)
    wanted: list[tuple[int, tuple[int, ...]]] = [(0, ()), (1, ())]
    if linear:
        wanted += [(source, (axis,)) for source in (0, 1) for axis in axes]
        wanted += [(0, (first, second)) for first in axes for second in axes[first:]]
    return wanted


def sums_by_row(places: Floats, tree: Any, y: Floats, kernel: Kernel, linear: bool) -> Floats:
    """Those sums at a few places, over the rows that a k-d tree finds within reach."""
    near = type(tree)(places).sparse_distance_matrix(
        tree, kernel.reach, p=np.inf, output_type="ndarray"
    )
    place, row = near["i"].copy(), near["j"].copy()
    gaps = [here[place] - there[row] for here, there in zip(places.T, tree.data.T, strict=True)]
    weights = reduce(np.multiply, map(kernel.weight, gaps))
    sources = weights, weights * y[row]
    terms = (
        reduce(np.multiply, (gaps[axis] for axis in factors), sources[source])
        for source, factors in needed_sums(len(gaps), linear)
    )
    return np.array([np.bincount(place, term, len(places)) for term in terms])


def window_sums(
    counts: Floats, totals: Floats, steps: Floats, kernel: Kernel, linear: bool
) -> Floats:
    """Those sums, along a new first axis, at each node. The grid is the inputs' last axes."""
    axes, wanted = range(len(steps)), needed_sums(len(steps), linear)
    grids: dict[tuple[int, ...], Floats] = {(0,): counts, (1,): totals}
    keys = [(source, *(factors.count(axis) for axis in axes)) for source, factors in wanted]
    for axis, step in enumerate(steps):
        needed = {key[: axis + 2] for key in keys}
        grids = {
            key: _convolved(grids[key[:-1]], axis - len(steps), step, kernel, key[-1])
            for key in needed
        }
    return np.array([grids[key] for key in keys])


def local_fit(sums: Floats, kernel: Kernel, flat: float = FLAT) -> tuple[Floats, Floats]:
    """The fitted value, and the pull that a row at the very place has on it. NaN without data."""
    weight = np.where(sums[0] >= kernel.least_weight, sums[0], np.nan)
    level, *moments = sums[1:] / weight
    if not moments:
        return level, 1 / weight
    if len(moments) == 3:  # one predictor is two, of which the second never varies
        (u, uy, uu), v, vy, uv, vv = moments, 0.0, 0.0, 0.0, 0.0
    else:
        u, v, uy, vy, uu, uv, vv = moments
    a, b, c = uu - u * u, uv - u * v, vv - v * v
    # (V² + flat²)⁻¹V is V's inverse, except along a direction in which the rows do not spread.
    det, soft = a * c - b * b, flat**2
    below = det * det + soft * (a * a + 2 * b * b + c * c) + soft * soft
    along_u = (det * (c * u - b * v) + soft * (a * u + b * v)) / below
    along_v = (det * (a * v - b * u) + soft * (b * u + c * v)) / below
    value = level - along_u * (uy - u * level) - along_v * (vy - v * level)
    return value, (1 + along_u * u + along_v * v) / weight


def _convolved(grid: Floats, axis: int, step: float, kernel: Kernel, power: int) -> Floats:
    from scipy.fft import irfft, next_fast_len, rfft

    size = grid.shape[axis]
    reach = min(int(kernel.reach / step), size - 1)
    length = next_fast_len(size + reach, real=True)
    offsets = np.arange(-reach, reach + 1)
    window = np.zeros(length)
    window[offsets] = kernel.weight(offsets * step) * (offsets * step) ** power
    spectrum = rfft(grid.swapaxes(axis, -1), length) * rfft(window)
    return np.asarray(irfft(spectrum, length)[..., :size].swapaxes(axis, -1))
