"""Putting figures back on the rows of the user's data."""

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..design.design import Design


def on_data_rows(design: Design, positions: Ints, values: Floats) -> Floats:
    """The last axis of `values` goes to `positions`, which increase. Other rows get NaN."""
    table, frame = design.variables.table, design.variables.data.frame
    if len(table) != len(frame):
        positions = frame.index.get_indexer(table.index)[positions]
    spread = np.full((*values.shape[:-1], len(frame)), np.nan)
    unbroken = len(positions) and positions[-1] - positions[0] == len(positions) - 1
    spread[..., slice(positions[0], positions[-1] + 1) if unbroken else positions] = values
    return spread


def like_data(design: Design, columns: Floats, names: list[str]) -> pd.DataFrame:
    index = design.variables.data.frame.index
    return pd.DataFrame(columns.T, index=index, columns=names, copy=False)
