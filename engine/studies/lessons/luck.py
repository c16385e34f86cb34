"""One truth, sampled again and again."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Floats, Mask
from ...data.samples import sample
from ...data.teaching import EXAMS
from ...methods.fit import Fit
from ...wording import counted
from .exams import EDGES, HOURS, at_the_edges, fit_scores
from .finding import Finding, fixed

MOST_CLASSES = 100
TRUTH = EXAMS.coefficients
TRUE_SLOPE = TRUTH[HOURS]
TRUE_EDGES = TRUTH["const"] + TRUE_SLOPE * EDGES
FIGURES = ("estimate", "low", "high")
USUAL_CATCH = (91, 99)  # of 100; 97% of runs fall within it


@dataclass(frozen=True, eq=False)
class Classes:
    seeds: range
    fits: list[Fit]
    lines: Floats  # each one's height at the two edges
    slopes: Floats
    low: Floats
    high: Floats

    @property
    def caught(self) -> Mask:
        return (self.low <= TRUE_SLOPE) & (self.high >= TRUE_SLOPE)

    @property
    def catches(self) -> int:
        return int(self.caught.sum())

    @property
    def finding(self) -> Finding:
        count, caught = len(self.slopes), self.catches
        facts = (
            f"In {count} classes the slope ran from {fixed(self.slopes.min())} to "
            f"{fixed(self.slopes.max())}. The truth is {TRUE_SLOPE:g}, and "
            f"{counted(caught, 'interval')} caught it."
        )
        if count < MOST_CLASSES:
            return Finding(facts, False)
        if USUAL_CATCH[0] <= caught <= USUAL_CATCH[1]:
            return Finding(facts, True)
        return Finding(f"{facts} That is an unusual run: try a new sample.", False)


def classes(first_seed: int, count: int) -> Classes:
    seeds = range(first_seed, first_seed + count)
    fits = [_one_class(seed) for seed in seeds]
    table = np.array([[one.coefficients.at[HOURS, name] for name in FIGURES] for one in fits])
    return Classes(seeds, fits, np.array([at_the_edges(one) for one in fits]), *table.T)


@lru_cache(maxsize=2 * MOST_CLASSES)  # one more class should not refit the 99 before it
def _one_class(seed: int) -> Fit:
    return fit_scores(sample("exams", seed=seed))
