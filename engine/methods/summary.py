"""The figures that describe a whole fit, under statsmodels' conventions."""

import numpy as np

from ..arrays import Floats, Mask
from ..design.design import Design
from ..inference.distributions import f_p
from ..inference.errors import Covariance
from ..inference.shape import durbin_watson, residual_shape
from .method import Estimate

RESIDUAL_FIGURES = (
    *("omnibus", "omnibus_p_value", "durbin_watson"),
    *("jarque_bera", "jarque_bera_p_value", "skew", "kurtosis"),
)
FIGURES = (
    *("n", "df_model", "df_resid", "r2", "adj_r2", "rmse", "residual_std", "f", "f_p_value"),
    *("log_likelihood", "aic", "bic", *RESIDUAL_FIGURES, "condition_number"),
)


def goodness(design: Design, estimate: Estimate, y: Floats) -> dict[str, float]:
    """Cheap enough for a headline: two passes over the rows."""
    residuals = y - estimate.fitted
    covered = ~np.isnan(residuals)
    if not covered.all():  # a smoother has no value where it has no data
        y, residuals = y[covered], residuals[covered]
    solution = estimate.solution
    root_weights = solution.basis.root_weights if solution else None
    weights = None if root_weights is None else root_weights**2
    # With no intercept the yardstick is a forecast of zero, as in statsmodels and R.
    centred = y - np.average(y, weights=weights) if design.intercept else y
    total = float(centred @ centred if weights is None else centred**2 @ weights)
    rss = solution.rss if solution else float(residuals @ residuals)
    counted = _counted(estimate)
    rows = len(y) if counted is None else int(np.count_nonzero(counted))
    evidence = float(rows)
    if estimate.weighs_relevance and weights is not None:
        evidence = estimate.statistics["effective_n"]
        rss, total = (squares * evidence / weights.sum() for squares in (rss, total))
    df_resid = evidence - estimate.parameters
    per_df = rss / df_resid if df_resid > 0 else np.nan
    return {
        "n": rows,
        "df_model": estimate.parameters - design.intercept,
        "df_resid": df_resid,
        "r2": 1 - rss / total,
        "adj_r2": 1 - per_df * (evidence - design.intercept) / total,
        "rmse": float(np.sqrt(residuals @ residuals / len(y))),
        "residual_std": np.sqrt(per_df),
    }


def is_exact(y: Floats, residuals: Floats) -> bool:
    """Residuals this small are rounding, and any pattern in them means nothing."""
    return bool(np.nanmax(np.abs(residuals)) <= 1e-13 * np.abs(y).max())


def residual_figures(estimate: Estimate, residuals: Floats) -> dict[str, float]:
    counted = _counted(estimate)
    if estimate.solution is not None and counted is not None:
        residuals = estimate.solution.residuals[counted]  # each scaled by its precision
    residuals = residuals[~np.isnan(residuals)]
    return vars(residual_shape(residuals)) | {"durbin_watson": durbin_watson(residuals)}


def likelihood(estimate: Estimate) -> dict[str, float]:
    solution = estimate.solution
    if solution is None:
        return {}
    rows, root_weights = len(solution.residuals), solution.basis.root_weights
    if root_weights is not None:
        root_weights = root_weights[root_weights > 0]
        rows = len(root_weights)
    with np.errstate(divide="ignore"):
        log_likelihood = -rows / 2 * (np.log(2 * np.pi * solution.rss / rows) + 1)
        log_likelihood += 0 if root_weights is None else np.log(root_weights).sum()
    return {
        "log_likelihood": log_likelihood,
        "aic": 2 * estimate.parameters - 2 * log_likelihood,
        "bic": np.log(rows) * estimate.parameters - 2 * log_likelihood,
        "condition_number": solution.basis.condition_number,
    }


def overall_test(design: Design, estimate: Estimate, covariance: Covariance) -> dict[str, float]:
    coefficients = np.array(list(estimate.coefficients.values()))
    if estimate.restate is not None and estimate.solution is not None:
        coefficients = estimate.solution.coefficients
    statistic = covariance.f_statistic(coefficients, first=int(design.intercept))
    tested = len(coefficients) - design.intercept
    # F with a very large second parameter is the chi-square test that infinite df stands for.
    return {"f": statistic, "f_p_value": f_p(statistic, tested, min(covariance.df, 1e9))}


def _counted(estimate: Estimate) -> Mask | None:
    """Under weights that measure precision, the rows that have any. Otherwise None."""
    if estimate.solution is None or estimate.weights is None or estimate.weighs_relevance:
        return None
    return estimate.weights > 0
