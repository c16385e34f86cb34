"""A line placed by hand, against least squares."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...data.samples import sample
from ...methods.fit import Fit
from ...wording import percent
from .exams import EDGES, fit_scores, score_range
from .finding import Finding, fixed

HANDLES = np.array([0.5, 12.5])  # in hours
GRIPS = np.array([*HANDLES, HANDLES.mean()])
SPAN = (20.0, 90.0)  # of scores; a close view makes the squares large
START = 55.0  # a level line
CLOSE = 0.1  # above the smallest total
# What one unit up at each handle adds to the line at the two edges.
PULLS = np.column_stack([HANDLES[1] - EDGES, EDGES - HANDLES[0]]).T / np.ptp(HANDLES)


@dataclass(frozen=True, eq=False)
class Contest:
    best: Fit
    handles: Floats  # their heights

    def height(self, hours: Floats) -> Floats:
        left, right = self.handles
        return np.asarray(left + (right - left) * (hours - HANDLES[0]) / np.ptp(HANDLES))

    @property
    def total(self) -> float:
        return float(np.sum((self.best.actual - self.height(self.best.design.x[:, 0])) ** 2))

    @property
    def smallest(self) -> float:
        return float(np.sum(self.best.residuals**2))

    @property
    def poor_total(self) -> float:
        """Half as much again as at the start, so that a gauge can show a move for the worse."""
        return 1.5 * float(np.sum((self.best.actual - START) ** 2))

    def finding(self, revealed: bool) -> Finding:
        extra = self.total / self.smallest - 1
        yours = f"Your squares add up to {fixed(self.total, 0)}"
        if extra < 0.005:
            return Finding(f"{yours}. That all but ties with least squares.", True)
        gap = (
            f"{percent(extra, 0)} more than"
            if extra < 1
            else f"{fixed(extra + 1)} times as much as"
        )
        verdict = "Very close!" if extra < CLOSE else "There is a better line."
        sentence = f"{yours}, which is {gap} least squares gets. {verdict}"
        return Finding(sentence, revealed or extra < CLOSE)


def contest(seed: int, moves: tuple[float, ...]) -> Contest:
    best = fit_scores(sample("exams", seed=seed))
    return Contest(best, np.clip(START + np.array(moves), *score_range(best.actual, *SPAN)))
