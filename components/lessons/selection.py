"""Lesson 8: lasso finds the few real predictors among many."""

import numpy as np
import plotly.graph_objects as go

from components import controls
from components.cache import cached
from components.charts.base import axis, bars, figure, points, rule
from components.charts.palette import FIT, FLAGGED, TRUTH
from components.display import Stat
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from engine.studies.lessons.selection import Selection, select

PENALTIES = (0, 10, 25, 50, 75, 100, 125, 150, 200, 300, 450, 700)


def play(seed: int) -> Scene:
    penalty = controls.steps("Penalty", "fine", PENALTIES, 0)
    kept = cached(select, seed, penalty)
    chart = Chart(slope_chart(kept), "The slope of each of thirty predictors, and the true ones")
    stats = [
        Stat("Real ones kept", f"{kept.real_kept} of {kept.real.sum()}"),
        Stat("Impostors kept", f"{kept.impostors_kept} of {(~kept.real).sum()}"),
    ]
    return Scene(
        [chart], Lab("factor_zoo", kept.fit.spec), kept.finding if penalty else None, stats
    )


def slope_chart(kept: Selection) -> go.Figure:
    numbers, real = np.arange(1, len(kept.slopes) + 1), kept.real.to_numpy()
    diamonds = {"symbol": "diamond", "size": 13, "opacity": 1}
    traces = [
        bars(numbers[real], kept.slopes[real], "Real", FIT, width=0.75),
        bars(numbers[~real], kept.slopes[~real], "Impostor", FLAGGED, width=0.75),
        points(numbers[real], kept.truth[real], "True slope", TRUTH, marker=diamonds),
    ]
    axes = axis("Predictor", range=[0, len(numbers) + 1]), axis("Slope", range=[-1.7, 1.7])
    return figure(traces, *axes, shapes=[rule(y=0, dash="solid")], barmode="overlay")


LESSON = Lesson(
    "Shrink and select",
    "lasso",
    (
        Part(
            setup="Here are thirty predictors. Four are real and the rest are impostors, yet least "
            "squares gives each one a slope. **Lasso** adds a **penalty**, a fine on the size of "
            "every slope. Nobody tells it which are real.",
            question="As the penalty rises, what happens to the impostors?",
            guesses=("They grow", "They shrink, but stay", "They drop to exactly zero"),
            answer="They drop to exactly zero",
            task="Raise the penalty until the impostors go and the real four stay.",
            moral="They drop to exactly zero, since a slope that explains too little is not worth "
            "its fine. The real slopes pay too: raise it further and they shrink away.",
            play=play,
            terms={"Lasso": "lasso", "Penalty": "penalty"},
            formula=r"\text{total of squares} + \text{penalty} \times "
            r"\bigl(|b_1| + \dots + |b_{30}|\bigr)",
            symbols="Lasso makes this sum as small as it can. |b| is a slope without its sign, "
            "once all predictors are put on the same scale.",
        ),
    ),
)
