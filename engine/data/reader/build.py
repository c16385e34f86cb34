"""One table of cells to a Dataset with its receipt."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import InputError
from .. import limits
from ..calendar import Frequency, periods_per_year
from ..dataset import Dataset, Kind
from ..fields import split_field
from ..quality import findings
from ..receipt import Note, Receipt, counted, day, listed, quoted
from .cells import Cells, Table, as_mask, matches
from .dates import Dates, date_columns, find_dates
from .meaning import guess_kinds, return_units
from .numbers import decimal_marks, holds_numbers, to_numbers, without_codes
from .options import Options
from .rows import (
    Wide,
    label_dates,
    one_row_each,
    ticker_column,
    ticker_names,
    unfinished_month,
    widen,
)

_UNFINISHED = {"Leave it out": False, "Keep it": True}


def build(table: Table, name: str, source: str, options: Options, notes: list[Note]) -> Dataset:
    rows_read = len(table.lines)
    limits.check_shape(rows_read, len(table.columns) - 1)
    if not rows_read:
        raise InputError("The table has no rows. Choose a file with rows of numbers.")
    candidates = date_columns(table)
    dates = find_dates(table, candidates, options, notes)
    if dates and not dates.certain and not dates.index.is_unique and not options.date_column:
        dates = None  # years that repeat are a variable, not the rows' dates
    frame, signs = _convert(table, dates, options, notes)
    frequency, ticker = None, None
    if dates:
        frame, frequency, ticker = _by_date(frame, dates, options, notes)
    if ticker:  # each field's sign goes to every ticker's column of it
        signs = {
            c: s for field, s in signs.items() for c in frame.columns if c.endswith(f" {field}")
        }
    if candidates or dates:
        chosen = dates.columns[0] if dates and isinstance(frame.index, pd.DatetimeIndex) else False
        about = f"Rows are dated by {quoted(chosen)}." if chosen else "The rows are not dated."
        choices = {c: c for c in [*candidates, chosen] if c} | {"No dates": False}
        notes.append(Note("assumed", about, "date_column", chosen, choices))

    kinds = guess_kinds(frame, signs)
    names = {}
    if table.stacked or ticker:
        names = ticker.names if ticker else ticker_names(list(frame.columns))
    written = {names.get(column, column): column for column in frame.columns}
    frame = frame.set_axis(list(written), axis="columns")
    signs = {new: signs[old] for new, old in written.items() if old in signs}
    kinds = _chosen_kinds(frame, {new: kinds[old] for new, old in written.items()}, options)
    units = _to_decimals(frame, kinds, signs, written, frequency, options, notes)
    data = Dataset(frame, kinds, frequency, name=table.name or name)
    notes += _price_notes(data, written)
    receipt = Receipt(source, "", rows_read, len(frame), (*notes, *findings(data)), units)
    return replace(data, receipt=receipt)


def _convert(
    table: Table, dates: Dates | None, options: Options, notes: list[Note]
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Every column as numbers or text, and the % or currency sign that each one carried."""
    columns = table.columns
    for name in dates.columns if dates else ():
        del columns[name]
    first = next(iter(columns), "")
    if first in ("Column 1", "Unnamed: 0") and len(columns) > 1 and table.headed:
        if _counts_rows(columns[first]):
            del columns[first]
            notes.append(Note("repaired", "An unnamed column of row numbers was left out."))
    order = list(columns)
    numeric = [name for name in order if holds_numbers(columns[name], options)]
    if not numeric:
        raise InputError(
            "No column holds numbers. Check the separator and header rows, or choose another file."
        )
    marks = decimal_marks({name: columns[name] for name in numeric}, table, options, notes)
    # Each column's text is let go as soon as it is converted, which halves the memory needed.
    numbers = {n: to_numbers(n, columns.pop(n), marks[n], table, options, notes) for n in numeric}
    without_codes(numbers, options, notes)
    values = {n: numbers[n].values if n in numbers else _labels(columns[n], options) for n in order}
    signs = dict.fromkeys(table.percent, "(%)") | {n: c.unit for n, c in numbers.items() if c.unit}
    return pd.DataFrame(values, copy=False), signs


def _counts_rows(cells: Cells) -> bool:
    if cells.type != pa.string() or not matches(cells, "[0-9]{1,9}").all():
        return False
    numbers = pc.cast(cells, pa.int64()).to_numpy()
    return bool(numbers[0] <= 1 and (np.diff(numbers) > 0).all())


def _labels(cells: Cells, options: Options) -> pd.Series:
    # "NA" is a ticker and "None" a category, so in text only a blank is missing by default.
    blank = as_mask(pc.is_in(cells, pa.array(["", "#N/A", *options.missing], pa.string())))
    return cells.to_pandas().astype("str").mask(blank)


