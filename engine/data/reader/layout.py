"""Where the tables are in a grid, among titles, notes, totals and footers."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ...arrays import Ints
from ...errors import InputError
from .body import count_cells, dated_rows, undated_rows
from .cells import (
    COMPACT_DATE,
    DATE,
    VALUE,
    Grid,
    is_missing,
    looks_like,
    match_each,
    matches,
    names_a_date,
    spread,
)

_MOST_TABLES = 200


@dataclass(frozen=True)
class Block:
    """The rows of one table."""

    grid: Grid
    rows: Ints
    above: list[int]  # the lines of text between this table and the one before
    skipped: Ints  # lines among and after its rows that are not data
    key: int | None  # the column of dates by which its rows were recognised
    numeric: list[int]

    @property
    def size(self) -> int:
        return len(self.rows) * sum(map(bool, self.grid.row(self.rows[len(self.rows) // 2])))

    @property
    def title(self) -> str:
        lines = [[cell for cell in self.grid.row(row) if cell] for row in self.above[-3:]]
        titles = [line[0] for line in lines[:-1] if len(line) == 1 and not line[0].endswith(".")]
        return " ".join([self.grid.name, *titles]).strip()


def find_blocks(grid: Grid) -> list[Block]:
    if not grid.columns or not len(grid.columns[0]):
        return []
    key, pattern, numeric = _survey(grid)
    if key is None and (turned := _turned(grid)):
        grid = turned
        key, pattern, numeric = _survey(grid)
    if not numeric and key is None:
        return []
    body = undated_rows(grid, numeric) if key is None else dated_rows(grid, key, pattern)
    rows, others = np.flatnonzero(body), np.flatnonzero(~body)
    filled = count_cells(grid, range(len(grid.columns)), others, words_only=False)
    worded = count_cells(grid, numeric, others, words_only=True)
    text = others[filled > 0]
    headers = others[worded >= max(len(numeric) / 2, 1)]
    # A header starts a new table, unless it only repeats the last one after a page break.
    starts, last_header = [0], None
    for start in np.unique(np.searchsorted(rows, headers)):
        if start == len(rows):
            break
        above = _between(text, rows[start - 1] if start else -1, rows[start])
        header = grid.row(above[-1])
        a_note = sum(map(bool, header)) == 1 and len(grid.columns) > 2 and len(above) == 1
        if start and not a_note and not (header == last_header and len(above) == 1):
            starts.append(int(start))
        last_header = last_header if a_note else header
        if len(starts) > _MOST_TABLES:
            raise InputError(
                f"Words interrupt the numbers over {_MOST_TABLES} times, as on line "
                f"{above[-1] + 1:,}. Keep one table, with blank cells for missing values."
            )
    blocks = []
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        if start < end:
            above = _between(text, rows[start - 1] if start else -1, rows[start])
            last = rows[end - 1] if end < len(rows) else len(body)
            skipped = _between(text, rows[start], last)
            blocks.append(Block(grid, rows[start:end], above.tolist(), skipped, key, numeric))
    return blocks


def _between(rows: Ints, after: int, before: int) -> Ints:
    return rows[np.searchsorted(rows, after, "right") : np.searchsorted(rows, before)]


def _survey(grid: Grid) -> tuple[int | None, str, list[int]]:
    """The column of dates if there is one, what its cells look like, and the columns of numbers."""
    samples = [spread(column) for column in grid.columns]
    values, written = match_each(samples, VALUE), match_each(samples, DATE)
    valued = np.logical_or.reduce(values)
    numeric = [
        number
        for number, (sample, value) in enumerate(zip(samples, values, strict=True))
        if value.any() and value.sum() >= (valued & ~is_missing(sample)).sum() / 2
    ]
    dates = {number: int(written[number].sum()) for number in numeric}
    key = max(dates, key=lambda n: dates[n], default=None)
    if key is not None and dates[key] > 0.5 * valued.sum():
        return key, f"{DATE}|{COMPACT_DATE}", [number for number in numeric if number != key]
    for key in numeric[:1]:
        if matches(samples[key], COMPACT_DATE).sum() == values[key].sum() > 0.9 * valued.sum():
            above = samples[key].to_pylist()[: int(values[key].argmax())]
            if not above or not above[-1] or names_a_date(above[-1]):
                return key, "[0-9]{4,8}", numeric[1:]
    return None, "", numeric


def _turned(grid: Grid) -> Grid | None:
    """The grid on its side, if the dates run along a row."""
    height = len(grid.columns[0])
    for top in range(min(height, 10) if height <= 5_000 else 0):
        cells = [cell for cell in grid.row(top) if cell]
        if len(cells) > 3 and all(looks_like(cell, DATE) for cell in cells[1:]):
            rows = zip(*(column[top:].to_pylist() for column in grid.columns), strict=True)
            columns = [pa.chunked_array([row], pa.string()) for row in rows]
            return replace(grid, columns=columns, widths={}, width=len(columns))
    return None
