"""The return of a weighted portfolio of assets."""

from collections.abc import Sequence
from math import isfinite
from numbers import Real

import numpy as np
import pandas as pd

from ...arrays import Floats, Mask
from ...errors import InputError
from .spec import Rebalance

PORTFOLIO = "Portfolio"


def shares(weights: Sequence[tuple[str, float]]) -> Floats:
    """Scaled to add up to one, so that 60 and 40, 0.6 and 0.4 and amounts of money all work."""
    for name, weight in weights:
        if not isinstance(weight, Real) or not isfinite(weight):
            raise InputError(f"The weight of `{name}` must be a number, not `{weight}`.")
    given = np.array([weight for _, weight in weights], dtype=float)
    if given.sum() <= 1e-9 * np.abs(given).sum():
        raise InputError("The weights must add up to more than zero. Raise one of them.")
    return np.asarray(given / given.sum())


def portfolio_returns(
    returns: Floats, index: pd.DatetimeIndex, weights: Floats, rebalance: Rebalance
) -> Floats:
    """Missing where a holding's return is. After such a row, it starts from `weights` again."""
    whole = ~np.isnan(returns).any(axis=1)
    fresh: Mask = np.r_[True, ~whole][:-1] | (rebalance == "period")
    if rebalance == "annual":
        fresh[1:] |= np.diff(index.year) != 0
    grown = pd.DataFrame(1 + returns).groupby(np.cumsum(fresh)).cumprod().to_numpy()
    held = weights * np.where(fresh[:, None], 1.0, np.roll(grown, 1, axis=0))
    worth = held.sum(axis=1)
    for row in np.flatnonzero(worth <= 0)[:1]:
        raise InputError(
            f"The portfolio has lost all its value by {index[row]:%Y-%m-%d}. "
            "Rebalance it more often, or shrink its short positions."
        )
    return np.asarray((held * returns).sum(axis=1) / worth)
