"""What polynomials and splines share: least squares on columns built from the predictors."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from ..arrays import Floats
from ..design.design import Design
from ..design.terms import CONSTANT
from ..errors import InputError
from ..inference.errors import covariance
from ..solvers.least_squares import factorize, least_squares, with_constant
from .linear import linear_prediction
from .method import Estimate
from .tuning import Tuning

MOST_TUNED_COLUMNS = 64  # a search stops here, which keeps it quick on any number of rows


@dataclass(frozen=True, eq=False)
class Curve:
    option: str  # what sets how freely it bends
    value: float
    tuned: bool  # the value was chosen by cross-validation
    search: Callable[[], Tuning]
    knots: Mapping[str, Floats] | None = None  # of a spline, by term

    @cached_property
    def tuning(self) -> Tuning:
        """Training and validation error by value. An InputError if there are too few rows."""
        return self.search()


def bendable(design: Design) -> dict[int, Floats]:
    """The terms that can bend, by number, with their distinct values. Flags stay straight."""
    plain = (number for number, term in enumerate(design.recipe) if term.is_plain)
    distinct = {number: np.unique(design.x[:, number]) for number in plain}
    return {number: values for number, values in distinct.items() if len(values) > 2}


def straight_terms(design: Design, bent: Sequence[int], crossed: bool = False) -> list[int]:
    """The other terms, less the squares, and if `crossed` the products, that the curve holds."""
    names, kept = {design.terms[number] for number in bent}, []
    for number, term in enumerate(design.recipe):
        sources = {name for name, _ in term.parts}
        if not (sources <= names and (crossed or len(sources) == 1)):
            kept.append(number)
    return kept


def basis_estimate(
    design: Design,
    columns: Callable[[Floats], Floats],
    names: Sequence[str],
    curve: Curve,
    restate: Floats | None = None,
    **parts: Any,
) -> Estimate:
    if (repeated := Counter(names).most_common(1)[0])[1] > 1:
        raise InputError(f"The curve builds its own `{repeated[0]}`. Drop or rename that column.")
    try:
        solution = least_squares(columns(design.x), design.y, names, design.intercept)
    except InputError:
        factorize(design.x, design.terms, design.intercept)  # blames the user's own terms if it can
        raise
    shown = solution.coefficients if restate is None else restate @ solution.coefficients
    withheld = curve.tuned and not design.horizon  # a prediction has no such p-values anyway
    flattered = (
        f"These same rows chose the {curve.option}, which would flatter any p-value. "
        f"Set the {curve.option} yourself to test the terms."
    )
    return Estimate(
        predict=lambda x: linear_prediction(solution.coefficients, columns(x)),
        fitted=design.y - solution.residuals,
        parameters=len(shown),
        coefficients=dict(zip([CONSTANT] * design.intercept + [*names], shown, strict=True)),
        covariance=partial(covariance, solution.basis, solution.residuals),
        expand=lambda x: with_constant(columns(x), design.intercept),
        restate=restate,
        solution=solution,
        chosen={curve.option: curve.value},
        absent=dict.fromkeys(("p_value", "f"), flattered) if withheld else {},
        details=curve,
        **parts,
    )
