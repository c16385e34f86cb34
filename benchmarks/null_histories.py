"""Simulated markets in which nothing can be predicted, and the signals people try on them.

Every table is rows by replications.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter

from engine.arrays import Floats
from engine.design.features import FeatureKind, window_feature

WARM_UP = 250  # rows dropped from the start, so that every window is full
MEAN, VOLATILITY = 0.0003, 0.01


@dataclass(frozen=True)
class Market:
    returns: Floats  # with the warm-up
    rng: np.random.Generator

    def noise(self) -> Floats:
        return self.rng.standard_normal(self.returns.shape[::-1]).T

    def built(self, kind: FeatureKind, window: int) -> Floats:
        return window_feature(kind, self.returns, window, np.zeros(len(self.returns), dtype=int))


def gaussian(rng: np.random.Generator, rows: int, count: int) -> Floats:
    return rng.standard_normal((count, rows)).T


def fat_tailed(rng: np.random.Generator, rows: int, count: int) -> Floats:
    return np.asarray(rng.standard_t(4, (count, rows)).T / np.sqrt(2))


def garch(rng: np.random.Generator, rows: int, count: int) -> Floats:
    """GJR-GARCH with unit variance: a fall raises volatility more than a rise."""
    shocks = rng.standard_normal((rows, count))
    growth = 0.90 + (0.02 + 0.12 * (shocks < 0)) * shocks**2
    variance = np.ones((rows, count))
    for row in range(1, rows):
        variance[row] = 0.02 + growth[row - 1] * variance[row - 1]
    return np.asfortranarray(shocks * np.sqrt(variance))


def persistent(shocks: Floats, memory: float) -> Floats:
    return np.asarray(lfilter([1], [1, -memory], shocks.T).T)


def _like_a_yield(market: Market) -> Floats:
    surprise = (market.returns - MEAN) / VOLATILITY
    return persistent(-0.95 * surprise + np.sqrt(1 - 0.95**2) * market.noise(), 0.98)


SHOCKS = {"Gaussian": gaussian, "t(4)": fat_tailed, "GARCH": garch}
SIGNALS: dict[str, Callable[[Market], Floats]] = {
    "Independent noise": Market.noise,
    "Unrelated AR(1), 0.95": lambda market: persistent(market.noise(), 0.95),
    "Unrelated AR(1), 0.99": lambda market: persistent(market.noise(), 0.99),
    "Unrelated random walk": lambda market: persistent(market.noise(), 1.0),
    "Like a dividend yield": _like_a_yield,
    "Log price": lambda market: np.cumsum(np.log1p(market.returns), axis=0),
    "Trailing return, 21 rows": lambda market: market.built("trailing_return", 21),
    "Trailing return, n/10 rows": lambda market: market.built(
        "trailing_return", (len(market.returns) - WARM_UP) // 10
    ),
    "Price over its 50-row average": lambda market: market.built("distance", 50),
    "Volatility, 21 rows": lambda market: market.built("volatility", 21),
    "Flag on 5% of rows": lambda market: (market.noise() > 1.645).astype(float),
}


def draw_market(rng: np.random.Generator, shocks: str, rows: int, count: int) -> Market:
    moves = VOLATILITY * SHOCKS[shocks](rng, WARM_UP + rows, count)
    return Market(MEAN + moves.clip(-0.9, 0.9), rng)


def draw_assets(rng: np.random.Generator, rows: int, assets: int) -> Floats:
    """Rows by assets: one market factor, unequal betas and risks, and assets that come and go."""
    market = VOLATILITY * garch(rng, rows, 1)
    own = VOLATILITY * rng.uniform(0.5, 2, assets) * fat_tailed(rng, rows, assets)
    returns = MEAN + (market * rng.uniform(0.5, 1.5, assets) + own).clip(-0.9, 0.9)
    arrives, leaves = rng.integers(-2 * rows, rows // 2, assets), rng.integers(0, 3 * rows, assets)
    row = np.arange(rows)[:, None]
    return np.where((row >= arrives) & (row < rows // 2 + leaves), returns, np.nan)
