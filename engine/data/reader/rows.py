"""Dated rows put in order: one row for each date, oldest first, a column for each instrument."""

import numpy as np
import pandas as pd

from ...arrays import Mask
from ...errors import InputError
from ...wording import counted
from ..calendar import (
    FREQUENCIES,
    MONTHS_IN,
    Frequency,
    after_gap,
    infer_frequency,
    period_ends,
    periods,
)
from ..fields import split_field
from ..receipt import Note, day, quoted
from .dates import Dates
from .duplicates import one_row_each
from .options import Options
from .tickers import Wide, ticker_column, widen

_UNFINISHED = {"Leave it out": False, "Keep it": True}
_NEXT_DAY = {"The next day, at the exchange": True, "The day as written": False}


def by_date(
    frame: pd.DataFrame, dates: Dates, options: Options, notes: list[Note]
) -> tuple[pd.DataFrame, Frequency | None, Wide | None]:
    own_notes: list[Note] = []
    index, frequency = label_dates(dates, options, own_notes)
    keep = _rows_to_keep(dates, frequency, options, own_notes)
    dated = frame.set_axis(index) if keep.all() else frame.set_axis(index)[keep]
    wide = None
    if ticker := ticker_column(dated, options, own_notes):
        wide = widen(dated, ticker, options, own_notes)
        dated = wide.frame
    elif not options.date_column and not options.frequency and _is_cross_section(dated, frequency):
        about = "The dates repeat or are scattered, unlike a time series: read as undated."
        notes.append(Note("warning", about))
        column = dates.index.astype(str) if dates.certain else dates.index.year.astype(float)
        return frame.assign(**{dates.columns[0]: column}), None, None
    else:
        if not dated.index.is_monotonic_increasing:
            order = "newest first" if dated.index.is_monotonic_decreasing else "out of order"
            own_notes.append(Note("repaired", f"The rows were {order}, and are now oldest first."))
        dated = one_row_each(dated, options, own_notes)
    notes += own_notes
    return dated.sort_index(kind="stable"), frequency, wide


def _rows_to_keep(
    dates: Dates, frequency: Frequency | None, options: Options, notes: list[Note]
) -> Mask:
    keep: Mask = dates.index.notna()
    if not keep.any():
        raise InputError(f"{quoted(dates.columns[0])} holds no dates. Choose another column.")
    if not keep.all():
        notes.append(
            Note("warning", f"{counted(int(np.sum(~keep)), 'row')} with no date left out.")
        )
    if (last := _unfinished_month(dates, frequency)) is not None:
        keep &= (dates.index != last) | options.keep_unfinished
        about = f"The row of {day(last)} covers only part of its month."
        notes.append(
            Note("repaired", about, "keep_unfinished", options.keep_unfinished, _UNFINISHED)
        )
    return keep


def _is_cross_section(frame: pd.DataFrame, frequency: Frequency | None) -> bool:
    """Whether the dates are a fact about each row, like a birthday, and not a time series."""
    index = frame.index
    if not index.is_unique:
        different, dates = pd.util.hash_pandas_object(frame).nunique(), index.nunique()
        quotes = any(split_field(name)[1] in ("adjusted", "close") for name in frame.columns)
        if different > max((2 if quotes else 1.25) * dates, dates + 4):
            return True
    if index.is_monotonic_increasing or index.is_monotonic_decreasing:
        return False
    return frequency is None or after_gap(index.unique().sort_values(), frequency).mean() > 0.3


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


def _unfinished_month(dates: Dates, frequency: Frequency | None) -> pd.Timestamp | None:
    """The newest date, if it is in mid-month while every other row is at a month's end."""
    if frequency != "monthly":
        return None
    days = dates.index.dropna().unique().sort_values()
    early = days.days_in_month - days.day > 4
    return days[-1] if len(days) > 2 and early[-1] and not early[:-1].any() else None
