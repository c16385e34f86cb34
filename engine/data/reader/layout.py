"""Where the tables are in a grid, among titles, notes, totals and footers."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Ints, Mask
from ...errors import InputError
from ..receipt import Note, counted, listed, quoted
from .cells import (
    COMPACT_DATE,
    DATE,
    VALUE,
    Grid,
    Table,
    as_mask,
    is_missing,
    looks_like,
    matches,
    names_a_date,
    spread,
)
from .headers import column_names, header_depth

_TOTAL = "(?i:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean|median|std\\.? ?dev):?"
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
    body = _undated_rows(grid, numeric) if key is None else matches(grid.columns[key], pattern)
    rows, others = np.flatnonzero(body), np.flatnonzero(~body)
    filled = _count(grid, range(len(grid.columns)), others, words_only=False)
    worded = _count(grid, numeric, others, words_only=True)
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
    values = [matches(sample, VALUE) for sample in samples]
    valued = np.logical_or.reduce(values)
    numeric = [
        number
        for number, (sample, value) in enumerate(zip(samples, values, strict=True))
        if value.any() and value.sum() >= (valued & ~is_missing(sample)).sum() / 2
    ]
    dates = {number: int(matches(samples[number], DATE).sum()) for number in numeric}
    key = max(dates, key=lambda n: dates[n], default=None)
    if key is not None and dates[key] > 0.6 * valued.sum():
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


def _undated_rows(grid: Grid, numeric: list[int]) -> Mask:
    """Rows with a number in them, or with nothing but missing values where numbers belong."""
    body = matches(grid.columns[numeric[0]], VALUE)
    rest = np.flatnonzero(~body)
    filled = _count(grid, range(len(grid.columns)), rest, words_only=False)
    worded = _count(grid, numeric, rest, words_only=True)
    valued = np.logical_or.reduce([matches(grid.columns[n].take(rest), VALUE) for n in numeric])
    whole = filled >= min(2, len(grid.columns))
    body[rest] = (valued & (worded < len(numeric) / 2)) | (whole & (worded == 0))
    rows = np.flatnonzero(body)
    if len(rows) > 1:
        labels = [n for n in range(len(grid.columns)) if n not in numeric]
        first = grid.row(rows[0])
        if any(first[n] and not looks_like(first[n], VALUE) for n in numeric[:1]):
            body[rows[0]] = bool(is_missing(pa.chunked_array([[first[numeric[0]]]]))[0])
        for row in rows[:-4:-1]:
            label = next(cell for cell in grid.row(row) if cell)
            repeats = any(pc.sum(pc.equal(grid.columns[n], label)).as_py() > 1 for n in labels)
            if not looks_like(label, _TOTAL) or repeats:
                break
            body[row] = False
    return body


def _count(grid: Grid, columns: range | list[int], rows: Ints, *, words_only: bool) -> Ints:
    """For each of the rows, how many of the columns are filled, or hold words."""
    count = np.zeros(len(rows), dtype=int)
    for number in columns if len(rows) else ():
        cells = _pick(grid.columns[number], rows)
        if words_only:
            count += ~(is_missing(cells) | matches(cells, VALUE))
        else:
            count += as_mask(pc.not_equal(cells, ""))
    return count


def _pick(cells: pa.ChunkedArray, rows: Ints) -> pa.ChunkedArray:
    span = cells.slice(rows[0], rows[-1] - rows[0] + 1)
    if len(span) == len(rows):
        return span
    keep = np.zeros(len(span), dtype=bool)
    keep[rows - rows[0]] = True
    return span.filter(keep)


def cut_table(block: Block, header_rows: int | None, notes: list[Note]) -> Table:
    grid, rows = block.grid, block.rows
    candidates = block.above[-4:]
    if header_rows is not None and header_rows > len(candidates):
        taken = header_rows - len(candidates)
        candidates, rows = candidates + rows[:taken].tolist(), rows[taken:]
    if not len(rows):
        raise InputError("The table has a header but no rows. Set fewer header rows.")
    cells = [_pick(column, rows) for column in grid.columns]
    used = [n for n, column in enumerate(cells) if pc.max(pc.binary_length(column)).as_py()]
    lines = [grid.row(row) for row in candidates]
    depth = header_depth(lines, used, block.key) if header_rows is None else header_rows
    header = lines[len(lines) - depth :]
    if header and grid.separator is not None:
        header = _fit_to_rows(header, grid, candidates[-depth:], rows, cells, notes)
    about = f"Names come from {counted(depth, 'header row')}."
    notes.append(Note("assumed", about, "header_rows", depth, {str(n): n for n in range(5)}))
    _report_skipped(block, block.above[: max(len(block.above) - depth, 0)], notes)
    named = [n for n in range(len(cells)) if n in used or (header and header[-1][n])]
    names = column_names(header, named, block.key)
    columns = {name: cells[n] for name, n in zip(names.names, named, strict=True)}
    dotted = block.key is not None and looks_like(cells[block.key][0].as_py(), r"\d\d?\.\d\d?\..*")
    local_style = dotted or grid.quoted_numbers or grid.separator not in (",", "", " ")
    return Table(
        columns, rows + 1, names.instrument, depth > 0, names.stacked, names.percent, local_style
    )


def _fit_to_rows(
    header: list[list[str]],
    grid: Grid,
    header_rows: list[int],
    rows: Ints,
    cells: list[pa.ChunkedArray],
    notes: list[Note],
) -> list[list[str]]:
    """Refuse rows that are longer than the header, since their values may have slid sideways."""
    width = max(grid.widths.get(row, grid.width) for row in header_rows)
    widths = np.full(len(grid.columns[0]), grid.width)
    widths[list(grid.widths)] = list(grid.widths.values())
    widths = widths[rows]
    spill = np.zeros(len(rows), dtype=bool)
    for column in cells[width:]:
        spill |= as_mask(pc.not_equal(column, ""))
    if spill.any():
        first = cells[0][0].as_py()
        own_date = names_a_date(header[-1][0]) and looks_like(first, f"{DATE}|{COMPACT_DATE}")
        labelled = len(pc.unique(cells[0])) == len(rows) and not own_date
        if (widths == width + 1).all() and labelled:  # R and pandas leave row labels unnamed
            return [["", *line[:-1]] for line in header]
        row = int(spill.argmax())
        raise InputError(
            f"Line {rows[row] + 1:,} has {widths[row]} cells, but the header has {width}. "
            "A number or name may hold the separator: put such cells in quotation marks."
        )
    named = max(n + 1 for line in header for n, name in enumerate(line) if name or not n)
    if (short := widths < named).any():
        if grid.separator == " ":
            raise InputError(
                f"Line {rows[short][0] + 1:,} has fewer cells than the header, and spaces do not "
                "show which is missing. Save the table with commas or tabs."
            )
        where = listed(rows[short] + 1, short.sum())
        about = f"Too few cells on line {where}. The last columns there are left blank."
        notes.append(Note("warning", about))
    return header


def _report_skipped(block: Block, titles: list[int], notes: list[Note]) -> None:
    grid, skipped = block.grid, block.skipped
    if block.key is not None and len(skipped):
        dates = _pick(grid.columns[block.key], skipped)
        filled = _count(grid, block.numeric, skipped, words_only=False)
        valued = filled > _count(grid, block.numeric, skipped, words_only=True)
        for row in skipped[valued & matches(dates, "[^A-Za-z]*[0-9].{0,12}")][:1]:
            raise InputError(
                f"Line {row + 1:,} has {quoted(grid.row(row)[block.key])} where its date belongs. "
                "Write it like the other dates, or remove the line."
            )
        if (undated := skipped[valued & (skipped < block.rows[-1])]).size:
            where = listed(undated + 1, len(undated))
            notes.append(Note("warning", f"Left out for having numbers but no date: line {where}."))
    if lines := [*titles, *skipped.tolist()]:
        first = quoted(" ".join(grid.row(lines[0])), 40)
        where = listed((line + 1 for line in lines), len(lines))
        notes.append(
            Note("repaired", f"Titles, notes and totals left out: line {where} ({first}).")
        )
