"""Ordinary least squares."""

from functools import partial

from ..arrays import Floats
from ..design.design import Design
from ..inference.errors import covariance
from ..solvers.least_squares import least_squares, with_constant
from .method import Estimate, Method, Settings


def estimate_ols(design: Design, settings: Settings) -> Estimate:
    solution = least_squares(design.x, design.y, design.terms, design.intercept)
    return Estimate(
        predict=partial(linear_prediction, solution.coefficients),
        fitted=design.y - solution.residuals,
        parameters=len(solution.coefficients),
        coefficients=dict(zip(design.names, solution.coefficients, strict=True)),
        covariance=partial(covariance, solution.basis, solution.residuals),
        expand=partial(with_constant, intercept=design.intercept),
        solution=solution,
    )


def linear_prediction(coefficients: Floats, x: Floats) -> Floats:
    """One coefficient more than `x` has columns means that the first is the constant."""
    extra = len(coefficients) - x.shape[1]
    prediction: Floats = x @ coefficients[extra:] + coefficients[:extra].sum()
    return prediction


OLS = Method(
    name="ols",
    title="Least squares",
    description="The line with the smallest total of squared misses.",
    estimate=estimate_ols,
    error_types=("classical", "hc3", "newey_west", "robust"),
)
