"""The charts of a signal check."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from components.charts.base import (
    Trace,
    axis,
    bars,
    figure,
    index_axis,
    line,
    points,
    row_labels,
    rule,
    strokes,
)
from components.charts.palette import DATA, FIT, FLAGGED, REFERENCE, faded
from components.charts.thinning import thin, thin_line, thinning_note
from engine.inference.distributions import LEVEL
from engine.studies.signal.many import ManyAssets
from engine.studies.signal.noise import TESTS, NoiseRun
from engine.studies.signal.one import OneAsset
from engine.studies.signal.study import SignalCheck
from engine.studies.signal.verdict import duration
from engine.wording import percent

HEIGHT = 310
ZERO = [rule(y=0)]


def scatter_chart(check: OneAsset) -> go.Figure:
    table = check.points
    shown = table.iloc[thin(table["signal"].to_numpy(), table["forward_return"].to_numpy())]
    hover: Trace = {
        "text": row_labels(shown.index),
        "hovertemplate": "%{text}: %{x}, %{y}<extra></extra>",
    }
    traces = [
        points(shown["signal"], shown["forward_return"], **hover),
        line(check.line.index, check.line, hoverinfo="skip"),
    ]
    y = axis(f"Return, next {duration(check, check.horizon)}", percent=True)
    return figure(traces, axis("Signal"), y, HEIGHT, thinning_note(len(shown), len(table)))


def quantile_chart(check: SignalCheck) -> go.Figure:
    table = check.by_quantile
    hover = {
        "customdata": table["count"].to_numpy(),
        "hovertemplate": "%{y}, from %{customdata:,} returns<extra></extra>",
    }
    what = "Mean return over the average" if isinstance(check, ManyAssets) else "Mean return"
    x, y = axis("Signal quantile, low to high", type="category"), axis(what, percent=True)
    return figure([bars(table.index, table["mean_return"], **hover)], x, y, HEIGHT, shapes=ZERO)


def decay_charts(check: SignalCheck) -> tuple[go.Figure, go.Figure]:
    """The IC with its interval, by horizon and by delay."""
    unit = check.history.unit
    return (
        _decay_chart(check.by_horizon, check.horizon, f"Horizon ({unit}s)"),
        _decay_chart(check.by_delay, check.recipe.delay, f"Delay ({unit}s)"),
    )


def _decay_chart(table: pd.DataFrame, chosen: int, title: str) -> go.Figure:
    places = np.arange(len(table), dtype=float)
    spans = strokes(table["low"].to_numpy(), table["high"].to_numpy())
    others, dot = table.index != chosen, {"size": 10, "opacity": 1}
    hover = {"hovertemplate": "IC %{y:.3f}<extra></extra>"}
    traces = [
        line(strokes(places, places), spans, "95% interval", faded(DATA, 0.55), hoverinfo="skip"),
        points(places[others], table["ic"][others], marker=dot, **hover),
        points(places[~others], table["ic"][~others], "Your choice", FIT, marker=dot, **hover),
    ]
    x = axis(title, tickvals=places, ticktext=[str(value) for value in table.index])
    return figure(traces, x, axis("IC"), HEIGHT, shapes=ZERO)


def year_chart(check: SignalCheck) -> go.Figure:
    ic = check.by_year
    trace = bars(ic.index, ic, hovertemplate="%{x:d}: %{y:.3f}<extra></extra>")
    steps: Trace = {"dtick": 1} if len(ic) < 8 else {}
    return figure([trace], axis("Year", tickformat="d", **steps), axis("IC"), HEIGHT, shapes=ZERO)


def rolling_chart(check: SignalCheck) -> go.Figure:
    window = f"Rolling {duration(check, check.rolling_window)}"
    traces = [_curve(check.rolling_ic, window, FIT)]
    if isinstance(check, ManyAssets):
        traces.insert(0, _curve(check.ic_by_date, "Each date", faded(DATA, 0.45), width=1))
    return _over_time(traces, check.rolling_ic.index, axis("IC"))


def gain_chart(gain: pd.Series) -> go.Figure:
    return _over_time([_curve(gain, None, FIT)], gain.index, axis("Error saved so far", True))


def growth_chart(growth: pd.DataFrame) -> go.Figure:
    colours = zip(growth.items(), (FIT, REFERENCE), strict=False)
    named = growth.shape[1] > 1
    traces = [_curve(values, name if named else None, colour) for (name, values), colour in colours]
    wide = 10 < growth.max().max() < 1000  # where Plotly would label every digit of each decade
    y = axis("Growth of 1", type="log", minorloglabels="complete") | (
        {"dtick": "D2"} if wide else {}
    )
    return _over_time(traces, growth.index, y, level=1)


def turnover_chart(turnover: pd.DataFrame) -> go.Figure:
    styles: Mapping[str, tuple[str, str]] = {
        "rank_autocorrelation": ("Rank autocorrelation", DATA),
        "bottom": ("New at the bottom", REFERENCE),
        "top": ("New at the top", FIT),
    }
    traces = [_curve(turnover[key], *style) for key, style in styles.items()]
    return _over_time(traces, turnover.index, axis("Correlation, or share of names"))


def noise_chart(noise: NoiseRun) -> go.Figure:
    histogram = {
        "type": "histogram",
        "x": noise.runs["ic"].to_numpy(),
        "nbinsx": 30,
        "name": "Noise histories",
        "marker": {"color": REFERENCE},
    }
    real = line([noise.real_ic] * 2, [0, 1], "The real result", yaxis="y2", hoverinfo="x")
    real |= {"mode": "lines+markers", "marker": {"size": 1}}  # Plotly pads the axis for markers
    full_height = {"overlaying": "y", "range": [0, 1], "visible": False}
    layout: Trace = {"yaxis2": full_height, "bargap": 0.06}
    return figure([histogram, real], axis("IC"), axis("Histories"), HEIGHT, **layout)


def false_alarm_chart(noise: NoiseRun) -> go.Figure:
    rates = noise.false_alarms
    trace = bars(
        list(TESTS.values()),
        rates,
        colour=[FIT if test == "ours" else FLAGGED for test in rates.index],
        text=[percent(rate, 0) for rate in rates],
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    promise = rule(y=LEVEL) | {"name": "The 5% they promise", "showlegend": True}
    y = axis("Noise called significant", percent=True)
    return figure([trace], axis("Test", type="category"), y, HEIGHT, shapes=[promise])


def _curve(values: pd.Series, name: str | None, colour: str, width: float = 2) -> Trace:
    shown = values.iloc[thin_line(values.to_numpy())]
    return line(shown.index, shown, name, colour, width)


def _over_time(
    traces: list[Trace], index: pd.Index, y: dict[str, object], level: float = 0
) -> go.Figure:
    note = thinning_note(len(traces[0]["x"]), len(index))
    return figure(traces, index_axis(index), y, HEIGHT, note, shapes=[rule(y=level)])
