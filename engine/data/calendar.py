"""What the dates of a table say: its frequency, its gaps and the periods its rows fall in."""

from typing import Literal

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask

Frequency = Literal["intraday", "daily", "weekly", "monthly", "quarterly", "annual"]

# Finest first. The bounds are the usual step between rows, in days.
_STEPS: dict[Frequency, tuple[float, float]] = {
    "intraday": (0, 0.8),
    "daily": (0.8, 4.5),
    "weekly": (4.5, 10),
    "monthly": (25, 36),
    "quarterly": (80, 100),
    "annual": (340, 390),
}
FREQUENCIES: tuple[Frequency, ...] = tuple(_STEPS)
MONTHS_IN: dict[Frequency | None, int] = {"monthly": 1, "quarterly": 3, "annual": 12}
LONGEST_HOLIDAY = 10  # calendar days between two daily rows
_PERIOD_CODES = {"daily": "D", "weekly": "W-FRI", "monthly": "M", "quarterly": "Q", "annual": "Y"}
_DAY = np.timedelta64(1, "D")
_STEPS_SAMPLED = 500


def infer_frequency(index: pd.Index) -> Frequency | None:
    """The frequency of sorted dates; None for undated rows or a step such as a fortnight."""
    if not isinstance(index, pd.DatetimeIndex) or len(index) < 2:
        return None
    step = _usual_step(index)
    return next((name for name, (low, high) in _STEPS.items() if low < step <= high), None)


def after_gap(index: pd.Index, frequency: Frequency | None) -> Mask:
    """True on each row that follows a gap: over ten days in daily data, or a skipped period."""
    gap = np.zeros(len(index), dtype=bool)
    if isinstance(index, pd.DatetimeIndex) and len(index) > 1:
        dates = index.to_numpy()
        gap[1:] = spans_gap(index, frequency, dates[:-1], dates[1:])
    return gap


def spans_gap(
    index: pd.DatetimeIndex, frequency: Frequency | None, start: np.ndarray, end: np.ndarray
) -> Mask:
    """Whether a gap lies between each start and end, which are dates taken from the index."""
    step = end - start
    if frequency in MONTHS_IN:
        months = MONTHS_IN[frequency]
        first, last = (d.astype("datetime64[M]").astype(int) // months for d in (start, end))
        return np.asarray(last - first > 1)
    if frequency == "weekly":
        return np.asarray(step > 11 * _DAY)  # a holiday can move a week's row by four days
    if frequency is None:
        return np.asarray(step / _DAY > max(LONGEST_HOLIDAY, 2.5 * _usual_step(index)))
    return np.asarray(step > LONGEST_HOLIDAY * _DAY)


def periods_per_year(index: pd.Index, frequency: Frequency | None) -> float:
    """Rows in a year: 252 for weekday data, 365 for seven-day data, 52, 12, 4; 1 if undated."""
    if frequency in MONTHS_IN:
        return 12 / MONTHS_IN[frequency]
    if frequency == "weekly":
        return 52.0
    if not isinstance(index, pd.DatetimeIndex) or len(index) < 2:
        return 252.0 if frequency == "daily" else 1.0
    if frequency is None:
        return 365.25 / _usual_step(index)
    days = 365.0 if trades_every_day(index) else 252.0
    if frequency == "daily":
        return days
    _, rows_per_day = np.unique(index.to_numpy().astype("datetime64[D]"), return_counts=True)
    return days * float(np.median(rows_per_day))


def trades_every_day(index: pd.DatetimeIndex) -> bool:
    """Seven-day data has two rows in seven at weekends; a Sunday-to-Thursday market one in five."""
    weekday = index.day_of_week.to_numpy()
    return len(index) > 0 and bool(np.bincount(weekday, minlength=7).min() > len(index) / 14)


def periods(index: pd.DatetimeIndex, frequency: Frequency) -> pd.PeriodIndex:
    """The day, week (to Friday), month, quarter or year that each date falls in."""
    return index.to_period(_PERIOD_CODES[frequency])


def last_days(spans: pd.PeriodIndex) -> pd.DatetimeIndex:
    return spans.asfreq("D", how="end").to_timestamp()


def period_ends(index: pd.DatetimeIndex, frequency: Frequency) -> pd.DatetimeIndex:
    """Each date moved to the last day of its period, so that tables can be matched by period."""
    return last_days(periods(index, frequency)).rename(index.name)


def _usual_step(index: pd.DatetimeIndex) -> float:
    """The lower quartile of the steps, in days, which weekends and missing rows do not move."""
    dates = index.to_numpy()
    last = len(dates) - (3 if len(dates) > 3 else 2)  # the final row may be an unfinished period
    count = min(last + 1, _STEPS_SAMPLED)
    rows: Ints = np.linspace(0, last, count).astype(int)
    steps: Floats = np.sort((dates[rows + 1] - dates[rows]) / _DAY)
    return float(steps[count // 4])
