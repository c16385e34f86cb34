"""One table of cells to a Dataset with its receipt."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import InputError
from .. import limits
from ..calendar import periods_per_year
from ..dataset import Dataset, Kind
from ..fields import split_field
from ..quality import findings
from ..receipt import Note, Receipt, listed, quoted
from .cells import Cells, Table, as_mask, matches
from .dates import Dates, find_dates
from .decimal_mark import decimal_marks
from .kinds import guess_kinds
from .numbers import numeric_samples, to_numbers, without_codes
from .options import Options
from .rows import by_date
from .signals import signals
from .tickers import ticker_names
from .units import return_units


def build(
    table: Table, candidates: list[str], name: str, options: Options, notes: list[Note]
) -> Dataset:
    """`candidates` are the columns that could date the rows. The table's cells are used up."""
    rows_read = len(table.lines)
    limits.check_shape(rows_read, len(table.columns) - 1)
    if not rows_read:
        raise InputError("The table has no rows. Choose a file with rows of numbers.")
    dates = find_dates(table, candidates, options, notes)
    if dates and not dates.certain and not dates.index.is_unique and not options.date_column:
        dates = None  # years that repeat are a variable, not the rows' dates
    frame, signs = _convert(table, dates, options, notes)
    frequency, wide = None, None
    if dates:
        frame, frequency, wide = by_date(frame, dates, options, notes)
    if wide:  # each field's sign goes to every ticker's column of it
        signs = {
            c: s for field, s in signs.items() for c in frame.columns if c.endswith(f" {field}")
        }
    if candidates or dates:
        chosen = dates.columns[0] if dates and isinstance(frame.index, pd.DatetimeIndex) else False
        about = f"Rows are dated by {quoted(chosen)}." if chosen else "The rows are not dated."
        choices = {str(c): c for c in [*candidates, chosen] if c} | {"No dates": False}
        notes.append(Note("assumed", about, "date_column", chosen, choices))

    kinds = guess_kinds(frame, signs)
    names = {}
    if table.stacked or wide:
        names = wide.names if wide else ticker_names(list(frame.columns))
    written = {names.get(column, column): column for column in frame.columns}
    frame = frame.set_axis(list(written), axis="columns")
    signs = {new: signs[old] for new, old in written.items() if old in signs}
    kinds = _chosen_kinds(frame, {new: kinds[old] for new, old in written.items()}, options)
    per_year = periods_per_year(frame.index, frequency) if "return" in kinds.values() else 1
    doubted = [] if options.unit == "percent" else signals(frame, kinds, signs, per_year)
    if doubted := [c for c in doubted if c not in options.kinds and c not in options.units]:
        kinds |= dict.fromkeys(doubted, "level")
        about = (
            f"Kept as written, like a signal: {listed(map(quoted, doubted), len(doubted))}. "
            "For returns in percent, set the column's kind to return."
        )
        notes.append(Note("assumed", about))
    units = _to_decimals(frame, kinds, signs, per_year, options, notes)
    if frame.shape[1] > 20:
        frame = frame.copy()  # joins the columns into one block, which wide sums are quicker on
    data = Dataset(frame, kinds, frequency, name=table.name or name)
    notes += [_kinds_note(kinds), *_price_notes(data, written)]
    receipt = Receipt(name, "", rows_read, len(frame), (*notes, *findings(data)), units)
    return replace(data, receipt=receipt)


def _convert(
    table: Table, dates: Dates | None, options: Options, notes: list[Note]
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Every column as numbers or text, and the % or currency sign that each one carried."""
    columns = table.columns
    for name in dates.columns if dates else ():
        del columns[name]
    first = next(iter(columns), "")
    unnamed = first in ("Column 1", "Unnamed: 0") and table.headed
    if unnamed and len(columns) > 1 and _counts_rows(columns[first]):
        del columns[first]
        notes.append(Note("repaired", "An unnamed column of row numbers was left out."))
    order = list(columns)
    numeric = numeric_samples(columns, options)
    if not numeric:
        raise InputError(
            "No column holds numbers. Check the separator and header rows, or choose another file."
        )
    marks = decimal_marks(numeric, table, options, notes)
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
    per_year: float,
    options: Options,
    notes: list[Note],
) -> dict[str, str]:
    """Divide the columns that are in percent by 100, in place, and give every column's unit."""
    returns = [name for name, kind in kinds.items() if kind == "return"]
    units: dict[str, str] = {
        n: "percent" if s == "%" else s for n, s in signs.items() if s != "(%)"
    }
    units |= options.units
    units |= return_units(frame[returns], signs, per_year, options, notes)
    for name, unit in units.items():
        if unit == "percent" and kinds[name] != "category":
            frame[name] = frame[name].to_numpy() / 100
    return units


def _kinds_note(kinds: dict[str, Kind]) -> Note:
    titles = {"price": "Prices", "return": "Returns", "level": "Levels", "category": "Categories"}
    groups = {title: [c for c in kinds if kinds[c] == kind] for kind, title in titles.items()}
    parts = (
        f"{t}: {listed(map(quoted, names), len(names), 6)}" for t, names in groups.items() if names
    )
    return Note("assumed", " · ".join(parts))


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
