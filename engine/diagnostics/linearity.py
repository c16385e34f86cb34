"""Is a straight line enough? Ramsey's RESET: do powers of the fitted values explain more?"""

from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..inference.distributions import f_p
from ..wording import p_text
from .check import Check, Remedy, borne, harmful, not_applicable, status_of
from .residuals import Residuals


def check_linearity(residuals: Residuals) -> Check:
    solution = residuals.solution
    powers = _new_powers(residuals)
    tested, df = powers.shape[1], solution.df_resid - powers.shape[1]
    if tested == 0 or df < 1:
        return not_applicable("The fitted values take too few different values to show a bend.")
    gain = residuals.values @ powers
    left = max(solution.rss - gain @ gain, 1e-16 * solution.rss)
    statistic = float(gain @ gain / tested / (left / df))
    p_value = f_p(statistic, tested, df)
    status = status_of(p_value)
    finding = "show no bend" if status == "fine" else "bend as the fitted values rise"
    meaning = f"The residuals {finding} ({p_text(p_value)})."
    check = Check(status, meaning, "RESET F", statistic, p_value, details=residuals.drawn)
    if status == "fine":
        return check
    if residuals.errors != "classical":
        # RESET takes a few wild rows at the edges for a bend, so it must also hold up under HC3.
        room = 1 - solution.basis.leverage - np.einsum("ij,ij->i", powers, powers)
        scores = powers * ((residuals.values - powers @ gain) / room.clip(min=1e-10))[:, None]
        wald = gain @ np.linalg.pinv(scores.T @ scores) @ gain / tested
        if (sturdy := f_p(wald, tested, df)) >= 0.05:
            return borne(check, f"With uneven noise allowed for, it is gone ({p_text(sturdy)}).")
    return harmful(check, "The model is off in the same way over whole ranges.", _bend(residuals))


def _new_powers(residuals: Residuals) -> Floats:
    """Orthonormal columns for what the square and cube of the fitted values add to the terms."""
    basis, fitted = residuals.solution.basis, residuals.fitted
    centred = fitted - fitted.mean() if basis.intercept else fitted
    size = np.abs(centred).max()
    if size <= 1e-12 * np.abs(residuals.values).max():
        return np.empty((len(fitted), 0))
    scaled = centred / size
    found: list[Floats] = []
    for power in (scaled * scaled, scaled * scaled * scaled):
        power *= 1 if basis.root_weights is None else basis.root_weights
        new = power - basis.q @ (power @ basis.q)
        for earlier in found:
            new -= earlier * (earlier @ new)
        if new @ new > 1e-16 * (power @ power):
            found.append(new / np.sqrt(new @ new))
    return np.array(found).reshape(len(found), len(fitted)).T


def _bend(residuals: Residuals) -> Remedy | None:
    """The square that helps most if it clearly helps, and otherwise a freer curve."""
    design, spec = residuals.design, residuals.fit.spec
    basis, gains = residuals.solution.basis, {}
    if len(design.terms) == residuals.fit.method.most_terms:
        return None
    for term, values in zip(design.recipe, design.x.T, strict=True):
        if term.is_plain and (term.name, term.name) not in spec.interactions:
            square = (values - values.mean()) ** 2
            square *= 1 if basis.root_weights is None else basis.root_weights
            new = square @ square - np.sum((square @ basis.q) ** 2)
            if new > 1e-10 * (square @ square):
                gains[term.name] = (square @ residuals.values) ** 2 / new
    best = max(gains, key=gains.__getitem__, default=None)
    if best and gains[best] > 4 * residuals.solution.rss / residuals.solution.df_resid:
        interactions = (*spec.interactions, (best, best))
        return Remedy(f"Add the square of `{best}`", replace(spec, interactions=interactions))
    if design.intercept and len(design.terms) <= 2 and all(term.is_plain for term in design.recipe):
        return residuals.remedy("Fit a spline", "spline")
    return None
