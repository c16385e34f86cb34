"""What could make one asset's answer mislead, although every number in it is right."""

from typing import TYPE_CHECKING

import pandas as pd

from ...design.labels import period_name
from ...errors import InputError
from ...methods.fit import Fit
from ...solvers.least_squares import least_squares
from ...wording import counted, percent
from .sources import Source

if TYPE_CHECKING:
    from .regression import FactorRegression

FEW_PERIODS = 36
HIGHEST_YIELD = 0.08
HIGHEST_USUAL_RATE = 0.12  # US bills have averaged more only around 1981
STALE = pd.Timedelta(days=183)


def cautions(result: "FactorRegression", asset: str) -> list[str]:
    fit = result.fits[asset]
    return [
        *_unused_history(result, asset),
        *_missing_dividends(result, asset),
        *_rate_in_alpha(result, asset),
        *_yield_for_a_rate(result, asset),
        *_few_periods(fit),
        *_shifted_dates(fit),
    ]


def _unused_history(result: "FactorRegression", asset: str) -> list[str]:
    """The published factors run a month or two behind. More than that is worth saying."""
    sources = result.panel.sources
    own = _holdings(result, asset)
    others = sources.all[len(sources.assets) :]
    ends = {s: s.table.frame[s.column].last_valid_index() for s in [*own, *others]}
    wanted = min(ends[source] for source in own)
    short = min(others, key=ends.__getitem__)
    if result.spec.end is not None or wanted - ends[short] < STALE:
        return []
    return [
        f"`{asset}` runs to {wanted:%b %Y}, but `{short.name}` ends in {ends[short]:%b %Y}, so the "
        "time since then is left out. Newer factors would use it."
    ]


def _missing_dividends(result: "FactorRegression", asset: str) -> list[str]:
    row = result.table.loc[asset]
    doubt = any(source.may_lack_dividends for source in _holdings(result, asset))
    if not (doubt and row["alpha_p"] < 0.05 and -HIGHEST_YIELD < row["annual_alpha"] < 0):
        return []
    return ["If these prices leave out dividends, that alone lowers alpha by the dividend yield."]


def _rate_in_alpha(result: "FactorRegression", asset: str) -> list[str]:
    """The rate cancels only if the loadings on plain returns add up to the asset's own share."""
    sources = result.panel.sources
    plain = [source.name for source in sources.factors if source.plain]
    own = any(source.plain for source in _holdings(result, asset))
    share = own - result.table.loc[asset, plain].sum()
    if sources.risk_free is not None or abs(share) < 0.1:
        return []
    return [
        f"With no risk-free rate to subtract, {percent(abs(share), 0)} of that rate counts "
        f"{'as' if share > 0 else 'against'} alpha. Add a Ken French file, which holds it."
    ]


def _yield_for_a_rate(result: "FactorRegression", asset: str) -> list[str]:
    panel = result.panel
    annual = panel.rows(panel.assets.index(asset)).risk_free.mean() * panel.periods_per_year
    if annual < HIGHEST_USUAL_RATE:
        return []
    return [
        f"The risk-free rate comes to {percent(annual, 0)} a year. If its column is a yearly "
        f"yield, alpha is wrong: give the return of each {period_name(result.frequency)} instead."
    ]


def _few_periods(fit: Fit) -> list[str]:
    count = counted(fit.design.rows, period_name(fit.data.frequency))
    return [f"With only {count}, even the intervals are rough."] * (fit.design.rows < FEW_PERIODS)


def _shifted_dates(fit: Fit) -> list[str]:
    design, period = fit.design, period_name(fit.data.frequency)
    found: list[str] = []
    if design.rows <= 4 * len(design.names) + 10:
        return found
    for word, x, y in (
        ("before", design.x[:-1], design.y[1:]),
        ("after", design.x[1:], design.y[:-1]),
    ):
        try:
            r2 = 1 - least_squares(x, y).rss / max(y.var() * len(y), 1e-300)
        except InputError:  # only the row that the shift drops told two factors apart
            continue
        if r2 > fit.goodness["r2"] + max(0.05, 6 * len(design.names) / design.rows):
            found.append(
                f"The factors of the {period} {word} explain more (R² {percent(r2, 0)}) than those "
                f"of the same {period}. The dates may be off by one, or the markets close at "
                "different times. Check the dates, or use a coarser frequency."
            )
    return found


def _holdings(result: "FactorRegression", asset: str) -> list[Source]:
    assets = result.panel.sources.assets
    return [source for source in assets if result.spec.weights or source.name == asset]
