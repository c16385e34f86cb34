"""Alphas and loadings side by side: across factors, assets, models and choices."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from components.charts.base import Trace, axis, bars, figure, line, points, rule, strokes
from components.charts.coefficients import named_rows, shortened
from components.charts.palette import DATA, FIT, REFERENCE, faded, series_colour
from components.text import plotly_text
from engine.studies.factors.models import described
from engine.studies.factors.terms import ALPHA, loading_text
from engine.wording import percent

ALPHA_TITLE = "Alpha a year"
MOST_PANELS = 7
MOST_LABELLED_CELLS = 31  # across a heat map


def loadings_chart(loadings: pd.DataFrame, height: int = 300) -> go.Figure:
    """Each factor has the colour that it has in the chart through time."""
    traces = [
        trace
        for place in range(len(loadings))
        for trace in _intervals(loadings.iloc[[place]], np.array([place]), series_colour(place))
    ]
    for mark, loading in zip(traces[1::2], loadings["estimate"], strict=True):
        label = {"text": [loading_text(loading)], "textposition": "top center"}
        mark |= label | {"mode": "markers+text", "cliponaxis": False}
    rows = named_rows([described(factor) for factor in loadings.index])
    height = max(height, 60 + 36 * len(loadings))
    x = axis("Loading, with 95% interval")
    return figure(traces, x, rows, height, shapes=[rule(x=0)], margin=_room_for(rows))


def ladder_chart(ladder: pd.DataFrame) -> go.Figure:
    places, rows = np.arange(len(ladder)), named_rows(list(ladder.index))
    colours = np.where(ladder["chosen"], FIT, DATA)
    traces = _by_colour(ladder, places, ladder["chosen"].to_numpy(), ".1%")
    labels = {
        "text": [percent(share) for share in ladder["adj_r2"]],
        "insidetextfont": {"color": "white"},
    }
    upright = {"orientation": "h", "xaxis": "x2", "width": 0.5, "hoverinfo": "skip"}
    traces.append(bars(ladder["adj_r2"], places, None, list(colours), **labels, **upright))
    return figure(
        traces,
        axis(ALPHA_TITLE, percent=True, domain=[0, 0.6]),
        rows,
        110 + 36 * len(ladder),
        xaxis2=axis("Adjusted R²", percent=True, domain=[0.68, 1], anchor="y", nticks=3),
        shapes=[rule(x=0)],
        margin=_room_for(rows),
    )


def fragility_chart(table: pd.DataFrame) -> go.Figure:
    """A panel for each term, and in each a row for each choice. The first is the user's own."""
    choices = table.index.unique("choice")
    terms = table.index.unique("term")[:MOST_PANELS]
    edges = np.r_[0, np.linspace(1.6, len(terms) + 0.6, len(terms))] / (len(terms) + 0.6)
    traces: list[Trace] = []
    shapes, axes = [], {}
    for panel, term in enumerate(terms):
        rows, name = table.xs(term, level="term"), f"x{panel + 1 if panel else ''}"
        places = choices.get_indexer(rows.index)
        marks = _by_colour(rows, places, places == 0, ".1%" if term == ALPHA else ".2f")
        traces += [mark | {"xaxis": name} for mark in marks]
        shapes.append(rule(x=rows["estimate"].iloc[0], colour=FIT) | {"xref": name})
        axes[name.replace("x", "xaxis")] = axis(
            ALPHA_TITLE if term == ALPHA else shortened(term),
            percent=term == ALPHA,
            domain=[edges[panel] + 0.03 * (panel > 0), edges[panel + 1]],
            anchor="y",
            nticks=4,
            tickangle=0,
            zeroline=True,
            zerolinecolor=REFERENCE,
            rangemode="tozero" if term == ALPHA else "normal",
        )
    rows_axis = named_rows(list(choices)) | {"ticktext": [plotly_text(c) for c in choices]}
    hidden = len(table.index.unique("term")) > MOST_PANELS
    note = f"The first {MOST_PANELS - 1} factors are drawn" if hidden else None
    return figure(
        traces,
        None,
        rows_axis,
        110 + 30 * len(choices),
        note,
        shapes=shapes,
        margin=_room_for(rows_axis),
        **axes,
    )


