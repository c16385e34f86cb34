"""One asset through time: its moving estimates, its growth and its cumulative alpha."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from components.charts.base import LEGEND, Trace, axis, band, figure, line, rule
from components.charts.coefficients import shortened
from components.charts.palette import DATA, FIT, REFERENCE, faded, series_colour
from components.charts.thinning import thin_line, thinning_note
from engine.studies.factors.terms import ALPHA

DATES = axis("Date", type="date")


def drift_chart(
    moving: pd.DataFrame,
    terms: Sequence[str],
    overall: pd.Series,
    broke: pd.Timestamp | None = None,
    chosen: tuple[pd.Timestamp, pd.Timestamp] | None = None,
    brushed: bool = False,
) -> go.Figure:
    """`overall` has each term's estimate on all dates. `chosen` is a range of dates to shade."""
    dates, alone = moving.index.strftime("%Y-%m-%d"), len(terms) == 1
    bands: list[Trace] = []
    lines: list[Trace] = []
    for term in terms:
        colour = FIT if term == ALPHA else series_colour(overall.index.get_loc(term) - 1)
        low, high = moving["low", term], moving["high", term]
        group = {"legendgroup": str(len(lines))}
        title = "95% band" if alone else None
        bands.append(band(dates, low, high, title, colour, 0.22 if alone else 0.13) | group)
        name = "Alpha" if term == ALPHA else shortened(term)
        lines.append(line(dates, moving["estimate", term], name, colour, 2, **group))
    shapes: list[dict[str, Any]] = [rule(y=0, dash="solid", colour=faded(REFERENCE, 0.6))]
    if alone:
        level = [overall[terms[0]]] * 2
        lines.append(line(dates[[0, -1]], level, "All dates", REFERENCE, 1.5, "dash"))
    if broke is not None:
        named = {"showlegend": True, "name": "Likeliest break"}
        shapes.append(rule(x=f"{broke:%Y-%m-%d}", colour=REFERENCE, dash="dot") | named)
    if chosen is not None:
        first, last = (f"{date:%Y-%m-%d}" for date in chosen)
        span = {"type": "rect", "yref": "paper", "x0": first, "x1": last, "y0": 0, "y1": 1}
        shapes.append(span | {"fillcolor": faded(REFERENCE, 0.18), "line": {"width": 0}})
    y = axis("Alpha a year", True) if ALPHA in terms else axis("Loading", hoverformat=".2f")
    if not alone:  # the widest band would flatten every line
        lowest, highest = moving["estimate"][list(terms)].stack().agg(["min", "max"])
        room = 0.25 * (highest - lowest)
        y["range"] = [min(lowest - room, 0), max(highest + room, 0)]
    brush = {"dragmode": "select", "selectdirection": "h", "hovermode": "x unified"}
    legend = LEGEND | {"traceorder": "normal"}
    x = axis("Drag across the dates to refit on them" if brushed else "Date", type="date")
    x["title"]["font"] = {"size": 12}
    return figure([*bands, *lines], x, y, 300, shapes=shapes, legend=legend, **brush)


def growth_chart(growth: pd.DataFrame, asset: str) -> go.Figure:
    rows = np.union1d(*(thin_line(growth[c].to_numpy()) for c in ("asset", "replica")))
    shown = growth.iloc[rows]
    traces = [
        line(shown.index, shown["asset"], shortened(asset), DATA, 2),
        line(shown.index, shown["replica"], "Factor replica", FIT, 2),
    ]
    values = shown[["asset", "replica"]].to_numpy()
    if values.min() > 0 and values.max() > 10 * values.min():
        y = axis("Growth of 1 (log scale)", type="log", dtick="D2", tickformat=",~g")
        y |= {"dtick": 1} if values.max() > 300 * values.min() else {}
    else:
        y = axis("Growth of 1")
    note = thinning_note(len(rows), len(growth))
    return figure(traces, DATES, y, note=note, hovermode="x unified")


def cumulative_alpha_chart(growth: pd.DataFrame) -> go.Figure:
    total = growth["cumulative_alpha"]
    shown, ends = total.iloc[thin_line(total.to_numpy())], total.iloc[[0, -1]]
    traces = [
        line(shown.index, shown, "Asset minus replica", DATA, 2),
        line(ends.index, ends, "A steady alpha", FIT, 1.5, "dash", hoverinfo="skip"),
    ]
    note = thinning_note(len(shown), len(total))
    y = axis("Cumulative alpha (sum)", percent=True)
    return figure(traces, DATES, y, note=note, shapes=[rule(y=0)], hovermode="x unified")
