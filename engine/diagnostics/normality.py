"""Do the residuals follow a bell curve? Jarque-Bera."""

from ..inference.shape import residual_shape
from ..wording import number, p_text
from .check import Check, borne, harmful, status_of
from .residuals import Residuals

MANY_ROWS = 60  # residual degrees of freedom from which sandwich errors need no bell curve


def check_normality(residuals: Residuals) -> Check:
    shape = residual_shape(residuals.values)
    p_value = shape.jarque_bera_p_value
    status = status_of(p_value)
    if status == "fine":
        finding = "are close to a bell curve ("
    elif shape.skew**2 > (shape.kurtosis - 3) ** 2 / 4:  # the two parts of the statistic
        side = "high" if shape.skew > 0 else "low"
        finding = f"have a long tail on the {side} side (skew {number(shape.skew, 2)}, "
    else:
        tails = "fatter" if shape.kurtosis > 3 else "thinner"
        finding = f"have {tails} tails than a bell curve (kurtosis {number(shape.kurtosis, 2)}, "
    meaning = f"The residuals {finding}{p_text(p_value)})."
    check = Check(
        status, meaning, "Jarque-Bera", shape.jarque_bera, p_value, details=residuals.drawn
    )
    if status == "fine":
        return check
    if residuals.fit.errors != "classical" and residuals.solution.df_resid >= MANY_ROWS:
        return borne(
            check,
            "With this many rows the coefficients' intervals hold anyway; "
            "a band for single rows is only rough.",
        )
    remedy = residuals.remedy("Fit with Huber", "huber")
    return harmful(check, "The bands, and p-values from few rows, are only rough.", remedy)
