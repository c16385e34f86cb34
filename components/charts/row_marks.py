"""A fit's rows as points that show how much each one counted."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from components.charts.base import Trace, points, row_labels
from components.charts.palette import DATA, FLAGGED
from components.charts.space import in_space
from engine import Fit
from engine.arrays import Floats, Ints
from engine.methods.resistant import Resistance
from engine.methods.wls import Weighting

SMALLEST, LARGEST = 2.5, 13.0  # of a point sized by its weight


def row_marks(
    fit: Fit, rows: Ints, x: Floats, y: Floats, z: Floats | None = None, colour: str = DATA
) -> list[Trace]:
    """`x`, `y` and, in three dimensions, `z` have a value for each of `rows`."""
    details, weights = fit.details, fit.estimate.weights
    labels = np.array(row_labels(fit.design.index[rows]))
    hover = "%{text}<br>%{x}, %{y}" + ", %{z}" * (z is not None)
    scale = 0.45 if z is not None else 1.0 if len(rows) <= 200 else 0.65

    def marks(chosen: Any, name: str | None, **marker: Any) -> Trace:
        more: dict[str, Any] = {"text": labels[chosen].tolist()}
        more["hovertemplate"] = f"{hover}<extra></extra>"
        if weights is not None:
            more["customdata"] = weights[rows][chosen]
            more["hovertemplate"] = f"{hover}<br>Weight %{{customdata:.3~r}}<extra></extra>"
        style = {"size": 8 * scale, "opacity": 0.85 if len(rows) <= 200 else 0.6} | marker
        trace = points(x[chosen], y[chosen], name, colour, marker=style, **more)
        return trace if z is None else in_space(trace, z[chosen])

    if isinstance(details, Weighting):
        area = details.weights[rows] / details.weights.max()
        sizes = np.maximum(LARGEST * np.sqrt(area) * max(scale, 0.8), SMALLEST)
        return [marks(slice(None), "Size: weight", size=sizes, line={"width": 0})]
    if isinstance(details, Resistance) and (held := details.held_back[rows]).any():
        rejects = details.weights.min() == 0
        # In three dimensions a ring is too thin to show its colour.
        ring = {} if rejects or z is not None else {"symbol": "circle-open", "line": {"width": 1.5}}
        name = "Rejected" if rejects else "Down-weighted"
        return [marks(~held, None), marks(held, name, color=FLAGGED, opacity=1, **ring)]
    return [marks(slice(None), None)]


def named_once(traces: Iterable[Trace]) -> list[Trace]:
    """Traces that share a name share one entry in the legend."""
    seen, result = set(), []
    for trace in traces:
        name = trace.get("name")
        repeat = {"showlegend": False} if name in seen else {}
        result.append(trace | repeat | ({"legendgroup": name} if name else {}))
        seen.add(name)
    return result
