"""What ridge, the lasso and the elastic net share: all three are one objective."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..design.design import Design
from ..errors import InputError
from ..solvers.least_squares import factorize, least_squares
from ..solvers.penalties import solve_penalised
from .linear import linear_estimate
from .method import Estimate, Option, Settings
from .penalty_search import CrossProducts, search

MIX = 0.5
NO_P_VALUES = "A penalty pulls the coefficients toward zero on purpose, so they have no p-values."
TUNED = "Left out, it is chosen by cross-validation."
L1 = Option("l1", "L1 penalty", f"The price of each coefficient's size. {TUNED}", "float")
L2 = Option("l2", "L2 penalty", f"The price of each coefficient's square. {TUNED}", "float")
STANDARDIZE = Option(
    "standardize",
    "Standardize",
    "Scale each predictor to the same spread first, so that its units do not decide its penalty.",
    "bool",
    default=True,
)


@dataclass(frozen=True, eq=False)
class Shrinkage:
    design: Design
    l1: float
    l2: float
    tuned: bool  # whether cross-validation chose a penalty
    slopes: Floats

    @property
    def kept(self) -> list[str]:
        return [term for term, slope in zip(self.design.terms, self.slopes, strict=True) if slope]

    @property
    def dropped(self) -> list[str]:
        kept = set(self.kept)
        return [term for term in self.design.terms if term not in kept]

    @property
    def standardized(self) -> pd.Series:
        """The change in the target for one standard deviation of each term."""
        return pd.Series(self.slopes * self.design.x.std(axis=0), index=self.design.terms)


def estimate_penalised(design: Design, settings: Settings) -> Estimate:
    """A penalty that the method does not have is zero, and one left as None is tuned."""
    if design.rows < 2:
        raise InputError(f"Too few rows: {design.rows} can be used, and a fit needs at least 2.")
    l1, l2 = settings.get("l1", 0.0), settings.get("l2", 0.0)
    products, tuned = CrossProducts(design, settings["standardize"]), l1 is None or l2 is None
    if tuned:
        found = search(products, l1, l2, settings.get("mix", MIX))
        l1, l2 = float(found.l1[found.best]), float(found.l2[found.best])
    gram = products.whole.gram[0]
    # A penalty lost in the rounding of the cross-products is no penalty.
    if l1 or l2 > 1e-13 * gram.diagonal().min():
        scaled, parameters = solve_penalised(gram, products.whole.target[0], l1, l2)
        constants, slopes = products.coefficients(scaled[None])
        coefficients = np.append(constants[: design.intercept], slopes)
    else:
        coefficients = least_squares(
            design.x, design.y, design.terms, design.intercept
        ).coefficients
        parameters = len(design.terms)
    estimate = linear_estimate(
        design,
        coefficients,
        chosen={name: value for name, value in (("l1", l1), ("l2", l2)) if name in settings},
        absent={"p_value": NO_P_VALUES, "f": NO_P_VALUES},
        notes=collinearity_notes(design, gram),
        details=Shrinkage(design, l1, l2, tuned, coefficients[int(design.intercept) :]),
    )
    return replace(estimate, parameters=parameters + design.intercept)


def collinearity_notes(design: Design, gram: Floats) -> tuple[str, ...]:
    """A penalty gives an answer even for exact twins, but their split is not the data's doing."""
    try:
        if (np.linalg.cholesky(gram).diagonal() ** 2 > 1e-12 * gram.diagonal()).all():
            return ()
    except np.linalg.LinAlgError:
        pass
    if design.rows <= len(design.names):
        return ("There are no more rows than coefficients, so only the penalty settles them.",)
    try:
        factorize(design.x, design.terms, design.intercept)
    except InputError as error:
        return (f"{error} Until then, the penalty alone decides how the effect is shared.",)
    return ()
