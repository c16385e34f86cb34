"""One asset's signal out of sample: a line refitted at every row, and trading on its sign."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...design.timeline import trailing_sum
from ...validation.walk_forward import WalkForward, walk_forward
from .history import History
from .strategy import Strategy

FIRST_TRAINING = 0.2  # the share of the rows that is only learnt from


@dataclass(frozen=True, eq=False)
class Forecast:
    history: History
    horizon: int
    walk: WalkForward

    @property
    def r2(self) -> float:
        """Against the mean return known at the time."""
        return float(self.walk.summary["oos_r2"])

    @property
    def hit_rate(self) -> float:
        return float(self.walk.summary["hit_rate"])

    @property
    def always_up(self) -> float:
        return float(self.walk.summary["always_up"])

    @cached_property
    def gain(self) -> pd.Series:
        """The squared error saved so far, as a share of the mean's in all. It ends at R²."""
        rows = self.walk.observations
        gain = self.walk.cumulative_gain / ((rows["actual"] - rows["mean"]) ** 2).sum()
        return gain.set_axis(self.history.index[gain.index])

    @cached_property
    def strategy(self) -> Strategy:
        """Each forecast's sign is held for the horizon, with an equal part of the capital."""
        sides = np.sign(self.walk.predictions.to_numpy())
        first = int((~np.isnan(sides)).argmax())
        position = trailing_sum(np.nan_to_num(sides[first:-1]), self.horizon) / self.horizon
        held = pd.Series(self.history.returns[first + 1 :, 0], self.history.index[first + 1 :])
        traded = pd.Series(np.abs(np.diff(position, prepend=0)), held.index)
        known = held.notna()
        earned, per_year = position * held, self.history.per_year
        return Strategy("Sign rule", earned[known], traded[known], per_year, held[known])


def forecast(history: History, signal: Floats, target: Floats, horizon: int) -> Forecast:
    rows = pd.DataFrame({"signal": signal, "forward return": target})
    first = max(int(FIRST_TRAINING * len(rows.dropna())), 10)
    walk = walk_forward(rows, "forward return", ["signal"], horizon=horizon, min_train=first)
    return Forecast(history, horizon, walk)
