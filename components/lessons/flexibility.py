"""Lesson 7: a curve can be too flexible for its own good."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from components import controls
from components.cache import cached
from components.charts.base import axis, figure, line, points
from components.charts.palette import DATA, FIT, REFERENCE
from components.display import Stat
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from engine.studies.lessons.finding import fixed
from engine.studies.lessons.flexibility import BANDWIDTH, DEGREE, Curves, Dial, curves

OPENING_SEED = 4  # its misses on new dots make a clean U
WORST_MISS = 12  # the top of the chart; a wild curve's miss runs off it


def play(seed: int, dial: Dial, key: str) -> Scene:
    titles = {value: f"{value:g}" for value in dial.values}
    value = controls.steps(dial.option.capitalize(), key, titles, dial.values[0])
    tried, place = cached(curves, seed, dial), dial.values.index(value)
    charts = [
        Chart(curve_chart(tried, value), "The fitted curve, with seen dots and new ones", 3),
        Chart(miss_chart(tried, place), "The typical miss on seen dots and on new ones", 2),
    ]
    stats = [
        Stat("Miss on seen dots", fixed(tried.seen_misses[place]), "rmse"),
        Stat("On new dots", fixed(tried.new_misses[place]), "new_data"),
    ]
    lab = Lab("wave", tried.fits[value].spec)
    return Scene(
        charts, lab, tried.finding(value) if place else None, stats, last_seed=tried.new_seed
    )


def curve_chart(tried: Curves, value: float) -> go.Figure:
    seen, new = tried.fits[value].data.frame, tried.new
    traces = [
        points(new["X"], new["Y"], "New", REFERENCE, marker={"size": 5, "opacity": 0.5}),
        line(*tried.shape(value), "Curve", FIT, 3.5),
        points(seen["X"], seen["Y"], "Seen", marker={"size": 11, "opacity": 1}),
    ]
    return figure(traces, axis("X"), axis("Y", range=[0, 42]), hovermode=False)


def miss_chart(tried: Curves, place: int) -> go.Figure:
    values, shown = tried.dial.values, np.arange(place + 1)
    look: dict[str, Any] = {
        "mode": "lines+markers",
        "marker": {"size": [6] * place + [13], "opacity": 1},
    }
    traces = [
        line(shown, tried.new_misses[shown], "New", REFERENCE, 3.5, **look),
        line(shown, tried.seen_misses[shown], "Seen", DATA, 3.5, **look),
    ]
    ticks: dict[str, Any] = {
        "tickvals": list(range(0, len(values), 2)),
        "ticktext": [f"{v:g}" for v in values[::2]],
    }
    across = axis(tried.dial.option.capitalize(), range=[-0.6, len(values) - 0.4], **ticks)
    return figure(traces, across, axis("Typical miss", range=[-0.4, WORST_MISS]), hovermode=False)


LESSON = Lesson(
    "Too flexible",
    "overfitting",
    (
        Part(
            setup="A **polynomial** is a line that may bend: the higher its **degree**, the more "
            "bends. It learns from the large blue dots. The small grey dots are new: it never "
            "sees them.",
            question="As the degree rises, how does it do on new dots?",
            guesses=("Better and better", "Better, then worse", "No different"),
            answer="Better, then worse",
            task="Raise the degree, step by step, all the way to 15.",
            moral="Better, then worse. With too much freedom the curve learns the luck in its own "
            "dots. That is **overfitting**, and only new data shows it.",
            play=lambda seed: play(seed, DEGREE, "bends"),
            terms={"Polynomial": "polynomial", "Degree": "degree", "Overfitting": "overfitting"},
            formula=r"y = a + b_1 x + b_2 x^2 + \dots + b_d\,x^d",
            symbols="d is the degree. Least squares chooses a and every b.",
            seed=OPENING_SEED,
        ),
        Part(
            setup="A **kernel** curve has no formula: at each place it averages the blue dots "
            "nearby. Its **bandwidth** says how far “nearby” reaches.",
            question="Which bandwidth does best on new dots?",
            guesses=("The widest", "One in between", "The narrowest"),
            answer="One in between",
            task="Narrow the bandwidth, step by step, to the end.",
            moral="One in between. Too wide irons out the wave, and too narrow copies each dot's "
            "luck. It is overfitting again, with a different dial.",
            play=lambda seed: play(seed, BANDWIDTH, "nearby"),
            terms={"Kernel": "kernel", "Bandwidth": "bandwidth"},
            formula=r"\text{curve at } x = \frac{\sum w_i\,y_i}{\sum w_i}, \qquad "
            r"w_i = e^{-(x - x_i)^2 / 2h^2}",
            symbols="Dot i sits at xᵢ, yᵢ and counts with the weight wᵢ, which fades with "
            "distance. h is the bandwidth.",
            seed=OPENING_SEED,
        ),
    ),
)
