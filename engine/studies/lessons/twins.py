"""Planes through a dozen samples, as two predictors grow alike and as ridge is applied."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...data.samples import sample
from ...design.spec import Spec
from ...methods.fit import Fit
from ...methods.fitting import fit_spec
from .finding import Finding, fixed

PREDICTORS, SCORE = ("Reading", "Practice"), "Exam score"
CLASSES = 12
SIDES = np.array([1.0, 9.0])  # of the plane that is drawn, in hours
CORNERS = SIDES[[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]]  # once around it


@dataclass(frozen=True, eq=False)
class Planes:
    fits: list[Fit]
    last_seed: int

    @property
    def slopes(self) -> Floats:
        return np.array([one.estimate.coefficients[PREDICTORS[0]] for one in self.fits])

    @property
    def wobble(self) -> float:
        low, high = self.slopes.min().round(1), self.slopes.max().round(1)
        return float(high - low)  # of the figures as they are shown

    @property
    def truth(self) -> float:
        truth = self.fits[0].data.truth
        assert truth is not None
        return truth.coefficients[PREDICTORS[0]]

    @property
    def outlines(self) -> Floats:
        """Each plane's height at the corners."""
        return np.array([one.estimate.predict(CORNERS) for one in self.fits])

    @property
    def span(self) -> str:
        return f"from {fixed(self.slopes.min())} to {fixed(self.slopes.max())}"


def planes(seed: int, likeness: float, penalty: float = 0.0) -> Planes:
    seeds = range(seed, seed + CLASSES)
    spec = Spec(SCORE, PREDICTORS)
    spec = spec.with_method("ridge", l2=penalty) if penalty else spec
    samples = (sample("twins", seed=one, likeness=likeness) for one in seeds)
    return Planes([fit_spec(data, spec) for data in samples], seeds[-1])


def wobbling(alike: Planes, unrelated: Planes) -> Finding:
    return Finding(
        f"The slope of Reading now runs {alike.span}. "
        f"With unrelated predictors it ran {unrelated.span}.",
        alike.wobble >= 2 * unrelated.wobble,
    )


def steadying(ridge: Planes, plain: Planes) -> Finding:
    facts = f"With ridge the slope of Reading runs {ridge.span}. Without, it ran {plain.span}."
    if ridge.slopes.max() < ridge.truth - 0.1:
        facts += f" All are now below the true {ridge.truth:g}."
    return Finding(facts, ridge.wobble <= plain.wobble / 2)
