"""Every check, run on one fit."""

from collections.abc import Callable

import numpy as np

from ..errors import InputError
from ..methods.fit import Fit
from ..methods.resistant import Resistance
from .check import Check, borne, not_applicable
from .collinearity import check_collinearity
from .independence import check_independence
from .influence import check_influence
from .linearity import check_linearity
from .normality import check_normality
from .residuals import Residuals
from .stability import check_stability
from .unit_root import check_unit_root
from .variance import check_variance

CHECKS: dict[str, Callable[[Residuals], Check]] = {
    "linearity": check_linearity,
    "independence": check_independence,
    "constant_variance": check_variance,
    "normality": check_normality,
    "collinearity": check_collinearity,
    "stability": check_stability,
    "influence": check_influence,
    "unit_root": check_unit_root,
}
NEED_NO_RESIDUALS = ("collinearity", "unit_root")
ABOUT_WILD_ROWS = ("normality", "influence")  # the rest must not be tripped by rows held back
FEWEST_SPARE_ROWS = 5
RUNAWAY = 100  # a miss of this many times the largest target is a solver that has diverged


def diagnose(fit: Fit) -> dict[str, Check]:
    residuals = Residuals(fit)
    obstacle = _obstacle(residuals)
    capped = residuals
    if isinstance(fit.details, Resistance) and fit.details.limit > 0:
        capped = Residuals(fit, fit.details.limit)
    checks = {}
    for name, run in CHECKS.items():
        if obstacle and name not in NEED_NO_RESIDUALS:
            checks[name] = not_applicable(obstacle)
            continue
        check = run(residuals if name in ABOUT_WILD_ROWS else capped)
        faulty = check.status in ("doubtful", "violated")
        if faulty and name in fit.allows_for and not check.details.get("pulls"):
            check = borne(check, f"{fit.method.title} is built to bear that.")
        checks[name] = check
    return checks


def _obstacle(residuals: Residuals) -> str | None:
    fit = residuals.fit
    if fit.method.classifies:
        return "A yes-or-no model assumes nothing about its residuals. See its calibration."
    if fit.exact:
        return "The fit is exact, so there are no residuals to check."
    if np.abs(fit.residuals).max() > RUNAWAY * np.abs(fit.design.y).max():
        return "The fit has run away from the data, so its residuals say nothing about the model."
    try:
        spare = len(residuals.values) - residuals.basis.q.shape[1]
    except InputError:
        return "The tests need more rows than terms, and terms that are not exactly collinear."
    if spare < FEWEST_SPARE_ROWS:
        return f"The tests need at least {FEWEST_SPARE_ROWS} more rows than coefficients."
    if residuals.values.std() <= 1e-10 * fit.design.y.std():
        return "Least squares would fit these rows exactly, so there are no residuals to check."
    return None
