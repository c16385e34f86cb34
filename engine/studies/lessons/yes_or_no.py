"""A logistic curve, a threshold, and the two kinds of mistake."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Mask
from ...data.samples import sample
from ...methods.classification import Classification, Confusion
from ...methods.fit import Fit
from ...methods.fitting import fit
from ...wording import counted, percent
from .finding import Finding

HUMIDITY, RAIN = "Humidity", "Rain"
EVEN = 0.5


@dataclass(frozen=True, eq=False)
class Forecasts:
    fit: Fit
    threshold: float

    def mistakes(self, threshold: float) -> Confusion:
        return Classification(self.fit.actual, self.fit.estimate.fitted).confusion(threshold)

    @property
    def false_alarms(self) -> Mask:
        return np.asarray((self.fit.estimate.fitted > self.threshold) & (self.fit.actual == 0))

    @property
    def soakings(self) -> Mask:
        return np.asarray((self.fit.estimate.fitted <= self.threshold) & (self.fit.actual == 1))

    @property
    def turning_point(self) -> float:
        """The humidity at which the curve crosses the threshold."""
        intercept, slope = self.fit.estimate.coefficients.values()
        return float((np.log(self.threshold / (1 - self.threshold)) - intercept) / slope)

    @property
    def heights(self) -> Floats:
        """Each day at 0 or 1, in one of a few lanes, so that neighbours do not hide each other."""
        lane = self.fit.design.x[:, 0].argsort().argsort() % 3
        return np.where(self.fit.actual == 1, 1 + 0.035 * lane, -0.035 * lane)

    @property
    def finding(self) -> Finding:
        now, even = self.mistakes(self.threshold), self.mistakes(EVEN)
        return Finding(
            f"At {percent(self.threshold, 0)} you get {counted(now.false_no, 'soaking')} and "
            f"{counted(now.false_yes, 'false alarm')}. At {percent(EVEN, 0)} you got "
            f"{even.false_no} and {even.false_yes}.",
            (now.false_no - even.false_no) * (now.false_yes - even.false_yes) < 0,
        )


def forecasts(seed: int, threshold: float) -> Forecasts:
    return Forecasts(fit(sample("rain", seed=seed), RAIN, [HUMIDITY], "logistic"), threshold)
