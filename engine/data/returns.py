"""Prices to returns, on shared dates and at any frequency, with nothing filled in."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Mask
from ..errors import InputError
from .calendar import MONTHS_IN, Frequency, after_gap, period_ends, spans_gap
from .dataset import Dataset, Kind, as_dataset
from .fields import split_field
from .resample import check_coarser, compound, period_prices, period_returns


def returns(
    data: Dataset | pd.DataFrame, frequency: Frequency | None = None, *, own_span: bool = False
) -> Dataset:
    """One column of simple returns for each instrument, compounded to `frequency` if given.

    Daily prices are first put on the dates that they all share. With `own_span`, each instrument
    keeps its own dates and its whole history instead. A DataFrame's numbers are taken as prices.
    """
    if not isinstance(data, Dataset):
        data = _as_prices(as_dataset(data))
    if not data.instruments:
        raise InputError(
            "No column holds prices or returns. Set a column's kind to price or return."
        )
    columns = list(data.instruments.values())
    target = frequency or data.frequency
    if frequency is not None:
        check_coarser(data.frequency, frequency)
    # In weekly and coarser data a row is one period, whichever prices are blank.
    align = not own_span and data.frequency in ("intraday", "daily")
    table = shared_rows(data, columns) if align else data.frame[columns]
    if table.empty:
        raise InputError(
            "There is no date on which every instrument has a price. Drop the one whose dates "
            "differ, or pass own_span=True."
        )
    prices = table[[column for column in columns if data.kinds[column] == "price"]]
    given = table[[column for column in columns if data.kinds[column] == "return"]]
    if data.frequency and target and target != data.frequency:
        prices = period_prices(prices, data.frequency, target)
        given = period_returns(given, data.frequency, target)
    result = pd.concat([simple_returns(prices, target), given], axis="columns", sort=False)[columns]
    result = _without_blank_ends(result.set_axis(list(data.instruments), axis="columns"))
    if target is not None and target in MONTHS_IN:
        ends = period_ends(result.index, target)
        result = result.set_axis(ends) if ends.is_unique else result
    kinds: dict[str, Kind] = dict.fromkeys(data.instruments, "return")
    return Dataset(result, kinds, target, data.receipt, name=data.name)


def shared_rows(data: Dataset, columns: Iterable[str]) -> pd.DataFrame:
    """The columns on the dates where every price among them is present.

    Every return in a row then covers the same span: return columns are compounded over the rows
    that were removed.
    """
    frame = data.frame[list(dict.fromkeys(columns))]
    prices = [column for column in frame.columns if data.kinds[column] == "price"]
    if not prices or not data.dated:
        return frame
    return keep_rows(data, frame, np.asarray(~np.isnan(_values(frame[prices])).any(axis=1)))


def keep_rows(data: Dataset, frame: pd.DataFrame, keep: Mask) -> pd.DataFrame:
    """The marked rows of some of the data's columns, with returns compounded over the others."""
    if keep.all():
        return frame
    kept = frame[keep]
    given = [column for column in frame.columns if data.kinds[column] == "return"]
    if not given or len(kept) < 2:
        return kept
    rows = np.flatnonzero(keep)
    values = _values(frame[given])[: rows[-1] + 1]
    result = values[rows]
    # A row that follows a gap starts afresh, and keeps the return of its own period.
    merged = np.r_[False, np.diff(rows) > 1] & ~after_gap(kept.index, data.frequency)
    result[merged] = compound(values, np.r_[0, rows[:-1] + 1])[merged]
    others = kept.drop(columns=given)
    compounded = pd.DataFrame(result, index=kept.index, columns=given)
    return pd.concat([others, compounded], axis="columns", sort=False)[frame.columns]


def simple_returns(prices: pd.DataFrame, frequency: Frequency | None) -> pd.DataFrame:
    """Each price over the one before it, less one, on the same rows as the prices.

    A return is missing across a gap and on both sides of a price at or below zero. In daily data
    a few blank days are a holiday, and the next return spans them.
    """
    values = _values(prices)
    usable = np.where((values > 0) & (values < np.inf), values, np.nan)
    result = np.full_like(usable, np.nan)
    result[1:] = usable[1:] / usable[:-1] - 1
    result[after_gap(prices.index, frequency)] = np.nan
    if frequency in ("intraday", "daily") and isinstance(prices.index, pd.DatetimeIndex):
        blank = np.isnan(values)
        # Column by column, so that the price before each run of blanks can be looked up.
        column, row = np.nonzero((blank[:-1] != blank[1:]).T)
        resumes = np.flatnonzero(blank[row[1:], column[1:]] & (column[1:] == column[:-1])) + 1
        column, before, after = column[resumes], row[resumes - 1], row[resumes] + 1
        dates = prices.index.to_numpy()
        gap = spans_gap(prices.index, frequency, dates[before], dates[after])
        change = usable[after, column] / usable[before, column] - 1
        result[after, column] = np.where(gap, np.nan, change)
    return pd.DataFrame(result, index=prices.index, columns=prices.columns, copy=False)


def _values(frame: pd.DataFrame) -> Floats:
    return np.asarray(frame.to_numpy(dtype=float, na_value=np.nan))


def _as_prices(data: Dataset) -> Dataset:
    kinds: dict[str, Kind] = {
        column: "price" if kind == "level" and split_field(column)[1] != "volume" else kind
        for column, kind in data.kinds.items()
    }
    prices = data.frame[[column for column, kind in kinds.items() if kind == "price"]]
    for column in prices.columns[(prices < 0).sum() > np.maximum(prices.count() / 5, 1)][:1]:
        raise InputError(
            f"`{column}` is often below zero, but a DataFrame's numbers are taken as prices. "
            "Leave it out, or load the table with read(), which tells returns from prices."
        )
    return replace(data, kinds=kinds)


def _without_blank_ends(frame: pd.DataFrame) -> pd.DataFrame:
    filled = np.flatnonzero(frame.notna().to_numpy().any(axis=1))
    return frame.iloc[filled[0] : filled[-1] + 1] if len(filled) else frame.iloc[:0]
