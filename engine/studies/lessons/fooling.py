"""Two ways to find skill in pure noise, each against a walk forward."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...data.samples import sample
from ...data.teaching import SIGNALS
from ...design.spec import Spec
from ...validation.k_fold import k_fold_spec
from ...validation.out_of_sample import OutOfSample
from ...validation.schedule import Schedule
from ...validation.walk_forward import walk_forward_spec
from ...wording import percent
from .finding import Finding, fixed

SHARE = "Share"
PAST = 500  # days that the winner is picked on
STILL_LUCKY = 0.2  # the top share of the field
HORIZON, COMBINED = 20, 30


@dataclass(frozen=True, eq=False)
class Tournament:
    gains: Floats  # days by signals: the running total of buying above zero and selling below

    @property
    def winner(self) -> int:
        return int(self.gains[PAST].argmax())

    @property
    def past_gain(self) -> float:
        return float(self.gains[PAST, self.winner])

    @property
    def later_gains(self) -> Floats:
        return np.asarray(self.gains[-1] - self.gains[PAST])

    @property
    def later_gain(self) -> float:
        return float(self.later_gains[self.winner])

    @property
    def gain_range(self) -> list[float]:
        return [float(self.gains.min()), 1.05 * float(self.gains.max())]

    @property
    def later_rank(self) -> int:
        return 1 + int(np.count_nonzero(self.later_gains > self.later_gain))

    @property
    def spec(self) -> Spec:
        return Spec(SHARE, (SIGNALS[self.winner],), horizon=1)

    @property
    def finding(self) -> Finding:
        later, field = self.later_gain, len(SIGNALS)
        facts = (
            f"{SIGNALS[self.winner]} {_earned(self.past_gain)} on the days that picked it. "
            f"On new days it {_earned(later)}, and ranked {self.later_rank} of {field}."
        )
        if self.later_rank <= STILL_LUCKY * field or later > self.past_gain / 2:
            return Finding(f"{facts} Lucky twice! Try a new sample.", False)
        if later < -self.past_gain / 2:
            return Finding(f"{facts} Bad luck, this time. Try a new sample.", False)
        return Finding(facts, True)


@dataclass(frozen=True, eq=False)
class Trials:
    """One model, tested in two ways."""

    shuffled: OutOfSample
    forward: OutOfSample

    @property
    def scores(self) -> tuple[float, float]:
        return float(self.shuffled.summary["oos_r2"]), float(self.forward.summary["oos_r2"])

    @property
    def finding(self) -> Finding:
        shuffled, forward = self.scores
        skill = (
            "worse than guessing the average" if forward < 0 else "better than guessing, by luck"
        )
        return Finding(
            f"Shuffled, the noise scores an R² of {fixed(shuffled, 2)}. "
            f"Walking forward, it scores {fixed(forward, 2)}: {skill}.",
            shuffled > 0.1 and forward < 0,
        )


def trials(seed: int) -> Trials:
    data = sample("noise_signals", seed=seed)
    spec = Spec(SHARE, tuple(SIGNALS[:COMBINED]), horizon=HORIZON)
    shuffled = k_fold_spec(data, spec, shuffle_time=True)
    return Trials(shuffled, walk_forward_spec(data, spec, Schedule(PAST, refit=HORIZON)))


def _earned(gain: float) -> str:
    return f"{'gained' if gain >= 0 else 'lost'} {percent(abs(gain), 0)}"


def tournament(seed: int) -> Tournament:
    frame = sample("noise_signals", seed=seed).frame
    # Today's signal earns tomorrow's return.
    earned = np.sign(frame[SIGNALS].to_numpy()[:-1].T) * frame[SHARE].pct_change().to_numpy()[1:]
    return Tournament(np.pad(earned.cumsum(axis=1).T, ((1, 0), (0, 0))))
