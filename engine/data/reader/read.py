"""The way in: one file or several, to a Dataset."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from ...errors import InputError
from ...wording import counted
from ..dataset import Dataset
from ..join import Span, join
from ..receipt import Note, quoted
from .build import build
from .cells import Grid, Table
from .cutting import cut_table
from .dates import date_columns
from .files import Source, content_of, open_content, source_name
from .layout import Block, find_blocks
from .options import AmbiguousInput, Options, checked_options
from .shapes import side_by_side, unfold_months


def read(
    source: Source | Sequence[Source],
    *,
    name: str | None = None,
    span: Span = "shared",
    **keywords: Any,
) -> Dataset:
    """Read CSV, TSV, Excel, Parquet, a zip of one, or pasted text; a list is joined by date.

    `data.receipt` lists each assumption with the keyword that changes it. Where two readings stay
    plausible, AmbiguousInput names the keyword that settles it.
    """
    options = checked_options(keywords)
    if isinstance(source, list | tuple):
        data = join([_read_one_of_several(one, options) for one in source], span=span)
        return replace(data, name=name) if name else data
    return _read(cast(Source, source), name, options)


def _read_one_of_several(source: Source, options: Options) -> Dataset:
    where = f"In {quoted(source_name(source))}: " if source_name(source) else ""
    try:
        return _read(source, None, options)
    except AmbiguousInput as doubt:
        raise AmbiguousInput(where + doubt.question, doubt.keyword, doubt.readings) from None
    except InputError as error:
        raise InputError(f"{where}{error}") from error


def _read(source: Source, name: str | None, options: Options) -> Dataset:
    file_name = name or source_name(source)
    stem = re.sub(r"(?i)(\.(csv|tsv|txt|data?|xls[xmb]?|ods|parquet|zip|gz))+$", "", file_name)
    notes: list[Note] = []
    table = _choose_table(open_content(content_of(source), options, notes), options, notes)
    table = unfold_months(table)
    candidates = date_columns(table)
    if parts := side_by_side(table, candidates):
        shared = replace(options, kinds={}, units={}, date_column=None)
        built = [build(part, [next(iter(part.columns))], part.name, shared, []) for part in parts]
        data = replace(join(built, span="longest"), name=stem)
        notes.append(Note("assumed", f"{len(parts)} tables stand side by side, joined by date."))
        data = replace(data, receipt=replace(data.receipt, notes=tuple(notes)))
    else:
        data = build(table, candidates, stem, options, notes)
    return replace(data, receipt=replace(data.receipt, source=file_name or "Table"))


def _choose_table(sheets: list[Grid | Table], options: Options, notes: list[Note]) -> Table:
    """The first table of any size, unless another is asked for."""
    found: list[Block | Table] = []
    for sheet in sheets:
        found += find_blocks(sheet) if isinstance(sheet, Grid) else [sheet]
    if not found:
        raise InputError(
            "No rows of numbers were found. The file needs a header and a row for each observation."
        )
    sizes = [t.size if isinstance(t, Block) else len(t.lines) * len(t.columns) for t in found]
    number = options.table
    if number is None:
        number = next(n for n, size in enumerate(sizes, 1) if size >= max(sizes) / 5)
    if number not in range(1, len(found) + 1):
        raise InputError(
            f"There is no table {quoted(number)}: the file has {counted(len(found), 'table')}, "
            "numbered from 1."
        )
    if len(found) > 1:
        titles = [table.title if isinstance(table, Block) else "" for table in found]
        choices = {f"{n}. {title or 'Untitled'}": n for n, title in enumerate(titles, 1)}
        title = f", {quoted(titles[number - 1])}" if titles[number - 1] else ""
        about = f"The file holds {len(found)} tables. This is number {number}{title}."
        notes.append(Note("assumed", about, "table", number, choices))
    chosen = found[number - 1]
    return cut_table(chosen, options.header_rows, notes) if isinstance(chosen, Block) else chosen
