"""How much each row counts in a weighted fit."""

import plotly.graph_objects as go

from components.charts.base import axis, figure, index_axis, line, points
from components.charts.palette import DATA, faded
from components.charts.thinning import thin_line, thinning_note
from engine import Fit
from engine.methods.wls import Weighting


def weight_chart(fit: Fit, weighting: Weighting, height: int = 320) -> go.Figure:
    index, rows = fit.design.index, thin_line(weighting.weights)
    across = index_axis(index)
    if weighting.half_life is None:
        trace = points(index[rows], weighting.weights[rows])
        note = thinning_note(len(rows), len(index))
    else:
        fill, note = faded(DATA, 0.2), None
        trace = line(
            index[rows], weighting.weights[rows], None, DATA, fill="tozeroy", fillcolor=fill
        )
    return figure([trace], across, axis("Weight", rangemode="tozero"), height, note)
