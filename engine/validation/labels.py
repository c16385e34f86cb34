"""Putting figures back on the rows of the user's data."""

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..design.design import Design


def like_data(design: Design, positions: Ints, values: Floats, names: list[str]) -> pd.DataFrame:
    """`values` is names by `positions`, which increase. Every other row of the data gets NaN."""
    table, frame = design.variables.table, design.variables.data.frame
    if len(table) != len(frame):
        positions = frame.index.get_indexer(table.index)[positions]
    spread = np.full((len(names), len(frame)), np.nan)
    spread[:, as_slice(positions)] = values
    return pd.DataFrame(spread.T, index=frame.index, columns=names, copy=False)


def as_slice(rows: Ints) -> slice | Ints:
    """Increasing rows as a slice if none is skipped, since a slice copies nothing."""
    if len(rows) and rows[-1] - rows[0] == len(rows) - 1:
        return slice(int(rows[0]), int(rows[-1]) + 1)
    return rows
