"""Moving values along the rows without reaching across a gap in the dates."""

import numpy as np

from ..arrays import Floats, Ints


def shifted(values: Floats, rows: int, stretch: Ints) -> Floats:
    """Row t gets the value of row t - rows. `stretch` numbers the runs of rows between gaps."""
    result = np.full(len(values), np.nan)
    kept = max(len(values) - abs(rows), 0)
    early, late = slice(0, kept), slice(len(values) - kept, None)
    source, target = (early, late) if rows >= 0 else (late, early)
    result[target] = np.where(stretch[source] == stretch[target], values[source], np.nan)
    return result


def trailing_sum(values: Floats, rows: int) -> Floats:
    """The sum of each row and the rows - 1 before it, counting rows before the first as zero."""
    total = np.cumsum(values, axis=0)
    total[rows:] = total[rows:] - total[:-rows]
    return total


def forward_total(values: Floats, horizon: int, stretch: Ints | None = None) -> Floats:
    """Row t gets values[t+1] + ... + values[t+horizon], or nothing if one of them is missing."""
    if stretch is None:
        stretch = np.zeros(len(values), dtype=np.int8)
    missing = np.isnan(values)
    # Each window is summed afresh: a running sum would carry the rounding of a huge value along.
    total = np.convolve(np.where(missing, 0.0, values), np.ones(horizon))[: len(values)]
    total[trailing_sum(missing.astype(float), horizon) > 0] = np.nan
    return shifted(total, -horizon, stretch)
