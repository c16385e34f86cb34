"""Least squares for every asset, with one factorisation for all that share their rows."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...design.labels import period_name
from ...design.spec import ErrorType
from ...errors import InputError
from ...inference.distributions import critical_t, two_sided_p
from ...inference.errors import batches, std_errors_by_target
from ...inference.multiple import holm
from ...solvers.least_squares import factorize
from ...wording import counted
from .panel import Panel

POWER = 0.8
EXACT = 1e-20  # a share of the variance so small that what is left is rounding


@dataclass(frozen=True, eq=False)
class Estimates:
    """The last axis of each array is the asset. One that was left out has NaN."""

    counts: Ints
    ends: Ints  # the first and the last row used
    coefficients: Floats  # alpha first
    std_errors: Floats  # of the terms asked for
    mean: Floats  # of the excess return
    explained: Floats  # sum of squares
    unexplained: Floats
    left_out: Mapping[str, str]  # asset -> why


def estimate(panel: Panel, errors: ErrorType, lags: int | None, terms: slice) -> Estimates:
    assets, size = len(panel.assets), len(panel.factors) + 1
    counts, ends = np.zeros(assets, dtype=int), np.zeros((2, assets), dtype=int)
    coefficients = np.full((size, assets), np.nan)
    std_errors = coefficients[terms].copy()
    mean, explained, unexplained = np.full((3, assets), np.nan)
    left_out: dict[str, str] = {}
    for group in panel.groups():
        rows = panel.rows(group[0])
        counts[group] = count = len(rows.factors)
        try:
            _require_periods(panel, panel.assets[group[0]], count)
            basis = factorize(rows.factors, panel.factors)
            for batch in (group[part] for part in batches(count, len(group))):
                fit = basis.solve(panel.excess(rows, batch))
                std_errors[:, batch] = std_errors_by_target(
                    basis, fit.residuals, errors, lags, terms
                )
                coefficients[:, batch] = fit.coefficients
                mean[batch] = fit.effects[0] / basis.r[0, 0]
                explained[batch] = (fit.effects[1:] ** 2).sum(axis=0)
                unexplained[batch] = np.vecdot(fit.residuals.T, fit.residuals.T)
        except InputError as error:  # one short history must not sink the other assets
            left_out |= {panel.assets[asset]: str(error) for asset in group}
        else:
            ends[:, group] = np.flatnonzero(rows.keep)[[0, -1], None]
    for asset in np.flatnonzero(explained + unexplained <= EXACT * counts * 1e-6):
        name = panel.assets[asset]
        left_out[name] = f"The excess return of `{name}` never changes, so nothing explains it."
        coefficients[:, asset] = std_errors[:, asset] = unexplained[asset] = np.nan
    if len(left_out) == assets:
        raise InputError(next(iter(left_out.values())))
    exact = unexplained <= EXACT * explained
    std_errors[:, exact] = unexplained[exact] = 0.0
    return Estimates(counts, ends, coefficients, std_errors, mean, explained, unexplained, left_out)


def _require_periods(panel: Panel, asset: str, count: int) -> None:
    fewest = len(panel.factors) + 2
    if count < fewest:
        periods = counted(count, period_name(panel.sources.frequency))
        raise InputError(
            f"`{asset}` has {periods} in common with the factors, and this model needs at least "
            f"{fewest}. Widen the dates or choose a smaller model."
        )


def summary_table(panel: Panel, found: Estimates) -> pd.DataFrame:
    year, count = panel.periods_per_year, found.counts
    alpha, std_error = found.coefficients[0], found.std_errors[0]
    fitted = ~np.isnan(alpha)
    df = np.where(fitted, count - len(found.coefficients), np.nan)
    total = found.explained + found.unexplained
    volatility = np.sqrt(found.unexplained / df * year)
    statistic = alpha / np.where(std_error > 0, std_error, np.nan)
    p_value, critical = two_sided_p(statistic, df), critical_t(df)
    first, last = np.where(fitted, panel.index.to_numpy()[found.ends], np.datetime64("NaT", "s"))
    figures = {
        "r2": found.explained / total,
        "adj_r2": 1 - found.unexplained / df * (count - 1) / total,
        "alpha_std_error": std_error,
        "alpha_t": statistic,
        "alpha_p": p_value,
        "alpha_p_adjusted": holm(p_value),
        "annual_alpha": alpha * year,
        "annual_alpha_low": (alpha - critical * std_error) * year,
        "annual_alpha_high": (alpha + critical * std_error) * year,
        "detectable_alpha": (critical + critical_t(df, 2 * (1 - POWER))) * std_error * year,
        "residual_volatility": volatility,
        "information_ratio": alpha * year / np.where(volatility > 0, volatility, np.nan),
        "sharpe": found.mean / np.sqrt(total / (count - 1) / year),
        "first": first,
        "last": last,
    }
    for name in {"n", "alpha", "const", *figures}.intersection(panel.factors):
        raise InputError(f"`{name}` is the name of a result, so rename the factor.")
    betas = dict(zip(panel.factors, found.coefficients[1:], strict=True))
    columns = {"n": count, "alpha": alpha} | betas | figures
    return pd.DataFrame(columns, index=pd.Index(panel.assets, name="asset"))
