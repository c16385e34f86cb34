"""The usual tests of a prediction, for many histories at once. They are shown, never trusted."""

import numpy as np

from ..arrays import Floats
from ..design.timeline import trailing_sum
from .distributions import two_sided_p
from .predictive import Pairs, column_dot


@np.errstate(divide="ignore", invalid="ignore")  # an exact fit has no error to divide by
def naive_tests(pairs: Pairs) -> dict[str, Floats]:
    """P-values of the slope: the plain t-test, and Newey-West with as many lags as the horizon."""
    x, df = pairs.deviation, pairs.n - 2
    spread, total = column_dot(x, x), column_dot(x, pairs.outcome)
    residuals = pairs.outcome - x * (total / spread)
    variances = {
        "plain": spread * column_dot(residuals, residuals) / df,
        "newey_west": _long_run(x * residuals, pairs.horizon) * pairs.n / df,
    }
    return {name: two_sided_p(total / np.sqrt(value), df) for name, value in variances.items()}


def mean_error(values: Floats, lags: int) -> float:
    """Newey-West's standard error of a mean. With no lags it is the plain one."""
    rows = len(values)
    return float(np.sqrt(_long_run(values - values.mean(), lags) / (rows * (rows - 1))))


def _long_run(scores: Floats, lags: int) -> Floats:
    """The diagonal of errors.bartlett, without the products of one history with another."""
    padded = np.zeros((len(scores) + lags, *scores.shape[1:]), order="F")
    padded[: len(scores)] = scores
    sums = trailing_sum(padded, lags + 1)
    return column_dot(sums, sums) / (lags + 1)
