"""Do a few rows steer the fit? Leverage, Cook's distance and Bonferroni's test for an outlier."""

from dataclasses import replace

import numpy as np

from ..design.variables import row_name
from ..inference.distributions import two_sided_p
from ..methods.resistant import Resistance
from ..wording import number, p_text
from .check import Check, Remedy, Status, borne, harmful, status_of
from .residuals import Residuals

DOUBTFUL, VIOLATED = 0.5, 1.0  # Cook's distances
FAR_OUT = 0.2  # the leverage past which capping a row's miss no longer stops its pull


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
    fit = residuals.fit
    far_out = largest >= DOUBTFUL and leverage[steering] > FAR_OUT
    # Huber and RANSAC bear a far-out row only if they have in fact set it aside.
    weight = fit.details.weights[steering] if isinstance(fit.details, Resistance) else 1.0
    details = residuals.drawn | {
        "pulls": far_out and largest * weight**2 >= DOUBTFUL,
        "leverage": leverage,
        "studentized": studentized,
        "cooks_distance": cooks,
    }
    test = "Largest Cook's distance; the p-value is Bonferroni's for the largest residual"
    check = Check(status, meaning, test, largest, p_value, details=details)
    if status == "fine":
        return check
    if largest < DOUBTFUL and fit.errors != "classical":
        return borne(check, "No single row steers the fit, and the errors allow for wild ones.")
    if far_out:
        rows = sorted({*fit.spec.exclude, int(residuals.design.source_rows[steering])})
        without = replace(fit.spec, exclude=tuple(rows))
        remedy = Remedy(f"Refit without {row_name(index[steering])}", without)
        return harmful(
            check, "Its predictors lie far from the rest. Check that it is right.", remedy
        )
    return harmful(check, "Check that it is right.", residuals.remedy("Fit with Huber", "huber"))
