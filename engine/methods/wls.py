"""Weighted least squares: weights that fade with age, or weights from a column."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..arrays import Floats
from ..design.design import Design
from ..design.spec import ErrorType, OptionValue
from ..design.variables import row_name
from ..errors import InputError
from ..inference.errors import Covariance, covariance
from ..solvers.least_squares import LeastSquares, least_squares
from ..wording import number
from .linear import linear_estimate
from .method import Estimate, Method, Option, Settings

DEFAULT_HALF_LIFE = 0.25  # as a share of the rows
NO_LIKELIHOOD = "Fading weights say how much a row matters, not how precise it is."
NOT_CLASSICAL = "Classical errors are far too small under fading weights, so they are not used."


@dataclass(frozen=True, eq=False)
class Weighting:
    weights: Floats
    effective_rows: float  # Kish's: this many equal rows would give as precise a mean
    half_life: float | None  # in rows; None when the weights come from a column


def estimate_wls(design: Design, settings: Settings) -> Estimate:
    if settings["weights"] is not None:
        return _by_column(design, settings["weights"])
    if settings["decay"] is None:
        return _by_age(design, settings["half_life"] or DEFAULT_HALF_LIFE * design.rows)
    decay = settings["decay"]
    return _by_age(design, np.log(0.5) / np.log(decay) if decay < 1 else np.inf)


def effective_rows(weights: Floats) -> float:
    scaled = weights / weights.max()
    return float(scaled.sum() ** 2 / (scaled @ scaled))


def _by_age(design: Design, half_life: float) -> Estimate:
    # Age is counted in the data's rows, so a row that is left out still ages those before it.
    weights = np.exp2((design.positions - design.positions.max(initial=0)) / half_life)
    effective = effective_rows(weights) if design.rows else 0.0
    columns = len(design.names)
    if effective <= columns < design.rows:
        raise InputError(
            f"A half-life of {number(half_life)} rows leaves the weight of {number(effective)} "
            f"rows, too few for {columns:,} coefficients. Lengthen it or drop predictors."
        )
    solution = least_squares(design.x, design.y, design.terms, design.intercept, weights)
    chosen: dict[str, OptionValue] = {"half_life": half_life, "decay": 0.5 ** (1 / half_life)}
    return linear_estimate(
        design,
        solution.coefficients,
        covariance=partial(_faded_covariance, solution, max(effective - columns, 1.0)),
        solution=solution,
        weights=weights,
        weighs_relevance=True,
        chosen=chosen,
        statistics={"effective_n": effective},
        absent=dict.fromkeys(("log_likelihood", "aic", "bic"), NO_LIKELIHOOD),
        notes=(NOT_CLASSICAL,) * (design.spec.errors == "classical" and not design.horizon),
        details=Weighting(weights, effective, half_life),
    )


def _faded_covariance(
    solution: LeastSquares, df: float, kind: ErrorType, lags: int | None
) -> Covariance:
    """Student's t on the effective rows: a short memory knows its own noise only roughly."""
    return replace(covariance(solution.basis, solution.residuals, kind, lags), df=df)


def _by_column(design: Design, column: str) -> Estimate:
    weights = design.carried[column]
    if (negative := weights < 0).any():
        raise InputError(
            f"`{column}` is negative in {negative.sum():,} of its rows, first at "
            f"{row_name(design.index[negative.argmax()])}. Choose weights of 0 or more."
        )
    if (counted := np.count_nonzero(weights)) <= len(design.names):
        raise InputError(
            f"`{column}` is above zero in {counted:,} rows, and this model needs at least "
            f"{len(design.names) + 1:,}. Choose other weights or drop predictors."
        )
    solution = least_squares(design.x, design.y, design.terms, design.intercept, weights)
    effective = effective_rows(weights)
    return linear_estimate(
        design,
        solution.coefficients,
        covariance=partial(_column_covariance, solution, weights),
        solution=solution,
        weights=weights,
        statistics={"effective_n": effective},
        allows_for=frozenset(),
        details=Weighting(weights, effective, None),
    )


def _column_covariance(
    solution: LeastSquares, weights: Floats, kind: ErrorType, lags: int | None
) -> Covariance:
    """A row of no weight is no evidence, so it adds no degree of freedom."""
    counted = weights > 0
    basis = replace(solution.basis, q=solution.basis.q[counted])
    return covariance(basis, solution.residuals[counted], kind, lags)


WLS = Method(
    name="wls",
    title="Weighted least squares",
    description="Least squares in which recent rows, or rows that you trust, count for more.",
    estimate=estimate_wls,
    options=(
        Option(
            "half_life",
            "Half-life",
            "A row this many rows back counts half as much as the newest. "
            "Left out, it is a quarter of the rows.",
            "float",
            low=0.5,
        ),
        Option(
            "decay",
            "Decay",
            "Each row counts this much of the one after it. 1 is plain least squares.",
            "float",
            low=0.25,
            high=1.0,
        ),
        Option("weights", "Weight column", "Weigh each row by this column instead.", "column"),
    ),
    error_types=("classical", "hc3", "newey_west", "robust"),
    alternatives=("half_life", "decay", "weights"),
    allows_for=frozenset({"stability"}),
)
