"""A table's columns over its rows, and a map of its blanks."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from components.charts.base import axis, figure, index_axis, line, points
from components.charts.palette import DATA, FLAGGED, faded, series_colour
from components.charts.thinning import thin_line, thinning_note
from components.text import plotly_text


def series_chart(
    series: Mapping[str, pd.Series], title: str, log: bool = False, percent: bool = False
) -> go.Figure:
    """Lines for dated rows, and points for rows whose order may mean nothing."""
    traces, shown, rows, index = [], 0, 0, pd.Index([])
    for number, (name, values) in enumerate(series.items()):
        kept = values.iloc[thin_line(values.to_numpy(dtype=float))]
        shown, rows, index = max(shown, len(kept)), max(rows, len(values)), values.index
        if isinstance(index, pd.DatetimeIndex):
            traces.append(line(kept.index, kept, name, series_colour(number), width=1.6))
        else:
            traces.append(points(kept.index, kept, name, series_colour(number)))
    y = (_log_axis(series, title) if log else None) or axis(title, percent)
    return figure(traces, index_axis(index), y, 300, thinning_note(shown, rows), showlegend=True)


def _log_axis(series: Mapping[str, pd.Series], title: str) -> dict[str, Any] | None:
    """None for a range so narrow that a log scale would look the same and have no ticks."""
    drawn = pd.concat(series.values())
    low, high = drawn.min(), drawn.max()
    if not 0 < 4 * low < high:
        return None
    ticks = "D2" if high < 300 * low else None  # at 1, 2 and 5 while there is room
    return axis(f"{title} (log scale)", type="log", dtick=ticks, tickformat=",~r")


def missing_chart(shares: pd.DataFrame) -> go.Figure:
    """A band for each column, marked wherever a stretch of rows has blanks."""
    colours = [(0, faded(DATA, 0.18)), (1e-9, faded(FLAGGED, 0.55)), (1, FLAGGED)]
    cells = {
        "type": "heatmap",
        "x": shares.index.to_numpy(),
        "y": [plotly_text(name) for name in shares.columns],
        "z": shares.to_numpy().T,
        "zmin": 0,
        "zmax": 1,
        "ygap": 4,
        "colorscale": colours,
        "showscale": False,
        "hovertemplate": "%{y}, from %{x}: %{z:.0%} missing<extra></extra>",
    }
    y = axis("Column", type="category", autorange="reversed", showgrid=False, dtick=1)
    return figure([cells], index_axis(shares.index), y, height=110 + 24 * shares.shape[1])
