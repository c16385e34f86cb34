"""The standard errors of engine.inference.errors, for many windows at a time."""

from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Floats, Ints
from ..design.spec import ErrorType
from ..inference.errors import default_lags
from ..solvers.window_sums import CELLS_AT_ONCE, Columns, Windows
from ..solvers.windows import WindowFits, each_window

# A row counts by the square of its weight, which at this age is 1e-15.
HALF_LIVES_THAT_COUNT = 25


def window_errors(columns: Columns, windows: Windows, kind: ErrorType, lags: int | None) -> Floats:
    """Coefficients by windows."""
    sizes = windows.ends + 1 if windows.half_life else windows.sizes()
    if kind == "classical":
        figures = partial(_classical, sizes)
    else:
        figures = partial(_sandwich, columns, windows, sizes, kind, lags)
    return each_window(columns, windows, figures, columns.count - 1)


def _classical(sizes: Ints, fits: WindowFits) -> Floats:
    inverse, pivots = fits.inverse()[:-1, :-1], fits.pivots
    variance = pivots[-1].clip(min=0) / (sizes[fits.which] - len(inverse))
    variances: Floats = np.einsum("ijm,ijm,jm->im", inverse, inverse, variance / pivots[:-1])
    return np.sqrt(variances)


def _sandwich(
    columns: Columns,
    windows: Windows,
    sizes: Ints,
    kind: ErrorType,
    lags: int | None,
    fits: WindowFits,
) -> Floats:
    """Leverage differs from window to window, so these need a pass over each window's rows."""
    ends, sizes = windows.ends[fits.which], sizes[fits.which]
    variances = np.empty((columns.count - 1, len(ends)))
    if not len(ends):
        return variances
    length = int(min(sizes[-1], np.ceil(HALF_LIVES_THAT_COUNT * (windows.half_life or np.inf))))
    block = columns.read(ends[0] - length + 1, ends[-1] + 1)
    spans = sliding_window_view(block, length, axis=1).transpose(1, 0, 2)
    root_weights = windows.root_weights(np.arange(length)[::-1])
    # Scaled so that it gives the orthonormal Q, and the residuals as they are.
    turn = fits.inverse()
    turn[:, :-1] /= np.sqrt(fits.pivots[:-1])
    turn = np.ascontiguousarray(turn.transpose(2, 0, 1))
    df = sizes - len(variances)
    typical = np.sqrt(fits.pivots[-1].clip(min=0) / df)
    distinct, first_with = np.unique(sizes, return_index=True)
    each_lags = np.array([default_lags(size) if lags is None else lags for size in distinct])
    changes = first_with[1:][np.diff(each_lags) > 0]
    starts = np.union1d(np.arange(0, len(ends), CELLS_AT_ONCE // spans[0].size // 3 + 1), changes)
    for part in map(slice, starts, [*starts[1:], None]):
        turned = turn[part].transpose(0, 2, 1) @ spans[ends[part] - ends[0]]
        if windows.half_life:
            turned *= root_weights
        q, residuals = turned[:, :-1], turned[:, -1]
        if kind != "newey_west":
            room = 1 - np.einsum("mil,mil->ml", q, q)
            residuals = np.where(room < 1e-10, typical[part, None], residuals / room)
        scores = turn[part, :-1, :-1] @ q
        scores *= residuals[:, None]
        reach = each_lags[np.searchsorted(distinct, sizes[part.start])]
        if kind == "newey_west":
            variances[:, part] = _bartlett(scores, reach) * sizes[part] / df[part]
        elif kind == "hc3":
            variances[:, part] = _squares(scores)
        else:
            variances[:, part] = np.maximum(_squares(scores), _bartlett(scores, reach))
    variances[:, np.isnan(typical)] = np.nan  # a singular window
    return np.sqrt(variances)


def _squares(scores: Floats) -> Floats:
    return np.asarray(np.vecdot(scores, scores).T)


def _bartlett(scores: Floats, lags: int) -> Floats:
    total = _squares(scores)
    for lag in range(1, lags + 1):
        total += 2 * (1 - lag / (lags + 1)) * np.vecdot(scores[..., lag:], scores[..., :-lag]).T
    return total.clip(min=0)
