"""Showing a lesson's picture: as tall as the screen allows, in type that a back row can read."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from components.charts.base import Trace
from components.charts.space import scene
from components.display import show_chart
from components.lessons.board import Board, show_board
from components.lessons.lesson import Chart
from engine.arrays import Floats, Ints

SCRIPT = (Path(__file__).parent / "player.js").read_text(encoding="utf-8")
PLAYER = f'<button class="lesson-replay">↻ Play again</button><script>{SCRIPT}</script>'
TYPE_SIZE, PRESENTER_TYPE_SIZE = 14, 17


def many_lines(*sides: Floats | Ints) -> list[Floats]:
    """Coordinates with a row for each line, joined so that all the lines draw as one trace."""
    gaps = ((0, 0), (0, 1))
    tables = (table.astype(float) for table in np.broadcast_arrays(*sides))
    return [np.pad(table, gaps, constant_values=np.nan).ravel() for table in tables]


def animated(chart: go.Figure, frames: Sequence[Sequence[Trace]], seconds: float) -> go.Figure:
    """The browser moves the chart's first traces through these frames. The last is the chart."""
    steps = [
        {side: [trace[side].tolist() for trace in frame] for side in "xyz" if side in frame[0]}
        for frame in frames
    ]
    chart.layout["meta"] = {"frames": steps, "seconds": seconds}
    return chart


def space_chart(
    traces: Sequence[Trace], axes: Sequence[dict[str, Any]], eye: Sequence[float]
) -> go.Figure:
    """The lab's 3D frame with few ticks, seen from the side that makes the lesson's point."""
    chart = scene(traces, [axis | {"nticks": 4} for axis in axes])
    space = chart.layout["scene"]
    space["camera"]["eye"] = dict(zip("xyz", eye, strict=True))
    space["hovermode"] = False
    return chart


def show_picture(picture: Board | Sequence[Chart], name: str, presenting: bool) -> None:
    if isinstance(picture, Board):
        show_board(picture, f"board-{name}")
        return
    size = PRESENTER_TYPE_SIZE if presenting else TYPE_SIZE
    places = st.columns([chart.share for chart in picture], gap="small")
    for number, (place, chart) in enumerate(zip(places, picture, strict=True)):
        with place:
            figure = _in_type_of(chart.figure, size)
            show_chart(figure, f"{name}-{number}", chart.alt, height="stretch")


def show_player(picture: Board | Sequence[Chart]) -> None:
    """The script that plays an animation, and its button. The server hears of neither."""
    if not isinstance(picture, Board) and picture[0].figure.layout["meta"]:
        st.html(PLAYER, width="content", unsafe_allow_javascript=True)


def _in_type_of(chart: go.Figure, size: int) -> go.Figure:
    parts = chart.to_dict()
    layout, font = parts["layout"], {"size": size}
    flat = [axis for name, axis in layout.items() if name[1:5] == "axis"]
    deep = [axis for name, axis in layout.get("scene", {}).items() if name[1:5] == "axis"]
    for axis in flat + deep:
        axis["tickfont"] = {"size": size - 1}
        axis["title"] = axis.get("title", {}) | {"font": font}
    for axis in flat:
        axis["fixedrange"] = True  # so that a finger on the picture scrolls the page
    layout |= {"font": font, "legend": layout["legend"] | {"font": font}}
    if not deep:  # larger labels need more room, or Plotly draws everything twice
        layout["margin"] |= {"l": 4.5 * size, "b": 4.5 * size}
    del layout["height"]
    return go.Figure(parts, _validate=False)
