"""The tabs under the picture. Only the open one is computed."""

import streamlit as st

from components import controls
from components.charts.factor_estimates import attribution_chart, fragility_chart, ladder_chart
from components.charts.factor_history import cumulative_alpha_chart, growth_chart
from components.display import show_chart, show_note
from components.factors import answer
from components.frame import guarded
from components.tables import facts_html, show_table
from components.text import sentence
from engine.studies.factors.study import AssetStudy
from engine.studies.factors.terms import ALPHA
from engine.wording import listed


def show_tabs(study: AssetStudy) -> None:
    with st.container(key="factor-tabs"):
        name, tab = controls.tabs("factors_tab", {key: title for key, (title, _) in PANELS.items()})
    with tab, guarded():
        PANELS[name][1](study)


def _loadings(study: AssetStudy) -> None:
    show_table(answer.written(study.coefficients, list(answer.ESTIMATES)), answer.ESTIMATES)
    columns = dict(answer.FIGURES)
    if len(study.result.assets) == 1:
        del columns["alpha_p_adjusted"]
    st.html(facts_html({column: study.figures[key] for key, column in columns.items()}), width=380)


def _attribution(study: AssetStudy) -> None:
    table = study.attribution
    titles = {"annual_return": "Mean excess return a year", "variance_share": "Share of variance"}
    for place, (column, title) in zip(st.columns(2), titles.items(), strict=True):
        with place:
            show_chart(attribution_chart(table[column], title), column, f"{title}, part by part")
    show_table(
        table.rename(index={ALPHA: "Alpha"}).rename(index=answer.term_title), answer.ATTRIBUTION
    )
    show_note(
        "A factor's part of the return is its loading times its own mean return. Its part of the "
        "variance is negative where it hedges the rest."
    )


def _growth(study: AssetStudy) -> None:
    left, right = st.columns(2)
    with left:
        chart = growth_chart(study.growth, study.asset)
        show_chart(chart, "growth", "Growth of the asset and of its factor replica")
    with right:
        chart = cumulative_alpha_chart(study.growth)
        show_chart(chart, "cumulative-alpha", "The running sum of the asset's lead over it")
    show_note(
        "The replica holds Treasury bills and the factors at the fitted loadings, free of costs "
        "and with hindsight. An alpha that came in one burst leaves the dashed line far behind."
    )


def _stability(study: AssetStudy) -> None:
    found = study.stability
    if found.terms is None:
        st.markdown(sentence(found.meaning))
        return
    columns = answer.break_columns(study.result) | {
        "before": answer.as_written("Before"),
        "after": answer.as_written("After"),
    }
    show_table(answer.written(found.terms, ["before", "after"])[list(columns)], columns)
    show_note(
        "Each row searches the middle 70% of the dates for a change in that term alone. The gap "
        "between before and after is the largest found, so it overstates the true one."
    )


def _ladder(study: AssetStudy) -> None:
    ladder = study.ladder
    show_chart(ladder_chart(ladder), "ladder", "Alpha and adjusted R² under each model")
    columns = answer.ALPHAS | {"n": answer.periods_column(study.result)}
    show_table(ladder.drop(columns=["chosen", "std_error"]), columns)
    show_note(
        "Every model is fitted on the same periods, and yours is orange. An alpha that shrinks as "
        "factors are added was exposure to those factors."
    )


def _fragility(study: AssetStudy) -> None:
    found = study.fragility
    st.markdown(sentence(found.meaning))
    with st.container(key="wide-fragility"):
        show_chart(fragility_chart(found.table), "fragility", "Estimates under other choices")
    show_note("Bars are 95% intervals, and the dotted line is your estimate.")
    if found.influential:
        show_note(
            f"The most influential periods, by Cook's distance, are {listed(found.influential)}. "
            "Huber's alpha is that of a typical period, so skewed returns move it."
        )


PANELS = {
    "loadings": ("Table", _loadings),
    "attribution": ("Attribution", _attribution),
    "growth": ("Growth", _growth),
    "stability": ("Stability", _stability),
    "ladder": ("Model ladder", _ladder),
    "fragility": ("Fragility", _fragility),
}
