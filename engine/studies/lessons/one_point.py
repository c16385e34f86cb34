"""Scores moved by hand, and how far three methods follow them."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...data.receipt import Receipt
from ...data.samples import sample
from ...errors import InputError
from ...methods.fit import Fit
from ...solvers.least_squares import least_squares, with_constant
from ...wording import counted
from .exams import EDGES, SCORE, at_the_edges, fit_scores, score_range
from .finding import Finding, fixed

METHODS = ("ols", "huber", "ransac")
PUPILS, NOISE = 12, 3.0
CLEAR_SHIFT = 5.0  # points; less is hard to see from the back of a room


@dataclass(frozen=True, eq=False)
class Steering:
    before: dict[str, Fit]
    after: dict[str, Fit]
    moved: int

    @property
    def pulls(self) -> Floats:
        """Least squares is linear in the scores: what one more point for each adds at the edges."""
        hours = self.before["ols"].design.x
        each_alone = least_squares(hours, np.eye(len(hours))).coefficients
        return np.asarray(each_alone.T @ with_constant(EDGES[:, None]).T)

    def shift(self, method: str) -> float:
        """The furthest that its line has moved, anywhere in the picture."""
        change = at_the_edges(self.after[method]) - at_the_edges(self.before[method])
        return round(float(np.abs(change).max()), 1)

    @property
    def finding(self) -> Finding:
        plain, huber, ransac = map(self.shift, METHODS)
        facts = (
            f"You moved {counted(self.moved, 'dot')}. Least squares shifted by up to "
            f"{fixed(plain)} points, Huber by {fixed(huber)} and RANSAC by {fixed(ransac)}."
        )
        if plain < CLEAR_SHIFT:
            return Finding(f"{facts} Go further, at one end of the line.", False)
        if max(huber, ransac) <= plain / 2:
            return Finding(facts, True)
        if self.moved > 2:
            return Finding(f"{facts} Enough strays can sway any method.", False)
        return Finding(f"{facts} With so few dots, even a robust line can give way.", False)


def steer(seed: int, moves: tuple[float, ...]) -> Steering:
    data = sample("exams", seed=seed, noise=NOISE)
    scores = data.frame[SCORE].to_numpy()
    moved = np.clip(scores + moves, *score_range(scores))
    if not np.ptp(moved):
        raise InputError("Every pupil has the same score, so there is nothing to fit. Press Reset.")
    dragged = replace(
        data,
        frame=data.frame.assign(**{SCORE: moved}),
        receipt=Receipt(source=f"Synthetic sample, seed {seed}, with scores moved by hand"),
        truth=None,
    )
    before, after = ({name: fit_scores(d, name) for name in METHODS} for d in (data, dragged))
    return Steering(before, after, int(np.count_nonzero(moves)))
