"""Lesson 5: predictors that grow alike make the plane wobble, and ridge steadies it."""

import plotly.graph_objects as go

from components import controls
from components.cache import cached
from components.charts.base import Trace, axis, line, points
from components.charts.palette import FIT
from components.charts.space import in_space
from components.display import Stat
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from components.lessons.picture import animated, space_chart
from engine.studies.lessons.finding import Finding, fixed
from engine.studies.lessons.twins import (
    CLASSES,
    CORNERS,
    SCORE,
    Planes,
    planes,
    steadying,
    wobbling,
)

LIKENESS = (0.0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99)
PENALTIES = (0, 1, 3, 10, 30, 100)
SECONDS = 4


def play_alike(seed: int) -> Scene:
    titles = {value: f"{value:g}" for value in LIKENESS}
    likeness = controls.steps("Correlation of the two predictors", "alike", titles, 0.0)
    unrelated, alike = cached(planes, seed, 0.0), cached(planes, seed, likeness)
    return _scene(alike, likeness, wobbling(alike, unrelated) if likeness else None)


def play_ridge(seed: int) -> Scene:
    penalty, likeness = controls.steps("Penalty", "fine", PENALTIES, 0), LIKENESS[-1]
    plain, ridge = cached(planes, seed, likeness), cached(planes, seed, likeness, penalty)
    return _scene(ridge, likeness, steadying(ridge, plain) if penalty else None)


def _scene(drawn: Planes, likeness: float, finding: Finding | None) -> Scene:
    chart = Chart(wobble_chart(drawn), "The planes fitted to twelve classes, one after another")
    stats = [
        Stat("Wobble", fixed(drawn.wobble), "wobble"),
        Stat("True slope", fixed(drawn.truth), "truth"),
    ]
    lab = Lab("twins", drawn.fits[-1].spec, {"seed": drawn.last_seed, "likeness": likeness})
    return Scene([chart], lab, finding, stats, last_seed=drawn.last_seed)


def wobble_chart(drawn: Planes) -> go.Figure:
    outlines, (x, y) = drawn.outlines, CORNERS.T

    def one_class(number: int) -> list[Trace]:
        fit = drawn.fits[number]
        halves = {"i": [0, 0], "j": [1, 2], "k": [2, 3]}
        look = {"color": FIT, "opacity": 0.4, "lighting": {"ambient": 1, "diffuse": 0}}
        plane = {"type": "mesh3d", "x": x, "y": y, "z": outlines[number]} | halves | look
        dots = points(fit.design.x[:, 0], fit.design.x[:, 1], "Pupils", marker={"size": 4.5})
        return [plane | {"name": "Their plane", "showlegend": True}, in_space(dots, fit.actual)]

    others = [
        in_space(line(x, y, None if number else "Other classes", FIT, 2), heights)
        for number, heights in enumerate(outlines)
    ]
    axes = [
        axis(f"{name} (hours)", range=[0.5, 9.5], tickvals=[2, 5, 8])
        for name in ("Reading", "Practice")
    ]
    axes.append(axis(SCORE, range=[10, 100], dtick=30))
    # From this corner the line that twins lie on runs away from the eye, and the plane rocks on it.
    chart = space_chart([*one_class(-1), *others], axes, eye=(-1.15, -1.6, 0.3))
    return animated(chart, [one_class(number) for number in range(CLASSES)], SECONDS)


LESSON = Lesson(
    "Twins",
    "collinearity and ridge",
    (
        Part(
            setup="Scores depend on reading and on practice. Here are the planes of twelve "
            "classes. **Correlation** says how alike two predictors are: 0 is unrelated, and 1 is "
            "identical twins.",
            question="As the two grow alike, what do the planes do?",
            guesses=("Agree better", "Stay as they are", "Wobble more"),
            answer="Wobble more",
            task="Slide the correlation towards 1, and watch the dots line up.",
            moral="They wobble. The dots shrink to a rail, and a plane rocks on a rail. The data "
            "cannot tell which twin deserves the credit. This is called **collinearity**.",
            play=play_alike,
            terms={"Correlation": "correlation", "Collinearity": "collinearity"},
            formula=r"\text{wobble} \propto \frac{1}{\sqrt{1 - r^2}}",
            symbols="r is the correlation of the two predictors, and ∝ means “grows in step with”.",
        ),
        Part(
            setup="The twins now have a correlation of 0.99. **Ridge** is least squares plus a "
            "**penalty**: a fine for steep slopes. A plane must earn every bit of its tilt.",
            question="What does a small penalty do to the planes?",
            guesses=("Steadies them", "Flattens them at once", "Nothing much"),
            answer="Steadies them",
            task="Raise the penalty, one notch at a time.",
            moral="It steadies them: the twins share the credit evenly. The price is slopes that "
            "lean towards zero, the more so the higher the penalty.",
            play=play_ridge,
            terms={"Ridge": "ridge", "Penalty": "penalty"},
            formula=r"\text{total of squares} + \text{penalty} \times (b_1^2 + b_2^2)",
            symbols="Ridge makes this sum as small as it can. b₁ and b₂ are the slopes, once both "
            "predictors are put on the same scale.",
        ),
    ),
)
