"""Lesson 10: gradient descent, with a step size that can be too large."""

import plotly.graph_objects as go

from components import controls
from components.cache import cached
from components.charts.base import Trace, axis, figure, line, points
from components.charts.palette import DATA, FIT, REFERENCE, faded
from components.charts.space import in_space, sheet
from components.display import Stat
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from components.lessons.picture import animated, many_lines, space_chart
from engine.studies.lessons.downhill import STEPS, Walk, walk
from engine.studies.lessons.exams import EDGES, HOURS, SCORE, at_the_edges
from engine.studies.lessons.finding import fixed

STEP_SIZES = {size: f"{size:g}" for size in (0.05, 0.1, 0.3, 0.6, 1.0, 1.4, 1.8, 1.95, 2.05, 2.2)}
FIRST_SIZE = 0.05
SECONDS = 4


def play(seed: int) -> Scene:
    size = controls.steps("Step size", "stride", STEP_SIZES, FIRST_SIZE)
    trip = cached(walk, seed, size)
    charts = [
        Chart(bowl_chart(trip), "The total of squares as a bowl, and the path taken in it", 3),
        Chart(line_chart(trip), "The line after each step", 2),
    ]
    stats = [
        Stat(f"After {STEPS} steps", fixed(trip.totals[-1], 0), "total_of_squares"),
        Stat("The bottom", fixed(trip.smallest, 0), "least_squares"),
    ]
    spec = trip.best.spec.with_method("sgd", learning_rate=size, epochs=STEPS, batches=1)
    return Scene(charts, Lab("exams", spec), None if size == FIRST_SIZE else trip.finding, stats)


def bowl_chart(trip: Walk) -> go.Figure:
    path, bowl = trip.path, trip.bowl

    def until(step: int) -> list[Trace]:
        x, y, z = path[:, : step + 1]
        trail = line(x, y, "Steps", FIT, 5, mode="lines+markers", marker={"size": 4})
        ball = points(x[-1:], y[-1:], None, FIT, marker={"size": 9, "opacity": 1})
        return [in_space(trail, z), in_space(ball, z[-1:])]

    rings = many_lines(*(side.T[2::2] for side in bowl))
    surface = sheet(bowl[0], bowl[1], bowl[2], "", DATA) | {"opacity": 0.12, "showlegend": False}
    x, y, z = trip.bottom
    traces = [
        *until(STEPS),
        surface,
        in_space(line(rings[0], rings[1], "Total of squares", DATA, 2), rings[2]),
        in_space(points(x, y, "Bottom", REFERENCE, marker={"size": 5, "symbol": "diamond"}), z),
    ]
    axes = [
        axis(name, range=span, showticklabels=False, showgrid=bool(name))
        for name, span in zip(("Tilt", "Lift", ""), trip.room, strict=True)
    ]
    chart = space_chart(traces, axes, eye=(1.45, -1.65, 0.95))
    return animated(chart, [until(step) for step in range(STEPS + 1)], SECONDS)


def line_chart(trip: Walk) -> go.Figure:
    def until(step: int) -> list[Trace]:
        lines = trip.lines[: step + 1]
        x, y = many_lines(EDGES, lines)
        return [line(x, y, None, faded(FIT, 0.3), 1), line(EDGES, lines[-1], "Now", width=3.5)]

    best = trip.best
    traces = [
        *until(STEPS),
        line(EDGES, at_the_edges(best), "Best", REFERENCE, 2, "dash"),
        points(best.design.x[:, 0], best.actual, marker={"size": 9}),
    ]
    chart = figure(traces, axis(HOURS, range=EDGES), axis(SCORE, range=[0, 120]), hovermode=False)
    return animated(chart, [until(step) for step in range(STEPS + 1)], SECONDS)


LESSON = Lesson(
    "Walking downhill",
    "gradient descent",
    (
        Part(
            setup="Every tilt and lift of a line has a total of squares. Together they form a "
            "bowl, with least squares at the bottom. **Gradient descent** feels the ground and "
            "steps downhill, again and again. The **step size** sets how far.",
            question="What if you keep raising the step size?",
            guesses=("It arrives ever sooner", "It stops halfway", "It climbs out of the bowl"),
            answer="It climbs out of the bowl",
            task="Find the fastest step size. Then go too far.",
            moral="It climbs out. A step that is too long lands higher on the far side, where the "
            "ground is steeper still. Too short crawls, and too long never arrives.",
            play=play,
            terms={"Gradient descent": "gradient_descent", "Step size": "step_size"},
            formula=r"b_{\text{next}} = b - \text{step size} \times \text{steepness at } b",
            symbols="b is the tilt or the lift. The steepness is how fast the total of squares "
            "rises with it, on data put on a standard scale.",
        ),
    ),
)
