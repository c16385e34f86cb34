"""The predictive test."""

import numpy as np
import pandas as pd
from scipy import stats

from .settings import HORIZON


def forward_total(outcomes: pd.Series) -> pd.Series:
    """Row t gets the total of rows t + 1 to t + HORIZON."""
    return sum(outcomes.shift(-ahead) for ahead in range(1, HORIZON + 1))


def predictive_test(signal: pd.Series, outcomes: pd.Series) -> dict[str, float]:
    """Hodrick's (1992) 1B error, with the app's guard against a signal that echoes past returns."""
    first, last = signal.first_valid_index(), signal.last_valid_index() + HORIZON
    deviation = (signal - signal.mean()).fillna(0).loc[first : last - 1]
    later = outcomes.loc[first + 1 : last]
    surprise = (later - later.mean()).fillna(0).to_numpy()
    exposure = deviation.rolling(HORIZON, min_periods=1).sum().to_numpy()
    total, noise = exposure @ surprise, np.linalg.norm(exposure * surprise)
    slope, error = total / (deviation @ deviation), noise / (deviation @ deviation)

    unexplained = pd.Series(surprise - exposure * total / (exposure @ exposure))
    recent = unexplained.rolling(max((len(later) + 1) // 4, 1), min_periods=1).sum().to_numpy()
    echo = exposure[1:] @ recent[:-1] / (len(later) * noise)
    low, high = sorted(np.clip([1.5 * echo, 4 * echo], -1, 1))
    z = max(total / noise + low, 0) + min(total / noise + high, 0)
    return {
        "slope": slope,
        "std_error": error,
        "statistic": z,
        "p_value": 2 * stats.norm.sf(abs(z)),
        "low": slope + error * (low - stats.norm.ppf(0.975)),
        "high": slope + error * (high + stats.norm.ppf(0.975)),
        "ic": signal.corr(forward_total(outcomes)),
    }
