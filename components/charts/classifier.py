"""How good a model's probabilities are: ranking (ROC), honesty (calibration), and odds ratios."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from components.charts.base import axis, figure, line, points, strokes
from components.charts.coefficients import coefficient_chart
from components.charts.palette import DATA, FIT, REFERENCE, faded
from engine.methods.classification import Classification

HEIGHT = 340


def roc_chart(scores: Classification, threshold: float = 0.5, height: int = HEIGHT) -> go.Figure:
    curve, counts = scores.roc, scores.confusion(threshold)
    hover = "Threshold %{customdata:.1%}<br>%{y} caught, %{x} false alarms<extra></extra>"
    named = {"customdata": curve["threshold"].to_numpy(), "hovertemplate": hover}
    mark = {"size": 12, "opacity": 1}
    traces = [
        line([0, 1], [0, 1], "Guessing", REFERENCE, 1.5, "dash", hoverinfo="skip"),
        line(curve["false_alarms"], curve["caught"], f"Fit (area {scores.auc:.2f})", **named),
        points([counts.false_alarms], [counts.caught], "Your threshold", DATA, marker=mark),
    ]
    (no, yes), whole = scores.classes, [-0.02, 1.02]
    across = axis(f"False alarms: share of {no} called {yes}", True, range=whole)
    return figure(traces, across, axis(f"Share of {yes} caught", True, range=whole), height)


def calibration_chart(scores: Classification, height: int = HEIGHT) -> go.Figure:
    table = scores.calibration()
    promised = table["predicted"].to_numpy()
    spans = strokes(table["low"].to_numpy(), table["high"].to_numpy())
    ends = np.array([promised.min(), promised.max()])
    hover = "%{customdata:,} rows<br>Promised %{x}, happened %{y}<extra></extra>"
    named = {"customdata": table["rows"].to_numpy(), "hovertemplate": hover}
    traces = [
        line(ends, ends, "As promised", FIT, 2, hoverinfo="skip"),
        line(
            strokes(promised, promised), spans, "95% interval", faded(DATA, 0.5), hoverinfo="skip"
        ),
        points(promised, table["observed"], marker={"size": 9, "opacity": 1}, **named),
    ]
    event = scores.classes[1]
    axes = axis(f"Fitted chance of {event}", True), axis(f"Share that were {event}", True)
    return figure(traces, *axes, height)


def odds_chart(
    ratios: pd.DataFrame, height: int | None = None, note: str | None = None
) -> go.Figure:
    """`ratios` comes from `Odds.odds_ratios`, for a typical rise in each term."""
    table = ratios.rename(columns={"odds_ratio": "estimate"})
    return coefficient_chart(
        table, None, "Odds ratio for a typical rise", height, ratios=True, note=note
    )
