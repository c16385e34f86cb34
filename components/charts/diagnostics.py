"""The picture that goes with each check."""

from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go

from components.charts.base import axis, bars, figure, index_axis, line, points, row_labels, rule
from components.charts.coefficients import named_rows
from components.charts.fitted import target_axis
from components.charts.palette import DATA, FIT, FLAGGED, REFERENCE
from components.charts.thinning import thin, thin_line, thinning_note
from engine import Check, Fit
from engine.arrays import Floats
from engine.design.labels import is_return
from engine.diagnostics import views
from engine.diagnostics.influence import DOUBTFUL

HEIGHT = 250
MOST_POINTS = 300  # several of these small charts show at once


def residual_chart(fit: Fit, check: Check) -> go.Figure:
    return _against_fitted(fit, check, check.details["residuals"], "Residual")


def spread_chart(fit: Fit, check: Check) -> go.Figure:
    return _against_fitted(fit, check, np.abs(check.details["residuals"]), "Size of residual")


def _against_fitted(fit: Fit, check: Check, values: Floats, title: str) -> go.Figure:
    fitted = check.details["fitted"]
    rows = thin(fitted, values, most=MOST_POINTS)
    labels = row_labels(check.details["design"].index[rows])
    traces = [
        points(fitted[rows], values[rows], marker={"size": 5}, text=labels, hoverinfo="text+y"),
        line(*views.local_means(fitted, values), hoverinfo="skip"),
    ]
    axes = target_axis(fit, "Fitted "), axis(title, is_return(fit.design, fit.spec.target))
    return figure(traces, *axes, HEIGHT, thinning_note(len(rows), len(values)), shapes=[rule(y=0)])


def echo_chart(fit: Fit, check: Check) -> go.Figure:
    echoes, limit = check.details["autocorrelations"], check.details["limit"]
    colours = [FLAGGED if abs(echo) > limit else DATA for echo in echoes]
    traces = [bars(np.arange(1, len(echoes) + 1), echoes, colour=colours)]
    axes = axis("Rows apart", dtick=1), axis("Correlation")
    return figure(traces, *axes, HEIGHT, shapes=[rule(y=limit), rule(y=-limit)])


def quantile_chart(fit: Fit, check: Check) -> go.Figure:
    expected, found = views.quantile_pairs(check.details["residuals"])
    rows, ends = thin(found, most=MOST_POINTS), expected[[0, -1]]
    traces = [
        line(ends, ends, colour=REFERENCE, width=1.5, hoverinfo="skip"),
        points(expected[rows], found[rows], marker={"size": 5}),
    ]
    axes = axis("Bell curve (standard deviations)"), axis("Residual")
    return figure(traces, *axes, HEIGHT, thinning_note(len(rows), len(found)))


def inflation_chart(fit: Fit, check: Check) -> go.Figure:
    factors, limit = check.details["vif"].nlargest(8), check.details["limit"]
    colours = [FLAGGED if factor >= limit and check.alarm else DATA for factor in factors]
    traces = [bars(factors, range(len(factors)), colour=colours, orientation="h", hoverinfo="x")]
    axes = axis("Variance inflation factor"), named_rows(list(factors.index))
    return figure(traces, *axes, HEIGHT, shapes=[rule(x=limit)])


def break_chart(fit: Fit, check: Check) -> go.Figure:
    where, statistics = check.details["candidates"], check.details["statistics"]
    traces = [line(where, statistics, colour=DATA, mode="lines+markers")]
    axes = index_axis(where), axis("Sign of a break here", rangemode="tozero")
    return figure(traces, *axes, HEIGHT, shapes=[rule(y=check.details["limit"])])


def influence_chart(fit: Fit, check: Check) -> go.Figure:
    leverage, misses, cooks = (
        check.details[k] for k in ("leverage", "studentized", "cooks_distance")
    )
    rows = thin(leverage, misses, cooks)
    design = check.details["design"]
    marker = {
        "size": 5 + 17 * np.sqrt(cooks[rows] / max(cooks.max(), 0.1)),
        "color": [FLAGGED if distance >= DOUBTFUL else DATA for distance in cooks[rows]],
    }
    labels = zip(row_labels(design.index[rows]), cooks[rows], strict=True)
    trace = points(
        leverage[rows],
        misses[rows],
        marker=marker,
        customdata=design.source_rows[rows].tolist(),
        text=[f"{label}<br>Cook's distance {distance:.2g}" for label, distance in labels],
        hoverinfo="text",
    )
    axes = axis("Leverage"), axis("Residual (standard deviations)")
    note = thinning_note(len(rows), len(cooks))
    return figure([trace], *axes, 340, note, shapes=[rule(y=0)], dragmode="select")


def level_chart(fit: Fit, check: Check) -> go.Figure:
    actual, index = fit.actual, fit.design.index
    rows = thin_line(actual)
    where = index[rows] if fit.design.dated else rows
    traces = [
        line(where, actual[rows], "Actual", DATA, 1.5),
        line(where, fit.estimate.fitted[rows], "Fitted", FIT, 1.5),
    ]
    note = thinning_note(len(rows), len(actual))
    return figure(traces, index_axis(index), target_axis(fit), HEIGHT, note)


CHARTS: dict[str, Callable[[Fit, Check], go.Figure]] = {
    "linearity": residual_chart,
    "independence": echo_chart,
    "constant_variance": spread_chart,
    "normality": quantile_chart,
    "collinearity": inflation_chart,
    "stability": break_chart,
    "influence": influence_chart,
    "unit_root": level_chart,
}


def check_chart(name: str, fit: Fit, check: Check) -> go.Figure | None:
    if check.status == "not applicable" or (name == "collinearity" and not check.details):
        return None
    return CHARTS[name](fit, check)
