"""How good some predictions were, against a plain mean."""

import numpy as np

from ..arrays import Floats
from ..solvers.ranks import ranks

SCORES = (
    *("n", "r2", "adj_r2", "rmse", "mean_rmse", "ic", "rank_ic"),
    *("hit_rate", "always_up", "always_down"),
)


def scores(
    actual: Floats, predicted: Floats, mean: Floats | float, parameters: float, up: float = 0.0
) -> dict[str, float]:
    """`parameters` counts the constant. A value above `up` is a call for, or a move, up."""
    rows = len(actual)
    if not rows:
        return dict.fromkeys(SCORES, np.nan) | {"n": 0}
    misses, mean_misses = actual - predicted, actual - mean
    squares, mean_squares = float(misses @ misses), float(mean_misses @ mean_misses)
    unexplained = squares / mean_squares if mean_squares else np.nan
    df = rows - parameters
    return {
        "n": rows,
        "r2": 1 - unexplained,
        "adj_r2": 1 - unexplained * (rows - 1) / df if df > 0 else np.nan,
        "rmse": np.sqrt(squares / rows),
        "mean_rmse": np.sqrt(mean_squares / rows),
        "ic": correlation(actual, predicted),
        "rank_ic": correlation(*ranks(np.array([actual, predicted]))),
        "hit_rate": np.count_nonzero((predicted > up) == (actual > up)) / rows,
        "always_up": np.count_nonzero(actual > up) / rows,
        "always_down": np.count_nonzero(actual <= up) / rows,
    }


def correlation(first: Floats, second: Floats) -> float:
    if first.min() == first.max() or second.min() == second.max():
        return np.nan
    first, second = first - first.mean(), second - second.mean()
    return float(first @ second / np.sqrt(first @ first) / np.sqrt(second @ second))
