"""Logistic regression: the probability of a yes-or-no outcome."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..design.design import Design
from ..design.labels import is_return
from ..design.spec import ErrorType
from ..errors import InputError
from ..inference.errors import Covariance, covariance
from ..solvers.least_squares import factorize, with_constant
from ..solvers.logistic import Logit, Separation, logit, sigmoid
from .classification import Classification
from .linear import linear_prediction
from .method import Estimate, Method, Option, Settings
from .outcome import Outcome, binary_outcome
from .separation import separation_error
from .summary import RESIDUAL_FIGURES

MEDIAN_SPLIT = "The target is not yes-or-no, so this is the chance that `{}`, its median."
NO_SHAPE = "A yes-or-no model assumes nothing about the shape of its residuals."


@dataclass(frozen=True, eq=False, kw_only=True)
class Odds(Classification):
    outcome: Outcome
    design: Design

    def odds_ratios(self, coefficients: pd.DataFrame, typical: bool = False) -> pd.DataFrame:
        """From `Fit.coefficients`: what a rise in each term multiplies the odds by.

        The rise is 1, or 1% for a return. A typical one is a standard deviation, or 1 for a flag.
        """
        design, x = self.design, self.design.x
        if typical:
            rises = np.where(((x == 0) | (x == 1)).all(axis=0), 1.0, x.std(axis=0))
        else:
            rises = np.where([is_return(design, term) for term in design.terms], 0.01, 1.0)
        rise = pd.Series(rises, index=design.terms)
        log_odds = coefficients.loc[rise.index, ["estimate", "low", "high"]].mul(rise, axis=0)
        with np.errstate(over="ignore"):
            ratios = log_odds.apply(np.exp)
        return ratios.rename(columns={"estimate": "odds_ratio"}).assign(rise=rise)


def estimate_logistic(design: Design, settings: Settings) -> Estimate:
    basis = factorize(design.x, design.terms, design.intercept)
    outcome = binary_outcome(design, settings["cutoff"])
    if outcome.values.min() == outcome.values.max():
        raise InputError(
            f"`{design.spec.target}` is `{outcome.classes[int(outcome.values[0])]}` in all "
            f"{design.rows:,} rows, and a yes-or-no model needs both kinds. "
            "Add rows or change the cutoff."
        )
    found = logit(basis, outcome.values)
    if isinstance(found, Separation):
        raise separation_error(design, outcome, found.direction)
    by_median = outcome.derived and outcome.cutoff != 0 and settings["cutoff"] is None
    fitted = sigmoid(found.log_odds)
    names = ("No", "Yes") if outcome.classes == ("0", "1") else outcome.classes
    odds = Odds(outcome.values, fitted, names, outcome=outcome, design=design)
    return Estimate(
        predict=lambda x: sigmoid(linear_prediction(found.coefficients, x)),
        fitted=fitted,
        parameters=len(found.coefficients),
        coefficients=dict(zip(design.names, found.coefficients, strict=True)),
        covariance=partial(_covariance, design, outcome, found),
        expand=partial(with_constant, intercept=design.intercept),
        link=sigmoid,
        target=outcome.values,
        classes=outcome.classes,
        chosen={"cutoff": outcome.cutoff} if outcome.derived else {},
        statistics=_statistics(found, odds),
        absent=dict.fromkeys(RESIDUAL_FIGURES, NO_SHAPE),
        notes=(MEDIAN_SPLIT.format(outcome.event),) if by_median else (),
        details=odds,
    )


def _statistics(found: Logit, odds: Odds) -> dict[str, float]:
    rows, share, columns = len(odds.actual), odds.actual.mean(), len(found.coefficients)
    no_predictors = rows * (share * np.log(share) + (1 - share) * np.log1p(-share))
    return {
        "log_likelihood": found.log_likelihood,
        "aic": 2 * columns - 2 * found.log_likelihood,
        "bic": np.log(rows) * columns - 2 * found.log_likelihood,
        "pseudo_r2": 1 - found.log_likelihood / no_predictors,
        "hit_rate": odds.confusion().hit_rate,
        "base_rate": odds.base_rate,
    }


def _covariance(
    design: Design, outcome: Outcome, found: Logit, kind: ErrorType, lags: int | None
) -> Covariance:
    """That of the weighted least squares which Newton's last step solves."""
    log_odds, signs = found.log_odds.clip(-200, 200), 2 * outcome.values - 1
    weights = sigmoid(log_odds) * sigmoid(-log_odds)
    basis = factorize(design.x, design.terms, design.intercept, weights)
    if kind == "classical":  # a probability fixes its own variance, so none is estimated
        return Covariance(kind, basis.r_inverse, (np.eye(len(basis.r)),), np.inf)
    pearson: Floats = signs * np.exp(-signs * log_odds / 2)
    return replace(covariance(basis, pearson, kind, lags), df=np.inf)


LOGISTIC = Method(
    name="logistic",
    title="Logistic",
    description="The chance of a yes-or-no outcome, such as up or down.",
    estimate=estimate_logistic,
    options=(
        Option(
            "cutoff",
            "Cutoff",
            "For a target with many values: above this is yes. "
            "Left out, it is zero for returns and the median for other numbers.",
            "float",
            low=-float("inf"),
        ),
    ),
    error_types=("classical", "hc3", "newey_west", "robust"),
    classifies=True,
)
