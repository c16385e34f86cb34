"""From a path, bytes or a file object to grids of cells, whatever the format."""

import datetime
import gzip
import io
import os
import re
import zipfile
import zlib
from dataclasses import replace
from functools import reduce
from pathlib import Path, PurePosixPath
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...errors import InputError
from .. import limits
from ..fields import distinct
from ..receipt import Note, quoted
from .cells import Grid, Table
from .headers import ticker_first
from .options import Options
from .text import MARGIN, text_grid

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]

_ZIP, _GZIP, _PARQUET, _OLD_EXCEL = b"PK", b"\x1f\x8b", b"PAR1", b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xls", ".ods", ".parquet")


def source_name(source: Source) -> str:
    if isinstance(source, str) and _is_pasted(source):
        return ""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return Path(name).name if isinstance(name, str | os.PathLike) else ""


def content_of(source: Source) -> bytes:
    if isinstance(source, str) and _is_pasted(source):
        content: Any = source
    elif isinstance(source, str | os.PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                limits.check_file_size(os.fstat(file.fileno()).st_size)
                content = file.read(limits.FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            reason = getattr(error, "strerror", None) or "not a path"
            raise InputError(f"Cannot open {quoted(source, 200)}: {reason}.") from error
    elif isinstance(source, bytes | bytearray | memoryview):
        content = source
    elif hasattr(source, "read"):
        if getattr(source, "seekable", bool)():
            source.seek(0)
        content = source.read(limits.FILE_BYTES + 1)
    else:
        raise InputError(f"Cannot read a {type(source).__name__}. Give a path, bytes or a file.")
    limits.check_file_size(len(content))
    return content.encode("utf-8-sig", "replace") if isinstance(content, str) else bytes(content)


def _is_pasted(text: str) -> bool:
    return "\n" in text or "\r" in text


def open_content(
    content: bytes, options: Options, notes: list[Note], packed: bool = False
) -> list[Grid | Table]:
    """The file's sheets. The format is told from the first bytes, since suffixes often lie."""
    if content.startswith(_PARQUET):
        return [_parquet(content)]
    if content.startswith(_OLD_EXCEL):
        return _workbook(content)
    if not content.startswith((_ZIP + b"\x03\x04", _ZIP + b"\x05\x06", _GZIP)):
        return [text_grid(content, options, notes)]
    try:
        members = _unpack(content)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise InputError(
            "The file is damaged, cut short or has a password. Save or download it again."
        ) from error
    if members is None:
        return _workbook(content)
    if packed:
        raise InputError("This is an archive inside an archive. Unpack it and load the table.")
    sheets: list[Grid | Table] = []
    for name, member in members.items():
        for sheet in open_content(member, options, [] if sheets else notes, packed=True):
            several = len(members) > 1 and isinstance(sheet, Grid)
            sheets.append(replace(sheet, name=f"{name} {sheet.name}".strip()) if several else sheet)
    return sheets


def _unpack(content: bytes) -> dict[str, bytes] | None:
    """The tables in an archive, or None if it is a workbook, which is a zip as well."""
    if content.startswith(_GZIP):
        limits.check_unpacked_size(int.from_bytes(content[-4:], "little"))
        with gzip.open(io.BytesIO(content)) as stream:
            member = stream.read(limits.UNPACKED_BYTES + 1)
        limits.check_unpacked_size(len(member))
        return {"": member}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_unpacked_size(sum(entry.file_size for entry in archive.infolist()))
        if _WORKBOOK_PARTS.intersection(archive.namelist()):
            _check_sheet_extents(archive)
            return None
        names = [
            name
            for name in archive.namelist()
            if name.lower().endswith(_TABLE_SUFFIXES)
            and not PurePosixPath(name).name.lower().startswith((".", "readme", "license"))
        ]
        if not names:
            raise InputError("The zip holds no CSV, Excel or Parquet file. Add one, or unpack it.")
        return {name: archive.read(name) for name in names}


def _check_sheet_extents(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray far-off cell could exhaust memory."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            with archive.open(name) as sheet:
                corner = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', sheet.read(4096))
            if corner:
                columns = reduce(lambda total, letter: 26 * total + letter - 64, corner[1], 0)
                limits.check_cells(columns * int(corner[2]))


def _workbook(content: bytes) -> list[Grid | Table]:
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    grids: list[Grid | Table] = []
    cells = 0
    try:
        book = load_workbook(io.BytesIO(content))
        for about in sorted(
            book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible
        ):
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            cells += sheet.height * sheet.width
            limits.check_shape(sheet.height, sheet.width, MARGIN)
            limits.check_cells(cells)
            columns = zip(*sheet.to_python(skip_empty_area=False), strict=True)
            texts = [pa.chunked_array([list(map(_cell_text, c))], pa.string()) for c in columns]
            grids.append(Grid(texts, about.name))
    except CalamineError as error:
        raise InputError(
            "The workbook is damaged, has a password, or is not a spreadsheet. "
            "Save it again as .xlsx or CSV."
        ) from error
    return grids


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        if value.is_integer() and abs(value) < 1e16:
            return str(int(value))
        # The exponent marks a true number, whose point is a decimal point in any language.
        return repr(value) if "e" in repr(value) else f"{value!r}e0"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return str(value).strip()


def _parquet(content: bytes) -> Table:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(content))
        about = file.metadata
        limits.check_shape(about.num_rows, about.num_columns - 1)
        groups = range(about.num_row_groups)
        limits.check_unpacked_size(sum(about.row_group(i).total_byte_size for i in groups))
        frame = file.read().to_pandas()
    except (pa.ArrowException, OSError) as error:
        raise InputError("The Parquet file is damaged or cut short. Save it again.") from error
    stacked = isinstance(frame.columns, pd.MultiIndex)
    if stacked:
        frame.columns = [ticker_first(list(map(str, levels))) for levels in frame.columns]
    unnamed_count = frame.index.names == [None] and pd.api.types.is_integer_dtype(frame.index)
    frame = frame.reset_index(drop=unnamed_count, allow_duplicates=True)
    columns = [
        pa.chunked_array([pa.array(column.to_numpy(dtype=float, na_value=np.nan))])
        if pd.api.types.is_float_dtype(column)
        else pa.chunked_array(pa.table([column.astype(str).fillna("")], [""])[0]).cast(pa.string())
        for _, column in frame.items()
    ]
    names = distinct([str(name) for name in frame.columns])
    return Table(dict(zip(names, columns, strict=True)), np.arange(len(frame)) + 1, stacked=stacked)
