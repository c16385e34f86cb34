"""Which lines of a grid are rows of data."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Ints, Mask
from .cells import (
    VALUE,
    Grid,
    as_mask,
    is_missing,
    looks_like,
    match_each,
    matches,
)

_TOTAL = (
    "(?i:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean|median|count|min|max|std\\.? ?dev):?"
)


def dated_rows(grid: Grid, key: int, pattern: str) -> Mask:
    body = matches(grid.columns[key], pattern)
    for last in np.flatnonzero(body)[-1:]:  # a lone date under a blank line is a time stamp
        if last and sum(map(bool, grid.row(last))) == 1 and not any(grid.row(last - 1)):
            body[last] = body.sum() == 1
    return body


def undated_rows(grid: Grid, numeric: list[int]) -> Mask:
    """Rows that hold numbers, and rows among them whose numbers are missing or are words."""
    body = matches(grid.columns[numeric[0]], VALUE)
    rest = np.flatnonzero(~body)
    if not len(rest):
        return _without_totals(grid, body, numeric)
    filled = count_cells(grid, range(len(grid.columns)), rest, words_only=False)
    worded = count_cells(grid, numeric, rest, words_only=True)
    valued = np.any(match_each([pick_rows(grid.columns[n], rest) for n in numeric], VALUE), axis=0)
    body[rest] = valued & (worded == 0)
    if not body.any():
        return body
    first, last = np.flatnonzero(body)[[0, -1]]
    # Lines that go on from the one before, with no blank line or title between.
    follows = ~np.isin(rest - 1, rest[(filled == 0) | ((filled == 1) & (worded == 1))])
    whole = (filled >= min(2, len(grid.columns))) & ~np.isin(rest, list(grid.widths))
    headers = rest[(worded >= len(numeric) / 2) & (rest < first)]
    top = headers[-1] if len(headers) else first
    repeats = _equal_rows(grid, rest, top)
    among = (rest > top) & (rest < last) & ~repeats & ~np.isin(rest, list(grid.widths))
    if len(grid.columns) == 1:
        body[rest] |= among & (filled > 0)
    body[rest] |= whole & (worded == 0) & (rest > top)
    body[rest] |= among & (filled > 0) & (worded == 0) & ~np.isin(rest - 1, rest[filled == 0])
    mixed = valued | (among & (len(numeric) == 1))
    body[rest] |= whole & follows & mixed & (rest > top) & ~repeats
    row = int(body.argmax())
    if row < first and not "".join(grid.row(row)).strip("-–— "):
        body[row] = False  # the dashes of a row of units
    return _without_totals(grid, body, numeric)


def _equal_rows(grid: Grid, rows: Ints, other: int) -> Mask:
    same = np.ones(len(rows), dtype=bool)
    for column in grid.columns[:5]:
        same &= as_mask(pc.equal(pick_rows(column, rows), column[other]))
    return same


def _without_totals(grid: Grid, body: Mask, numeric: list[int]) -> Mask:
    labels = [column for n, column in enumerate(grid.columns) if n not in numeric]
    for row in np.flatnonzero(body)[1:][:-6:-1]:
        label = next(cell for cell in grid.row(row) if cell)
        repeats = any(pc.sum(pc.equal(column, label)).as_py() > 1 for column in labels)
        if not looks_like(label, _TOTAL) or repeats:  # "Average" may be one of several grades
            break
        body[row] = False
    return body


def count_cells(grid: Grid, columns: range | list[int], rows: Ints, *, words_only: bool) -> Ints:
    """For each of the rows, how many of the columns are filled, or hold words."""
    count = np.zeros(len(rows), dtype=int)
    picked = [pick_rows(grid.columns[number], rows) for number in columns] if len(rows) else []
    if words_only:
        for cells, value in zip(picked, match_each(picked, VALUE), strict=True):
            count += ~(is_missing(cells) | value)
    else:
        for cells in picked:
            count += as_mask(pc.not_equal(cells, ""))
    return count


def pick_rows(cells: pa.ChunkedArray, rows: Ints) -> pa.ChunkedArray:
    span = cells.slice(rows[0], rows[-1] - rows[0] + 1)
    if len(span) == len(rows):
        return span
    keep = np.zeros(len(span), dtype=bool)
    keep[rows - rows[0]] = True
    return span.filter(keep)
