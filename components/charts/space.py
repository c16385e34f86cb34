"""The marks and the frame of a chart in three dimensions."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from components.charts.base import Trace, figure, line
from components.charts.palette import FIT, REFERENCE
from engine.arrays import Floats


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
    # WebGL lightens a see-through colour until it is lost on a white page, so this one is solid.
    grid = {"gridcolor": REFERENCE, "gridwidth": 1, "showbackground": False, "showspikes": False}
    space = {f"{side}axis": _in_webgl(one) | grid for side, one in zip("xyz", axes, strict=True)}
    view = {
        "camera": {
            "eye": {"x": 1.45, "y": -1.35, "z": 0.45},
            "center": {"x": 0, "y": 0, "z": -0.2},
        },
        "aspectratio": {"x": 1.1, "y": 1.1, "z": 0.85},
    }
    hidden = {"visible": False}
    margin = {"l": 0, "r": 0, "t": 24, "b": 0}
    return figure(traces, hidden, hidden, height, note, scene=space | view, margin=margin)


def _in_webgl(axis: dict[str, Any]) -> dict[str, Any]:
    """Titles there know only named entities, and treat no dollar sign as special."""
    text = axis["title"]["text"].replace("&#36;", "$").replace("&#123;", "{")
    return {k: v for k, v in axis.items() if k != "automargin"} | {"title": {"text": text}}
