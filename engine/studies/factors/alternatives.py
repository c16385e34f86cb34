"""The same asset under other reasonable choices: the ladder of models, and fragility."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...data.calendar import Frequency
from ...diagnostics.influence import check_influence
from ...diagnostics.residuals import Residuals
from ...errors import InputError
from ...methods.fit import Fit
from ...methods.fitting import fit_spec
from ...wording import listed, percent
from .models import MODELS
from .terms import ALPHA, annualised, date_name

if TYPE_CHECKING:
    from .regression import FactorRegression

BASE = "As chosen"
INFLUENTIAL = 5
MOST_RUNGS = 12
_NEIGHBOURS: dict[Frequency, tuple[Frequency, ...]] = {
    "daily": ("weekly", "monthly"),
    "weekly": ("daily", "monthly"),
    "monthly": ("daily", "quarterly"),
    "quarterly": ("monthly",),
    "annual": ("monthly",),
}


def ladder(result: "FactorRegression", asset: str) -> pd.DataFrame:
    """A row for each model, smallest first, all on the periods that every one of them has."""
    chosen = result.spec.model if isinstance(result.spec.model, str) else tuple(result.factors)
    fits, mine = {}, {}
    for title, model in _rungs(result).items():
        if rung := _refit(result, asset, model=model):
            fits[title], mine[title] = rung.fits[asset], model == chosen
    shared = reduce(pd.Index.intersection, (fit.design.index for fit in fits.values()))
    rows = {}
    for title, fit in fits.items():
        if same_rows := _without(fit, np.flatnonzero(~fit.design.index.isin(shared))):
            alpha = annualised(same_rows.coefficients, result.periods_per_year).loc[ALPHA]
            figures = {name: same_rows.goodness[name] for name in ("adj_r2", "n")}
            rows[title] = {**alpha, **figures, "chosen": mine[title]}
    if not rows:
        raise InputError("The models share too few periods to be compared. Widen the dates.")
    return pd.DataFrame.from_dict(rows, orient="index")


def _rungs(result: "FactorRegression") -> dict[str, str | tuple[str, ...]]:
    """The standard models at hand; for other factors, one more of them at each step."""
    if isinstance(result.spec.model, str):
        return {MODELS[key].title: key for key in result.inputs.models}
    factors = tuple(result.factors)
    sizes = [*range(1, min(len(factors), MOST_RUNGS)), len(factors)]
    return {
        f"All {size} factors" if size > MOST_RUNGS else "+ " * (size > 1) + factors[size - 1]: (
            factors[:size]
        )
        for size in sizes
    }


@dataclass(frozen=True, eq=False)
class Fragility:
    table: pd.DataFrame  # indexed by choice and term; alpha is for a year
    influential: list[str]  # the periods that one choice leaves out

    @property
    def meaning(self) -> str:
        alphas = self.table.xs(ALPHA, level="term")
        side = np.sign(alphas["estimate"]) * (alphas["p_value"] < 0.05)
        others = side.drop(BASE)
        if others.empty:
            return "There are too few periods to try other choices."
        span = (
            f"Over {len(others)} other choices, alpha runs from {percent(alphas['estimate'].min())}"
            f" to {percent(alphas['estimate'].max())} a year."
        )
        unlike = [f"`{choice}`" for choice in others.index[others != side[BASE]]]
        if side[BASE] == 0:
            found = f"only with {listed(unlike)}" if unlike else "with none of them"
            return f"{span} It can be told from zero {found}."
        if unlike:
            return f"{span} The finding does not survive {listed(unlike)}."
        return f"{span} The finding survives every one."


def fragility(result: "FactorRegression", asset: str) -> Fragility:
    """A choice that these data cannot support, such as a finer frequency, is not listed."""
    fit = result.fits[asset]
    steering = np.arange(0)
    if not fit.exact and fit.design.rows > len(fit.design.names) + 2 * INFLUENTIAL:
        steering = np.argsort(check_influence(Residuals(fit)).details["cooks_distance"])
        steering = np.sort(steering[-INFLUENTIAL:])
    terms = [ALPHA, *result.factors]
    tables = {
        choice: annualised(other.coefficients, year)
        .assign(n=other.design.rows)
        .filter(terms, axis=0)
        for choice, other, year in _choices(result, asset, steering)
        if other is not None
    }
    dates = [date_name(date, result.frequency) for date in fit.design.index[steering]]
    return Fragility(pd.concat(tables, names=["choice", "term"]), dates)


def _choices(
    result: "FactorRegression", asset: str, steering: np.ndarray
) -> Iterator[tuple[str, Fit | None, float]]:
    fit, year = result.fits[asset], result.periods_per_year
    early, late = np.array_split(np.arange(fit.design.rows), 2)
    yield BASE, fit, year
    yield "First half", _without(fit, late), year
    yield "Second half", _without(fit, early), year
    if len(steering):
        yield f"Without the {INFLUENTIAL} most influential", _without(fit, steering), year
        yield "Huber", _respecified(fit, method="huber"), year
    first, last = fit.design.index[[0, -1]]
    span = {"start": result.began(first), "end": last}
    for frequency in _NEIGHBOURS[result.frequency]:
        if other := _refit(result, asset, frequency=frequency, lags=None, **span):
            yield f"{frequency.title()} returns", other.fits[asset], other.periods_per_year
    for key in result.inputs.models:
        other = None if key == result.spec.model else _refit(result, asset, model=key, **span)
        if other and other.factors != result.factors:
            yield MODELS[key].title, other.fits[asset], year


def _refit(result: "FactorRegression", asset: str, **changes: Any) -> "FactorRegression | None":
    try:
        return result.refit(asset, **changes)
    except InputError:
        return None


def _without(fit: Fit, rows: np.ndarray) -> Fit | None:
    return _respecified(fit, exclude=tuple(rows.tolist())) if len(rows) else fit


def _respecified(fit: Fit, **changes: Any) -> Fit | None:
    try:
        other = fit_spec(fit.data, replace(fit.spec, **changes))
        return other if other.covariance else None
    except InputError:
        return None
