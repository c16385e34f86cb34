"""Is the noise the same size everywhere? Koenker's form of the Breusch-Pagan test."""

from dataclasses import replace

from ..inference.distributions import chi_square_p
from ..wording import p_text
from .check import Check, Remedy, borne, harmful, not_applicable, status_of
from .residuals import Residuals


def check_variance(residuals: Residuals) -> Check:
    fit, q = residuals.fit, residuals.basis.q
    squares = (residuals.values / residuals.values.std()) ** 2
    squares -= squares.mean()
    if squares @ squares < 1e-20:
        return not_applicable("Every residual has the same size.")
    explained = squares @ q
    statistic = float(len(squares) * (explained @ explained) / (squares @ squares))
    p_value = chi_square_p(statistic, q.shape[1] - 1)
    status = status_of(p_value)
    finding = "neither grows nor shrinks" if status == "fine" else "changes"
    meaning = f"The residuals' spread {finding} with the predictors ({p_text(p_value)})."
    check = Check(
        status,
        meaning,
        "Breusch-Pagan (Koenker's form)",
        statistic,
        p_value,
        details=residuals.drawn,
    )
    if status == "fine":
        return check
    if fit.errors != "classical":
        return borne(check, "No standard error shown here assumes otherwise.")
    label = "Use robust errors" if fit.design.dated else "Use HC3 errors"
    remedy = Remedy(label, replace(fit.spec, errors="robust" if fit.design.dated else "hc3"))
    return harmful(check, "Classical errors assume it does not, so the intervals are off.", remedy)
