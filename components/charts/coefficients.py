"""Estimates with their intervals, one to a row."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from components.charts.base import axis, figure, line, points, rule, strokes
from components.charts.palette import FIT, REFERENCE, TRUTH
from components.text import plotly_text

LONGEST_LABEL = 28


def coefficient_chart(
    table: pd.DataFrame,
    truth: pd.Series | None = None,
    title: str = "Coefficient",
    height: int | None = None,
    ratios: bool = False,
    note: str | None = None,
) -> go.Figure:
    """`table` has a row for each term, with the columns estimate, low and high.

    A column least_squares is drawn beside the estimates. `ratios` go on a log scale around 1.
    """
    places = np.arange(len(table), dtype=float)
    names = [str(name) for name in table.index]
    hover = {
        "text": [plotly_text(name) for name in names],
        "hovertemplate": "%{text}: %{x}<extra></extra>",
    }
    dropped = (table["estimate"] == 0) & table["low"].isna()  # as the lasso does
    shown = table["estimate"].mask(dropped)
    traces = [points(shown, places, "Estimate", FIT, marker={"size": 10, "opacity": 1}, **hover)]
    if dropped.any():
        cross = {"symbol": "x-thin-open", "size": 7, "opacity": 1, "line": {"width": 1.5}}
        zeros = table["estimate"].where(dropped)
        traces.append(points(zeros, places, "Dropped", FIT, marker=cross, **hover))
    if table["low"].notna().any():
        spans = strokes(table["low"].to_numpy(), table["high"].to_numpy())
        traces.insert(0, line(spans, strokes(places, places), "95% interval", hoverinfo="skip"))
    if "least_squares" in table:
        tick = {"symbol": "line-ns-open", "size": 14, "opacity": 1, "line": {"width": 3}}
        plain = table["least_squares"]
        traces.append(points(plain, places, "Least squares", REFERENCE, marker=tick, **hover))
    if truth is not None:
        mark = {"symbol": "diamond-open", "size": 11, "opacity": 1, "line": {"width": 2}}
        traces.append(points(truth[table.index], places, "Truth", TRUTH, marker=mark, **hover))
    height = height or max(120 + 20 * len(table), 260)
    across = axis(title, type="log", tickformat=".2~r", nticks=6) if ratios else axis(title)
    return figure(traces, across, named_rows(names), height, note, shapes=[rule(x=int(ratios))])


def named_rows(names: list[str]) -> dict[str, object]:
    """A vertical axis on which 0, 1, 2... carry these names, from the top down."""
    labels = [plotly_text(shortened(name)) for name in names]
    places = list(range(len(names)))
    return axis("", range=[len(names) - 0.5, -0.5], tickvals=places, ticktext=labels)


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 9]}…{name[-8:]}"
