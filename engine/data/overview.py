"""A table at a glance: what each column holds, where it is blank, and series fit to compare."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from .calendar import after_gap
from .dataset import Dataset

Scale = Literal["growth", "values"]


def column_summary(data: Dataset) -> pd.DataFrame:
    """A row for each column: its kind and unit, how much is missing, its span and its range."""
    frame, index = data.frame, data.frame.index
    present = frame.notna().to_numpy()
    numbers = frame.select_dtypes("number")
    filled = present.any(axis=0)
    return pd.DataFrame(
        {
            "kind": pd.Series(data.kinds),
            "unit": pd.Series({name: _unit(data, name) for name in frame.columns}),
            "missing": pd.Series(len(frame) - present.sum(axis=0), frame.columns),
            "first": pd.Series(index[present.argmax(axis=0)], frame.columns).where(filled),
            "last": pd.Series(index[-1 - present[::-1].argmax(axis=0)], frame.columns).where(
                filled
            ),
            "lowest": numbers.min(),
            "highest": numbers.max(),
        },
        index=frame.columns,
    )


def _unit(data: Dataset, name: str) -> str:
    return data.receipt.units.get(name, "decimal" if data.kinds[name] == "return" else "")


@dataclass(frozen=True)
class Blanks:
    cells: int
    complete_rows: int
    gaps: int
    shares: pd.DataFrame  # of cells missing, by stretch of rows, for the columns with most blanks


def blanks(data: Dataset, stretches: int = 150, columns: int = 20) -> Blanks:
    frame = data.frame
    blank = frame.isna().to_numpy()
    counts = blank.sum(axis=0)
    shown = np.sort(np.argsort(-counts, kind="stable")[:columns])
    if len(counts) > columns and counts.any():
        shown = shown[counts[shown] > 0]
    edges = np.unique(np.linspace(0, len(frame), stretches + 1).astype(int))
    shares = np.add.reduceat(blank[:, shown], edges[:-1], dtype=int) / np.diff(edges)[:, None]
    return Blanks(
        int(counts.sum()),
        int((~blank.any(axis=1)).sum()),
        int(after_gap(frame.index, data.frequency).sum()),
        pd.DataFrame(shares, frame.index[edges[:-1]], frame.columns[shown]),
    )


def series(data: Dataset, columns: Sequence[str], scale: Scale) -> dict[str, pd.Series]:
    """Each column without its blanks, and with one NaN in each gap so that a line breaks there.

    As growth, a price or a return becomes the value of 1 held since the column's first row.
    """
    result = {}
    for name in columns:
        values = data.frame[name].dropna()
        if scale == "growth" and data.kinds[name] == "return":
            values = (1 + values).cumprod()
        elif scale == "growth":
            values = values[values > 0]
            values = values / values.iloc[0] if len(values) else values
        gaps = np.flatnonzero(after_gap(values.index, data.frequency))
        if len(gaps):
            before, after = values.index[gaps - 1], values.index[gaps]
            values = values.reindex(values.index.union(before + (after - before) / 2))
        result[name] = values
    return result
