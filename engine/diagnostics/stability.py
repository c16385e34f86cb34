"""Is it the same relationship from the first row to the last?"""

from ..design.variables import row_name
from ..inference.breaks import MOST_COEFFICIENTS, break_test
from ..wording import p_text
from .check import Check, harmful, not_applicable, status_of
from .residuals import Residuals


def check_stability(residuals: Residuals) -> Check:
    design = residuals.design
    if design.horizon > 1:
        return not_applicable("Overlapping targets look like breaks. Use a horizon of 1 to test.")
    found = break_test(residuals.solution, residuals.errors)
    if found is None:
        return not_applicable(
            "A search for a break needs 20 rows, enough on each side of it for the coefficients, "
            f"and at most {MOST_COEFFICIENTS} of those."
        )
    status, where = status_of(found.p_value), design.index[found.row]
    if status == "fine":
        meaning = f"No point splits the rows into two different fits ({p_text(found.p_value)})."
    else:
        meaning = f"The fit differs before and after {row_name(where)} ({p_text(found.p_value)})."
    details = {
        "where": where,
        "candidates": design.index[found.candidates],
        "statistics": found.statistics,
        "limit": found.threshold,
    }
    test = "Largest score over break points"
    check = Check(status, meaning, test, found.statistic, found.p_value, details=details)
    if status == "fine":
        return check
    remedy = residuals.remedy("Weigh recent rows more", "wls")
    return harmful(check, "The coefficients shown are an average of unlike stretches.", remedy)
