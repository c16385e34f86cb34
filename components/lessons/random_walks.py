"""Lesson 11: a high R² from nothing, gone once prices become returns."""

import plotly.graph_objects as go

from components import controls
from components.cache import cached
from components.charts.base import axis, figure, line, points
from components.charts.palette import series_colour
from components.display import Stat
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from engine import Fit
from engine.diagnostics import views
from engine.studies.lessons.finding import fixed
from engine.studies.lessons.random_walks import FIRST, SECOND, walks

VIEWS = {"prices": "Prices", "returns": "Returns"}


def play(seed: int) -> Scene:
    view = controls.segments("Compare", "angle", VIEWS, "prices", label_visibility="collapsed")
    pair = cached(walks, seed)
    fit = pair.prices if view == "prices" else pair.returns
    charts = [
        Chart(history_chart(fit), f"The {view} of two shares over three years"),
        Chart(scatter_chart(fit), f"One share's {view} against the other's, with a fitted line"),
    ]
    scores = zip(VIEWS, pair.scores, strict=True)
    stats = [Stat(f"R² of {name}", fixed(score, 2), "r2") for name, score in scores]
    return Scene(charts, Lab("walks", fit.spec), pair.finding if view == "returns" else None, stats)


def history_chart(fit: Fit) -> go.Figure:
    days, prices = fit.design.index, fit.spec.levels
    width = 2 if prices else 0.8
    traces = [
        line(days, fit.design.x[:, 0], FIRST, series_colour(0), width),
        line(days, fit.actual, SECOND, series_colour(1), width, opacity=1 if prices else 0.75),
    ]
    up = axis("Price" if prices else "Daily return", percent=not prices)
    return figure(traces, axis("Date", type="date", dtick="M12"), up)


def scatter_chart(fit: Fit) -> go.Figure:
    shape, prices = views.curve(fit, FIRST), fit.spec.levels
    name = f"Least squares: R² {fixed(fit.goodness['r2'], 2)}"
    traces = [points(fit.design.x[:, 0], fit.actual), line(shape.x, shape.fitted, name, width=3.5)]
    unit = "price" if prices else "return"
    across, up = (axis(f"{share} {unit}", percent=not prices) for share in (FIRST, SECOND))
    return figure(traces, across, up, showlegend=True)


LESSON = Lesson(
    "Two random walks",
    "spurious regression",
    (
        Part(
            setup="Each of these shares is a **random walk**: every day it moves up or down by "
            "pure chance, knowing nothing of the other. That daily move, in percent, is its "
            "**return**. R² says how much of B the line explains.",
            question="Compare returns instead of prices. What will R² be?",
            guesses=("Higher", "About the same", "Next to nothing"),
            answer="Next to nothing",
            task="Switch to returns. Then try new samples.",
            moral="Next to nothing, as it should be. Prices wander, so two of them often drift in "
            "step by chance. Always compare returns.",
            play=play,
            terms={"Random walk": "random_walk", "Return": "return", "R²": "r2"},
            formula=r"\text{return} = \frac{\text{today's price}}{\text{yesterday's price}} - 1",
            symbols="Here every return is drawn afresh, with a typical size of 1%.",
            seed=2,  # a striking pair; about half of all pairs pass an R² of 20%
        ),
    ),
)
