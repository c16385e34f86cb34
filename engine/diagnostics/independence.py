"""Does one row's residual foretell the next? Durbin-Watson and Breusch-Godfrey."""

from dataclasses import replace

import numpy as np

from ..inference.distributions import chi_square_p
from ..inference.errors import default_lags
from ..inference.shape import autocorrelations, durbin_watson
from ..wording import number, p_text
from .check import Check, Remedy, borne, harmful, status_of
from .residuals import Residuals

ENOUGH = 0.8  # of the long-run variance, for the errors to count as allowing for the echo


def check_independence(residuals: Residuals) -> Check:
    values, fit = residuals.values, residuals.fit
    rows = len(values)
    lags = max(min(10, rows // 5, residuals.solution.df_resid - 2), 1)
    score = _breusch_godfrey(residuals, lags)
    p_value = chi_square_p(score, lags)
    echoes = autocorrelations(values, lags)
    status, strongest = status_of(p_value), int(np.abs(echoes).argmax())
    if status == "fine":
        meaning = f"One row's residual says nothing about the next ({p_text(p_value)})."
    else:
        meaning = (
            f"Residuals echo earlier ones, most at lag {strongest + 1} "
            f"(correlation {number(echoes[strongest], 2)}, {p_text(p_value)})."
        )
    details = {"autocorrelations": echoes, "limit": 1.96 / np.sqrt(rows), "breusch_godfrey": score}
    test = "Durbin-Watson; the p-value is Breusch-Godfrey's"
    check = Check(status, meaning, test, durbin_watson(values), p_value, details=details)
    if status == "fine":
        return check
    if fit.design.horizon > 1:
        return borne(check, "Overlapping targets always do, and the predictive test expects it.")
    if fit.errors is None:
        return borne(check, "No standard error shown here depends on it.")
    needed = _lags_needed(abs(echoes[0]), rows)
    used = default_lags(rows) if fit.spec.lags is None else fit.spec.lags
    if needed is not None and fit.errors in ("newey_west", "robust") and used >= needed:
        return borne(check, "The standard errors in use allow for that.")
    harm = "The rows hold less information than they seem to, so the intervals are off."
    if needed is not None and "robust" in fit.method.error_types:
        more = needed if needed > default_lags(rows) else None
        label = f"Use robust errors with {more} lags" if more else "Use robust errors"
        return harmful(check, harm, Remedy(label, replace(fit.spec, errors="robust", lags=more)))
    changes = replace(fit.spec, levels=False, changes=True)
    can_change = changes != fit.spec and not fit.design.variables.is_return(fit.spec.target)
    return harmful(check, harm, Remedy("Fit changes instead", changes) if can_change else None)


def _breusch_godfrey(residuals: Residuals, lags: int) -> float:
    """n R² of the residuals on the terms and their own lags, from cross-products alone."""
    values, q = residuals.values, residuals.basis.q
    rows = len(values)
    padded = np.concatenate([np.zeros(lags), values])
    lagged = np.empty((rows, lags + 1), order="F")
    for lag, column in enumerate(lagged.T):
        column[:] = padded[lags - lag : lags - lag + rows]
    along = q.T @ lagged
    gram = lagged.T @ lagged - along.T @ along
    unexplained = gram[0, 0] - gram[0, 1:] @ np.linalg.pinv(gram[1:, 1:]) @ gram[1:, 0]
    return float(rows * (1 - unexplained / (rows * values.var())))


def _lags_needed(echo: float, rows: int) -> int | None:
    """The fewest lags at which Newey-West catches enough of an echo that fades geometrically.

    None when that takes more lags than the rows can support.
    """
    window = np.arange(1, rows // 5 + 2)[:2000]
    missed = 2 * echo * (1 - echo**window) / (window * (1 - echo**2))
    enough = np.flatnonzero(1 - missed >= ENOUGH)
    return int(enough[0]) if len(enough) else None
