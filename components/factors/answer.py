"""The few figures beside the headline, and how the page's tables are written."""

import pandas as pd

from components.display import Stat
from components.tables import Column, decimals, whole
from engine.design.labels import period_name
from engine.studies.factors.models import described
from engine.studies.factors.regression import FactorRegression
from engine.studies.factors.study import AssetStudy
from engine.studies.factors.terms import ALPHA, date_name
from engine.wording import fixed, listed, p_number, percent


def stats(study: AssetStudy) -> list[Stat]:
    row = study.figures
    ratio = row["information_ratio"]
    return [
        Stat("Alpha a year", percent(row["annual_alpha"]), "alpha"),
        Stat("R²", percent(row["r2"]), "r2"),
        Stat("Residual volatility", percent(row["residual_volatility"]), "residual_volatility"),
        Stat("Information ratio", "–" if pd.isna(ratio) else decimals(ratio), "information_ratio"),
        Stat(periods_column(study.result).title, whole(row["n"]), "n"),
    ]


def overview_stats(result: FactorRegression) -> list[Stat]:
    middle = result.table[["annual_alpha", "r2"]].median()
    return [
        Stat("Assets", whole(len(result.assets))),
        Stat("Median alpha a year", percent(middle["annual_alpha"]), "alpha"),
        Stat("Median R²", percent(middle["r2"]), "r2"),
        Stat("Joint test p", p_number(result.joint_test.cautious_p), "grs"),
    ]


def origin(result: FactorRegression) -> str:
    homes = dict.fromkeys(source.table.name for source in result.panel.sources.factors)
    credits = "; ".join(filter(None, dict.fromkeys(t.receipt.credit for t in result.tables)))
    named = listed([f"`{name}`" for name in homes if name])
    return f"Factors from {named}. " * bool(named) + f"Data: {credits}." * bool(credits)


def loading(value: float) -> str:
    return fixed(value)


def fine_percent(value: float) -> str:
    return percent(value, 2)


def term_title(term: str) -> str:
    return {ALPHA: "Alpha a year", "residual": "Residual", "total": "Total"}.get(term) or described(
        term
    )


def written(table: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """A row for each term, with these columns as text: alpha in percent, loadings as numbers."""
    texts = {
        column: [
            (fine_percent if term == ALPHA else loading)(value) for term, value in cells.items()
        ]
        for column, cells in table[columns].items()
    }
    return table.assign(**texts).rename(index=term_title)


def as_written(title: str, term: str | None = None) -> Column:
    """For cells that are text already, but line up as numbers."""
    return Column(title, format, term)


def periods_column(result: FactorRegression) -> Column:
    return Column(f"{period_name(result.frequency).title()}s", whole, "n")


def break_columns(result: FactorRegression) -> dict[str, Column]:
    return {
        "changed": Column("Changed?", lambda changed: "Yes" if changed else "No sign of it"),
        "p_value": Column("p", p_number, "break_p"),
        "date": Column("Likeliest break", lambda date: date_name(date, result.frequency)),
    }


ESTIMATES = {
    "estimate": as_written("Estimate", "loading"),
    "std_error": as_written("Standard error", "std_error"),
    "low": as_written("95% from", "interval"),
    "high": as_written("95% to", "interval"),
}
ALPHAS = {
    "estimate": Column("Alpha a year", fine_percent, "alpha"),
    "std_error": Column("Standard error", fine_percent, "std_error"),
    "low": Column("95% from", fine_percent, "interval"),
    "high": Column("95% to", fine_percent, "interval"),
    "adj_r2": Column("Adjusted R²", percent, "adj_r2"),
}
ATTRIBUTION = {
    "loading": Column("Loading", loading, "loading"),
    "premium": Column("Factor's return a year", fine_percent),
    "annual_return": Column("Excess return a year", fine_percent, "excess_return"),
    "variance_share": Column("Share of variance", percent, "variance_share"),
}
FIGURES = {
    "alpha": Column("Alpha a period", lambda value: percent(value, 4), "alpha"),
    "detectable_alpha": Column("Smallest detectable alpha", fine_percent, "detectable_alpha"),
    "r2": Column("R²", fine_percent, "r2"),
    "adj_r2": Column("Adjusted R²", fine_percent, "adj_r2"),
    "sharpe": Column("Sharpe ratio", decimals, "sharpe"),
    "alpha_p_adjusted": Column("Alpha's adjusted p", p_number, "adjusted_p"),
}
