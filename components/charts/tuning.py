"""Training and validation error as a curve is allowed to bend more freely."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from components.charts.base import axis, figure, line, points, rule
from components.charts.palette import DATA, FIT, REFERENCE
from engine.methods.tuning import Tuning

TITLES = {"degree": "Degree", "knots": "Knots", "bandwidth": "Bandwidth (narrower to the right)"}


def tuning_chart(
    tuning: Tuning, in_use: float | None = None, percent: bool = False, height: int = 320
) -> go.Figure:
    values, validation = tuning.values, tuning.validation
    dotted: dict[str, Any] = {"mode": "lines+markers", "marker": {"size": 5}}
    ring = {"symbol": "circle-open", "size": 14, "opacity": 1, "line": {"width": 2.5}}
    best: dict[str, Any] = {"mode": "markers+text", "text": ["Best"], "textposition": "top right"}
    traces = [
        line(values, tuning.training, "Rows it has seen", REFERENCE, **dotted),
        line(values, validation, "Unseen rows", DATA, **dotted),
        points([tuning.best], validation[values == tuning.best], None, FIT, marker=ring, **best),
    ]
    across: dict[str, Any] = {"tickformat": "d", "dtick": 1 if values.max() <= 12 else 5}
    if tuning.option == "bandwidth":
        across = {"type": "log", "autorange": "reversed", "dtick": 1, "exponentformat": "none"}
    # A curve that is far too free can miss by thousands of times, which would flatten the rest.
    low, high = min(tuning.training.min(), validation.min()), 1.6 * validation[0]
    upright = {"range": [0.95 * low, high]} if np.max(validation) > high else {}
    return figure(
        traces,
        axis(TITLES[tuning.option], **across),
        axis("Typical miss (RMSE)", percent, **upright),
        height,
        shapes=[] if in_use is None else [rule(x=in_use, colour=FIT)],
    )
