"""Lesson 3: draw the sample again and again."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from components import controls, state
from components.cache import cached
from components.charts.base import Trace, axis, figure, line, points, rule, strokes
from components.charts.palette import FIT, FLAGGED, TRUTH, faded
from components.display import Stat
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from components.lessons.picture import animated, many_lines
from engine.studies.lessons.exams import EDGES, HOURS, SCORE
from engine.studies.lessons.luck import MOST_CLASSES, TRUE_EDGES, TRUE_SLOPE, Classes, classes

FRAMES = (1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 30, 40, 50, 60, 70, 80, 90, MOST_CLASSES)
SECONDS = 4


def play(seed: int) -> Scene:
    count = controls.chosen_number("the number of classes", "classes", 1, MOST_CLASSES) or 1
    for label, more in (("Draw another class", count + 1), (f"Draw {MOST_CLASSES}", MOST_CLASSES)):
        done = count == MOST_CLASSES
        st.button(label, on_click=state.choose, args=({"classes": more},), disabled=done)
    drawn = cached(classes, seed, count)
    charts = [
        Chart(fan_chart(drawn), "A fitted line for each class, around the true line", 3),
        Chart(interval_chart(drawn), "Each class's interval for the slope, and the truth", 2),
    ]
    stats = [Stat("Intervals that caught the truth", f"{drawn.catches} of {count}", "interval")]
    last = drawn.seeds[-1]
    lab = Lab("exams", drawn.fits[-1].spec, {"seed": last})
    return Scene(charts, lab, drawn.finding if count > 1 else None, stats, last_seed=last)


def fan_chart(drawn: Classes) -> go.Figure:
    def first(count: int) -> list[Trace]:
        lines, latest = drawn.lines[:count], drawn.fits[count - 1]
        x, y = many_lines(EDGES, lines)
        return [
            line(x, y, None, faded(FIT, 0.35), 2 if len(drawn.fits) <= 25 else 1),
            points(latest.design.x[:, 0], latest.actual, marker={"size": 10}),
            line(EDGES, lines[-1], "This class", width=3.5),
        ]

    truth = line(EDGES, TRUE_EDGES, "Truth", TRUTH, 3.5, "dash")
    axes = axis(HOURS, range=EDGES), axis(SCORE, range=[10, 100])
    chart = figure([*first(len(drawn.fits)), truth], *axes, hovermode=False)
    full = len(drawn.fits) == MOST_CLASSES
    return animated(chart, [first(count) for count in FRAMES], SECONDS) if full else chart


def interval_chart(drawn: Classes) -> go.Figure:
    total = len(drawn.fits)
    numbers = np.arange(1.0, total + 1)

    def first(count: int) -> list[Trace]:
        traces = []
        for name, colour, kind in (
            ("Caught", FIT, drawn.caught),
            ("Missed", FLAGGED, ~drawn.caught),
        ):
            rows = np.flatnonzero(kind[:count])
            spans = (
                strokes(drawn.low[rows], drawn.high[rows]),
                strokes(numbers[rows], numbers[rows]),
            )
            width = 6 if total <= 25 else 1.5 if name == "Caught" else 3.5
            traces.append(line(*spans, name, colour, width))
        return traces

    rows = axis("Class", range=[max(total, 10) + 1, 0], showgrid=False)
    truth = rule(x=TRUE_SLOPE, colour=TRUTH, dash="dash")
    truth["line"]["width"] = 3
    slopes = axis("Slope, with its interval", range=[0, 8], dtick=2)
    chart = figure(first(total), slopes, rows, shapes=[truth], hovermode=False)
    full = total == MOST_CLASSES
    return animated(chart, [first(count) for count in FRAMES], SECONDS) if full else chart


LESSON = Lesson(
    "Luck",
    "samples and intervals",
    (
        Part(
            setup="We made these pupils up, so we know the true **slope**: 4 points for each hour. "
            "One class is only a **sample**, and its line is a little off. So it also gives a "
            "**95% interval**: a range meant to catch the truth.",
            question="Of 100 classes, how many intervals will catch it?",
            guesses=("All of them", "About 95", "About half"),
            answer="About 95",
            task="Draw a few classes, one by one. Then draw 100.",
            moral="About 95 in 100 catch it. In real life you get one class, and cannot tell "
            "whether yours is one of the unlucky few.",
            play=play,
            terms={"Slope": "slope", "Sample": "sample", "95% interval": "interval"},
            formula=r"\text{interval} = b \pm 2.23 \times \text{standard error}",
            symbols="b is the class's slope. Its standard error is how much it typically varies "
            "between classes. 2.23 is the multiple that gives 95% with twelve pupils.",
        ),
    ),
)
