"""What a check of one asset and a check of many have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd

from ...arrays import Floats, Mask
from ...design.timeline import forward_total, shifted
from ...errors import InputError
from ...inference.distributions import LEVEL
from ...inference.predictive import LONGEST_HORIZON
from ...inference.predictive_limits import why_too_short
from .history import History
from .leak import FEWEST_LEADS, Leak, find_leak
from .recipe import Recipe
from .strategy import Strategy
from .tables import digest

Verdict = Literal["evidence", "no_evidence", "too_little_data", "leak"]

_HORIZONS = {"day": (1, 2, 3, 5, 10, 21, 42, 63), "month": (1, 2, 3, 6, 9, 12, 24)}
_OTHER_HORIZONS = (1, 2, 4, 8, 13, 26, 52)
_DELAYS = (0, 1, 2, 3, 5, 10)


@dataclass(frozen=True)
class Estimate:
    ic: float = np.nan
    slope: float = np.nan
    low: float = np.nan  # this and the next two are in units of IC
    high: float = np.nan
    detectable: float = np.nan
    p_value: float = np.nan
    statistic: float = np.nan  # before any guard


@dataclass(frozen=True)
class Example:
    """The last row that has a signal and a whole forward return, and its three dates."""

    asset: str
    signal: float
    known: object
    start: object
    end: object
    outcome: float


@dataclass(frozen=True, eq=False)
class Seal:
    """The rows kept back. Nothing reads them but `SignalCheck.open_holdout`."""

    index: pd.Index
    whole_history: Callable[[], History]


@dataclass(frozen=True, eq=False)
class SignalCheck(ABC):
    history: History
    recipe: Recipe
    horizon: int
    quantiles: int
    seal: Seal | None = None
    first_row: int = 0  # earlier rows serve only to build the signal

    @cached_property
    def signal(self) -> Floats:
        values = self.recipe.make(self.history.source, self.history.stretch)
        values[: self.first_row] = np.nan
        return values

    @cached_property
    def target(self) -> Floats:
        return forward_total(self.history.returns, self.horizon, self.history.stretch)

    @cached_property
    def complete(self) -> Mask:
        """The cells with both a signal and a forward return."""
        return ~(np.isnan(self.signal) | np.isnan(self.target))

    @property
    def n(self) -> int:
        return int(self.used.sum())

    @property
    def measurable(self) -> bool:
        """Whether there are rows enough for a correlation, let alone a verdict."""
        return self.n >= 3

    @cached_property
    def obstacle(self) -> str | None:
        """Why the data cannot give a verdict, if it cannot."""
        reason = why_too_short(self.n, self.horizon) or self._own_obstacle()
        if reason is None and np.isnan(self._measured.p_value):
            return "The signal varies only where the returns do not."
        return reason

    @cached_property
    def estimate(self) -> Estimate:
        measured = self._measured
        return Estimate(measured.ic, measured.slope) if self.obstacle else measured

    @property
    def ic(self) -> float:
        return self.estimate.ic

    @property
    def slope(self) -> float:
        return self.estimate.slope

    @property
    def direction(self) -> int:
        """1 if the test finds that higher values come before higher returns, otherwise -1."""
        return 1 if self._measured.statistic > 0 else -1

    @property
    def p_value(self) -> float:
        """For this signal and horizon alone. A Ledger allows for the others that were tried."""
        return self.estimate.p_value

    @property
    def verdict(self) -> Verdict:
        if self.obstacle:
            return "too_little_data"
        if self.leak:
            return "leak"
        return "evidence" if self.p_value < LEVEL else "no_evidence"

    @cached_property
    def leak(self) -> Leak | None:
        signal, returns = self._compared, self.history.returns
        found = self._leak_in(signal, returns, max(self.horizon, FEWEST_LEADS), step=1)
        if found or self.recipe.built:
            return found
        # A month's figure dated at the month's start matches no one day well, only the month.
        # Going by where its value changes also finds one that was filled down in a spreadsheet.
        given = self.history.source
        changed = ((given[1:] != given[:-1]) & ~np.isnan(given[1:])).any(axis=1)
        fresh = np.flatnonzero(changed) + 1 + self.recipe.delay
        fresh = fresh[fresh < len(signal)]
        gaps = np.diff(fresh) if len(fresh) > 2 else np.ones(1)
        step = int(np.median(gaps))
        # A state that flips at odd times is no periodic figure, and may match its spells honestly.
        periodic = self.history.spacing > 1 or np.median(np.abs(gaps - step)) <= 0.1 * step
        if step == 1 or not periodic:
            return None
        totals = np.diff(np.nancumsum(returns, axis=0)[fresh], axis=0)
        return self._leak_in(signal[fresh[1:]], totals, 1, step)

    @cached_property
    def key(self) -> str:
        """The same for the same values and horizon, whatever the signal is called."""
        return digest(self.signal, self.horizon)

    @cached_property
    def example(self) -> Example | None:
        if not self.n:
            return None
        row = int(np.flatnonzero(self.used)[-1])
        column, index = int(self.complete[row].argmax()), self.history.index
        return Example(
            asset=self.history.assets[column],
            signal=float(self.signal[row, column]),
            known=self.history.known[row - self.recipe.delay],
            start=index[row],
            end=index[row + self.horizon],
            outcome=float(self.target[row, column]),
        )

    @cached_property
    def by_horizon(self) -> pd.DataFrame:
        usual = _HORIZONS.get(self.history.unit, _OTHER_HORIZONS)
        horizons = {self.horizon, *(h for h in usual if h <= LONGEST_HORIZON * self.n)}
        return _ic_table({h: replace(self, horizon=h) for h in sorted(horizons)}, "horizon")

    @cached_property
    def by_delay(self) -> pd.DataFrame:
        delays = sorted({self.recipe.delay, *_DELAYS})
        checks = {d: replace(self, recipe=replace(self.recipe, delay=d)) for d in delays}
        return _ic_table(checks, "delay")

    @cached_property
    def by_year(self) -> pd.Series:
        """Empty for undated rows."""
        if not self.history.dated:
            return pd.Series(dtype=float, name="ic")
        return _ic_of(self._products.groupby(self._products.index.year.rename("year")).sum())

    @property
    def rolling_window(self) -> int:
        wanted = max(round(self.history.per_year), 60, 10 * self.horizon)
        return max(min(wanted, self.n // 3), 2)

    @cached_property
    def rolling_ic(self) -> pd.Series:
        stretch = self.history.stretch[self.used]
        ic = _ic_of(self._products.rolling(self.rolling_window).sum())
        return ic.where(shifted(stretch.astype(float), self.rolling_window - 1) == stretch)

    def open_holdout(self) -> Self:
        """The same check on the sealed returns alone."""
        if self.seal is None:
            raise InputError("No rows are sealed. Pass holdout=0.2 to keep the last fifth back.")
        last_seen = len(self.history.index) - 1
        return replace(self, history=self.seal.whole_history(), seal=None, first_row=last_seen)

    def _leak_in(self, signal: Floats, returns: Floats, leads: int, step: int) -> Leak | None:
        level, change = self._centred(signal), self._centred(signal - shifted(signal, 1))
        return find_leak(level, change, self._centred(returns), leads, step)

    @property
    @abstractmethod
    def used(self) -> Mask:
        """The rows that the IC rests on."""

    @property
    @abstractmethod
    def naive_p(self) -> dict[str, float]:
        """What the plain t-test and Newey-West would say."""

    @property
    @abstractmethod
    def by_quantile(self) -> pd.DataFrame:
        """The mean forward return of each quantile of the signal, lowest first."""

    @property
    @abstractmethod
    def strategy(self) -> Strategy:
        """A simple way to trade the signal."""

    @property
    @abstractmethod
    def _measured(self) -> Estimate:
        """The figures, whether or not the test's limits are met."""

    @property
    @abstractmethod
    def _products(self) -> pd.DataFrame:
        """Columns xy, xx and yy, whose sums over any used rows give the IC of those rows."""

    @property
    @abstractmethod
    def _compared(self) -> Floats:
        """The signal in the form that is set against returns."""

    @abstractmethod
    def _centred(self, values: Floats) -> Floats:
        """Less the mean that the IC is measured from, with zero for a blank."""

    @abstractmethod
    def _own_obstacle(self) -> str | None: ...


def _ic_of(sums: pd.DataFrame) -> pd.Series:
    return (sums["xy"] / (sums["xx"] * sums["yy"]) ** 0.5).rename("ic")


def _ic_table(checks: dict[int, SignalCheck], name: str) -> pd.DataFrame:
    rows = {}
    while checks:  # one at a time, since each holds tables the size of the data
        value, check = checks.popitem()
        rows[value] = (check.ic, check.estimate.low, check.estimate.high)
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["ic", "low", "high"])
    return table.sort_index().rename_axis(name)
