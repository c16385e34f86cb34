"""The main pictures of a fit: its line, its plane, and actual against fitted."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from components.charts.base import Trace, axis, band, figure, line, points, row_labels, strokes
from components.charts.palette import FIT, REFERENCE, TRUTH, faded, series_colour
from components.charts.row_marks import named_once, row_marks
from components.charts.space import in_space, scene, sheet, wire
from components.charts.thinning import MOST_SEGMENTS, thin, thinning_note
from engine import Fit
from engine.arrays import Floats, Ints
from engine.design.labels import is_return, target_label, term_label
from engine.diagnostics import views
from engine.methods.curves import Curve
from engine.methods.logistic import Odds

HEIGHT = 400
RESIDUAL = faded(REFERENCE, 0.55)


def target_axis(fit: Fit, prefix: str = "") -> dict[str, Any]:
    if isinstance(fit.details, Odds):
        return axis(f"{prefix or 'Chance that '}{fit.details.outcome.event}", percent=True)
    return axis(prefix + target_label(fit.design), is_return(fit.design, fit.spec.target))


def term_axis(fit: Fit, name: str) -> dict[str, Any]:
    return axis(term_label(fit.design, name), is_return(fit.design, name))


def row_points(fit: Fit, rows: Ints, x: Floats, y: Floats, **more: Any) -> Trace:
    """Some rows of the fit, each named on hover. `x` and `y` have a value for every row."""
    hover = "%{text}<br>%{x}, %{y}<extra></extra>"
    labels = row_labels(fit.design.index[rows])
    return points(x[rows], y[rows], text=labels, hovertemplate=hover, **more)


def line_chart(
    fit: Fit,
    name: str,
    group: str | None = None,
    marks: Iterable[Trace] = (),
    height: int = HEIGHT,
    legend: bool = True,
) -> go.Figure:
    """The fit along one predictor, with a line for each value of `group` if there is one.

    Any other predictors are held still. `marks` are drawn on top.
    """
    x = views.input_values(fit, name)
    rows = thin(x, fit.actual, fit.residuals)
    level, y = views.beside_the_fit(fit, [name, group] if group else [name], rows)
    x, few = x[rows], thin(fit.residuals[rows], most=MOST_SEGMENTS)
    segments = strokes(x[few], x[few]), strokes(y[few], level[few])
    traces = [line(*segments, "Residual", RESIDUAL, 1, hoverinfo="skip")] * _shows_residuals(fit)
    if group is None:
        shape = views.curve(fit, name)
        traces = [*_bands(shape), *traces, *row_marks(fit, rows, x, y)]
        traces += [*_rivals(shape), line(shape.x, shape.fitted, "Fit")]
        if shape.truth is not None:
            traces.append(line(shape.x, shape.truth, "Truth", TRUTH, dash="dash"))
    else:
        members = views.input_values(fit, group)[rows]
        for number, value in enumerate(fit.design.categories[group]):
            shape, colour = views.curve(fit, name, {group: value}), series_colour(number)
            if shape.confidence:
                traces.append(band(shape.x, *shape.confidence, colour=colour, opacity=0.12))
            own = members == value
            traces += row_marks(fit, rows[own], x[own], y[own], colour=colour)
            traces += [*_rivals(shape), line(shape.x, shape.fitted, f"{group} = {value}", colour)]
    layout: dict[str, Any] = {"showlegend": legend}
    if window := views.window(fit, [name]):
        (steps,), weights = window
        foot = band(steps, np.zeros(len(steps)), weights, "Window", REFERENCE, 0.35)
        traces.append(foot | {"yaxis": "y2"})
        layout["yaxis2"] = {"overlaying": "y", "visible": False, "range": [0, 5]}
    axes, note = (term_axis(fit, name), target_axis(fit)), thinning_note(len(rows), fit.design.rows)
    return figure(named_once([*traces, *marks]), *axes, height, note, **layout)


def threshold_line(fit: Fit, name: str, threshold: float) -> Trace:
    values = views.input_values(fit, name)
    ends = [values.min(), values.max()]
    return line(ends, [threshold] * 2, "Threshold", REFERENCE, 1.5, "dot", hoverinfo="skip")


def _shows_residuals(fit: Fit) -> bool:
    """Strokes from 0 and 1 to a probability would only hide the curve."""
    return not fit.method.classifies


def _bands(shape: views.Curve) -> list[Trace]:
    bands = (("95% of rows", shape.prediction, 0.09), ("95% for the fit", shape.confidence, 0.25))
    return [band(shape.x, *edges, name, FIT, opacity) for name, edges, opacity in bands if edges]


def _rivals(shape: views.Curve) -> list[Trace]:
    if shape.least_squares is None:
        return []
    return [line(shape.x, shape.least_squares, "Least squares", REFERENCE)]


def plane_chart(fit: Fit, first: str, second: str, marks: Iterable[Trace] = ()) -> go.Figure:
    """The fit over two predictors. With more, each point sits its own residual off the surface."""
    x, y = views.input_values(fit, first), views.input_values(fit, second)
    rows = thin(x, y, fit.actual, fit.residuals)
    level, z = views.beside_the_fit(fit, [first, second], rows)
    x, y, few = x[rows], y[rows], thin(fit.residuals[rows], most=MOST_SEGMENTS)
    shape = views.surface(fit, first, second)
    traces = [sheet(shape.x, shape.y, shape.fitted, "Fit")]
    if shape.confidence and isinstance(fit.details, Curve):  # a plane's band would only clutter
        edges = (sheet(shape.x, shape.y, edge, "95% for the fit") for edge in shape.confidence)
        traces += [edge | {"opacity": 0.16} for edge in edges]
    if _shows_residuals(fit):
        segments = strokes(x[few], x[few]), strokes(y[few], y[few])
        flat = line(*segments, "Residual", REFERENCE, 2, hoverinfo="skip")
        traces.append(in_space(flat, strokes(z[few], level[few])))
    traces += row_marks(fit, rows, x, y, z)
    if shape.least_squares is not None:
        traces.append(wire(shape.x, shape.y, shape.least_squares, "Least squares", REFERENCE))
    if shape.truth is not None:
        traces.append(wire(shape.x, shape.y, shape.truth, "Truth", TRUTH))
    if window := views.window(fit, [first, second]):
        (across, along), weights = window
        on_floor = z.min() + weights * np.ptp(z) / 4
        traces.append(sheet(across, along, on_floor, "Window", REFERENCE))
    upright = axis("Chance", percent=True) if fit.method.classifies else target_axis(fit)
    axes = term_axis(fit, first), term_axis(fit, second), upright
    return scene(
        named_once([*traces, *marks]), axes, note=thinning_note(len(rows), fit.design.rows)
    )


def actual_chart(fit: Fit, height: int = HEIGHT) -> go.Figure:
    fitted, actual = fit.estimate.fitted, fit.actual
    rows = thin(fitted, actual, fit.residuals)
    ends = np.array([np.nanmin(fitted), np.nanmax(fitted)])
    traces = [*row_marks(fit, rows, fitted[rows], actual[rows]), line(ends, ends, "A perfect fit")]
    note = thinning_note(len(rows), len(actual))
    return figure(traces, target_axis(fit, "Fitted "), target_axis(fit, "Actual "), height, note)


def added_variable_chart(fit: Fit, term: str) -> go.Figure:
    x, y, slope = views.added_variable(fit, term)
    rows = thin(x, y, most=500)
    ends = np.array([x.min(), x.max()])
    traces = [row_points(fit, rows, x, y), line(ends, slope * ends)]
    axes = term_axis(fit, term), target_axis(fit)
    return figure(traces, *axes, 260, thinning_note(len(rows), len(x)))
