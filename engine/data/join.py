"""Several dated tables as one, with an account of the rows that each gave up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Literal

import numpy as np
import pandas as pd

from ..errors import InputError
from . import limits
from .calendar import FREQUENCIES, MONTHS_IN, Frequency, infer_frequency, period_ends
from .dataset import Dataset, as_dataset
from .fields import distinct, split_field
from .receipt import Loss, Note, Receipt, day, quoted
from .resample import check_coarser, period_prices, period_returns
from .returns import keep_rows

Span = Literal["shared", "longest"]
SPANS: dict[str, Span] = {
    "The span that all cover": "shared",
    "Each source's whole span": "longest",
}


def join(sources: Sequence[Dataset | pd.DataFrame], *, span: Span = "shared") -> Dataset:
    """Match tables by date, at the coarsest of their frequencies.

    A date that one source skips is dropped from all, and returns are compounded over it. With
    `span="longest"`, the rows before a source starts and after it ends are kept, blank for it.
    """
    parts = [as_dataset(source) for source in sources]
    if not parts:
        raise InputError("There is nothing to join. Give at least one table.")
    if span not in SPANS.values():
        raise InputError(f"span is {quoted(span)}. Use 'shared' or 'longest'.")
    if len(parts) == 1:
        return parts[0]
    names = distinct([part.name or f"Table {i}" for i, part in enumerate(parts, 1)])
    for name, part in zip(names, parts, strict=True):
        if not part.dated or part.frame.empty:
            raise InputError(f"{quoted(name)} has no dates to join by. Load it on its own.")
    known = [part.frequency for part in parts if part.frequency]
    frequency = max(known, key=FREQUENCIES.index, default=None)
    if len(set(known)) > 1:
        for name, part in zip(names, parts, strict=True):
            _refuse_fiscal_periods(name, part)
    matched = [_at_frequency(part, frequency) for part in _with_distinct_columns(parts, names)]
    index = _dates([part.frame.index for part in matched], span)
    if index.empty:
        spans = "; ".join(
            f"{quoted(name)} runs from {day(part.frame.index[0])} to {day(part.frame.index[-1])}"
            for name, part in zip(names, parts, strict=True)
        )
        raise InputError(f"The sources have no date in common: {spans}. Load ones that overlap.")
    limits.check_shape(len(index), sum(part.frame.shape[1] for part in matched))
    frames = [
        keep_rows(part, part.frame, part.frame.index.isin(index)).reindex(index) for part in matched
    ]
    receipt = Receipt(
        source=", ".join(names),
        credit="; ".join(dict.fromkeys(p.receipt.credit for p in parts if p.receipt.credit)),
        rows_read=sum(len(part.frame) for part in parts),
        rows_kept=len(index),
        notes=(Note("assumed", _how(frequency, known), "span", span, SPANS),),
        units={column: unit for part in matched for column, unit in part.receipt.units.items()},
        parts=tuple(part.receipt for part in parts),
        losses=tuple(
            _loss(name, len(part.frame), after, index)
            for name, part, after in zip(names, parts, matched, strict=True)
        ),
    )
    kinds = {column: kind for part in matched for column, kind in part.kinds.items()}
    frame = pd.concat(frames, axis="columns", sort=False)
    return Dataset(frame, kinds, frequency or infer_frequency(index), receipt, name=receipt.source)


def _refuse_fiscal_periods(name: str, part: Dataset) -> None:
    """Finer data is compounded over calendar periods, which a year to June would not match."""
    months = MONTHS_IN.get(part.frequency, 1)
    index = part.frame.index
    starts = index.is_month_start & ((index.month - 1) % months == 0)
    if not ((index.month % months == 0) | starts).all():
        raise InputError(
            f"The {part.frequency} rows of {quoted(name)} do not follow the calendar, so finer "
            "data cannot be matched to them. Load sources with the same dates."
        )


def _how(frequency: Frequency | None, known: list[Frequency]) -> str:
    if len(set(known)) == 1 or frequency is None:
        return "Rows are matched by date, and returns are compounded over any date dropped."
    return (
        f"The finer sources were made {frequency}: the last price of each period, and returns "
        "compounded. Unfinished periods are left out."
    )


def _with_distinct_columns(parts: list[Dataset], names: list[str]) -> list[Dataset]:
    """'Adj Close' and 'Volume' in SPY.csv become 'SPY' and 'SPY Volume'."""
    uses = Counter(column for part in parts for column in part.frame.columns)
    wanted = []
    for part, name in zip(parts, names, strict=True):
        main = part.instruments.get(part.name)
        for column in part.frame.columns:
            if column == main:
                wanted.append(name)
            elif main or uses[column] > 1 or not split_field(column)[0]:
                wanted.append(name if part.frame.shape[1] == 1 else f"{name} {column}")
            else:
                wanted.append(column)
    fresh = iter(distinct(wanted))
    return [_renamed(part, {old: next(fresh) for old in part.frame.columns}) for part in parts]


def _renamed(part: Dataset, names: dict[str, str]) -> Dataset:
    units = {names[old]: unit for old, unit in part.receipt.units.items() if old in names}
    return replace(
        part,
        frame=part.frame.rename(columns=names),
        kinds={names[old]: kind for old, kind in part.kinds.items()},
        receipt=replace(part.receipt, units=units),
    )


def _at_frequency(part: Dataset, frequency: Frequency | None) -> Dataset:
    frame = part.frame
    if frequency is None or frequency == "intraday":
        return part
    ends = period_ends(frame.index, frequency)
    if part.frequency in (frequency, None):
        return replace(part, frame=frame.set_axis(ends)[~ends.duplicated(keep="last")])
    assert part.frequency is not None
    check_coarser(part.frequency, frequency)
    given = [column for column, kind in part.kinds.items() if kind == "return"]
    labels = [column for column, kind in part.kinds.items() if kind == "category"]
    numbers = pd.concat(
        [
            period_prices(frame.drop(columns=given + labels), part.frequency, frequency),
            period_returns(frame[given], part.frequency, frequency),
        ],
        axis="columns",
        sort=False,
    ).dropna(how="all")
    if numbers.empty:
        raise InputError(f"{quoted(part.name)} covers no whole {frequency} period. Load more rows.")
    coarse = numbers.join(frame[labels].groupby(ends).last())[frame.columns]
    return replace(part, frame=coarse, frequency=frequency)


def _dates(indexes: list[pd.DatetimeIndex], span: Span) -> pd.DatetimeIndex:
    dates = reduce(pd.Index.union, indexes)
    keep = np.ones(len(dates), dtype=bool)
    for index in indexes:
        outside = (dates < index[0]) | (dates > index[-1])
        keep &= dates.isin(index) | (outside & (span == "longest"))
    return dates[keep].rename("Date")


def _loss(name: str, rows: int, matched: Dataset, index: pd.DatetimeIndex) -> Loss:
    own = matched.frame.index
    kept = int(own.isin(index).sum())
    early, late = int((own < index[0]).sum()), int((own > index[-1]).sum())
    reasons = {
        f"merged into {matched.frequency} rows, or in an unfinished period": rows - len(own),
        "before another source starts": early,
        "after another source ends": late,
        "on dates that another source skips": len(own) - kept - early - late,
    }
    return Loss(name, rows, kept, {reason: count for reason, count in reasons.items() if count})
