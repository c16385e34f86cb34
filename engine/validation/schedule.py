"""When a walk-forward model is refitted, and which rows each fit may see."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask
from ..design.design import Design
from ..design.splits import known_rows, require_count, unbroken
from ..design.terms import term_matrix
from ..errors import InputError
from ..wording import counted

MIN_TRAIN = 250


@dataclass(frozen=True)
class Schedule:
    min_train: int | None = None  # None: 250 rows, or if there are not that many to spare, half
    window: int | None = None  # None trains on every known row
    refit: int = 1  # rows predicted by each fit
    gap: int = 0  # rows held back from training, beyond those whose outcome is not yet known

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None or name in ("refit", "gap"):
                require_count(name, value, least=0 if name == "gap" else 1)


@dataclass(frozen=True, eq=False)
class Steps:
    """A Schedule laid over a design: one entry of `firsts`, `starts` and `stops` for each fit."""

    design: Design
    schedule: Schedule
    delay: int  # the fit behind row t has seen rows up to t - delay
    x: Floats  # the rows to predict, whether or not their outcome is known
    positions: Ints  # of those rows, in `design.variables.table`
    firsts: Ints  # among those rows, the first that the fit predicts
    stops: Ints  # among the design's rows, the end of its training rows

    @cached_property
    def starts(self) -> Ints:
        return np.maximum(self.stops - (self.schedule.window or self.design.rows), 0)

    @cached_property
    def lasts(self) -> Ints:
        """One past the last row that each fit predicts."""
        return np.append(self.firsts[1:], len(self.positions))

    @cached_property
    def usable(self) -> Mask:
        """A rolling window may not reach across a gap in the dates."""
        if self.schedule.window is None:
            return np.ones(len(self.stops), dtype=bool)
        first, last = self.design.positions[self.starts], self.design.positions[self.stops - 1]
        return unbroken(self.design, first, last, self.stops - self.starts)

    def table(self, most: int) -> pd.DataFrame:
        """Evenly spaced fits, by number: the first and last row they learn from and predict."""
        count = len(self.stops)
        fits = np.unique(np.linspace(0, count - 1, min(most, count)).round().astype(int))
        train, index = self.design.index, self.design.variables.table.index
        columns = {
            "train_from": train[self.starts[fits]],
            "train_to": train[self.stops[fits] - 1],
            "test_from": index[self.positions[self.firsts[fits]]],
            "test_to": index[self.positions[self.lasts[fits] - 1]],
            "train_rows": (self.stops - self.starts)[fits],
            "test_rows": (self.lasts - self.firsts)[fits],
        }
        return pd.DataFrame(columns, index=fits + 1)


def lay_out(design: Design, schedule: Schedule, horizon: int) -> Steps:
    """`horizon` is how many rows it takes for an outcome to become known."""
    delay = max(horizon, 1) + schedule.gap
    min_train = schedule.min_train or _usual_min_train(design, schedule)
    x, positions = _rows_with_predictors(design)
    first = len(positions)
    if min_train <= design.rows:
        first = int(np.searchsorted(positions, int(design.positions[min_train - 1]) + delay))
    if first == len(positions):
        raise InputError(
            f"Too few rows: {design.rows:,} can be used, and none is left to predict after "
            f"{counted(min_train, 'training row')} and a wait of {delay:,}. "
            "Train on fewer rows, or shorten the horizon or the gap."
        )
    x, positions = x[first:], positions[first:]
    firsts = np.arange(0, len(positions), min(schedule.refit, len(positions)))
    stops = known_rows(design.positions, delay, positions[:: schedule.refit])
    news = stops[1:] > stops[:-1]
    if not news.all():  # a refit on the same rows would be the same fit
        firsts, stops = firsts[np.append(True, news)], stops[np.append(True, news)]
    return Steps(design, schedule, delay, x, positions, firsts, stops)


def _usual_min_train(design: Design, schedule: Schedule) -> int:
    if design.rows > MIN_TRAIN + 1:
        return MIN_TRAIN
    return schedule.window or design.rows // 2


def _rows_with_predictors(design: Design) -> tuple[Floats, Ints]:
    variables = design.variables
    if design.rows == len(variables.table):
        return design.x, design.positions
    x = term_matrix(design.recipe, variables.inputs)
    whole = ~np.isnan(x).any(axis=1)
    for name, values in design.categories.items():
        whole &= pd.Series(variables.inputs[name]).isin(values).to_numpy()
    return x[whole], np.flatnonzero(whole)
