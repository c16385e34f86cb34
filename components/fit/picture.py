"""The picture that suits the model: a line, a plane or its coefficients, and its method's own."""

from collections.abc import Callable

import plotly.graph_objects as go
import streamlit as st

from components import controls
from components.charts.classifier import odds_chart
from components.charts.coefficients import coefficient_chart
from components.charts.descent import descent_chart
from components.charts.fitted import (
    HEIGHT,
    actual_chart,
    added_variable_chart,
    line_chart,
    plane_chart,
    threshold_line,
)
from components.charts.tuning import tuning_chart
from components.charts.weights import weight_chart
from components.display import show_chart, show_note
from components.fit.classifier import show_calls
from components.fit.scoring import Scoring
from components.frame import page_path
from engine import Fit, InputError
from engine.design.labels import is_return
from engine.diagnostics import views
from engine.methods.curves import Curve
from engine.methods.logistic import Odds
from engine.methods.penalised import Shrinkage
from engine.methods.sgd import Descent
from engine.methods.wls import Weighting

MOST_GROUPS = 8
MOST_TERMS_DRAWN = 40
PLOTS_AT_ONCE = 3


def main_charts(fit: Fit, threshold: float = 0.5) -> dict[str, go.Figure]:
    """The data with its fit, and beside it what explains the method. Never more than two."""
    numeric, groups = views.numeric_inputs(fit), fit.design.categories
    few_groups = len(groups) <= 1 and all(len(v) <= MOST_GROUPS for v in groups.values())
    if len(numeric) == 1 and few_groups:
        marks = [threshold_line(fit, numeric[0], threshold)] if fit.method.classifies else []
        chart = line_chart(fit, numeric[0], next(iter(groups), None), marks)
        return {"The fitted line": chart} | _method_chart(fit, HEIGHT)
    if len(numeric) == 2 and not groups:
        return {"The fitted surface": plane_chart(fit, numeric[0], numeric[1])} | _method_chart(
            fit, HEIGHT
        )
    if isinstance(fit.details, Curve):
        return {"Actual against fitted": actual_chart(fit)} | _method_chart(fit, HEIGHT)
    terms = fit.design.terms
    if isinstance(fit.details, Shrinkage) and len(terms) > MOST_TERMS_DRAWN:
        terms = fit.details.kept + fit.details.dropped
    drawn = terms[:MOST_TERMS_DRAWN]
    note = f"{len(drawn)} of {len(terms)} terms drawn" if drawn != terms else None
    table, height = fit.coefficients.loc[drawn], max(HEIGHT, 100 + 17 * len(drawn))
    if isinstance(fit.details, Odds):
        ratios = fit.details.odds_ratios(fit.coefficients, typical=True).loc[drawn]
        return {"Odds ratios": odds_chart(ratios, height, note)}
    if (plain := views.least_squares_beside(fit)) is not None:
        table = table.assign(least_squares=plain)
    # Weights show in the sizes of the points, so they need no chart of their own here.
    beside = {} if isinstance(fit.details, Weighting) else _method_chart(fit, height)
    estimates = coefficient_chart(table, views.true_coefficients(fit), height=height, note=note)
    return {"Coefficients": estimates} | (
        beside or {"Actual against fitted": actual_chart(fit, height)}
    )


def show_picture(fit: Fit, scoring: Scoring) -> None:
    charts, scores = main_charts(fit, scoring.threshold), scoring.chances
    if len(charts) == 1 and scores is None:
        places = [st.container()]
    else:
        places = st.columns(2 if "Coefficients" in charts else [3, 2], gap="medium")
    for number, (place, (title, chart)) in enumerate(zip(places, charts.items(), strict=False)):
        with place:
            show_chart(chart, f"fit-{number}", title)
    if scores is not None:
        with places[1]:
            show_calls(scores)
    if isinstance(fit.details, Shrinkage):
        path = page_path("regularization")
        st.page_link(path, label="See every penalty", icon=":material/arrow_forward:")


def _method_chart(fit: Fit, height: int) -> dict[str, go.Figure]:
    match fit.details:
        case Weighting() as weighting:
            return {"The weight of each row": weight_chart(fit, weighting, height)}
        case Descent() as descent:
            return {"Loss and distance by epoch": descent_chart(descent, height)}
        case Curve() as curve:
            try:
                tuning = curve.tuning
            except InputError:  # too few rows to hold any out; the fit itself stands
                return {}
            in_percent = is_return(fit.design, fit.spec.target)
            chart = tuning_chart(tuning, curve.value, in_percent, height)
            return {f"Training and validation error by {curve.option}": chart}
    return {}


def show_curves(fit: Fit) -> None:
    names = views.numeric_inputs(fit)
    _show_each("curve", names, lambda name: line_chart(fit, name, height=260, legend=False))
    show_note(
        "The fit along each predictor, with the others held at their means and categories at "
        "their commonest value. Each point sits its own residual above or below the curve."
    )


def _show_each(key: str, names: list[str], draw: Callable[[str], go.Figure]) -> None:
    if len(names) > PLOTS_AT_ONCE:
        first = names[:PLOTS_AT_ONCE]
        names = controls.multiselect("Terms to show", key, names, first, max_selections=12)
    places = st.columns(min(max(len(names), 1), PLOTS_AT_ONCE))
    for number, name in enumerate(names):
        with places[number % len(places)]:
            show_chart(draw(name), f"{key}-{number}", "The fit along one term")


def show_added_variables(fit: Fit) -> None:
    _show_each("added", fit.design.terms, lambda term: added_variable_chart(fit, term))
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
