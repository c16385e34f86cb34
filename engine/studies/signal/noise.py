"""Run on noise: the same check on histories in which nothing can be predicted."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...design.splits import require_count
from ...errors import InputError
from ...inference.distributions import LEVEL
from ...inference.naive import naive_tests
from ...inference.predictive import guarded_tests, paired
from .many import ManyAssets
from .study import SignalCheck

HISTORIES = 300
TESTS = {"plain": "Plain t-test", "newey_west": "Newey-West", "ours": "Our test"}
_CELLS_AT_ONCE = 100_000
_LARGEST_MOVE = 0.9  # a larger gain, turned into a loss, could take a rebuilt price below zero


@dataclass(frozen=True, eq=False)
class NoiseRun:
    runs: pd.DataFrame  # a row for each history: its IC, and the p-value of each test
    real_ic: float
    seed: int

    @property
    def false_alarms(self) -> pd.Series:
        """The share of the histories that each test calls significant."""
        return (self.runs[list(TESTS)] < LEVEL).mean()

    @property
    def beaten(self) -> int:
        """Histories whose IC lies at least as far from the middle of the noise as the real one."""
        ic = self.runs["ic"]
        return int(((ic - ic.median()).abs() >= abs(self.real_ic - ic.median())).sum())


def run_on_noise(
    check: SignalCheck,
    histories: int = HISTORIES,
    seed: int = 0,
    progress: Callable[[float], object] = lambda share: None,
) -> NoiseRun:
    """A coin decides which side of the mean each row's returns fall on.

    That leaves the calm and wild spells, the blanks and the ties between assets as they were. A
    signal built from prices is built again from each history; a given signal is kept.
    """
    require_count("histories", histories, 1)
    require_count("seed", seed, 0)
    if check.obstacle:
        raise InputError(check.obstacle)
    rng = np.random.default_rng(seed)
    run = _many_assets if isinstance(check, ManyAssets) else _one_asset
    step = max(_CELLS_AT_ONCE // check.history.returns.size, 1)
    parts = []
    for done in range(0, histories, step):
        progress(done / histories)
        coins = rng.random((min(step, histories - done), len(check.history.index))) < 0.5
        parts.append(run(check, np.where(coins, 1.0, -1.0).T))
    return NoiseRun(pd.concat(parts, ignore_index=True), check.ic, seed)


def _one_asset(check: SignalCheck, signs: Floats) -> pd.DataFrame:
    returns, source = _flipped(check, signs)
    signal = (
        check.recipe.make(source, check.history.stretch) if check.recipe.built else check.signal
    )
    signal = np.broadcast_to(np.where(check.complete, signal, np.nan), returns.shape)
    pairs = paired(signal, returns, check.horizon)
    test = guarded_tests(pairs)
    ic = test["slope"] * test["ic_per_slope"]
    return pd.DataFrame({"ic": ic, **naive_tests(pairs), "ours": test["p_value"]})


def _many_assets(check: SignalCheck, signs: Floats) -> pd.DataFrame:
    rows = []
    for column in signs.T:
        returns, source = _flipped(check, column[:, None])
        noise = replace(check, history=replace(check.history, returns=returns, source=source))
        rows.append({"ic": noise.ic, **noise.naive_p, "ours": noise.p_value})
    return pd.DataFrame(rows)


def _flipped(check: SignalCheck, signs: Floats) -> tuple[Floats, Floats]:
    """The returns and the signal's source, with the same rows turned over in both."""
    built = check.recipe.built

    def flip(returns: Floats) -> Floats:
        mean = np.nanmean(returns)
        moves = (returns - mean).clip(-_LARGEST_MOVE, _LARGEST_MOVE) if built else returns - mean
        return np.asarray(mean + signs * moves)

    returns, source = flip(check.history.returns), check.history.source
    if built:
        source = returns if built.of is None else flip(source)
    return returns, source
