"""Dated rows put in order: one row for each date, oldest first, a column for each instrument."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...errors import InputError
from .. import limits
from ..calendar import FREQUENCIES, MONTHS_IN, Frequency, infer_frequency, period_ends, periods
from ..fields import distinct, split_field, words
from ..receipt import Note, counted, day, listed, quoted
from .dates import Dates
from .options import Options

_TICKER_WORDS = {"ticker", "symbol", "tic", "permno", "isin", "cusip", "sedol", "ric", "asset"}
_TICKER_WORDS |= {"instrument", "security", "stock", "fund", "id", "code", "name", "series"}
_DUPLICATES = {"Leave the cells blank": "blank", "Keep the first": "first", "Keep the last": "last"}
_NEXT_DAY = {"The next day, at the exchange": True, "The day as written": False}


@dataclass(frozen=True)
class Wide:
    frame: pd.DataFrame  # columns such as "AAPL Close"
    names: dict[str, str]  # the one column of each ticker that will go by the ticker alone


def label_dates(
    dates: Dates, options: Options, notes: list[Note]
) -> tuple[pd.DatetimeIndex, Frequency | None]:
    """Daily rows lose their time of day, and monthly rows move to the end of their month."""
    index = dates.index.as_unit("us").rename("Date")
    ordered = index if index.is_monotonic_increasing else index.dropna().sort_values()
    ordered = ordered if ordered.is_unique else ordered.unique()
    frequency = options.frequency or infer_frequency(ordered) or dates.frequency
    if dates.frequency and not options.frequency:
        frequency = max(frequency or dates.frequency, dates.frequency, key=FREQUENCIES.index)
    about = f"The rows are {frequency or 'unevenly spaced'}."
    choices = {name.capitalize(): name for name in FREQUENCIES}
    notes.append(Note("assumed", about, "frequency", frequency, choices))
    if frequency in (None, "intraday"):
        return index, frequency
    # Midnight in Berlin or Tokyo is the evening before in UTC: Sundays appear and Fridays vanish.
    weekdays = set(ordered.day_of_week) if dates.utc and (ordered.hour >= 11).all() else set()
    shifted = frequency == "daily" and 6 in weekdays and not weekdays & {4, 5}
    if shifted or options.next_day is not None:
        shifted = shifted if options.next_day is None else options.next_day
        about = "The stamps are in UTC and fall on the evening before each trading day."
        notes.append(Note("repaired", about, "next_day", shifted, _NEXT_DAY))
    index = index.normalize() + pd.Timedelta(days=int(shifted))
    if frequency in MONTHS_IN:
        at_start = (periods(ordered, frequency).to_timestamp() == ordered.normalize()).all()
        ends = period_ends(index, frequency if at_start else "monthly")
        if not dates.frequency and not ends.equals(index):
            notes.append(Note("repaired", "Each row is dated by the last day of its period."))
        return ends.as_unit("us"), frequency
    return index, frequency


def unfinished_month(dates: Dates, frequency: Frequency | None) -> pd.Timestamp | None:
    """The newest date, if it is in mid-month while every other row is at a month's end."""
    if frequency != "monthly":
        return None
    days = dates.index.dropna().unique().sort_values()
    early = days.days_in_month - days.day > 4
    return days[-1] if len(days) > 2 and early[-1] and not early[:-1].any() else None


def ticker_column(frame: pd.DataFrame, options: Options) -> str | None:
    """The column that tells apart the rows of one date, in a table with a row for each ticker."""
    if options.ticker_column is not None:
        if options.ticker_column and options.ticker_column not in frame.columns:
            raise InputError(f"There is no column {quoted(options.ticker_column)} with tickers.")
        return options.ticker_column or None
    repeats = 0 if frame.index.is_unique else frame.index.duplicated().mean()
    named = [name for name in frame.columns if _TICKER_WORDS.intersection(words(name))]
    texts = [name for name in frame.columns if frame[name].dtype == "str"]
    for name in dict.fromkeys(named + texts if repeats else ()):
        if name not in named and repeats < 0.3:
            continue
        tickers = frame[name].nunique()
        left = pd.MultiIndex.from_arrays([frame.index, frame[name]]).duplicated().mean()
        if 1 < tickers <= len(frame) / 2 and left <= repeats / 3 and frame.shape[1] > 1:
            return str(name)
    return None


def widen(frame: pd.DataFrame, ticker: str, options: Options, notes: list[Note]) -> Wide:
    """A column for each ticker and field, from a row for each ticker and date."""
    labels = frame[ticker]
    if labels.dtype != "str":
        labels = labels.map("{:.15g}".format, na_action="ignore")
    if labels.isna().any():
        date = day(frame.index[labels.isna()][0])
        raise InputError(f"{quoted(ticker)} is blank on {date}. Give every row its ticker.")
    fields = frame.drop(columns=ticker).select_dtypes("number")
    if dropped := [quoted(c) for c in frame.columns if c != ticker and c not in fields.columns]:
        notes.append(Note("repaired", f"Text left out: {listed(dropped, len(dropped))}."))
    limits.check_shape(frame.index.nunique(), labels.nunique() * fields.shape[1])
    keyed = fields.set_axis(pd.MultiIndex.from_arrays([frame.index, labels]))
    wide = one_row_each(keyed, options, notes).unstack()
    wide = wide[[(field, label) for label in labels.unique() for field in fields.columns]]
    pairs = wide.columns.tolist()
    names = distinct([f"{label} {field}" for field, label in pairs])
    main = fields.columns[0] if fields.shape[1] == 1 else _best_price(list(fields.columns))
    plain = {
        name: label for name, (field, label) in zip(names, pairs, strict=True) if field == main
    }
    return Wide(wide.set_axis(names, axis="columns"), plain)


def ticker_names(columns: list[str]) -> dict[str, str]:
    """'AAPL Adj Close' becomes plain 'AAPL': each ticker's best price goes by its name."""
    owned: dict[str, list[str]] = {}
    for column in columns:
        owned.setdefault(split_field(column)[0], []).append(column)
    best = {owner: _best_price(own) for owner, own in owned.items() if owner and owner not in own}
    return {column: owner for owner, column in best.items() if column}


def _best_price(columns: list[str]) -> str | None:
    wanted = ("adjusted", "close", "price")
    return next((c for field in wanted for c in columns if split_field(c)[1] == field), None)


def one_row_each(frame: pd.DataFrame, options: Options, notes: list[Note]) -> pd.DataFrame:
    if frame.index.is_unique:
        return frame
    repeated = frame.index.duplicated(keep=False)
    groups = frame[repeated].groupby(level=list(range(frame.index.nlevels)))
    disagree = groups.nunique() > 1
    merged = groups.last() if options.duplicates == "last" else groups.first()
    if options.duplicates == "blank":
        merged = merged.mask(disagree)
    clash = disagree.any(axis="columns").to_numpy()
    dates = merged.index.get_level_values(0)
    if not clash.all():
        where = listed(map(day, dates[~clash][:5]), np.sum(~clash))
        notes.append(Note("repaired", f"Repeated rows that agree were kept once: {where}."))
    if clash.any():
        about = (
            f"{counted(clash.sum(), 'duplicate date')} with values that disagree: "
            f"{listed(map(day, dates[clash][:5]), clash.sum())}."
        )
        notes.append(Note("warning", about, "duplicates", options.duplicates, _DUPLICATES))
    return pd.concat([frame[~repeated], merged])
