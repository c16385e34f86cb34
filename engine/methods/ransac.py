"""RANSAC: least squares on the rows that agree with one another, and none of the rest."""

import numpy as np

from ..design.design import Design
from ..solvers.least_squares import factorize
from ..solvers.ransac import ransac
from .linear import linear_estimate
from .method import SEED, Estimate, Method, Option, Settings
from .resistant import Resistance

NO_P_VALUES = "RANSAC keeps the rows that agree with it, so any error from them would flatter it."
COLLAPSED = "Over half of the rows lie exactly on the fit, so every other row is rejected."


def estimate_ransac(design: Design, settings: Settings) -> Estimate:
    basis = factorize(design.x, design.terms, design.intercept)
    found = ransac(
        basis, design.x, design.y, settings["tolerance"], settings["trials"], settings["seed"]
    )
    weights, rejected = found.inliers.astype(float), np.count_nonzero(~found.inliers)
    return linear_estimate(
        design,
        found.coefficients,
        weights=weights,
        chosen={"seed": settings["seed"]},
        statistics={"rejected": rejected},
        absent=dict.fromkeys(("p_value", "f"), NO_P_VALUES),
        notes=(COLLAPSED,) if found.collapsed and rejected else (),
        details=Resistance(design, basis, found.coefficients, weights, found.limit),
    )


RANSAC = Method(
    name="ransac",
    title="RANSAC",
    description="Finds the line that most rows agree on, and ignores the rest.",
    estimate=estimate_ransac,
    options=(
        Option(
            "tolerance",
            "Tolerance",
            "A row that misses by more than this many robust standard deviations is rejected.",
            "float",
            default=3.0,
            low=2.0,
            high=10.0,
        ),
        Option("trials", "Trials", "How many random lines to try.", "int", 100, 10, 1000),
        SEED,
    ),
    allows_for=frozenset({"normality", "influence"}),
)
