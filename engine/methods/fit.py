"""A fitted model: three tables and `predict`, each worked out when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..data.dataset import Dataset
from ..design.design import Design, Result
from ..design.spec import ErrorType
from ..inference.distributions import critical_t, two_sided_p
from ..inference.errors import Covariance, resolve_errors
from . import summary
from .evidence import evidence_table, why_untestable
from .method import Estimate, Method

INFERENCE = ["std_error", "statistic", "p_value", "low", "high"]


@dataclass(frozen=True, eq=False)
class Fit(Result):
    design: Design
    method: Method
    estimate: Estimate

    @property
    def errors(self) -> ErrorType | None:
        """The type in use. None if the method has none, or the predictive test stands in."""
        if self.estimate.covariance is None or self.design.horizon:
            return None
        unsafe = self.spec.errors == "classical" and self.estimate.weighs_relevance
        return resolve_errors("auto" if unsafe else self.spec.errors, self.design.dated)

    @property
    def details(self) -> object:
        """What only this method can show. docs/methods.md lists the type that each one gives."""
        return self.estimate.details

    @property
    def allows_for(self) -> frozenset[str]:
        """The checks whose violation this fit is built to bear."""
        own = self.estimate.allows_for
        return self.method.allows_for if own is None else own

    @property
    def actual(self) -> Floats:
        """What the fitted values estimate: the target or, for a classifier, its 0 and 1."""
        return self.design.y if self.estimate.target is None else self.estimate.target

    @cached_property
    def covariance(self) -> Covariance | None:
        if self.estimate.covariance is None or self.errors is None:
            return None
        return self.estimate.covariance(self.errors, self.spec.lags)

    @cached_property
    def evidence(self) -> pd.DataFrame | None:
        """When predicting: each term's own predictive test, and Holm's adjustment for them all."""
        if not self.design.horizon or why_untestable(self.design):
            return None
        return evidence_table(self.design)

    @property
    def slope_is_tested(self) -> bool:
        """The predictive test is about the least-squares slope on one predictor, and no other."""
        alone = self.method.name == "ols" and self.design.intercept and len(self.design.terms) == 1
        return alone and self.evidence is not None

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        estimates = np.array(list(self.estimate.coefficients.values()), dtype=float)
        table = np.full((len(estimates), 1 + len(INFERENCE)), np.nan)
        table[:, 0] = estimates
        if self.covariance is not None and "p_value" not in self.estimate.absent:
            table[:, 1:] = inference_columns(estimates, self.covariance, self.estimate.restate)
        elif self.evidence is not None and self.slope_is_tested:
            table[1, 1:] = self.evidence[INFERENCE].to_numpy()[0]
        names = list(self.estimate.coefficients)
        return pd.DataFrame(table, index=names, columns=["estimate", *INFERENCE])

    @cached_property
    def goodness(self) -> dict[str, float]:
        """The cheap part of the summary: counts, R² and RMSE."""
        figures = summary.goodness(self.design, self.estimate, self.actual) | dict(
            self.estimate.statistics
        )
        return figures | {name: np.nan for name in figures if name in self.estimate.absent}

    @cached_property
    def summary(self) -> pd.Series:
        figures = dict.fromkeys(summary.FIGURES, np.nan) | summary.likelihood(self.estimate)
        if not self.exact:
            figures |= summary.residual_figures(self.estimate, self.residuals)
        if self.covariance is not None:
            figures |= summary.overall_test(self.design, self.estimate, self.covariance)
        figures |= self.goodness | {name: np.nan for name in figures if name in self.absent}
        return pd.Series(figures, dtype=float)

    @cached_property
    def residuals(self) -> Floats:
        return self.actual - self.estimate.fitted

    @cached_property
    def exact(self) -> bool:
        return summary.is_exact(self.actual, self.residuals)

    @cached_property
    def observations(self) -> pd.DataFrame:
        columns = {"actual": self.actual, "fitted": self.estimate.fitted}
        return pd.DataFrame(columns | {"residual": self.residuals}, index=self.design.index)

    @cached_property
    def absent(self) -> dict[str, str]:
        """Why a figure is missing from the tables, by its name there."""
        reasons = {}
        if self.estimate.solution is None:
            for name in ("log_likelihood", "aic", "bic", "condition_number"):
                if name not in self.estimate.statistics:
                    reasons[name] = f"{self.method.title} is not a least-squares fit."
        if self.goodness["n"] < 8:
            reasons["omnibus"] = reasons["omnibus_p_value"] = "The omnibus test needs 8 rows."
        if self.goodness["df_resid"] <= 0:
            reasons["adj_r2"] = reasons["residual_std"] = "No rows are left to measure the noise."
        if self.exact:
            for name in summary.RESIDUAL_FIGURES:
                reasons[name] = "The fit is exact, so the residuals are only rounding."
        if self.errors is None:
            reasons |= dict.fromkeys(("p_value", "f"), self._why_no_p_values())
        reasons |= self.estimate.absent
        return reasons | ({"f_p_value": reasons["f"]} if "f" in reasons else {})

    def predict(self, frame: Dataset | pd.DataFrame) -> pd.Series:
        """For new rows laid out like the fitted data. A row that lacks a predictor gets NaN."""
        terms = self.design.encode(frame)
        x = terms.to_numpy()
        whole = ~np.isnan(x).any(axis=1)
        predictions = np.full(len(x), np.nan)
        predictions[whole] = self.estimate.predict(x[whole])
        return pd.Series(predictions, index=terms.index, name=self.spec.target)

    def _why_no_p_values(self) -> str:
        if not self.design.horizon:
            return f"{self.method.title} has no valid standard errors."
        if reason := why_untestable(self.design):
            return reason
        if self.slope_is_tested:
            return "When predicting, only the slope is tested, by the predictive test."
        return (
            "When predicting, no test of this model's coefficients holds its false-alarm rate. "
            "Each predictor's own predictive test stands in."
        )


def inference_columns(
    estimates: Floats, covariance: Covariance, restate: Floats | None = None
) -> Floats:
    std_errors = (
        covariance.std_errors if restate is None else covariance.variance_of(restate) ** 0.5
    )
    with np.errstate(divide="ignore", invalid="ignore"):  # an exact fit has errors of zero
        statistics = estimates / std_errors
    reach = critical_t(covariance.df) * std_errors
    p_values = two_sided_p(statistics, covariance.df)
    return np.column_stack([std_errors, statistics, p_values, estimates - reach, estimates + reach])
