"""Two layouts that hold several runs of dates in one table."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import Table, is_missing, looks_like, matches
from .date_formats import MONTHS


def unfold_months(table: Table) -> Table:
    """A fact sheet's grid, with a row for each year and a column for each month, as one series."""
    names = list(table.columns)
    months = list(zip(names[1:13], MONTHS.values(), strict=False))
    if len(months) < 12 or not all(looks_like(n, f"(?i)(?:{m})\\w*\\.?") for n, m in months):
        return table
    years, *columns = (pc.cast(table.columns[name], pa.string()) for name in names[:13])
    if not matches(years, "[0-9]{4}").all():
        return table
    dates = pa.chunked_array([[f"{y}-{m:02d}" for y in years.to_pylist() for m in range(1, 13)]])
    by_year = np.arange(12 * len(years)).reshape(12, -1).T.ravel()
    cells = pa.chunked_array([c for column in columns for c in column.chunks]).take(by_year)
    rows = np.argsort(dates.to_numpy(), kind="stable")
    filled = np.flatnonzero(~is_missing(cells)[rows])
    rows = rows[filled[0] : filled[-1] + 1] if len(filled) else rows
    series = {"Month": dates.take(rows), "Value": cells.take(rows)}
    return replace(table, columns=series, lines=table.lines.repeat(12)[rows])


def side_by_side(table: Table, dated: list[str]) -> list[Table]:
    """Date, price, date, price: each series has its own dates, and rows need not line up."""
    names = list(table.columns)
    starts = [place for place, name in enumerate(names) if name in dated]
    spans = list(pairwise([*starts, len(names)]))
    # "Trade date" and "Settlement date" describe one row; "Date" and "Date (2)" do not.
    labels = {re.sub(r"[ .(\d)]+$", "", name) for name in dated}
    alike = len(labels) == 1 or len({end - start for start, end in spans}) == 1
    if len(starts) < 2 or starts[0] or not alike or any(end - start < 2 for start, end in spans):
        return []
    return [
        replace(table, columns={n: table.columns[n] for n in names[a:b]}, name=names[a + 1])
        for a, b in spans
    ]
