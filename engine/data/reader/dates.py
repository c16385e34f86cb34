"""Which column holds the dates, and the one reading of them that fits."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import InputError
from ..calendar import Frequency, infer_frequency
from ..fields import words
from ..receipt import Note, listed, quoted
from .cells import (
    COMPACT_DATE,
    DATE,
    YEAR,
    Cells,
    Table,
    is_missing,
    match_each,
    matches,
    names_a_date,
    spread,
)
from .date_formats import ORDERS, parse, tidy
from .options import AmbiguousInput, DateOrder, Options, Reading

_EPOCH = "[0-9]{9,10}(?:[0-9]{3}){0,3}"
_EXCEL_SERIAL = "[1-6][0-9]{4}(?:\\.[0-9]+(?:e0)?)?"
_FORMATTED = "[0-9]{4,13}[.,]00?|[0-9]{1,3}(?:[^0-9:/-][0-9]{3})+(?:[.,]00?)?"
_DOTTED_MONTH = rf"^({YEAR})\.(0[1-9]|1[0-2]?)(?:e0)?$|^(0?[1-9]|1[0-2])\.({YEAR})$"
_TIME = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\\.[0-9]+)?)?(?: ?[AaPp][Mm])?"
_CALENDAR_WORDS = {"date", "dates", "datum", "fecha", "data", "datetime", "timestamp"}


@dataclass(frozen=True)
class Dates:
    index: pd.DatetimeIndex  # one for each row, NaT where the cell is blank
    columns: tuple[str, ...]  # that they were made from
    frequency: Frequency | None = None  # when the way they are written shows it
    utc: bool = False
    certain: bool = True  # False for bare years, which may be a variable like any other


def find_dates(table: Table, found: list[str], options: Options, notes: list[Note]) -> Dates | None:
    name = next(iter(found), None) if options.date_column is None else options.date_column
    if not name:
        if options.date_column is None:
            _ask_about_unread_dates(table)
        return None
    if name not in table.columns:
        names = listed(map(quoted, table.columns), len(table.columns), 12)
        raise InputError(
            f"There is no column {quoted(name)} to take dates from. Choose from {names}."
        )
    cells = _whole(pc.cast(table.columns[name], pa.string()))
    sample = _filled(cells)
    if matches(sample, _EPOCH).all() and len(sample):
        counts = _counts(cells)
        per_second = 1000.0 ** np.floor(np.log10(np.nanmax(counts) / 1e7) / 3)
        stamps = pd.to_datetime(np.round(counts / per_second * 1000), unit="ms")
        return Dates(stamps, (name,), utc=True)
    if matches(sample, _EXCEL_SERIAL).all() and len(sample):
        stamps = pd.to_datetime(_counts(cells), unit="D", origin="1899-12-30")
        return Dates(stamps.round("s"), (name,))
    cells, used = _with_other_parts(name, cells, table)
    return _written_dates(cells, used, table, options, notes)


def _ask_about_unread_dates(table: Table) -> None:
    """Without its dates a price would pass for a level, so they are never dropped silently."""
    for name, cells in table.columns.items():
        if words(name) in (["date"], ["datum"], ["fecha"]):
            for example in _filled(pc.cast(cells, pa.string()))[:1].to_pylist():
                raise AmbiguousInput(
                    f"{quoted(name)} holds {quoted(example)}, which is not a whole date. Write "
                    "dates like 2024-01-31, or go on without them.",
                    "date_column",
                    [Reading("Go on without dates", False, "the rows keep the file's order")],
                )


def date_columns(table: Table) -> list[str]:
    """The columns that could date the rows, likeliest first."""
    texts = {name: cells for name, cells in table.columns.items() if cells.type == pa.string()}
    samples = {name: spread(cells) for name, cells in texts.items()}
    written, numeric = [], []
    for place, (name, dates) in enumerate(
        zip(texts, match_each([*samples.values()], DATE), strict=True)
    ):
        named = names_a_date(name)
        if not (dates.any() or named or place == 0) or not len(sample := _filled(samples[name])):
            continue
        if dates.sum() > 0.8 * len(sample):
            if named or dates.mean() > 0.5:
                written.append(name)
        elif (named or place == 0) and _counts_time(name, _whole(sample), named):
            numeric.append(name)
    return sorted(written + numeric, key=lambda n: (not names_a_date(n), n not in written))


def _counts_time(name: str, sample: Cells, named: bool) -> bool:
    """Whether whole numbers are dates: 20240131, or with a fitting name 202401, 45322 and so on."""
    compact = matches(sample, COMPACT_DATE).all()
    if not named:
        unnamed = name in ("Column 1", "t")
        epoch = unnamed and matches(sample, "1[0-9]{9}(?:[0-9]{3})?").all()
        long = matches(sample, "[0-9]{6,8}" if unnamed else "[0-9]{8}").all()
        return bool(epoch or (compact and long))
    serial = _CALENDAR_WORDS.intersection(words(name)) and matches(sample, _EXCEL_SERIAL).all()
    counted = any(matches(sample, form).all() for form in (_EPOCH, _DOTTED_MONTH))
    return bool(compact or serial or counted or words(name) == ["yyyyq"])


def _whole(cells: Cells) -> Cells:
    """202401 again, after a spreadsheet has made it 202401.0 or 202,401."""
    if not matches(sample := _filled(cells), _FORMATTED).all() or not len(sample):
        return cells
    return pc.replace_substring_regex(cells, "[.,]00?$|[^0-9]", "")


def _filled(cells: Cells) -> Cells:
    sample = spread(cells)
    return sample.filter(~is_missing(sample))


def _counts(cells: Cells) -> np.ndarray:
    return np.asarray(pd.to_numeric(cells.to_pandas(), errors="coerce"), dtype=float)


def _with_other_parts(name: str, cells: Cells, table: Table) -> tuple[Cells, tuple[str, ...]]:
    """Add the month and day to a column of years, or the time to a column of days."""
    texts = {n: c for n, c in table.columns.items() if c.type == pa.string() and n != name}
    used = [name]
    if words(name) == ["yyyyq"]:
        cells = pc.replace_substring_regex(cells, "^([0-9]{4})([1-4])$", "\\1Q\\2")
    if matches(_filled(cells), _DOTTED_MONTH).all():
        cells = pc.replace_substring_regex(cells, _DOTTED_MONTH, r"\1\4-\2\3")
        if matches(cells, ".*-0[1-9]").any():  # saved as a number, October 2024 is 2024.1
            cells = pc.replace_substring_regex(cells, "-1$", "-10")
    if matches(_filled(cells), "[0-9]{4}").all():
        parts = {" ".join(words(other)): other for other in texts}
        if "month" in parts:
            used += [parts[part] for part in ("month", "day") if part in parts]
            cells = pc.binary_join_element_wise(cells, *(texts[other] for other in used[1:]), "-")
        elif "quarter" in parts and matches(_filled(texts[parts["quarter"]]), "Q?[1-4]").all():
            used.append(parts["quarter"])
            cells = pc.binary_join_element_wise(cells, pc.utf8_ltrim(texts[used[1]], "Q"), "Q")
    for other, times in texts.items():
        if not names_a_date(other) and other != "Column 2":
            continue
        if words(other) == ["time"]:  # 093000
            times = pc.replace_substring_regex(times, r"^(\d\d?)(\d\d)(\d\d)$", r"\1:\2:\3")
        sample = _filled(times)
        if len(sample) and matches(sample, _TIME).all() and ":" not in cells[0].as_py():
            joined = pc.utf8_trim_whitespace(pc.binary_join_element_wise(cells, times, " "))
            return joined, (*used, other)
    return cells, tuple(used)


def _written_dates(
    cells: Cells, used: tuple[str, ...], table: Table, options: Options, notes: list[Note]
) -> Dates:
    with suppress(pa.ArrowInvalid):  # Arrow reads ISO dates without a zone, and only those
        return Dates(pd.DatetimeIndex(pc.cast(cells, pa.timestamp("us")).to_numpy()), used)
    sample = _filled(cells)
    utc = bool(len(sample) and matches(sample, ".*(?:Z|UTC|GMT|\\+00:?00)").all())
    texts = tidy(cells)
    readings: dict[DateOrder, pd.DatetimeIndex] = {}
    failures = []
    for order in [options.date_order] if options.date_order else ORDERS.values():
        parsed = parse(texts, order)
        if parsed.failed is not None:
            failures.append(parsed.failed)
        elif not parsed.order_matters:
            years = parsed.frequency == "annual"
            return Dates(parsed.index, used, parsed.frequency, utc, certain=not years)
        else:
            readings[order] = parsed.index
    if not readings:
        row = max(failures)  # the reading that got furthest is the likeliest
        raise InputError(
            f"{quoted(cells[row].as_py())} in {quoted(used[0])}, line {table.lines[row]:,}, is not "
            "a date with day and month in the same order as the rest. Mend it, or change the "
            "date column or order."
        )
    order = _choose(readings, sample[0].as_py(), used[0])
    label = next(label for label, value in ORDERS.items() if value == order)
    row = int(readings[order].notna().argmax())
    example = f"{quoted(cells[row].as_py())} is {_spelled(readings[order][row])}"
    notes.append(
        Note("assumed", f"Dates are {label.lower()}: {example}.", "date_order", order, ORDERS)
    )
    return Dates(readings[order], used, utc=utc)


def _choose(readings: dict[DateOrder, pd.DatetimeIndex], example: str, name: str) -> DateOrder:
    regular = [order for order, index in readings.items() if _is_regular(index)]
    left = regular or list(readings)
    left = [order for order in left if order != "ymd"] or left
    if len(left) == 1 or readings[left[0]].equals(readings[left[1]]):
        return left[0]
    if re.match(r"\d+\.\d+\.", example):  # no country writes month.day.year
        return "dmy"
    differ = np.flatnonzero(readings[left[0]].asi8 != readings[left[1]].asi8)[:3]
    raise AmbiguousInput(
        f"The dates in {quoted(name)}, such as {quoted(example)}, make sense with the day first "
        "and with the month first.",
        "date_order",
        [
            Reading(label, order, ", ".join(map(_spelled, readings[order][differ])))
            for label, order in ORDERS.items()
            if order in left
        ],
    )


def _is_regular(index: pd.DatetimeIndex) -> bool:
    """In order, and without the yearly leaps that swapping days and months leaves behind."""
    days = index.dropna().normalize().unique()
    if len(days) < 3:
        return True
    if not (days.is_monotonic_increasing or days.is_monotonic_decreasing):
        return False
    steps = np.abs(np.diff(days.to_numpy()))
    leaps = steps.max() > 20 * np.sort(steps)[len(steps) // 4]
    return not leaps and (infer_frequency(days.sort_values()) is not None or len(days) < 12)


def _spelled(date: datetime) -> str:
    return f"{date.day} {date:%b %Y}"
