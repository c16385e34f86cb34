"""Catching prices and percentages where returns in decimals are expected."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...data.calendar import periods_per_year
from ...data.dataset import Dataset, Kind, as_dataset
from ...design.variables import row_name
from ...errors import InputError
from ...wording import number, percent

# Of the typical return, scaled to a year. Bitcoin's is about 0.5; a bond fund's in percent, 2.
WILDEST = 1.5
HIGHEST_RATE = 0.5  # a year
DEEPEST = -5.0
ROWS_SAMPLED = 64
WAY_OUT = "or load the file with read(), which converts it"


def as_table(data: Dataset | pd.DataFrame, role: str) -> Dataset:
    """A Dataset as it is, or a DataFrame's numbers as returns. `role` names it in messages."""
    table = as_dataset(data)
    if not table.dated:
        raise InputError(
            f"The {role} have no dates to be matched by. Make the dates a DatetimeIndex, or load "
            "the table with read()."
        )
    if table.frequency is None:
        raise InputError(
            f"The {len(table.frame):,} dates of the {role} are not daily, weekly, monthly, "
            "quarterly or annual, so their periods cannot be matched. Add the missing rows."
        )
    if isinstance(data, Dataset):
        return table
    kinds: dict[str, Kind] = {
        column: "return" if kind == "level" else kind for column, kind in table.kinds.items()
    }
    return replace(table, kinds=kinds)


def require_decimals(frame: pd.DataFrame, table: Dataset) -> None:
    """Refuse columns of `table` that cannot be returns in decimals. Size alone drops no row."""
    values = frame.to_numpy(dtype=float, na_value=np.nan)
    if not values.size:
        return
    lowest = np.fmin.reduce(values, axis=0)
    sizes = np.sort(np.abs(values[:: max(len(values) // ROWS_SAMPLED, 1)]), axis=0)
    middle = np.count_nonzero(~np.isnan(sizes), axis=0) // 2
    typical = sizes[middle, np.arange(len(middle))]
    wild = typical * np.sqrt(periods_per_year(frame.index, table.frequency)) > WILDEST
    for column in np.flatnonzero(wild | ((lowest > 0) & (typical > 0.5)))[:1]:
        start = f"`{frame.columns[column]}` is typically {number(typical[column])}, so it looks"
        if lowest[column] > 0:
            raise InputError(
                f"{start} like prices. Turn it into returns with returns(), {WAY_OUT}."
            )
        raise InputError(f"{start} like percent. Divide it by 100, {WAY_OUT}.")
    for column in np.flatnonzero(lowest < -1):
        # A leveraged or long-short position can lose more than everything, but seldom and barely.
        if lowest[column] > DEEPEST and np.mean(values[:, column] < -1) < 0.03:
            continue
        where = row_name(frame.index[np.nanargmin(values[:, column])])
        raise InputError(
            f"`{frame.columns[column]}` is {lowest[column]:g} on {where}, a loss of over 100%. "
            "If it is in percent, divide it by 100. If that marks a missing value, blank it."
        )


def require_rate(rate: pd.Series, table: Dataset) -> None:
    annual = rate.mean() * periods_per_year(rate.index, table.frequency)
    if annual > HIGHEST_RATE:
        raise InputError(
            f"`{rate.name}` comes to {percent(annual, 0)} a year, so it looks like percent or a "
            f"yearly yield. Give the risk-free return of each row as a decimal, {WAY_OUT}."
        )
