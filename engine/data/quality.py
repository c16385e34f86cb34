"""Things in dated data that deserve a look. They are reported, and nothing is changed."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..wording import counted
from .calendar import after_gap
from .dataset import Dataset
from .receipt import Note, day, listed, quoted

_SPLIT_RATIOS = np.array([1.5, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 50, 100])
_STALE_ROWS = 10
_MOST_NOTES = 20


def findings(data: Dataset) -> tuple[Note, ...]:
    if not data.dated:
        return ()
    found = _findings(data)
    texts = list(islice(found, _MOST_NOTES))
    if more := sum(1 for _ in found):
        texts.append(f"There are {more:,} more findings like these in other columns.")
    return tuple(Note("warning", text) for text in texts)


def _findings(data: Dataset) -> Iterator[str]:
    index = data.frame.index
    gaps = after_gap(index, data.frequency)
    if gaps.any():
        spans = _gap_spans(index, np.flatnonzero(gaps))
        yield f"{counted(gaps.sum(), 'gap')} in the dates, between {spans}. No return spans a gap."
    for column in data.instruments.values():
        values = data.frame[column].to_numpy()
        present = ~np.isnan(values)
        dates, values = (index, values) if present.all() else (index[present], values[present])
        if len(dates) < len(index):
            own_gaps = np.flatnonzero(after_gap(dates, data.frequency) & ~gaps[present])
            if len(own_gaps):
                yield f"{quoted(column)} has no values between {_gap_spans(dates, own_gaps)}."
        if data.kinds[column] == "price":
            for finding in _price_findings(values, dates):
                yield f"{quoted(column)} {finding}"


def _price_findings(prices: Floats, dates: pd.DatetimeIndex) -> Iterator[str]:
    if (low := prices <= 0).any():
        yield (
            f"is at or below zero on {listed(map(day, dates[low][:5]), low.sum())}. "
            "The price stays in the table, and the returns on both sides of it are missing."
        )
    if splits := _splits(prices, dates):
        yield (
            f"jumps as in an unadjusted split on {listed(splits, len(splits))}. "
            "The return is kept; if it was a split, load adjusted prices."
        )
    unchanged = np.r_[False, prices[1:] == prices[:-1], False]
    first, last = np.flatnonzero(unchanged[1:] != unchanged[:-1]).reshape(-1, 2).T
    long = last - first + 1 >= _STALE_ROWS
    if not long.any():
        return
    first, last = first[long], last[long]
    # Ten quiet minutes are ordinary.
    stale = (dates[last] - dates[first]).days >= 1
    if stale.any():
        pairs = zip(first[stale], last[stale], strict=True)
        runs = listed((f"{day(dates[a])} to {day(dates[b])}" for a, b in pairs), stale.sum(), 3)
        yield f"does not move from {runs}. Stale prices make risk and beta look too small."


def _splits(prices: Floats, dates: pd.DatetimeIndex) -> list[str]:
    """Moves within 4% of a usual split ratio, and far beyond the series' ordinary moves."""
    with np.errstate(all="ignore"):
        steps = prices[1:] / prices[:-1]
        large = np.flatnonzero((steps > 1.43) | ((steps < 0.7) & (steps > 0)))
        if not len(large):
            return []
        moves = np.log(steps)
    sizes = np.abs(moves)
    large = large[sizes[large] > min(15 * np.nanquantile(sizes, 0.5, method="lower"), 0.6)]
    misses = np.abs(sizes[large, None] - np.log(_SPLIT_RATIOS))
    close = misses.min(axis=1) < 0.04
    ratios = _SPLIT_RATIOS[misses.argmin(axis=1)][close]
    return [
        f"{day(dates[row + 1])} ({'÷' if moves[row] < 0 else '×'}{ratio:g})"
        for row, ratio in zip(large[close], ratios, strict=True)
    ]


def _gap_spans(dates: pd.DatetimeIndex, rows: np.ndarray) -> str:
    spans = "; ".join(f"{day(dates[row - 1])} and {day(dates[row])}" for row in rows[:3])
    return spans if len(rows) <= 3 else f"{spans}; and in {len(rows) - 3:,} more places"
