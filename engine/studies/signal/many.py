"""Many assets: does the signal say which will beat the others?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Mask
from ...design.timeline import trailing_sum
from ...inference.distributions import critical_t, two_sided_p
from ...inference.errors import default_lags
from ...inference.naive import mean_error
from ...inference.predictive import POWER_80
from ...inference.predictive_limits import why_too_smooth
from ...solvers.ranks import centred, quantile_of, ranks, row_correlation
from .forecast import FIRST_TRAINING
from .strategy import Strategy
from .study import Estimate, SignalCheck

FEWEST_ASSETS = 3


@dataclass(frozen=True, eq=False)
class ManyAssets(SignalCheck):
    @cached_property
    def used(self) -> Mask:
        return ~np.isnan(self._rank_ic)

    @cached_property
    def ic_by_date(self) -> pd.Series:
        return pd.Series(self._rank_ic, index=self.history.index, name="ic")[self.used]

    @property
    def ic_spread(self) -> float:
        return float(self.ic_by_date.std())

    @property
    def ic_positive(self) -> float:
        """The share of dates with an IC above zero."""
        return float((self.ic_by_date > 0).mean())

    @cached_property
    def naive_p(self) -> dict[str, float]:
        ic = self._rank_ic[self.used]
        lags = {"plain": 0, "newey_west": self.horizon}
        return {name: _mean_p(ic, mean_error(ic, count)) for name, count in lags.items()}

    @cached_property
    def by_quantile(self) -> pd.DataFrame:
        """Returns are over the average asset's on the same date, and every date counts once."""
        rows, slots = len(self.used), self.quantiles + 1
        cells = (self._quantile * self.complete + np.arange(rows)[:, None] * slots).ravel()
        totals, counts = (
            np.bincount(cells, weights, rows * slots).reshape(rows, slots)[self.used, 1:]
            for weights in (self._outcome.ravel(), None)
        )
        table = {
            "mean_return": (pd.DataFrame(totals) / counts).mean(),
            "count": counts.sum(axis=0),
        }
        return pd.DataFrame(table).set_axis(pd.RangeIndex(1, slots, name="quantile")).dropna()

    @cached_property
    def turnover(self) -> pd.DataFrame:
        """Against one horizon earlier: the share of new names at each end, and rank correlation."""
        now, then = slice(self.horizon, None), slice(None, -self.horizon)
        table = {}
        for name, end in (("top", self.quantiles), ("bottom", 1)):
            inside = self._quantile == end
            arrived = (inside[now] & ~inside[then]).sum(axis=1)
            table[name] = pd.Series(arrived) / inside[now].sum(axis=1)
        places = self._compared
        blank = 0 * (places[now] + places[then])
        table["rank_autocorrelation"] = row_correlation(places[now] + blank, places[then] + blank)
        frame = pd.DataFrame(table).set_axis(self.history.index[now])
        unbroken = self.history.stretch[now] == self.history.stretch[then]
        return frame[unbroken & frame["rank_autocorrelation"].notna()]

    @cached_property
    def mean_turnover(self) -> pd.Series:
        return self.turnover.mean()

    @cached_property
    def rolling_turnover(self) -> pd.DataFrame:
        return self.turnover.rolling(self.rolling_window).mean().dropna(how="all")

    @property
    def mean_assets(self) -> float:
        """How many assets a date's IC rests on."""
        return float(self.complete[self.used].sum(axis=1).mean())

    @cached_property
    def strategy(self) -> Strategy:
        """The portfolio that the verdict tests: 1 long and 1 short, weighted by rank."""
        traded = np.abs(np.diff(self._held, axis=0, prepend=0)).sum(axis=1)[:-1][self._invested]
        index = self.history.index[1:][self._invested]
        earned = pd.Series(self._long_short, index=index)
        return Strategy("Long-short", earned, pd.Series(traded, index), self.history.per_year)

    @cached_property
    def walk_forward_return(self) -> float:
        """A year's return if the portfolio is held, or reversed, as its record so far suggests."""
        earned = self._long_short
        start = max(int(FIRST_TRAINING * len(earned)), 1)
        side = np.sign(np.cumsum(earned))[start - 1 : -1]
        return float((side * earned[start:]).mean() * self.history.per_year)

    @cached_property
    def _measured(self) -> Estimate:
        if not self.measurable:
            return Estimate()
        # Each date's IC overlaps the next, but the one-period returns of the portfolio do not.
        earned = self._long_short
        error = max(mean_error(earned, lags) for lags in (0, default_lags(len(earned))))
        # Over its life, a portfolio earns its IC times the sizes of its weights and of the returns.
        sizes = np.sqrt(np.vecdot(self._weights, self._weights))
        sizes *= np.sqrt(np.vecdot(self._outcome, self._outcome))
        ic_error = error * self.horizon / sizes[self.used].mean()
        ic, reach = self._rank_ic[self.used].mean(), critical_t(len(earned) - 1) * ic_error
        deviation = centred(np.where(self.complete, self.signal, np.nan))
        return Estimate(
            ic=float(ic),
            slope=float(np.vdot(deviation, self._outcome) / np.vdot(deviation, deviation)),
            low=float(ic - reach),
            high=float(ic + reach),
            detectable=float(POWER_80 * ic_error),
            p_value=_mean_p(earned, error),
            statistic=float(earned.mean() / error) if error else np.nan,
        )

    @cached_property
    def _compared(self) -> Floats:
        places = ranks(self.signal)
        places[np.count_nonzero(~np.isnan(places), axis=1) < FEWEST_ASSETS] = np.nan
        return places

    @cached_property
    def _quantile(self) -> Ints:
        return quantile_of(self._compared, self.quantiles)

    @cached_property
    def _outcome(self) -> Floats:
        return centred(np.where(self.complete, self.target, np.nan))

    @cached_property
    def _rank_ic(self) -> Floats:
        """Spearman's correlation on each date, among the assets that have both values."""
        signal, target = self._compared.copy(), ranks(np.where(self.complete, self.target, np.nan))
        thinned = (np.isnan(signal) == self.complete).any(axis=1)  # some ranked asset has left
        signal[thinned] = ranks(np.where(self.complete[thinned], self.signal[thinned], np.nan))
        enough = self.complete.sum(axis=1) >= FEWEST_ASSETS
        return np.where(enough, row_correlation(signal, target), np.nan)

    @cached_property
    def _weights(self) -> Floats:
        """Chosen from the signal alone: whether an asset will survive is not known yet."""
        weights = centred(self._compared)
        gross = np.abs(weights).sum(axis=1, keepdims=True)
        weights *= np.divide(2, gross, out=np.zeros_like(gross), where=gross > 0)
        return weights

    @property
    def _held(self) -> Floats:
        """The average of the last `horizon` portfolios (Jegadeesh and Titman, 1993)."""
        return trailing_sum(self._weights, self.horizon) / self.horizon

    @cached_property
    def _invested(self) -> Mask:
        """For each return after the first, whether there is a portfolio to earn it."""
        formed = trailing_sum(self._weights.any(axis=1).astype(float), self.horizon) > 0
        unbroken = np.diff(self.history.stretch) == 0
        return np.asarray(formed[:-1] & unbroken & ~np.isnan(self.history.returns[1:]).all(axis=1))

    @cached_property
    def _excess(self) -> Floats:
        """Returns over the average asset's. An asset that has left earns that average."""
        return centred(self.history.returns)

    @cached_property
    def _long_short(self) -> Floats:
        return np.asarray(np.vecdot(self._held[:-1], self._excess[1:])[self._invested])

    @cached_property
    def _products(self) -> pd.DataFrame:
        return self.ic_by_date.to_frame("xy").assign(xx=1.0, yy=1.0)

    def _centred(self, values: Floats) -> Floats:
        return centred(values)

    def _own_obstacle(self) -> str | None:
        return why_too_smooth(self._excess[1:][self._invested].ravel(order="F"), "Each asset")


@np.errstate(divide="ignore", invalid="ignore")  # a perfect signal has the same IC on every date
def _mean_p(values: Floats, error: float) -> float:
    return float(two_sided_p(values.mean() / error, len(values) - 1))
