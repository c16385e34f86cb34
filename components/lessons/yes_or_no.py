"""Lesson 9: the logistic curve, the threshold, and the two kinds of mistake."""

from typing import Any

import plotly.graph_objects as go

from components import controls
from components.cache import cached
from components.charts.base import axis, figure, line, points, rule
from components.charts.palette import FIT, FLAGGED, REFERENCE, faded, series_colour
from components.display import Stat
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from engine.diagnostics import views
from engine.studies.lessons.yes_or_no import EVEN, HUMIDITY, Forecasts, forecasts

THRESHOLDS = {percent / 100: f"{percent}%" for percent in range(5, 100, 5)}
LEFT, RIGHT = 28, 102


def play(seed: int) -> Scene:
    threshold = controls.steps("Threshold", "umbrella", THRESHOLDS, EVEN)
    days = cached(forecasts, seed, threshold)
    mistakes = days.mistakes(threshold)
    chart = Chart(rain_chart(days), "The chance of rain against humidity, with mistakes marked")
    stats = [
        Stat("Soakings", str(mistakes.false_no)),
        Stat("False alarms", str(mistakes.false_yes)),
    ]
    finding = None if threshold == EVEN else days.finding
    return Scene([chart], Lab("rain", days.fit.spec), finding, stats)


def rain_chart(days: Forecasts) -> go.Figure:
    x, y, shape = days.fit.design.x[:, 0], days.heights, views.curve(days.fit, HUMIDITY)
    soaked, alarmed = days.soakings, days.false_alarms
    right = ~(soaked | alarmed)
    cross, square = ({"symbol": name, "size": 11, "opacity": 1} for name in ("x", "square"))
    traces = [
        line(shape.x, shape.fitted, None, FIT, 3.5),
        points(x[right], y[right], "Right call"),
        points(x[soaked], y[soaked], "Soaking", FLAGGED, marker=cross),
        points(x[alarmed], y[alarmed], "False alarm", series_colour(4), marker=square),
    ]
    shade = {"fillcolor": faded(REFERENCE, 0.14), "line": {"width": 0}, "layer": "below"}
    reach = {"x0": days.turning_point, "x1": RIGHT, "yref": "paper", "y0": 0, "y1": 1}
    zone = {"type": "rect", "name": "Umbrella taken", "showlegend": True} | reach | shade
    ticks: dict[str, Any] = {
        "tickvals": [0, 0.25, 0.5, 0.75, 1],
        "ticktext": ["Dry", "25%", "50%", "75%", "Rain"],
    }
    return figure(
        traces,
        axis("Morning humidity (%)", range=[LEFT, RIGHT]),
        axis("Chance of rain", range=[-0.12, 1.12], **ticks),
        shapes=[zone, rule(y=days.threshold, dash="dash")],
        hovermode=False,
    )


LESSON = Lesson(
    "Yes or no",
    "logistic regression",
    (
        Part(
            setup="Each dot is a day, rainy or dry. The **logistic** curve turns humidity into a "
            "chance of rain. You take an umbrella when that chance passes your **threshold**. "
            "You can be wrong in two ways: a soaking, or a false alarm.",
            question="Lower the threshold. What happens to your mistakes?",
            guesses=("Both kinds fall", "One falls, one rises", "Both kinds rise"),
            answer="One falls, one rises",
            task="Slide the threshold down, and then up.",
            moral="One falls as the other rises. The curve gives the chances, but only you can say "
            "which mistake costs more.",
            play=play,
            terms={"Logistic": "logistic", "Threshold": "threshold"},
            formula=r"\text{chance} = \frac{1}{1 + e^{-(a + b\,x)}}",
            symbols="x is the humidity. a + b x is a straight line, and the rest squeezes it "
            "between 0 and 1.",
        ),
    ),
)
