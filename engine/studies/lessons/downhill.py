"""Gradient descent on the class of the first lesson, and the bowl that it walks in."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...data.samples import sample
from ...methods.fit import Fit
from ...methods.sgd import Descent, gradient_descent
from ...solvers.least_squares import with_constant
from ...wording import counted
from .exams import EDGES, fit_scores
from .finding import Finding, fixed

STEPS = 12
START = (45.0, -1.0)  # intercept and slope of a poor line
RIM = 1.35  # the bowl is drawn this many times as wide as the start is far from the bottom
ARRIVED = 1.01  # times the smallest total of squares


@dataclass(frozen=True, eq=False)
class Walk:
    best: Fit
    descent: Descent

    @property
    def totals(self) -> Floats:
        return np.asarray(self.descent.history["loss"].to_numpy() * self.best.design.rows)

    @property
    def smallest(self) -> float:
        return self.descent.exact.rss

    @property
    def lines(self) -> Floats:
        """After each step, the line's height at the two edges."""
        return np.asarray(self.descent.coefficients.to_numpy() @ with_constant(EDGES[:, None]).T)

    @property
    def path(self) -> Floats:
        """Rows of slope, height and total, up to the step that leaves the bowl."""
        distances = self.descent.distances
        inside = np.count_nonzero(distances <= RIM * distances[0])
        return self._placed(self.descent.coefficients.to_numpy()[: inside + 1])

    @property
    def bottom(self) -> Floats:
        return self._placed(self.descent.exact.coefficients[None])

    @property
    def bowl(self) -> Floats:
        """Slope, height and total on rings around the bottom."""
        descent, bottom = self.descent, self.descent.exact.coefficients
        reach = np.linalg.norm(np.linalg.solve(descent.to_units, START - bottom))
        radius, angle = np.meshgrid(np.linspace(0, RIM * reach, 13), np.linspace(0, 2 * np.pi, 49))
        ring = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)
        return self._placed(bottom + ring @ descent.to_units.T)

    @property
    def room(self) -> list[list[float]]:
        """The span of slope, height and total that holds the bowl and the step out of it."""
        slopes, heights, totals = self.bowl
        top = max(totals.max(), self.path[2].max())
        return [[slopes.min(), slopes.max()], [heights.min(), heights.max()], [0, top]]

    @property
    def finding(self) -> Finding:
        totals = self.totals
        first, last = fixed(totals[0], 0), fixed(totals[-1], 0)
        if totals[-1] > ARRIVED * totals[0]:
            climb = f"the total of squares climbs from {first} to {last}"
            return Finding(f"Each step overshoots by more than the last: {climb}.", True)
        overshoots = self.descent.path.rate > self.descent.largest_rate / 2 + 1e-9
        manner = "It hops from side to side" if overshoots else "It walks straight down"
        arrived = np.flatnonzero(totals <= ARRIVED * self.smallest)
        if len(arrived):
            steps = counted(int(arrived[0]), "step")
            return Finding(f"{manner}, and is within 1% of the lowest total after {steps}.", False)
        short = f"the total is {last}, and the bottom is {fixed(self.smallest, 0)}"
        return Finding(f"{manner}. After {STEPS} steps {short}.", False)

    def _placed(self, coefficients: Floats) -> Floats:
        """Height is taken at the middle of the data, where tilting does not change it."""
        intercept, slope = np.moveaxis(coefficients, -1, 0)
        design = self.best.design
        totals = self.descent.loss_at(coefficients) * design.rows
        return np.array([slope, intercept + slope * design.x.mean(), totals])


def walk(seed: int, step_size: float) -> Walk:
    best = fit_scores(sample("exams", seed=seed))
    return Walk(best, gradient_descent(best.design, step_size, STEPS, start=START))
