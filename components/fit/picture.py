"""The picture that suits the model: a line, a plane, or its coefficients."""

import plotly.graph_objects as go
import streamlit as st

from components import controls
from components.charts.coefficients import coefficient_chart
from components.charts.fitted import (
    HEIGHT,
    actual_chart,
    added_variable_chart,
    line_chart,
    plane_chart,
)
from components.display import show_chart, show_note
from engine import Fit
from engine.diagnostics import views

MOST_GROUPS = 8
MOST_TERMS_DRAWN = 40
PLOTS_AT_ONCE = 3


def main_charts(fit: Fit) -> dict[str, go.Figure]:
    numeric, groups = views.numeric_inputs(fit), fit.design.categories
    if (
        len(numeric) == 1
        and len(groups) <= 1
        and all(len(v) <= MOST_GROUPS for v in groups.values())
    ):
        return {"The fitted line": line_chart(fit, numeric[0], next(iter(groups), None))}
    if len(numeric) == 2 and not groups:
        return {"The fitted surface": plane_chart(fit, numeric[0], numeric[1])}
    table = fit.coefficients.drop("const", errors="ignore").head(MOST_TERMS_DRAWN)
    if table.empty:
        return {"Actual against fitted": actual_chart(fit)}
    height = max(HEIGHT, 100 + 17 * len(table))
    return {
        "Coefficients": coefficient_chart(table, views.true_coefficients(fit), height=height),
        "Actual against fitted": actual_chart(fit, height),
    }


def show_picture(fit: Fit) -> None:
    charts = main_charts(fit)
    places = st.columns(len(charts)) if len(charts) > 1 else [st.container()]
    for number, (place, (title, chart)) in enumerate(zip(places, charts.items(), strict=True)):
        with place:
            show_chart(chart, f"fit-{number}", title)


def show_added_variables(fit: Fit) -> None:
    terms = fit.design.terms
    if len(terms) > PLOTS_AT_ONCE:
        first = terms[:PLOTS_AT_ONCE]
        terms = controls.multiselect("Terms to show", "added", terms, first, max_selections=12)
    places = st.columns(min(max(len(terms), 1), PLOTS_AT_ONCE))
    for number, term in enumerate(terms):
        with places[number % len(places)]:
            show_chart(added_variable_chart(fit, term), f"added-{number}", "Added-variable plot")
    show_note(
        "Both axes show what is left once the other terms have explained all they can. "
        "The slope is the term's least-squares coefficient."
    )


def show_plane(fit: Fit) -> None:
    numeric = views.numeric_inputs(fit)
    left, right = st.columns(2)
    with left:
        first = controls.select("First predictor", "across", numeric, numeric[0])
    with right:
        others = [name for name in numeric if name != first]
        second = controls.select("Second predictor", "along", others, others[0])
    show_chart(plane_chart(fit, first, second), "plane", "The fit over two predictors")
    show_note(
        "The other predictors are held at their means, and categories at their commonest value. "
        "Each point sits its own residual above or below the surface."
    )
