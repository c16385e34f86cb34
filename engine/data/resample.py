"""Finer rows to coarser periods. A period that the rows do not cover is missing, never partial."""

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask
from ..errors import InputError
from .calendar import (
    FREQUENCIES,
    MONTHS_IN,
    Frequency,
    after_gap,
    last_days,
    periods,
    spans_gap,
    trades_every_day,
)

_LONG_WEEKEND = np.timedelta64(4, "D")


def check_coarser(source: Frequency | None, target: Frequency) -> None:
    if target not in FREQUENCIES:
        raise InputError(f"`{target}` is not a frequency. Choose from {', '.join(FREQUENCIES)}.")
    if source is None:
        raise InputError(f"The rows are not evenly dated, so they cannot be made {target}.")
    if FREQUENCIES.index(target) < FREQUENCIES.index(source):
        raise InputError(f"The data is {source}, so it cannot be made {target}. Use {source}.")
    if source == "weekly" and target != "weekly":
        raise InputError(
            f"Weeks straddle the ends of months, so weekly data cannot be made {target}. "
            "Use weekly, or load daily or monthly data."
        )


def compound(values: Floats, starts: Ints) -> Floats:
    """The return over each run of rows, from one start to the next; missing if any part is."""
    return np.asarray(np.multiply.reduceat(1 + values, starts, axis=0) - 1)


def period_prices(frame: pd.DataFrame, source: Frequency, target: Frequency) -> pd.DataFrame:
    """Each column's last value in each period, where that value stands at the period's end."""
    grid = _Grid(frame.index, source, target)
    values = frame.to_numpy(dtype=float, na_value=np.nan)
    rows = np.arange(len(values), dtype=np.int32)[:, None]
    present = ~np.isnan(values)
    last = np.maximum.reduceat(np.where(present, rows, -1), grid.starts, axis=0)
    first = np.minimum.reduceat(np.where(present, rows, len(values)), grid.starts, axis=0)
    following = np.full_like(first, len(values))
    following[:-1] = np.minimum.accumulate(first[::-1], axis=0)[::-1][1:]
    closing = np.take_along_axis(values, last, axis=0)
    finished = (last >= 0) & grid.closes(last, following)
    return grid.table(np.where(finished, closing, np.nan), frame.columns)


def period_returns(frame: pd.DataFrame, source: Frequency, target: Frequency) -> pd.DataFrame:
    """Returns compounded over each period that the rows cover from its start to its end."""
    grid = _Grid(frame.index, source, target)
    result = compound(frame.to_numpy(dtype=float, na_value=np.nan), grid.starts)
    following = np.r_[grid.starts[1:], len(frame)][:, None]
    fresh = after_gap(frame.index, source)
    fresh[0] = True
    late_start = fresh[grid.starts] & ~grid.opens()
    fresh[grid.starts] = False
    broken = np.logical_or.reduceat(fresh, grid.starts)
    result[late_start | broken | ~grid.closes(following - 1, following)[:, 0]] = np.nan
    return grid.table(result, frame.columns)


class _Grid:
    """The periods that a table's rows fall in."""

    def __init__(self, index: pd.DatetimeIndex, source: Frequency, target: Frequency) -> None:
        self.index, self.source, self.target = index, source, target
        spans = periods(index, target)
        self.starts = np.flatnonzero(np.r_[True, np.diff(spans.asi8) != 0])
        self.spans = spans[self.starts]
        self.days = index.to_numpy().astype("datetime64[D]")
        self.week = "1111111" if trades_every_day(index) else "1111100"

    def opens(self) -> Mask:
        """Whether each period's first row is the first that it could have."""
        start = self.spans.to_timestamp().to_numpy().astype("datetime64[D]")
        first = self.days[self.starts]
        if self.source in MONTHS_IN:
            return np.asarray(_months(first) - _months(start) < MONTHS_IN[self.source])
        if self.week != "1111111":
            start = start + (start == start.astype("datetime64[Y]"))  # no market opens on 1 January
        return np.asarray(first <= np.busday_offset(start, 0, "forward", self.week))

    def closes(self, last: Ints, following: Ints) -> Mask:
        """Whether each row in `last` ends its period, given the next row that has a value."""
        end = last_days(self.spans).to_numpy().astype("datetime64[D]")[:, None]
        day = self.days[last]
        if self.source in MONTHS_IN:
            return np.asarray(_months(end) - _months(day) < MONTHS_IN[self.source])
        reached = day >= np.busday_offset(end, 0, "backward", self.week)
        # Rows that resume soon afterwards show that the days in between were holidays.
        resumes = following < len(self.days)
        next_day = self.days[np.minimum(following, len(self.days) - 1)]
        holiday = ~spans_gap(self.index, self.source, day, next_day) | (end - day <= _LONG_WEEKEND)
        return np.asarray(reached | (resumes & holiday))

    def table(self, values: Floats, columns: pd.Index) -> pd.DataFrame:
        frame = pd.DataFrame(values, index=self.spans, columns=columns)
        if self.target != "daily":  # a period with no rows is shown, as missing
            frame = frame.reindex(pd.period_range(self.spans[0], self.spans[-1]))
        return frame.set_axis(last_days(frame.index).rename(self.index.name))


def _months(days: np.ndarray) -> Ints:
    return days.astype("datetime64[M]").astype(int)
