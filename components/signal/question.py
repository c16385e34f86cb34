"""Every choice behind a signal check, as one value that can key the cache."""

from dataclasses import dataclass

import engine
from engine import Dataset, PriceSignal
from engine.studies.signal.check import HOLDOUT
from engine.studies.signal.columns import asset_returns, signal_table
from engine.studies.signal.recipe import PriceKind, Scaling
from engine.studies.signal.study import SignalCheck


@dataclass(frozen=True)
class Given:
    table: Dataset
    column: str  # with many assets, the field that each has


@dataclass(frozen=True)
class Built:
    kind: PriceKind
    window: int
    other: str | None = None


@dataclass(frozen=True)
class Question:
    data: Dataset
    returns: Dataset
    signal: Given | Built
    horizon: int
    delay: int
    scaling: Scaling | None
    scaling_window: int
    quantiles: int
    sealed: bool


def run_check(question: Question) -> SignalCheck:
    source, returns, name = question.signal, question.returns.frame, None
    signal: object
    if isinstance(source, Built):
        other = source.other
        of = None if other is None else asset_returns(question.data, [other]).frame[other]
        signal = PriceSignal(source.kind, source.window, of)
    elif returns.shape[1] == 1:
        signal = source.table.frame[source.column]
    else:
        signal = signal_table(source.table, source.column, list(returns))
        name = source.column or source.table.name
    return engine.check_signal(
        signal,
        returns,
        question.horizon,
        delay=question.delay,
        scaling=question.scaling,
        scaling_window=question.scaling_window,
        holdout=HOLDOUT if question.sealed else None,
        quantiles=question.quantiles,
        name=name,
    )
