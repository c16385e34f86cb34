"""Can the predictors be told apart? Variance inflation factors, which no change of units moves."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from ..solvers.least_squares import factorize
from ..wording import number
from .check import Check, Remedy, Status, harmful, not_applicable
from .residuals import Residuals

DOUBTFUL, VIOLATED = 5.0, 10.0


def check_collinearity(residuals: Residuals) -> Check:
    design, solution = residuals.fit.design, residuals.fit.estimate.solution
    if len(design.terms) == 1:
        return not_applicable("A single predictor has nothing to overlap with.")
    on_terms = list(residuals.fit.estimate.coefficients)[1:] == design.terms
    if solution and on_terms and solution.basis.root_weights is None:
        basis = solution.basis
    else:
        try:
            basis = factorize(design.x, design.terms)
        except InputError:
            if design.categories and not design.intercept:
                return not_applicable("A category with all its values stands in for the constant.")
            meaning = "Some predictors can be worked out exactly from the others."
            return Check("violated", meaning, "Largest VIF", np.inf)
    centred = basis.r[1:, 1:]
    factors = pd.Series(_inflation(centred), index=design.terms)
    # A square or a product overlaps with its own parts by construction, which harms nothing.
    main = [i for i, term in enumerate(design.recipe) if len(term.parts) == 1]
    judged = factors.to_numpy() if len(main) == len(factors) else _inflation(centred[:, main])
    worst = len(judged) - 1 - int(judged.round(6)[::-1].argmax())  # of twins, the later
    largest, term = float(judged[worst]), design.recipe[main[worst]]
    status: Status = (
        "fine" if largest < DOUBTFUL else "doubtful" if largest < VIOLATED else "violated"
    )
    if status == "fine":
        apart = "" if len(main) == len(factors) else ", apart from squares and products"
        meaning = (
            f"Each predictor brings something of its own (largest VIF {number(largest)}{apart})."
        )
    else:
        meaning = f"`{term.name}` is nearly a mix of the other predictors (VIF {number(largest)})."
    details = {"vif": factors, "limit": DOUBTFUL}
    check = Check(status, meaning, "Largest VIF", float(factors.max()), details=details)
    if status == "fine":
        return check
    name, spec = term.parts[0][0], residuals.fit.spec
    remedy = Remedy(f"Drop `{name}`", spec.without(name)) if len(spec.inputs) > 1 else None
    harm = f"Its interval is {number(largest**0.5, 2)} times as wide as it would be alone."
    return harmful(check, harm, remedy)


def _inflation(columns: Floats) -> Floats:
    """From any matrix that has the same cross-products as the centred predictors."""
    r = np.linalg.qr(columns / np.linalg.norm(columns, axis=0), mode="r")
    return np.asarray((np.linalg.inv(r) ** 2).sum(axis=1))