def attribution_chart(parts: pd.Series, title: str) -> go.Figure:
    """A waterfall in which the parts, all but the last row, lead up to the total."""
    names = [described(name) for name in parts.index[:-3]] + ["Alpha", "Residual", "Total"]
    trace = {
        "type": "waterfall",
        "orientation": "h",
        "y": np.arange(len(parts)),
        "x": parts.to_numpy(),
        "measure": ["relative"] * (len(parts) - 1) + ["total"],
        "text": [percent(part) for part in parts],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "increasing": {"marker": {"color": FIT}},
        "decreasing": {"marker": {"color": REFERENCE}},
        "totals": {"marker": {"color": DATA}},
        "connector": {"line": {"color": REFERENCE, "width": 1}},
    }
    rows, height = named_rows(names), 80 + 32 * len(parts)
    margin = _room_for(rows) | {"r": 48}
    return figure([trace], axis(title, percent=True), rows, height, margin=margin)


def loadings_map(loadings: pd.DataFrame) -> go.Figure:
    """`loadings` has a row for each asset. A click on a cell reports the asset's place."""
    assets, factors = np.arange(len(loadings)), np.arange(len(loadings.columns))
    few = len(assets) <= MOST_LABELLED_CELLS
    cells = {
        "type": "heatmap",
        "z": loadings.to_numpy().T,
        "zmid": 0,
        "colorscale": [[0, faded(DATA, 0.7)], [0.5, faded(REFERENCE, 0.08)], [1, faded(FIT, 0.7)]],
        "colorbar": {"title": {"text": "Loading"}, "thickness": 10, "outlinewidth": 0},
        "xgap": int(few),
        "ygap": 1,
        "hoverinfo": "skip",
    }
    names = np.array([plotly_text(name) for name in loadings.index])
    across, down = np.tile(assets, len(factors)), np.repeat(factors, len(assets))
    # A heat map cannot be clicked, so unseen points lie over its cells.
    targets = points(
        across,
        down,
        marker={"opacity": 0, "size": 20},
        customdata=loadings.to_numpy().T.ravel(),
        hovertext=names[across],
        hovertemplate="%{hovertext}: %{customdata:.2f}<extra></extra>",
    )
    if few:
        labels = [loading_text(value) for value in loadings.to_numpy().T.ravel()]
        size = 12 if len(assets) <= 15 else 9
        targets |= {"mode": "markers+text", "text": labels, "textfont": {"size": size}}
    named = assets[:: -(-len(assets) // 50)]
    ticks: dict[str, Any] = {
        "tickvals": named,
        "ticktext": [plotly_text(shortened(n)) for n in loadings.index[named]],
    }
    x = axis("", range=[-0.5, len(assets) - 0.5], showgrid=False, fixedrange=True, **ticks)
    y = named_rows(list(loadings.columns)) | {"showgrid": False, "fixedrange": True}
    margin = {"l": 8, "r": 8, "t": 8, "b": 8}
    height = (130 if len(assets) <= 8 else 210) + 36 * len(factors)  # many names stand upright
    return figure([cells, targets], x, y, height, margin=margin, dragmode="pan")


def _room_for(rows: dict[str, Any]) -> dict[str, int]:
    """Margins that fit these labels, or Plotly would widen them and draw everything again."""
    return {"l": 22 + 6 * max(map(len, rows["ticktext"])), "r": 16, "t": 16, "b": 58}


def _by_colour(rows: pd.DataFrame, places: Any, chosen: Any, digits: str) -> list[Trace]:
    return [
        *_intervals(rows[chosen], places[chosen], FIT, digits),
        *_intervals(rows[~chosen], places[~chosen], DATA, digits),
    ]


def _intervals(rows: pd.DataFrame, places: Any, colour: str, digits: str = ".2f") -> list[Trace]:
    low, high = rows["low"].to_numpy(), rows["high"].to_numpy()
    hover = f"%{{x:{digits}}} (%{{customdata[0]:{digits}}} to %{{customdata[1]:{digits}}})"
    return [
        line(strokes(low, high), strokes(places, places), None, colour, hoverinfo="skip"),
        points(
            rows["estimate"],
            places,
            None,
            colour,
            marker={"size": 9, "opacity": 1},
            customdata=np.column_stack([low, high]).tolist(),
            hovertemplate=f"{hover}<extra></extra>",
        ),
    ]
