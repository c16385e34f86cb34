"""The marks and the frame that every chart is made of.

Traces are plain dicts and the figure skips Plotly's validation, which would cost more than the
fit. Names and titles given to these functions are escaped; text put in a dict by hand is not.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from components.charts.palette import DATA, FIT, REFERENCE, faded
from components.text import plotly_text
from engine.arrays import Floats

Trace = dict[str, Any]
LEGEND = {"orientation": "h", "x": 0, "xanchor": "left", "y": 1, "yanchor": "bottom"}


def figure(
    traces: Iterable[Trace],
    x: dict[str, Any] | None = None,
    y: dict[str, Any] | None = None,
    height: int = 320,
    note: str | None = None,
    **layout: Any,
) -> go.Figure:
    """`x` and `y` come from `axis`. `note` is small print below, such as how it was thinned."""
    frame: dict[str, Any] = {
        "xaxis": x or {},
        "yaxis": y or {},
        "height": height,
        # Room for the usual labels. When Plotly has to make more, it draws everything again.
        "margin": {"l": 66, "r": 12, "t": 34, "b": 58},
        "legend": LEGEND,
        "hovermode": "closest",
        # Streamlit hands Plotly each figure twice. This says that the data is the same.
        "datarevision": 1,
        "template": {"layout": {}},  # Streamlit fills it in for the light or the dark theme
    } | layout
    if note:
        corner = {"x": 1, "y": 0, "xref": "paper", "yref": "paper", "xanchor": "right"}
        small = {"yanchor": "top", "showarrow": False, "font": {"size": 11, "color": REFERENCE}}
        below = 0 if "scene" in layout else 56  # clear of the axis and its title
        corner["yshift"] = -below
        frame["margin"] = frame["margin"] | {"b": below + 18}
        notes = [*layout.get("annotations", ()), {"text": plotly_text(note)} | corner | small]
        frame["annotations"] = notes
    return go.Figure({"data": list(traces), "layout": frame}, _validate=False)


def axis(title: str, percent: bool = False, **more: Any) -> dict[str, Any]:
    formats = {"tickformat": ".3~p", "hoverformat": ".2%"} if percent else {"hoverformat": ",.4~r"}
    if more.get("type") in ("date", "category"):
        formats = {}
    frame = {
        "title": {"text": plotly_text(title), "standoff": 8},
        "automargin": True,
        "zeroline": False,
    }
    return frame | formats | more


def index_axis(index: pd.Index) -> dict[str, Any]:
    return axis("Date", type="date") if isinstance(index, pd.DatetimeIndex) else axis("Row")


def points(x: Any, y: Any, name: str | None = None, colour: str = DATA, **more: Any) -> Trace:
    size, opacity = (8, 0.85) if len(x) <= 200 else (5, 0.6)
    marker = {"color": colour, "size": size, "opacity": opacity} | more.pop("marker", {})
    return _trace(x, y, name) | {"mode": "markers", "marker": marker} | more


def line(
    x: Any,
    y: Any,
    name: str | None = None,
    colour: str = FIT,
    width: float = 2.5,
    dash: str = "solid",
    **more: Any,
) -> Trace:
    style = {"color": colour, "width": width, "dash": dash}
    return _trace(x, y, name) | {"mode": "lines", "line": style} | more


def bars(x: Any, y: Any, name: str | None = None, colour: Any = DATA, **more: Any) -> Trace:
    return _trace(x, y, name) | {"type": "bar", "marker": {"color": colour}} | more


def band(
    x: Any, low: Any, high: Any, name: str | None = None, colour: str = FIT, opacity: float = 0.2
) -> Trace:
    """The area between two curves, as one closed shape for each run of rows that has values."""
    x, low, high = np.asarray(x), np.asarray(low, dtype=float), np.asarray(high, dtype=float)
    edges = np.flatnonzero(np.diff(np.r_[0, np.isfinite(low + high), 0]))
    runs = [slice(start, stop) for start, stop in edges.reshape(-1, 2)]
    xs = [part for run in runs for part in (x[run], x[run][::-1], x[run][:1])]
    ys = [part for run in runs for part in (low[run], high[run][::-1], [np.nan])]
    fill = {"fill": "toself", "fillcolor": faded(colour, opacity), "hoverinfo": "skip"}
    outline = np.concatenate([x[:0], *xs]), np.concatenate([low[:0], *ys])
    return line(*outline, name, width=0, **fill)


def strokes(start: Floats, end: Floats) -> Floats:
    """One coordinate of many separate strokes, so that they draw as a single trace."""
    return np.column_stack([start, end, np.full(len(start), np.nan)]).ravel()


def rule(
    x: Any = None, y: Any = None, colour: str = REFERENCE, dash: str = "dot"
) -> dict[str, Any]:
    """A line across the whole chart at `x` or at `y`, for `figure(shapes=[...])`."""
    across = {"xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y}
    upright = {"yref": "paper", "y0": 0, "y1": 1, "x0": x, "x1": x}
    style = {"color": colour, "width": 1.2, "dash": dash}
    return {"type": "line", "line": style} | (across if x is None else upright)


def row_labels(index: pd.Index) -> list[str]:
    """What hovering calls each row."""
    if isinstance(index, pd.DatetimeIndex):
        unit = "D" if index.is_normalized else "m"
        return [
            str(day).replace("T", " ") for day in index.to_numpy().astype(f"datetime64[{unit}]")
        ]
    return [f"Row {plotly_text(label)}" for label in index.tolist()]


def _trace(x: Any, y: Any, name: str | None) -> Trace:
    named = {"name": plotly_text(name or ""), "showlegend": name is not None}
    return {"type": "scatter", "x": np.asarray(x), "y": np.asarray(y)} | named
