"""Tables on different calendars -> returns on the same rows, each row covering the same span."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np
import pandas as pd

from ...arrays import Floats, Mask
from ...data.calendar import MONTHS_IN, Frequency, period_ends
from ...data.dataset import Dataset, Kind
from ...data.resample import check_coarser, period_prices, period_returns
from ...data.returns import keep_rows, simple_returns
from ...errors import InputError
from .models import MARKET, RISK_FREE, standard_name
from .sources import Inputs, LackingFactors, Source, Sources
from .units import require_decimals, require_rate

_MONTH_END = 5  # a last trading day is within this many days of the month's end


def aligned(
    inputs: Inputs, sources: Sources, common_span: bool
) -> tuple[pd.DataFrame, pd.DataFrame, Mask | None]:
    """The assets' returns; the factors' followed by the risk-free rate; and, in daily data,
    where an asset has no price, so that its next return covers that day too."""
    explaining = [*sources.factors, *filter(None, [sources.risk_free])]
    homes = list(dict.fromkeys(source.table for source in explaining))
    groups = [sources.assets, *([s for s in explaining if s.table is home] for home in homes)]
    parts = [_part(group, sources.risk_free) for group in groups]
    skipped = None
    if sources.frequency == "daily":
        parts = [_in_days(part) for part in parts]
        days = [_priced_days(part, common_span or part is not parts[0]) for part in parts]
        index = reduce(pd.Index.intersection, days)
        # A day that a plain DataFrame of returns lacks may have been dropped, not a holiday.
        bridge = inputs.assets not in inputs.as_given
        frames = [_on_days(part, index, bridge or part is parts[0]) for part in parts]
        skipped = _blank_prices(parts[0], index)
    else:
        _require_same_weeks(parts)
        frames = [_by_period(part, sources.frequency) for part in parts]
        index = reduce(pd.Index.intersection, [frame.index for frame in frames])
        frames = [frame.reindex(index) for frame in frames]
    if index.empty:
        spans = (f"`{g[0].name}` runs {_span(p)}" for g, p in zip(groups, parts, strict=True))
        raise LackingFactors(f"The assets and factors share no whole period: {'; '.join(spans)}.")
    columns = [frames[1 + homes.index(s.table)][s.column].rename(s.name) for s in explaining]
    return frames[0], pd.concat(columns, axis="columns", sort=False), skipped


def _part(group: Sequence[Source], risk_free: Source | None) -> Dataset:
    """The columns of one table that are used, checked for their units."""
    table = group[0].table
    kinds: dict[str, Kind] = {s.column: "price" if s.priced else "return" for s in group}
    part = replace(table, frame=_columns(table.frame, list(kinds)), kinds=kinds)
    if risk_free is not None and group[-1] is risk_free:
        require_rate(part.frame[risk_free.column], table)
    require_decimals(_of_kind(part, "return"), table)
    return part


def _columns(frame: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    return frame if frame.columns.tolist() == names else frame[names]


def _of_kind(part: Dataset, kind: Kind) -> pd.DataFrame:
    return _columns(part.frame, [column for column, own in part.kinds.items() if own == kind])


def _joined(part: Dataset, prices: pd.DataFrame, given: pd.DataFrame) -> pd.DataFrame:
    filled = [frame for frame in (prices, given) if len(frame.columns)]
    frame = filled[0] if len(filled) == 1 else pd.concat(filled, axis="columns", sort=True)
    return _columns(frame, list(part.kinds))


def _coarsened(part: Dataset, frequency: Frequency) -> Dataset:
    """Closing prices and compounded returns of whole periods, each dated on its last day."""
    check_coarser(part.frequency, frequency)
    assert part.frequency is not None
    given = _of_kind(part, "return")
    named = {standard_name(column): column for column in given.columns}
    market, rate = named.get(MARKET), named.get(RISK_FREE)
    if market and rate:  # the market and the bills compound; their difference does not
        given = given.assign(**{market: given[market] + given[rate]})
    given = period_returns(given, part.frequency, frequency)
    if market and rate:
        given = given.assign(**{market: given[market] - given[rate]})
    prices = period_prices(_of_kind(part, "price"), part.frequency, frequency)
    return replace(part, frame=_joined(part, prices, given), frequency=frequency)


def _by_period(part: Dataset, frequency: Frequency) -> pd.DataFrame:
    if part.frequency not in ("intraday", "daily"):
        part = _relabelled(part)
    if part.frequency != frequency:
        part = _coarsened(part, frequency)
    changes = simple_returns(_of_kind(part, "price"), frequency)
    return _joined(part, changes, _of_kind(part, "return"))


def _relabelled(part: Dataset) -> Dataset:
    """Each row dated on the last day of its period, without a last period that is under way."""
    assert part.frequency is not None
    dates = part.frame.index
    ends = period_ends(dates, part.frequency)
    whole = ~ends.duplicated(keep=False)  # of two rows in one period, neither covers it
    if part.frequency in MONTHS_IN:
        at_end = (ends - dates).days < _MONTH_END
        whole[-1] &= at_end[-1] or not at_end[:-1].all()
    if whole.mean() < 0.5:
        raise InputError(f"`{part.frame.columns[0]}` has several rows in most periods. Keep one.")
    return replace(part, frame=part.frame.set_axis(ends)[whole])


def _require_same_weeks(parts: Sequence[Dataset]) -> None:
    """Monday, Friday and Sunday are usual labels for a week to Friday; Wednesday is not."""
    closing = [
        int(np.median(part.frame.index.day_of_week)) if part.frequency == "weekly" else 4
        for part in parts
    ]
    for part, day in zip(parts, closing, strict=True):
        if day in (1, 2, 3) and len(set(closing)) > 1:
            raise InputError(
                f"The weeks of `{part.frame.columns[0]}` end in midweek, so they do not match "
                "the other series' weeks. Load daily data, or weeks that end on Friday."
            )


def _in_days(part: Dataset) -> Dataset:
    if part.frequency != "daily":
        return _coarsened(part, "daily")
    if part.frame.index.is_normalized:
        return part
    frame = part.frame.set_axis(part.frame.index.normalize())
    return replace(part, frame=frame[~frame.index.duplicated(keep="last")])


def _priced_days(part: Dataset, need_all: bool) -> pd.Index:
    if not need_all or "price" not in part.kinds.values():
        return part.frame.index
    return part.frame.index[_of_kind(part, "price").notna().all(axis="columns")]


def _on_days(part: Dataset, days: pd.Index, bridge: bool) -> pd.DataFrame:
    dates, given = part.frame.index, _of_kind(part, "return")
    keep = np.ones(len(dates), dtype=bool) if dates.equals(days) else dates.isin(days)
    if not keep.all():
        given = keep_rows(part, given, keep) if bridge else given[keep]
    if len(given.columns) == len(part.kinds):
        return given
    # The price before the first shared day gives that day its return.
    lead = np.arange(len(dates)) == keep.argmax() - 1
    changes = simple_returns(_of_kind(part, "price")[keep | lead], "daily")
    return _joined(part, changes.iloc[int(lead.any()) :], given)


def _blank_prices(part: Dataset, days: pd.Index) -> Mask | None:
    priced = np.array([kind == "price" for kind in part.kinds.values()])
    if not priced.any():
        return None
    values: Floats = part.frame.reindex(days).to_numpy(dtype=float, na_value=np.nan)
    return np.asarray(np.isnan(values) & priced)


def _span(part: Dataset) -> str:
    return f"from {part.frame.index[0]:%Y-%m-%d} to {part.frame.index[-1]:%Y-%m-%d}"
