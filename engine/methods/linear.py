"""The parts of an Estimate that follow from a constant and one coefficient for each term."""

from functools import partial
from typing import Any

from ..arrays import Floats
from ..design.design import Design
from ..solvers.least_squares import with_constant
from .method import Estimate
from .ols import linear_prediction as linear_prediction


def linear_estimate(design: Design, coefficients: Floats, **parts: Any) -> Estimate:
    """`parts` are the other fields of the Estimate."""
    return Estimate(
        predict=partial(linear_prediction, coefficients),
        fitted=linear_prediction(coefficients, design.x),
        parameters=len(coefficients),
        coefficients=dict(zip(design.names, coefficients, strict=True)),
        expand=partial(with_constant, intercept=design.intercept),
        **parts,
    )
