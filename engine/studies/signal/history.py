"""A signal placed on the rows of the returns, at the first close at which it was known."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...data.calendar import (
    MONTHS_IN,
    Frequency,
    after_gap,
    infer_frequency,
    period_ends,
    periods_per_year,
)
from ...design.labels import period_name
from ...design.variables import row_name
from ...errors import InputError
from .recipe import PriceSignal
from .tables import as_table

STALE_AFTER = 2  # a slower signal is carried for this many of its usual steps


@dataclass(frozen=True, eq=False)
class History:
    """Tables are rows by assets, with one column for one asset."""

    index: pd.Index
    assets: pd.Index
    returns: Floats
    source: Floats  # the given signal, or the returns that a signal is built from
    known: pd.Index  # for each row, the date of the newest signal value
    spacing: int = 1  # the usual number of rows from one signal value to the next

    @cached_property
    def frequency(self) -> Frequency | None:
        return infer_frequency(self.index)

    @cached_property
    def stretch(self) -> Ints:
        return np.cumsum(after_gap(self.index, self.frequency))

    @cached_property
    def per_year(self) -> float:
        return periods_per_year(self.index, self.frequency)

    @property
    def dated(self) -> bool:
        return isinstance(self.index, pd.DatetimeIndex)

    @property
    def unit(self) -> str:
        return period_name(self.frequency)

    @property
    def year(self) -> str:
        """What `per_year` rows are called."""
        return "year" if self.dated else "row"


def line_up(signal: pd.DataFrame | PriceSignal, returns: pd.DataFrame) -> History:
    """Signal values dated after the last return are not looked at."""
    if isinstance(signal, PriceSignal):
        values = np.ascontiguousarray(returns.to_numpy())
        source = values if signal.of is None else _on_calendar(signal.of, returns.index)
        if np.count_nonzero(source < -1) > 0.01 * source.size:
            raise InputError(
                "Many returns are below −1, so they look like percentages. Divide them by 100."
            )
        return History(returns.index, returns.columns, values, source, returns.index)

    rows = _first_close(signal.index, returns.index)
    signal, rows = signal[rows >= 0], rows[rows >= 0]
    if returns.shape[1] > 1:
        shared = returns.columns[returns.columns.isin(signal.columns[signal.notna().any()])]
        signal, returns = signal[shared], returns[shared]
    placed = np.full(returns.shape, np.nan)
    # Where several values arrive before one close, the newest counts.
    newest = signal.set_axis(rows)
    newest = newest if newest.index.is_unique else newest.groupby(level=0).last()
    placed[newest.index] = newest.to_numpy()
    arrival = np.zeros(len(returns), dtype=int)
    filled = np.flatnonzero(signal.notna().any(axis=1))
    np.maximum.at(arrival, rows[filled], filled)
    known = signal.index[np.maximum.accumulate(arrival)] if len(signal) else returns.index
    spacing = _spacing(placed)
    if spacing > 1:
        placed = pd.DataFrame(placed).ffill(limit=STALE_AFTER * spacing - 1).to_numpy()
    values = np.ascontiguousarray(returns.to_numpy())
    return History(
        returns.index, returns.columns, values, np.ascontiguousarray(placed), known, spacing
    )


def span(index: pd.Index) -> str:
    return f"{row_name(index[0])} to {row_name(index[-1])}"


def _first_close(dates: pd.Index, closes: pd.Index) -> Ints:
    """For each date, the first row that closes on or after it; -1 where there is none."""
    dated = [isinstance(index, pd.DatetimeIndex) for index in (dates, closes)]
    if not any(dated):
        return np.asarray(closes.get_indexer(dates))
    if not all(dated):
        raise InputError(
            f"The {'returns have' if dated[1] else 'signal has'} dates and the "
            f"{'signal has' if dated[1] else 'returns have'} none, so their rows cannot be "
            "matched. Give both a date column."
        )
    frequency = infer_frequency(closes)
    past = dates[dates <= closes[-1]]
    if frequency and frequency in MONTHS_IN and infer_frequency(past) == frequency:
        # One source labels a month by its first day, and another by its last trading day.
        dates, closes = period_ends(dates, frequency), period_ends(closes, frequency)
    elif frequency == "intraday" and (past == past.normalize()).all():
        dates = dates + pd.Timedelta(hours=23, minutes=59, seconds=59)  # known when its day ends
    moments, ends = dates.to_numpy(), closes.to_numpy()
    rows = np.searchsorted(ends, moments)
    opening = ends[0] - (ends[min(1, len(ends) - 1)] - ends[0])
    return np.where((rows < len(ends)) & (moments > opening), rows, -1)


def _spacing(placed: Floats) -> int:
    """The median number of rows between an asset's values. At 1, a blank is a missing value."""
    steps = np.diff(np.flatnonzero(~np.isnan(placed).T))
    return int(np.searchsorted(np.bincount(steps).cumsum(), len(steps) / 2)) or 1


def _on_calendar(other: pd.Series, closes: pd.Index) -> Floats:
    """Another asset's return from each of these closes to the next."""
    table = as_table(other, "other asset's returns")
    rows = _first_close(table.index, closes)
    rows, values = rows[rows >= 0], table.to_numpy()[rows >= 0]
    growth = np.full((len(closes), 1), np.nan)
    if len(rows):
        growth[rows.min() : rows.max() + 1] = 1  # while its market is shut, its last price stands
        np.multiply.at(growth, rows, 1 + values)
    return np.asarray(growth - 1)
