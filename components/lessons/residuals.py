"""Lesson 6: four sets with the same figures, then faults to name from their residuals."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from components import controls
from components.cache import cached
from components.charts.base import axis, bars, figure, line, points, rule, strokes
from components.charts.fitted import RESIDUAL
from components.charts.palette import FIT
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from engine import Fit
from engine.studies.lessons.residuals import ROWS, SPAN, Quartet, mystery, quartet

VIEWS = {"lines": "Lines only", "dots": "Show the dots", "residuals": "Residuals only"}
PANELS = [(x, y) for y in ([0.56, 1], [0, 0.44]) for x in ([0, 0.46], [0.54, 1])]
NAMES = {
    "curvature": "A bend",
    "changing_variance": "A funnel",
    "outliers": "Outliers",
    "autocorrelation": "Runs, from row to row",
    None: "Nothing is wrong",
}


def play_quartet(seed: int) -> Scene:
    view = controls.segments("View", "angle", VIEWS, "lines", label_visibility="collapsed")
    sets = cached(quartet, seed)
    chart = Chart(quartet_chart(sets, view), "Four sets of points with the same fitted line")
    return Scene(
        [chart], Lab("quartet", sets.fits[1].spec), None if view == "lines" else sets.finding
    )


def quartet_chart(sets: Quartet, view: str) -> go.Figure:
    traces, titles = [], []
    axes: dict[str, Any] = {}
    flat = view == "residuals"
    name = "Residual" if flat else "Y"
    heights = {"range": [-3.8, 3.8], "dtick": 3} if flat else {"range": [2, 14], "dtick": 4}
    for number, (fit, (across, up)) in enumerate(zip(sets.fits, PANELS, strict=True), start=1):
        tag = str(number) * (number > 1)
        x, y = fit.design.x[:, 0], fit.residuals if flat else fit.actual
        marks = [line(SPAN, [0, 0] if flat else fit.estimate.predict(SPAN[:, None]), width=3)]
        if flat:
            marks.append(line(strokes(x, x), strokes(0 * y, y), None, RESIDUAL, 1.5))
        if view != "lines":
            marks.append(points(x, y, marker={"size": 11}))
        traces += [mark | {"xaxis": f"x{tag}", "yaxis": f"y{tag}"} for mark in marks]
        axes[f"xaxis{tag}"] = _shared("X", up[0] == 0, domain=across, anchor=f"y{tag}", range=SPAN)
        axes[f"yaxis{tag}"] = _shared(name, across[0] == 0, domain=up, anchor=f"x{tag}", **heights)
        corner = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        title = f"<b>Set {number}</b>  R² {fit.goodness['r2']:.2f}"
        titles.append({"text": title, "x": across[0], "y": up[1], "showarrow": False} | corner)
    return figure(traces, annotations=titles, **axes)


def _shared(title: str, outermost: bool, **more: Any) -> dict[str, Any]:
    return axis(title * outermost, showticklabels=outermost, **more)


def play_mystery(seed: int) -> Scene:
    st.caption("The orange line marks a miss of zero.")
    case = cached(mystery, seed)
    chart = Chart(residual_chart(case.fit), "Residuals against the predictor, and in row order")
    lab = Lab("simple", case.fit.spec, {"n": ROWS, "broken": case.fault})
    return Scene([chart], lab, case.finding, answer=NAMES[case.fault])


def residual_chart(fit: Fit) -> go.Figure:
    """One above the other, since runs show only when the rows have room."""
    traces = [
        points(fit.design.x[:, 0], fit.residuals),
        bars(fit.design.index, fit.residuals, xaxis="x2", yaxis="y2"),
    ]
    zero = rule(y=0, colour=FIT, dash="solid")
    zero["line"]["width"] = 2.5
    return figure(
        traces,
        axis("Predictor"),
        axis("Residual", domain=[0.5, 1], nticks=5),
        xaxis2=axis("Row, in order", anchor="y2"),
        yaxis2=axis("Residual", domain=[0, 0.3], anchor="x2", nticks=4),
        shapes=[zero, zero | {"yref": "y2"}],
        hovermode=False,
    )


LESSON = Lesson(
    "Reading residuals",
    "assumptions",
    (
        Part(
            setup="**R²** scores a line: 0 means it explains nothing, and 1 means it hits every "
            "dot. These four sets share one line and one R². We built them to match the famous "
            "four that Francis Anscombe published in 1973.",
            question="How will their dots look?",
            guesses=("Identical", "Much alike", "Completely different"),
            answer="Completely different",
            task="Show the dots. Then look at the residuals alone.",
            moral="Completely different: a cloud, a curve, an outlier, and one dot that makes the "
            "whole slope. Figures hide what residuals show at a glance, so always look.",
            play=play_quartet,
            terms={"R²": "r2", "Residual": "residual"},
            formula=r"R^2 = 1 - \frac{\text{total of squares around the line}}"
            r"{\text{total of squares around the average}}",
            symbols="It is the share of the squares that tilting a level line gets rid of.",
        ),
        Part(
            setup="Least squares makes an **assumption**: that its residuals are **noise**, "
            "an even scatter with no pattern. Here are one sample's residuals, seen in two ways.",
            question="What is wrong with these?",
            guesses=tuple(NAMES.values()),
            answer=None,
            moral="Each fault has its own look and its own cure: a curve for a bend, a robust line "
            "for outliers, a more careful interval for a funnel or runs. Try the next picture.",
            play=play_mystery,
            terms={"Assumption": "assumption", "Noise": "noise", "Residual": "residual"},
            formula=r"y = a + b\,x + \text{noise}",
            symbols="The noise should average zero at every x, be equally wide everywhere, hold no "
            "wild values, and not remember the row before.",
        ),
    ),
)
