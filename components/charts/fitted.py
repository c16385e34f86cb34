"""The main pictures of a fit: its line, its plane, and actual against fitted."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from components.charts.base import Trace, axis, band, figure, line, points, row_labels, strokes
from components.charts.palette import DATA, FIT, REFERENCE, TRUTH, faded, series_colour
from components.charts.thinning import MOST_SEGMENTS, thin, thinning_note
from engine import Fit
from engine.arrays import Floats, Ints
from engine.design.labels import is_return, target_label, term_label
from engine.diagnostics import views

HEIGHT = 400
RESIDUAL = faded(REFERENCE, 0.55)


def target_axis(fit: Fit, prefix: str = "") -> dict[str, Any]:
    percent = is_return(fit.design, fit.spec.target) and not fit.method.classifies
    return axis(prefix + target_label(fit.design), percent)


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
    marker: dict[str, Floats] | None = None,
) -> go.Figure:
    """The fit along one predictor, with a line for each value of `group` if there is one.

    `marks` are drawn on top. `marker` holds Plotly marker properties with a value for every row.
    """
    x, y, fitted = views.input_values(fit, name), fit.actual, fit.estimate.fitted
    rows = thin(x, y, fit.residuals)
    few = rows[thin(fit.residuals[rows], most=MOST_SEGMENTS)]
    segments = strokes(x[few], x[few]), strokes(y[few], fitted[few])
    residuals = line(*segments, "Residual", RESIDUAL, 1, hoverinfo="skip")

    def dots(chosen: Ints, **more: Any) -> Trace:
        style = {key: values[chosen] for key, values in (marker or {}).items()}
        return row_points(fit, chosen, x, y, marker=style, **more)

    if group is None:
        shape = views.curve(fit, name)
        traces = [*_bands(shape), residuals, dots(rows), line(shape.x, shape.fitted, "Fit")]
        if shape.truth is not None:
            traces.append(line(shape.x, shape.truth, "Truth", TRUTH, dash="dash"))
    else:
        members, traces = views.input_values(fit, group)[rows], [residuals]
        for number, value in enumerate(fit.design.categories[group]):
            shape, colour = views.curve(fit, name, {group: value}), series_colour(number)
            if shape.confidence:
                traces.append(band(shape.x, *shape.confidence, colour=colour, opacity=0.12))
            traces.append(dots(rows[members == value], colour=colour))
            traces.append(line(shape.x, shape.fitted, f"{group} = {value}", colour))
    note = thinning_note(len(rows), len(x))
    return figure([*traces, *marks], term_axis(fit, name), target_axis(fit), HEIGHT, note)


def _bands(shape: views.Curve) -> list[Trace]:
    bands = (("95% of rows", shape.prediction, 0.09), ("95% for the fit", shape.confidence, 0.25))
    return [band(shape.x, *edges, name, FIT, opacity) for name, edges, opacity in bands if edges]


def plane_chart(
    fit: Fit,
    first: str,
    second: str,
    marks: Iterable[Trace] = (),
    marker: dict[str, Floats] | None = None,
) -> go.Figure:
    """The fit over two predictors. With more, each point sits its own residual off the surface."""
    x, y, z = views.input_values(fit, first), views.input_values(fit, second), fit.actual
    rows = thin(x, y, z, fit.residuals)
    x, y, z, residuals = x[rows], y[rows], z[rows], fit.residuals[rows]
    level = views.on_surface(fit, x, y, (first, second))
    if len(fit.spec.inputs) > 2 and not fit.method.classifies:
        z = level + residuals
    few = thin(residuals, most=MOST_SEGMENTS)
    style = {"size": 3} | {key: values[rows] for key, values in (marker or {}).items()}
    hover = "%{text}<br>%{x}, %{y}, %{z}<extra></extra>"
    labels = row_labels(fit.design.index[rows])
    segments = strokes(x[few], x[few]), strokes(y[few], y[few])
    shape = views.surface(fit, first, second)
    traces = [
        sheet(shape.x, shape.y, shape.fitted, "Fit"),
        in_space(
            line(*segments, "Residual", REFERENCE, 2, hoverinfo="skip"), strokes(z[few], level[few])
        ),
        in_space(points(x, y, marker=style, text=labels, hovertemplate=hover), z),
    ]
    if shape.truth is not None:
        traces.append(wire(shape.x, shape.y, shape.truth, "Truth", TRUTH))
    axes = term_axis(fit, first), term_axis(fit, second), target_axis(fit)
    return scene([*traces, *marks], axes, note=thinning_note(len(rows), fit.design.rows))


def in_space(trace: Trace, z: Floats) -> Trace:
    return trace | {"type": "scatter3d", "z": z}


def sheet(x: Floats, y: Floats, z: Floats, name: str, colour: str = FIT) -> Trace:
    flat = {"colorscale": [[0, colour], [1, colour]], "showscale": False, "opacity": 0.5}
    named = {"name": name, "showlegend": True, "hoverinfo": "skip"}
    still = {side: {"highlight": False} for side in "xyz"}
    return {"type": "surface", "x": x, "y": y, "z": z, "contours": still} | flat | named


def wire(x: Floats, y: Floats, z: Floats, name: str, colour: str) -> Trace:
    """A surface as a coarse net, so that another can be seen through it."""
    grids = (*np.meshgrid(x, y), z)
    step = max((len(x) - 1) // 4, 1)
    xs, ys, zs = (
        np.pad(
            np.vstack([g[::step], g.T[::step]]), ((0, 0), (0, 1)), constant_values=np.nan
        ).ravel()
        for g in grids
    )
    return in_space(line(xs, ys, name, colour, 3, hoverinfo="skip"), zs)


def scene(
    traces: Iterable[Trace],
    axes: Iterable[dict[str, Any]],
    height: int = 450,
    note: str | None = None,
) -> go.Figure:
    grid = {"gridcolor": faded(REFERENCE, 0.3), "showbackground": False, "showspikes": False}
    space = {
        f"{side}axis": {key: value for key, value in one.items() if key != "automargin"} | grid
        for side, one in zip("xyz", axes, strict=True)
    }
    view = {
        "camera": {
            "eye": {"x": 1.45, "y": -1.35, "z": 0.45},
            "center": {"x": 0, "y": 0, "z": -0.2},
        },
        "aspectratio": {"x": 1.2, "y": 1.2, "z": 0.9},
    }
    hidden = {"visible": False}
    margin = {"l": 0, "r": 0, "t": 24, "b": 0}
    return figure(traces, hidden, hidden, height, note, scene=space | view, margin=margin)


def actual_chart(fit: Fit, height: int = HEIGHT) -> go.Figure:
    fitted, actual = fit.estimate.fitted, fit.actual
    rows = thin(fitted, actual, fit.residuals)
    ends = np.array([np.nanmin(fitted), np.nanmax(fitted)])
    traces = [row_points(fit, rows, fitted, actual, colour=DATA), line(ends, ends, "A perfect fit")]
    note = thinning_note(len(rows), len(actual))
    return figure(traces, target_axis(fit, "Fitted "), target_axis(fit, "Actual "), height, note)


def added_variable_chart(fit: Fit, term: str) -> go.Figure:
    x, y, slope = views.added_variable(fit, term)
    rows = thin(x, y, most=500)
    ends = np.array([x.min(), x.max()])
    traces = [row_points(fit, rows, x, y), line(ends, slope * ends)]
    axes = term_axis(fit, term), target_axis(fit)
    return figure(traces, *axes, 260, thinning_note(len(rows), len(x)))
