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
MILD_ECHO = 0.1  # past this, the predictive test's false alarms rise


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
    if fit.design.horizon:
        return _when_predicting(check, residuals)
    if fit.errors is None:
        return borne(check, "No standard error shown here depends on it.")
    # A weekly or seasonal echo skips the rows between, and takes that many times the lags.
    wanted = [
        _lags_needed(abs(echoes[0]), rows),
        _lags_needed(echoes.max(), rows, int(echoes.argmax()) + 1),
    ]
    needed = max(wanted) if max(wanted) <= rows // 5 else None
    used = default_lags(rows) if fit.spec.lags is None else fit.spec.lags
    if needed is not None and fit.errors in ("newey_west", "robust") and used >= needed:
        return borne(check, "The standard errors in use allow for that.")
    harm = "The rows hold less information than they seem to, so the intervals are off."
    if needed is not None and "robust" in fit.method.error_types:
        more = needed if needed > default_lags(rows) else None
        label = f"Use robust errors with {more} lags" if more else "Use robust errors"
        return harmful(check, harm, Remedy(label, replace(fit.spec, errors="robust", lags=more)))
    changes = replace(fit.spec, levels=False, changes=True)
    is_level = not (fit.design.classes or fit.design.variables.is_return(fit.spec.target))
    can_change = is_level and changes != fit.spec
    return harmful(check, harm, Remedy("Fit changes instead", changes) if can_change else None)


def _when_predicting(check: Check, residuals: Residuals) -> Check:
    """The predictive test expects overlap, but not single outcomes that follow one another."""
    design = residuals.design
    echo = autocorrelations(design.one_period[design.positions + 1], 1)[0]
    if echo > max(MILD_ECHO, 2 / np.sqrt(design.rows)):
        harm = (
            f"Single outcomes follow one another (correlation {number(echo, 2)}), which the "
            "predictive test does not allow for, so it calls noise real too often."
        )
        return harmful(check, harm, None)
    if design.horizon > 1:
        return borne(check, "Overlapping targets always do, and the predictive test expects it.")
    return borne(check, "An echo like this barely moves the predictive test.")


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


def _lags_needed(echo: float, rows: int, apart: int = 1) -> int:
    """The fewest lags at which Newey-West catches enough of an echo that fades geometrically.

    The echo is between rows that lie `apart`. If no number of lags will do, the answer is `rows`.
    """
    window = np.arange(1, 2001)
    missed = 2 * echo * (1 - echo**window) / (window * (1 - echo**2))
    enough = np.flatnonzero(1 - missed >= ENOUGH)
    if not len(enough):
        return rows
    return int(window[enough[0]]) * apart - 1 if enough[0] else 0
