"""Do a few rows steer the fit? Leverage, Cook's distance and Bonferroni's test for an outlier."""

import numpy as np

from ..design.variables import row_name
from ..inference.distributions import two_sided_p
from ..wording import number, p_text
from .check import Check, Status, borne, harmful, status_of
from .residuals import Residuals

DOUBTFUL, VIOLATED = 0.5, 1.0  # Cook's distances


def check_influence(residuals: Residuals) -> Check:
    solution, index = residuals.solution, residuals.design.index
    leverage, df = solution.basis.leverage, solution.df_resid
    room = (1 - leverage).clip(min=1e-10)
    studentized = residuals.values / np.sqrt(solution.rss / df * room)
    cooks = studentized**2 * leverage / room / solution.basis.q.shape[1]
    steering, wildest = int(cooks.argmax()), int(np.abs(studentized).argmax())
    largest, miss = float(cooks[steering]), abs(studentized[wildest])
    miss *= np.sqrt((df - 1) / max(df - miss**2, 1e-12))  # measured by the other rows' noise
    p_value = min(float(two_sided_p(miss, df - 1)) * len(index), 1.0)

    status: Status = status_of(p_value)
    distance = f"Cook's distance {number(largest, 2)}"
    if largest >= DOUBTFUL:
        status = "violated" if largest >= VIOLATED or status == "violated" else "doubtful"
        meaning = f"Leaving out {row_name(index[steering])} would move the fit ({distance})."
    elif status != "fine":
        meaning = (
            f"The fit misses {row_name(index[wildest])} by {number(miss, 2)} times the usual "
            f"noise, more than chance allows ({p_text(p_value)})."
        )
    else:
        meaning = f"No single row steers the fit (largest {distance})."
    details = residuals.drawn | {
        "leverage": leverage,
        "studentized": studentized,
        "cooks_distance": cooks,
    }
    test = "Largest Cook's distance; the p-value is Bonferroni's for the largest residual"
    check = Check(status, meaning, test, largest, p_value, details=details)
    if status == "fine":
        return check
    if largest < DOUBTFUL and residuals.fit.errors != "classical":
        return borne(check, "No single row steers the fit, and the errors allow for wild ones.")
    return harmful(check, "Check that it is right.", residuals.remedy("Fit with Huber", "huber"))
