"""Gradient descent by epoch: its loss, and how far it still is from the exact solution."""

import plotly.graph_objects as go

from components.charts.base import axis, figure, line
from components.charts.palette import DATA, FIT, REFERENCE
from components.charts.thinning import thin_line
from engine.methods.sgd import CLOSE_ENOUGH, Descent


def descent_chart(descent: Descent, height: int = 400) -> go.Figure:
    history = descent.history.iloc[thin_line(descent.history["loss"].to_numpy())]
    epochs, ends = history.index, history.index[[0, -1]]
    traces = [
        line(epochs, history["loss"], None, FIT),
        line(ends, [descent.lowest_loss] * 2, "Least squares", REFERENCE, 1.5, "dash"),
        line(epochs, history["distance"].clip(lower=1e-12), None, DATA, yaxis="y2"),
        line(ends, [CLOSE_ENOUGH] * 2, "Close enough", DATA, 1.5, "dot", yaxis="y2"),
    ]
    runaway = {"type": "log", "exponentformat": "power"} if descent.path.diverged else {}
    loss = axis("Mean squared error", False, domain=[0.54, 1], **runaway)
    distance = axis("Distance to exact", True, type="log", domain=[0, 0.46], nticks=5)
    if history["distance"].max() > 100 or history["distance"].min() < 1e-6:
        distance |= {"tickformat": "", "exponentformat": "power"}
    return figure(traces, axis("Epoch", anchor="y2"), loss, height, yaxis2=distance)