def _by_date(
    frame: pd.DataFrame, dates: Dates, options: Options, notes: list[Note]
) -> tuple[pd.DataFrame, Frequency | None, Wide | None]:
    own_notes: list[Note] = []
    index, frequency = label_dates(dates, options, own_notes)
    dated = frame.set_axis(index)
    keep = index.notna()
    if not keep.any():
        raise InputError(f"{quoted(dates.columns[0])} holds no dates. Choose another column.")
    if not keep.all():
        own_notes.append(Note("warning", f"{counted((~keep).sum(), 'row')} with no date left out."))
    if (last := unfinished_month(dates, frequency)) is not None:
        keep &= (dates.index != last) | options.keep_unfinished
        about = f"The row of {day(last)} covers only part of its month."
        own_notes.append(
            Note("repaired", about, "keep_unfinished", options.keep_unfinished, _UNFINISHED)
        )
    dated = dated if keep.all() else dated[keep]
    ticker = ticker_column(dated, options)
    if ticker or options.ticker_column is not None:
        about = (
            f"Each value of {quoted(ticker)} gets its own columns."
            if ticker
            else "Rows are not split by ticker."
        )
        choices = {
            name: name for name in frame.columns if frame[name].dtype == "str" or name == ticker
        }
        own_notes.append(
            Note(
                "assumed", about, "ticker_column", ticker or False, choices | {"No tickers": False}
            )
        )
    wide = None
    if ticker:
        wide = widen(dated, ticker, options, own_notes)
        dated = wide.frame
    elif not options.date_column and not options.frequency and _is_cross_section(dated):
        notes.append(
            Note(
                "warning",
                "Many different rows share each date, and no column of tickers tells them apart, so the rows are read as undated.",
            )
        )
        return frame.assign(**{dates.columns[0]: dates.index.astype(str)}), None, None
    else:
        if len(dated) > 1 and dated.index.is_monotonic_decreasing:
            own_notes.append(
                Note("repaired", "The file is newest first; rows are now oldest first.")
            )
        elif not dated.index.is_monotonic_increasing:
            own_notes.append(
                Note("repaired", "The rows were out of order, and are sorted by date.")
            )
        dated = one_row_each(dated, options, own_notes)
    notes += own_notes
    return dated.sort_index(kind="stable"), frequency, wide


def _is_cross_section(frame: pd.DataFrame) -> bool:
    if frame.index.is_unique:
        return False
    different = pd.util.hash_pandas_object(frame).nunique()
    return bool(different > max(2 * frame.index.nunique(), 4))


def _chosen_kinds(frame: pd.DataFrame, kinds: dict[str, Kind], options: Options) -> dict[str, Kind]:
    for name in [*options.kinds, *options.units]:
        if name not in kinds:
            names = listed(map(quoted, kinds), len(kinds), 12)
            raise InputError(f"There is no column {quoted(name)}. Choose from {names}.")
    for name, kind in options.kinds.items():
        if kinds[name] == "category" and kind != "category":
            example = quoted(frame[name].dropna().iloc[0])
            raise InputError(
                f"{quoted(name)} holds text such as {example}, so it cannot be a {kind}."
            )
        if kinds[name] != "category" and kind == "category":
            frame[name] = frame[name].map("{:.15g}".format, na_action="ignore").astype("str")
    return kinds | dict(options.kinds)


def _to_decimals(
    frame: pd.DataFrame,
    kinds: dict[str, Kind],
    signs: dict[str, str],
    written: dict[str, str],
    frequency: Frequency | None,
    options: Options,
    notes: list[Note],
) -> dict[str, str]:
    """Divide the columns that are in percent by 100, in place, and give every column's unit."""
    returns = [name for name, kind in kinds.items() if kind == "return"]
    marked = {name for name in returns if "%" in signs.get(name, "") or "%" in written[name]}
    per_year = periods_per_year(frame.index, frequency) if returns else 1
    units: dict[str, str] = {
        n: "percent" if s == "%" else s for n, s in signs.items() if s != "(%)"
    }
    units |= options.units
    units |= return_units(frame[returns], marked, per_year, options, notes)
    for name, unit in units.items():
        if unit == "percent" and kinds[name] != "category":
            frame[name] = frame[name] / 100
    return units


def _price_notes(data: Dataset, written: dict[str, str]) -> list[Note]:
    prices = [column for column in data.instruments.values() if data.kinds[column] == "price"]
    adjusted = [quoted(written[c]) for c in prices if split_field(written[c])[1] == "adjusted"]
    unknown = [quoted(written[c]) for c in prices if split_field(written[c])[1] != "adjusted"]
    notes = []
    if adjusted:
        about = f"Returns come from the adjusted close: {listed(adjusted, len(adjusted))}."
        notes.append(Note("assumed", about))
    if unknown:
        about = (
            f"Returns come from {listed(unknown, len(unknown))}. It is unknown whether these "
            "prices are adjusted for dividends and splits."
        )
        notes.append(Note("assumed", about))
    return notes
