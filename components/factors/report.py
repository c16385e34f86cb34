"""What the Factors page offers for export."""

from contextlib import suppress

import pandas as pd

from components.charts import factor_estimates as estimates
from components.charts import factor_history as history
from components.export.content import Report, Table
from components.factors import answer, overview, picture
from components.factors.choices import REBALANCING
from components.tables import Column, decimals, figures
from engine import InputError
from engine.inference.errors import ERROR_TITLES
from engine.studies.factors.regression import FactorRegression
from engine.studies.factors.study import AssetStudy
from engine.studies.factors.terms import ALPHA
from engine.wording import p_number

IN_DECIMALS = {ALPHA: "Alpha a year, as a decimal"}


def asset_report(study: AssetStudy, window: picture.Window | None) -> Report:
    result, parts = study.result, study.attribution
    charts = {"Loadings": estimates.loadings_chart(study.loadings)}
    tables = {
        "Loadings": Table(_titled(study.loadings)),
        "Alpha": Table(study.coefficients.loc[[ALPHA]].set_axis([study.asset]), answer.ALPHAS),
        "Attribution": Table(_titled(parts), answer.ATTRIBUTION),
    }
    with suppress(InputError):  # the window was chosen for all dates, and may not fit in fewer
        for title, term in (("Loadings", picture.EVERY_LOADING), ("Alpha", ALPHA)):
            if window is not None:
                charts[f"{title} through time"] = picture.moving_chart(study, study, term, window)
    charts |= {
        "Return by source": estimates.attribution_chart(
            parts["annual_return"], "Mean excess return a year"
        ),
        "Variance by source": estimates.attribution_chart(
            parts["variance_share"], "Share of variance"
        ),
        "Growth": history.growth_chart(study.growth, study.asset),
        "Cumulative alpha": history.cumulative_alpha_chart(study.growth),
        "Fragility": estimates.fragility_chart(study.fragility.table),
    }
    if study.stability.terms is not None:
        breaks = answer.break_columns(result) | {
            key: Column(key.title()) for key in ("before", "after")
        }
        tables["Stability"] = Table(
            _titled(study.stability.terms.rename(index=IN_DECIMALS)), breaks
        )
    periods = {"n": answer.periods_column(result)}
    with suppress(InputError):
        charts["Model ladder"] = estimates.ladder_chart(study.ladder)
        tables["Model ladder"] = Table(study.ladder.drop(columns="chosen"), answer.ALPHAS | periods)
    choices = study.fragility.table
    tables["Fragility"] = Table(choices.xs(ALPHA, level="term"), answer.ALPHAS | periods)
    tables["Loadings under other choices"] = Table(choices.drop(ALPHA, level="term"), periods)
    tables["Excess returns"] = _as_named(study.fit.data.frame)
    findings = [study.stability.meaning, study.fragility.meaning]
    return Report(
        title=f"{study.asset} on {result.title}",
        answer=study.headline,
        stats=answer.stats(study),
        charts=charts,
        tables=tables,
        settings=_settings(result, [study.asset], window),
        data=result.tables,
        notes=[*study.cautions, *findings, study.preparation],
    )


def overview_report(result: FactorRegression) -> Report:
    table = result.table.loc[result.assets]
    styles = {overview.PERCENT: answer.fine_percent, "%.3f": p_number, "%.2f": decimals}
    listed = overview.LEADING | overview.TRAILING
    columns = {
        key: Column(title, styles[style], term) for key, (title, style, term) in listed.items()
    }
    columns |= {factor: Column(factor, figures) for factor in result.factors}
    columns["n"] = answer.periods_column(result)
    tables = {
        "Assets": Table(
            table[[*overview.LEADING, *result.factors, *overview.TRAILING, "n"]], columns
        ),
        "Standard errors": _as_named(
            result.std_errors.loc[result.assets].rename(columns={"alpha": "Alpha a period"})
        ),
    }
    return Report(
        title=f"{len(table):,} assets on {result.title}",
        answer=result.headline,
        stats=answer.overview_stats(result),
        charts={"Loadings": estimates.loadings_map(table[result.factors[: overview.MOST_MAPPED]])},
        tables=tables,
        settings=_settings(result, result.assets),
        data=result.tables,
        notes=[
            result.joint_test.meaning,
            result.preparation,
            *dict.fromkeys(result.left_out.values()),
        ],
    )


def _as_named(frame: pd.DataFrame) -> Table:
    """Or a factor called `low` would be retitled like the end of an interval."""
    return Table(frame, {name: Column(name) for name in frame.columns})


def _titled(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(index=answer.term_title).rename_axis("Term")


def _settings(
    result: FactorRegression, assets: list[str], window: picture.Window | None = None
) -> dict[str, str]:
    spec, (length, half_life) = result.spec, window or (None, None)
    rows = result.table.loc[assets]
    settings = {
        "Factors": ", ".join(result.factors),
        "Frequency": result.frequency.title(),
        "Standard errors": ERROR_TITLES[result.errors],
        "Lags": spec.lags,
        "Dates": f"{rows['first'].min():%Y-%m-%d} to {rows['last'].max():%Y-%m-%d}",
        "Span": "Common to all assets" if spec.common_span else None,
        "Rebalancing": REBALANCING[spec.rebalance] if spec.weights else None,
        "Weights": ", ".join(f"{name} {weight:g}" for name, weight in spec.weights) or None,
        "Rolling window": length,
        "Half-life": half_life,
    }
    return {name: str(value) for name, value in settings.items() if value is not None}
