"""A table's rows and header cut out of their grid, with a note of what was left behind."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Ints
from ...errors import InputError
from ...wording import counted
from ..receipt import Note, listed, quoted
from .body import count_cells, pick_rows
from .cells import (
    COMPACT_DATE,
    DATE,
    VALUE,
    Grid,
    Table,
    as_mask,
    looks_like,
    matches,
    names_a_date,
)
from .headers import column_names, header_depth
from .layout import Block


def cut_table(block: Block, header_rows: int | None, notes: list[Note]) -> Table:
    block = block if header_rows else _with_undated_first_row(block)
    grid, rows = block.grid, block.rows
    candidates = block.above[-4:]
    if header_rows is not None and header_rows > len(candidates):
        taken = header_rows - len(candidates)
        candidates, rows = candidates + rows[:taken].tolist(), rows[taken:]
    if not len(rows):
        raise InputError("The table has a header but no rows. Set fewer header rows.")
    cells = [pick_rows(column, rows) for column in grid.columns]
    used = [n for n, column in enumerate(cells) if pc.max(pc.binary_length(column)).as_py()]
    lines = [grid.row(row) for row in candidates]
    depth = header_depth(lines, used, block.key) if header_rows is None else header_rows
    if header_rows is None and grid.separator == " ":
        depth = min(depth, 1)  # any sentence above would split into as many cells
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


def _with_undated_first_row(block: Block) -> Block:
    """A row of numbers under the header is data with a faulty date, not more of the header."""
    if block.key is None or len(block.above) < 2 or not block.numeric:
        return block
    header, row = ([block.grid.row(line)[n] for n in block.numeric] for line in block.above[-2:])
    numbers = any(row) and all(looks_like(cell, VALUE) for cell in row if cell)
    label = block.grid.row(block.above[-1])[block.key]
    if not numbers or not all(header) or not looks_like(label, "(?:.*[0-9].*)?"):
        return block
    return replace(block, above=block.above[:-1], skipped=np.r_[block.above[-1], block.skipped])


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
        dates = pick_rows(grid.columns[block.key], skipped)
        filled = count_cells(grid, block.numeric, skipped, words_only=False)
        valued = filled > count_cells(grid, block.numeric, skipped, words_only=True)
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
