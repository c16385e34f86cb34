"""The findings of a factor regression, and what was done to reach them, in words."""

from typing import TYPE_CHECKING

import pandas as pd

from ...design.labels import period_name
from ...inference.errors import ERROR_TITLES
from ...wording import counted, listed, p_text, percent
from .models import MARKET, STYLES, standard_name
from .portfolio import shares
from .terms import date_name, loading_text

if TYPE_CHECKING:
    from .regression import FactorRegression

SLIGHT = 0.1  # a loading this small is not worth a mention, however precisely it is known
MOST_NAMED = 4
_REBALANCED = {"annual": "rebalanced each year", "never": "never rebalanced"}


def exposures(asset: str, loadings: pd.DataFrame, spreads: pd.Series) -> str:
    """The loadings that are both clear and large, ordered by how much they move the asset."""
    clear = loadings[(loadings["p_value"] < 0.05) & (loadings["estimate"].abs() >= SLIGHT)]
    order = (clear["estimate"] * spreads).abs().dropna().nlargest(MOST_NAMED).index
    market, tilts, others = [], [], []
    for factor, loading in clear.loc[order, "estimate"].items():
        name, size = standard_name(factor), loading_text(loading)
        if name == MARKET:
            market.append(f"has a market beta of {size}")
        elif name in STYLES:
            side = STYLES[name].positive if loading > 0 else STYLES[name].negative
            tilts.append(f"{side} ({name} {size})")
        else:
            others.append(f"{size} on `{factor}`")
    clauses = [
        *market,
        *[f"leans to {listed(tilts)}"] * bool(tilts),
        *[f"loads {listed(others)}"] * bool(others),
    ]
    return f"`{asset}` {listed(clauses) or 'has no clear exposure to these factors'}."


def alpha_verdict(row: pd.Series) -> str:
    alpha = percent(row["annual_alpha"])
    if row["alpha_std_error"] == 0:
        return f"The factors explain it exactly, with an alpha of {alpha} a year."
    interval = f"{percent(row['annual_alpha_low'])} to {percent(row['annual_alpha_high'])}"
    start = f"Its alpha of {alpha} a year (95% interval {interval})"
    if row["alpha_p"] >= 0.05:
        return f"{start} cannot be told from zero."
    side = "above" if row["annual_alpha"] > 0 else "below"
    if row["alpha_p_adjusted"] >= 0.05:
        return f"{start} is {side} zero alone, but could be luck among this many assets."
    return f"{start} is {side} zero ({p_text(row['alpha_p'])})."


def reach(row: pd.Series) -> str:
    if row["alpha_std_error"] == 0:
        return ""
    smallest = percent(row["detectable_alpha"])
    return f"The smallest alpha that this much data would reliably show is {smallest}."


def overview(result: "FactorRegression") -> str:
    table = result.table.loc[result.assets]
    alone, adjusted = ((table[column] < 0.05).sum() for column in ("alpha_p", "alpha_p_adjusted"))
    start = f"{alone or 'None'} of {len(table):,} alphas can be told from zero"
    if not alone:
        return f"{start}."
    return f"{start} one at a time, and {adjusted or 'none'} after allowing for so many tries."


def preparation(result: "FactorRegression", asset: str | None = None) -> str:
    """All that was done to the data, in one line; for one asset, with its own span."""
    spec, sources = result.spec, result.panel.sources
    period, rows = (
        period_name(result.frequency),
        result.table.loc[[asset] if asset else result.assets],
    )
    first, last = (
        date_name(d, result.frequency) for d in (rows["first"].min(), rows["last"].max())
    )
    fewest, most = rows["n"].min(), rows["n"].max()
    count = f"{fewest:,} to " * int(fewest < most) + counted(most, period)
    steps = [f"{count}, {first} to {last}"]
    if spec.weights:
        held = [
            f"{percent(share, 0)} `{name}`"
            for (name, _), share in zip(spec.weights, shares(spec.weights), strict=True)
        ]
        steps.append(
            f"{_some(held)}, {_REBALANCED.get(spec.rebalance, f'rebalanced each {period}')}"
        )
    elif len(result.panel.assets) > 1 and (spec.common_span or not asset):
        steps.append("on the common span" if spec.common_span else "each asset on its own span")
    if any(source.priced for source in sources.all):
        doubt = any(source.may_lack_dividends for source in sources.all)
        steps.append("prices turned into returns" + " (with dividends only if adjusted)" * doubt)
    if any(s.table.receipt.units.get(s.column) == "percent" for s in sources.all):
        steps.append("percent turned into decimals")
    finer = {str(source.table.frequency) for source in sources.all} - {result.frequency}
    if finer:
        steps.append(f"{listed(sorted(finer))} data compounded to whole {period}s")
    steps.append(f"matched by {period}")
    steps.append(_risk_free(result, one=len(rows) == 1))
    return f"{'; '.join(steps)}. {ERROR_TITLES[result.errors]} standard errors."


def _risk_free(result: "FactorRegression", one: bool) -> str:
    sources = result.panel.sources
    if sources.risk_free is None:
        return "no risk-free rate was given, so returns are used as they are"
    assets = [f"`{source.name}`" for source in sources.assets if source.plain]
    if len(assets) == len(sources.assets):
        assets = ["the asset" if one else "each asset"]
    factors = [f"`{source.name}`" for source in sources.factors if source.plain]
    if not assets + factors:
        return "all are excess returns already"
    rest = " only" if factors else ", not from the factors"
    every = len(factors) == len(sources.factors)
    return (
        f"`{sources.risk_free.name}` subtracted from {_some(assets + factors)}{rest * (not every)}"
    )


def _some(items: list[str], most: int = 6) -> str:
    return listed(items if len(items) <= most else [*items[:most], f"{len(items) - most} more"])
