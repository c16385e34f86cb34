"""The predictive test: Hodrick's 1B error, guarded against signals that echo past returns.

docs/signal-test.md gives the steps, and says which are published and which are ours.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arrays import Floats, Mask
from ..design.splits import require_count
from ..design.timeline import forward_total, trailing_sum
from ..errors import InputError
from .distributions import critical_t, two_sided_p

GUARD = (1.5, 4.0)  # the range of multiples of the echo that the bias may be
POWER_80 = 2.80  # standard errors from zero at which a 5% test finds an effect four times in five
LONGEST_HORIZON = 0.1  # as a share of the rows; past it the test calls noise real too often


@dataclass(frozen=True)
class SignalTest:
    slope: float
    std_error: float
    hodrick: float  # slope over standard error, before the guard
    echo: float
    statistic: float
    p_value: float
    low: float
    high: float
    detectable: float  # the smallest slope that this much data would usually show
    ic_per_slope: float  # multiply any slope by this for a correlation
    n: int  # rows with both a signal and a forward return

    @property
    def ic(self) -> float:
        return self.slope * self.ic_per_slope


@dataclass(frozen=True, eq=False)
class Pairs:
    """Signals beside the returns that follow them, with one history in each column.

    Entry i pairs the signals up to i with the return at i + 1. Each table is centred, and holds
    zero where a row is not used.
    """

    deviation: Floats  # of the signal
    outcome: Floats  # the forward return
    surprise: Floats  # the next single return
    horizon: int
    n: int


def signal_test(signal: ArrayLike, returns: ArrayLike, horizon: int = 5) -> SignalTest:
    """Does signal[t] predict returns[t+1] + ... + returns[t+horizon]? NaN marks a missing value."""
    x, r = _checked(signal, returns, horizon)
    target = forward_total(r, horizon)
    used = ~np.isnan(x + target)
    if used.sum() < 3:
        raise InputError(
            f"Only {used.sum()} rows have a signal and the {horizon} returns after it. "
            "Add rows or shorten the horizon."
        )
    for name, series in (("signal", x[used]), ("forward return", target[used])):
        if series.min() == series.max():
            raise InputError(f"The {name} is constant, so there is nothing to test.")
    pairs = paired(x[:, None], r[:, None], horizon)
    figures = {name: float(values[0]) for name, values in guarded_tests(pairs).items()}
    if not figures["std_error"] > 0:
        raise InputError("The signal varies only where the returns do not, so it cannot be tested.")
    return SignalTest(**figures, n=pairs.n)


def paired(signals: Floats, returns: Floats, horizon: int) -> Pairs:
    """A row that is missing from one history is left out of all."""
    target = forward_total(returns, horizon)
    used = _whole_rows(signals + target)
    first, last = np.flatnonzero(used)[[0, -1]]
    rows = slice(first, last + horizon)
    later = returns[first + 1 : last + horizon + 1]
    return Pairs(
        deviation=_centred(signals[rows], used[rows]),
        outcome=_centred(target[rows], used[rows]),
        surprise=_centred(later, _whole_rows(later)),
        horizon=horizon,
        n=int(used.sum()),
    )


@np.errstate(divide="ignore", invalid="ignore")  # a constant history has no figures
def guarded_tests(pairs: Pairs) -> dict[str, Floats]:
    """The figures of a SignalTest, each with one value for every history."""
    deviation, surprise, rows = pairs.deviation, pairs.surprise, len(pairs.surprise)
    exposure = trailing_sum(deviation, pairs.horizon)
    payoff = exposure * surprise
    total, noise = payoff.sum(axis=0), np.sqrt(column_dot(payoff, payoff))
    spread = column_dot(deviation, deviation)

    unexplained = surprise - exposure * (total / column_dot(exposure, exposure))
    recent = trailing_sum(unexplained, max((rows + 1) // 4, 1))
    echo = column_dot(exposure[1:], recent[:-1]) / (rows * noise)
    low, high = np.sort(np.outer(GUARD, echo).clip(-1, 1), axis=0)
    hodrick = total / noise
    statistic = np.maximum(hodrick + low, 0) + np.minimum(hodrick + high, 0)

    slope, std_error, reach = total / spread, noise / spread, critical_t()
    return {
        "slope": slope,
        "std_error": std_error,
        "hodrick": hodrick,
        "echo": echo,
        "statistic": statistic,
        "p_value": two_sided_p(statistic),
        "low": slope + std_error * (low - reach),
        "high": slope + std_error * (high + reach),
        "detectable": std_error * (POWER_80 + (high - low) / 2),
        "ic_per_slope": np.sqrt(spread / column_dot(pairs.outcome, pairs.outcome)),
    }


def column_dot(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.vecdot(first.T, second.T))


def _whole_rows(values: Floats) -> Mask:
    return np.asarray(~np.isnan(values).any(axis=1))


def _centred(values: Floats, kept: Mask) -> Floats:
    result = values.copy(order="F")
    result[~kept] = 0
    result -= result.sum(axis=0) / kept.sum()
    result[~kept] = 0
    return result


def _checked(signal: ArrayLike, returns: ArrayLike, horizon: int) -> tuple[Floats, Floats]:
    require_count("horizon", horizon, 1)
    labels = [given.index for given in (signal, returns) if isinstance(given, pd.Series)]
    for index in labels:
        backward = isinstance(index, pd.DatetimeIndex) and not index.is_monotonic_increasing
        if backward or not index.equals(labels[0]):
            raise InputError(
                "This test goes by position, so both Series need the same rows, oldest first. "
                "check_signal lines them up by date."
            )
    try:
        x, r = np.asarray(signal, dtype=float), np.asarray(returns, dtype=float)
    except (TypeError, ValueError):
        raise InputError("The signal and the returns must both be numbers.") from None
    if x.ndim != 1 or x.shape != r.shape:
        raise InputError(
            f"The signal has shape {x.shape} and the returns {r.shape}. "
            "Give one value of each for every row."
        )
    if horizon >= len(x):
        raise InputError(f"A horizon of {horizon:,} is past the end of {len(x):,} rows.")
    for name, values in (("signal", x), ("return", r)):
        if (np.abs(values) > 1e100).any():
            raise InputError(
                f"A {name} is infinite or enormous. Correct it, or mark it as missing."
            )
    return x, r
