"""Four sets that share their figures, and a fault to be named from its residuals."""

from dataclasses import dataclass

import numpy as np

from ...data.samples import sample
from ...data.teaching import QUARTET
from ...diagnostics.check import Check
from ...diagnostics.diagnose import diagnose
from ...methods.fit import Fit
from ...methods.fitting import fit
from .finding import Finding, fixed

ROWS = 150
SPAN = np.array([2.0, 20.0])  # of x, over all four sets
# Each fault, how it looks, and the lab's check for it.
FAULTS: dict[str | None, tuple[str, str | None]] = {
    "changing_variance": ("a funnel: the misses grow from left to right", "constant_variance"),
    "curvature": ("a bend: the line is too low at both ends", "linearity"),
    "outliers": ("outliers: a few dots lie far below the rest", "normality"),
    "autocorrelation": ("runs: in row order, each miss resembles the last", "independence"),
    None: ("nothing wrong: its misses are plain noise", None),
}


@dataclass(frozen=True, eq=False)
class Quartet:
    fits: list[Fit]

    @property
    def finding(self) -> Finding:
        figures = {
            f"a slope of {fixed(one.coefficients['estimate'].iloc[1], 2)} "
            f"and an R² of {fixed(one.goodness['r2'], 2)}"
            for one in self.fits
        }
        (shared,) = figures
        return Finding(f"All four sets have {shared}. A straight line suits only the first.", True)


@dataclass(frozen=True, eq=False)
class Mystery:
    fit: Fit
    fault: str | None
    checks: dict[str, Check]

    @property
    def finding(self) -> Finding:
        look, check = FAULTS[self.fault]
        if check is None:
            alarmed = any(one.status == "violated" for one in self.checks.values())
            lab = "raise a false alarm, as happens" if alarmed else "find no clear fault either"
        else:
            lab = "spot it too" if self.checks[check].alarm else "miss it in this sample"
        return Finding(f"This sample was made with {look}. The lab's checks {lab}.", True)


def quartet(seed: int) -> Quartet:
    data = sample("quartet", seed=seed)
    return Quartet([fit(data, y, [x], errors="classical") for x, y in QUARTET])


def mystery(seed: int) -> Mystery:
    # Every five seeds in a row hold each fault once, in an order that keeps changing.
    rounds, turn = divmod(seed, len(FAULTS))
    fault = list(FAULTS)[(rounds + turn * (1 + rounds % 4)) % len(FAULTS)]
    line = fit(sample("simple", ROWS, seed, broken=fault), "Y", ["X"], errors="classical")
    return Mystery(line, fault, diagnose(line))
