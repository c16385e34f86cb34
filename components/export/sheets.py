"""A report's tables as CSV files and as an Excel workbook, with numbers at full precision."""

import re
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from math import isfinite
from numbers import Real
from typing import Any

import pandas as pd

from components.export.content import Report, Table
from components.export.receipts import receipt_facts
from components.tables import COLUMNS, Column
from engine.scripts.csv_text import csv_bytes, distinct

MOST_CELLS = 500_000  # in a sheet; about three seconds of writing
LONGEST_SHEET_NAME = 31
FIRST_EXCEL_DATE = datetime(1900, 3, 1)
SUMMARY = "Summary"


def csv_files(report: Report) -> dict[str, bytes]:
    tables = {SUMMARY: _summary(report)} | {t: _flat(table) for t, table in report.tables.items()}
    names = distinct((re.sub(r"\W+", "-", t).strip("-").lower() or "table" for t in tables), 60)
    return {f"{n}.csv": csv_bytes(table) for n, table in zip(names, tables.values(), strict=True)}


def workbook(report: Report) -> bytes:
    import xlsxwriter

    file = BytesIO()
    titles = [SUMMARY, *report.tables]
    names = distinct(map(_sheet_name, titles), LONGEST_SHEET_NAME)
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        _write_sheet(book, names[0], _summary(report), [])
        for name, table in zip(names[1:], report.tables.values(), strict=True):
            _write_sheet(book, name, _flat(table), _columns(table))
    return file.getvalue()


def _summary(report: Report) -> pd.DataFrame:
    def rows() -> Iterator[tuple[str, str]]:
        yield "Report", report.title
        yield "Answer", _plain(report.answer)
        yield from ((_plain(stat.label), _plain(stat.value)) for stat in report.stats)
        yield from (("Note", _plain(note)) for note in report.notes if note)
        yield from report.settings.items()
        for data in report.data:
            yield from ((label, _plain(fact)) for label, fact in receipt_facts(data))

    return pd.DataFrame(rows(), columns=["Item", "Value"])


def _plain(sentence: str) -> str:
    return sentence.replace("`", "")


def _columns(table: Table) -> list[Column]:
    described = COLUMNS | dict(table.columns)
    return [described.get(key) or Column(str(key)) for key in table.frame.columns]


def _flat(table: Table) -> pd.DataFrame:
    """With the page's headings, and the row labels as the first column."""
    frame = table.frame.set_axis([column.title for column in _columns(table)], axis="columns")
    return frame.reset_index(names=table.label_titles, allow_duplicates=True)


def _sheet_name(title: str) -> str:
    """Excel forbids these characters, an apostrophe at either end, and the name History."""
    name = " ".join(re.sub(r"[\[\]:*?/\\'`\x00-\x1f]", " ", title).split()) or "Table"
    return "History table" if name.casefold() == "history" else name


def _write_sheet(book: Any, name: str, frame: pd.DataFrame, columns: list[Column]) -> None:
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "bottom": 1})
    kept = frame.iloc[: MOST_CELLS // frame.shape[1]]
    described = [None] * (frame.shape[1] - len(columns)) + columns
    for place, ((title, values), column) in enumerate(zip(kept.items(), described, strict=True)):
        style = book.add_format(_style(values, column))
        sheet.set_column(place, place, _width(title, values), style)
        sheet.write_string(0, place, title, heading)
        for row, value in enumerate(values.astype(object).where(values.notna(), None), start=1):
            if value is not None:
                _write_cell(sheet, row, place, value)
    sheet.freeze_panes(1, 1)
    if len(kept) < len(frame):
        note = f"The first {len(kept):,} of {len(frame):,} rows. The CSV export has them all."
        sheet.write_string(0, frame.shape[1] + 1, note, heading)


def _write_cell(sheet: Any, row: int, place: int, value: object) -> None:
    """By type, since the library's own `write` turns text into formulas and links."""
    if isinstance(value, bool):
        sheet.write_boolean(row, place, value)
    elif isinstance(value, float | Real) and isfinite(value):
        sheet.write_number(row, place, value)
    elif isinstance(value, datetime) and value >= FIRST_EXCEL_DATE:
        sheet.write_datetime(row, place, value)
    else:
        sheet.write_string(row, place, str(value).removesuffix(" 00:00:00"))


def _style(values: pd.Series, column: Column | None) -> dict[str, object]:
    if values.dtype.kind == "M":
        timed = not pd.DatetimeIndex(values.dropna()).is_normalized
        return {"num_format": "yyyy-mm-dd" + " hh:mm:ss" * timed, "align": "left"}
    if values.dtype.kind == "f" and column and re.search(r"50(\.0+)?%", column.write(0.5)):
        return {"num_format": "0.00%"}  # the page shows this column as a percentage
    return {"text_wrap": True, "valign": "top"} if values.dtype.kind == "O" else {}


def _width(title: str, values: pd.Series) -> int:
    samples = [] if values.dtype.kind == "f" else values.head(100).tolist()
    return min(max(12, *(len(str(text)) for text in [title, *samples])) + 2, 80)
