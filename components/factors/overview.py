"""Many assets at once: a heat map and a sortable table, each a way through to one asset."""

from collections.abc import Sequence

import streamlit as st

from components import state
from components.charts.factor_estimates import loadings_map
from components.display import show_chart, show_note
from components.factors.answer import periods_column
from components.glossary import explain
from components.text import sentence
from engine.studies.factors.regression import FactorRegression
from engine.wording import counted

MOST_REASONS = 3
MOST_MAPPED = 12  # factors
PERCENT = "%.1f%%"
# Title, format, and term in the glossary.
LEADING = {
    "annual_alpha": ("Alpha a year", PERCENT, "alpha"),
    "alpha_t": ("t", "%.2f", "statistic"),
    "alpha_p": ("p", "%.3f", "p_value"),
    "alpha_p_adjusted": ("Adjusted p", "%.3f", "adjusted_p"),
}
TRAILING = {
    "r2": ("R²", "%.2f", "r2"),
    "residual_volatility": ("Residual vol.", PERCENT, "residual_volatility"),
    "information_ratio": ("Info. ratio", "%.2f", "information_ratio"),
}


def show_overview(result: FactorRegression) -> None:
    assets = result.assets
    table = result.table.loc[assets]
    with st.container(key="wide-map"):
        show_chart(
            loadings_map(table[result.factors[:MOST_MAPPED]]),
            "map",
            "Each asset's loading on each factor",
            on_select=lambda: _open(
                assets, [p["x"] for p in st.session_state["chart-map"]["selection"]["points"]]
            ),
            selection_mode="points",
        )
    loadings = {factor: (factor, "%.2f", "loading") for factor in result.factors}
    counts = {"n": (periods_column(result).title, "localized", "n")}
    columns = LEADING | loadings | TRAILING | counts
    config = {
        key: st.column_config.NumberColumn(title, format=style, help=explain(term))
        for key, (title, style, term) in columns.items()
    }
    # The grid's own percent format varies its decimals from row to row.
    scales = [100 if style == PERCENT else 1 for _, style, _ in columns.values()]
    st.dataframe(
        (table[list(columns)] * scales).rename_axis("Asset"),
        column_config=config,
        key="assets-table",
        on_select=lambda: _open(
            assets, [row for row, _ in st.session_state["assets-table"]["selection"]["cells"]]
        ),
        selection_mode="single-cell",
    )
    show_note("Click a heading to sort, and any number or cell to open that asset.")


def show_left_out(result: FactorRegression) -> None:
    if result.left_out:
        reasons = " ".join(list(dict.fromkeys(result.left_out.values()))[:MOST_REASONS])
        st.warning(sentence(f"{counted(len(result.left_out), 'asset')} left out. {reasons}"))


def _open(assets: Sequence[str], places: Sequence[float]) -> None:
    for place in places[:1]:
        state.choose({"look": "one", "asset": assets[int(place)]})
