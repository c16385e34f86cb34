"""Moving values along the rows without reaching across a gap in the dates.

Each function takes one column or a table of them. `stretch` numbers the runs of rows between gaps.
"""

import numpy as np

from ..arrays import Floats, Ints


def shifted(values: Floats, rows: int, stretch: Ints | None = None) -> Floats:
    """Row t gets the value of row t - rows."""
    result = np.full_like(values, np.nan, dtype=float)
    kept = max(len(values) - abs(rows), 0)
    early, late = slice(0, kept), slice(len(values) - kept, None)
    source, target = (early, late) if rows >= 0 else (late, early)
    result[target] = values[source]
    if stretch is not None:
        result[target][stretch[source] != stretch[target]] = np.nan
    return result


def within_stretch(values: Floats, reach: int, stretch: Ints) -> Floats:
    """The values, less the rows that cannot look `reach` rows back without meeting a gap."""
    result = values.copy(order="K")
    result[np.isnan(shifted(np.zeros(len(values)), reach, stretch))] = np.nan
    return result


def trailing_sum(values: Floats, rows: int) -> Floats:
    """The sum of each row and the rows - 1 before it, counting rows before the first as zero."""
    running = np.cumsum(values, axis=0)
    total = np.empty_like(running)
    total[:rows] = running[:rows]
    np.subtract(running[rows:], running[:-rows], out=total[rows:])
    return total


def window_total(values: Floats, rows: int) -> Floats:
    """Row t gets values[t-rows+1] + ... + values[t], or nothing if one of them is missing."""
    # Windows are put together from blocks of 1, 2, 4... rows. A running sum would carry a blank,
    # or the rounding of a huge value, along to every later row.
    total = np.zeros_like(values, dtype=float)
    total[: rows - 1] = np.nan
    whole = total[rows - 1 :]
    blocks, size, covered = values, 1, 0
    while covered < rows and len(whole):
        if rows & size:
            whole += blocks[covered : covered + len(whole)]
            covered += size
        if covered < rows:
            blocks, size = blocks[:-size] + blocks[size:], 2 * size
    return total


def forward_total(values: Floats, horizon: int, stretch: Ints | None = None) -> Floats:
    """Row t gets values[t+1] + ... + values[t+horizon], or nothing if one of them is missing."""
    return shifted(window_total(values, horizon), -horizon, stretch)
