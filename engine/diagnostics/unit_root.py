"""Does the target wander? Then a close fit may be nothing but two trends."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..inference.errors import default_lags
from ..inference.shape import autocorrelations
from ..wording import p_text
from .check import Check, Remedy, harmful, not_applicable
from .residuals import Residuals

FEWEST_ROWS = 20
SHORT_MEMORY = 0.3  # a series this little like its last value needs no test
TEST = "Augmented Dickey-Fuller on the target; a small p-value is the good news"


def check_unit_root(residuals: Residuals) -> Check:
    design, spec = residuals.fit.design, residuals.fit.spec
    if design.variables.is_return(spec.target):
        return not_applicable("The target is a return, and returns do not wander.")
    if not (design.dated or spec.levels or design.horizon):
        return not_applicable("The rows are not dated.")
    prices = design.variables.data.kinds[spec.target] == "price"
    spec = replace(spec, levels=False) if prices else replace(spec, levels=False, changes=True)
    remedy = Remedy(f"Fit {'returns' if prices else 'changes'} instead", spec)
    if design.rows < FEWEST_ROWS:
        return not_applicable(f"The test needs {FEWEST_ROWS} rows. Levels may still be trending.")
    target = design.one_period[design.positions + min(design.horizon, 1)]
    if np.ptp(target) == 0 or autocorrelations(target, 1)[0] < SHORT_MEMORY:
        return Check(
            "fine", f"`{spec.target}` hardly remembers its last value, so it cannot wander."
        )
    steps = np.diff(target)
    if steps.std() <= 1e-9 * target.std() or np.diff(steps).std() <= 1e-9 * steps.std():
        meaning = f"`{spec.target}` moves like clockwork, so any trend will fit it."
        return Check("violated", meaning)
    statistic, p_value = dickey_fuller(target)
    if p_value < 0.05:
        meaning = f"`{spec.target}` keeps returning to a level ({p_text(p_value)})."
        return Check("fine", meaning, TEST, statistic, p_value, details={"prices": prices})
    meaning = f"`{spec.target}` wanders like a random walk ({p_text(p_value)})."
    harm = (
        "Its last value alone would beat the average, so a high R² here is no sign of foresight."
        if design.horizon
        else "Two unrelated series that wander look related nine times in ten, so R² and the "
        "p-values here cannot be trusted."
    )
    check = Check("violated", meaning, TEST, statistic, p_value)
    return harmful(check, harm, remedy if spec != residuals.fit.spec else None)


def dickey_fuller(values: Floats) -> tuple[float, float]:
    from statsmodels.tsa.stattools import adfuller

    result = adfuller(values, maxlag=default_lags(len(values)), autolag=None, result_object=True)
    return float(result.statistic), float(result.pvalue)
