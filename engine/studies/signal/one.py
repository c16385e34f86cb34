"""One asset: does the signal say when its returns will be high?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...arrays import Floats, Mask
from ...inference.naive import naive_tests
from ...inference.predictive import Pairs, guarded_tests, paired
from ...inference.predictive_limits import why_too_rare, why_too_smooth
from ...solvers.ranks import centred, quantile_of, ranks
from .forecast import Forecast, forecast
from .strategy import Strategy
from .study import Estimate, SignalCheck


@dataclass(frozen=True, eq=False)
class OneAsset(SignalCheck):
    @cached_property
    def used(self) -> Mask:
        return self.complete[:, 0]

    @cached_property
    def points(self) -> pd.DataFrame:
        table = {"signal": self.signal[:, 0], "forward_return": self.target[:, 0]}
        return pd.DataFrame(table, index=self.history.index)[self.used]

    @property
    def line(self) -> pd.Series:
        """The least-squares line, at the lowest and the highest signal."""
        signal, outcome = self.points["signal"], self.points["forward_return"]
        ends = np.array([signal.min(), signal.max()])
        return pd.Series(outcome.mean() + self.slope * (ends - signal.mean()), index=ends)

    @cached_property
    def naive_p(self) -> dict[str, float]:
        return {name: float(p[0]) for name, p in naive_tests(self._pairs).items()}

    @cached_property
    def by_quantile(self) -> pd.DataFrame:
        """Equal values stay together, so a flag has two groups."""
        signal = self.points["signal"].to_numpy()
        group = quantile_of(ranks(signal[None])[0], self.quantiles)
        table = self.points.groupby(group).agg(
            mean_return=("forward_return", "mean"),
            count=("signal", "size"),
            signal_low=("signal", "min"),
            signal_high=("signal", "max"),
        )
        return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="quantile"))

    @cached_property
    def forecast(self) -> Forecast:
        return forecast(self.history, self.signal[:, 0], self.target[:, 0], self.horizon)

    @property
    def strategy(self) -> Strategy:
        return self.forecast.strategy

    @cached_property
    def _pairs(self) -> Pairs:
        signal = np.where(self.complete, self.signal, np.nan)
        return paired(signal, self.history.returns, self.horizon)

    @cached_property
    def _measured(self) -> Estimate:
        if not self.measurable:
            return Estimate()
        test = {name: float(values[0]) for name, values in guarded_tests(self._pairs).items()}
        scale = test["ic_per_slope"]
        return Estimate(
            ic=test["slope"] * scale,
            slope=test["slope"],
            low=test["low"] * scale,
            high=test["high"] * scale,
            detectable=test["detectable"] * scale,
            p_value=test["p_value"],
            statistic=test["hodrick"],
        )

    @cached_property
    def _products(self) -> pd.DataFrame:
        # From the means of all rows. A year's own means would make any slow signal built from
        # prices look as if it predicted reversal.
        x, y = (column - column.mean() for _, column in self.points.items())
        return pd.DataFrame({"xy": x * y, "xx": x * x, "yy": y * y})

    @property
    def _compared(self) -> Floats:
        return self.signal

    def _centred(self, values: Floats) -> Floats:
        return centred(values.T).T

    def _own_obstacle(self) -> str | None:
        outcomes = self.history.returns[np.flatnonzero(self.used) + 1, 0]
        rare = why_too_rare(self.signal[self.used, 0])
        return rare or why_too_smooth(outcomes, self.history.assets[0])
