"""The predictive test: Hodrick's 1B error, guarded against signals that echo past returns.

docs/methods.md gives the steps, and says which are published and which are ours.
"""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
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


def signal_test(signal: ArrayLike, returns: ArrayLike, horizon: int = 5) -> SignalTest:
    """Does signal[t] predict returns[t+1] + ... + returns[t+horizon]? NaN marks a missing value."""
    x, r = _checked(signal, returns, horizon)
    target = forward_total(r, horizon)
    used = np.flatnonzero(~np.isnan(x + target))
    if len(used) < 3:
        raise InputError(
            f"Only {len(used)} rows have a signal and the {horizon} returns after it. "
            "Add rows or shorten the horizon."
        )
    values, outcomes = x[used], target[used]
    for name, series in (("signal", values), ("forward return", outcomes)):
        if series.min() == series.max():
            raise InputError(f"The {name} is constant, so there is nothing to test.")

    # From here on, entry i pairs the return at i + 1 with the signals up to i.
    later = r[used[0] + 1 : used[-1] + horizon + 1]
    deviation = np.zeros(len(later))
    deviation[used - used[0]] = values - values.mean()
    surprise = np.nan_to_num(later - np.nanmean(later))
    exposure = trailing_sum(deviation, horizon)
    payoff = exposure * surprise
    total, noise, spread = payoff.sum(), np.sqrt(payoff @ payoff), deviation @ deviation
    if noise == 0:
        raise InputError("The signal varies only where the returns do not, so it cannot be tested.")

    unexplained = surprise - exposure * (total / (exposure @ exposure))
    recent = trailing_sum(unexplained, max((len(later) + 1) // 4, 1))
    echo = exposure[1:] @ recent[:-1] / (len(later) * noise)
    low, high = sorted(min(max(multiple * echo, -1.0), 1.0) for multiple in GUARD)
    hodrick = total / noise
    statistic = max(hodrick + low, 0.0) + min(hodrick + high, 0.0)

    slope, std_error, reach = total / spread, noise / spread, float(critical_t())
    return SignalTest(
        slope=float(slope),
        std_error=float(std_error),
        hodrick=float(hodrick),
        echo=float(echo),
        statistic=float(statistic),
        p_value=float(two_sided_p(statistic)),
        low=float(slope + std_error * (low - reach)),
        high=float(slope + std_error * (high + reach)),
        detectable=float(std_error * (POWER_80 + (high - low) / 2)),
        ic_per_slope=float(np.sqrt(spread / len(used)) / outcomes.std()),
        n=len(used),
    )


def _checked(signal: ArrayLike, returns: ArrayLike, horizon: int) -> tuple[Floats, Floats]:
    if not isinstance(horizon, Integral) or horizon < 1:
        raise InputError(f"The horizon must be a whole number of rows, 1 or more, not `{horizon}`.")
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
    if np.isinf(x).any() or np.isinf(r).any():
        name = "signal" if np.isinf(x).any() else "return"
        raise InputError(f"A {name} is infinite. Correct it, or mark it as missing.")
    return x, r
