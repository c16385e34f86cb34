"""Lesson 4: a slope that changes sign when a second predictor joins."""

import plotly.graph_objects as go

from components import controls
from components.cache import cached
from components.charts.base import axis, figure, line, points
from components.charts.palette import FIT, series_colour
from components.charts.space import in_space, sheet
from components.display import Stat
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from components.lessons.picture import space_chart
from engine.diagnostics import views
from engine.studies.lessons.finding import fixed
from engine.studies.lessons.holding_fixed import CREW, DAMAGE, SIZE, Fires, fires

VIEWS = {"alone": "Firefighters alone", "plane": "Add size of fire", "front": "From the front"}
GROUPS = {"Smallest fires": 6, "Small": 0, "Medium": 4, "Large": 3, "Largest": 5}  # -> colours
AXES = axis("Firefighters sent"), axis("Size of fire (m²)"), axis("Damage (thousands)")


def play(seed: int) -> Scene:
    view = controls.segments("View", "angle", VIEWS, "alone", label_visibility="collapsed")
    study = cached(fires, seed)
    if view == "alone":
        chart = Chart(alone_chart(study), "Damage rises with the number of firefighters")
        return Scene([chart], Lab("fires", study.alone.spec), None)
    draw = plane_chart if view == "plane" else front_chart
    chart = Chart(draw(study), "Among fires of one size, damage against firefighters")
    names = ("Slope alone", "Size held fixed")
    stats = [Stat(name, fixed(b), "slope") for name, b in zip(names, study.slopes, strict=True)]
    return Scene([chart], Lab("fires", study.together.spec), study.finding, stats)


def alone_chart(study: Fires) -> go.Figure:
    shape, frame = views.curve(study.alone, CREW), study.alone.data.frame
    traces = [
        points(frame[CREW], frame[DAMAGE], "One fire", marker={"size": 10}),
        line(shape.x, shape.fitted, "Least squares", width=3.5),
    ]
    return figure(traces, AXES[0], AXES[2])


def front_chart(study: Fires) -> go.Figure:
    traces = []
    for (name, number), cut in zip(GROUPS.items(), study.slices, strict=True):
        fires, colour = study.together.data.frame[cut.rows], series_colour(number)
        traces.append(points(fires[CREW], fires[DAMAGE], None, colour, marker={"size": 10}))
        traces.append(line(cut.crew, cut.damage, name, colour, 3.5))
    return figure(traces, AXES[0], AXES[2])


def plane_chart(study: Fires) -> go.Figure:
    shape = views.surface(study.together, CREW, SIZE)
    traces = [sheet(shape.x, shape.y, shape.fitted, "Plane", FIT) | {"opacity": 0.25}]
    for (name, number), cut in zip(GROUPS.items(), study.slices, strict=True):
        fires, colour = study.together.data.frame[cut.rows], series_colour(number)
        dots = points(fires[CREW], fires[SIZE], None, colour, marker={"size": 4})
        traces.append(in_space(dots, fires[DAMAGE].to_numpy()))
        traces.append(in_space(line(cut.crew, cut.size, name, colour, 8), cut.damage))
    return space_chart(traces, AXES, eye=(0.75, -1.9, 0.45))


LESSON = Lesson(
    "Holding the rest fixed",
    "two predictors",
    (
        Part(
            setup="Each dot is a fire. More firefighters, more damage! Here firefighters are the "
            "only **predictor**, the thing used to explain the damage. With a second one, the size "
            "of the fire, the line becomes a tilted sheet: a **plane**.",
            question="What will happen to the firefighters' slope?",
            guesses=("It stays the same", "It shrinks a little", "It turns downhill"),
            answer="It turns downhill",
            task="Add the size of the fire. Drag the picture to turn it.",
            moral="It turns downhill. Big fires bring more firefighters and more damage. Each "
            "slope of a plane holds the other predictor fixed. Now look from the front.",
            play=play,
            terms={"Predictor": "predictor", "Plane": "plane"},
            formula=r"\text{damage} = a + b_1 \times \text{firefighters} + b_2 \times \text{size}",
            symbols="b₁ is the change in damage for one more firefighter when the size stays as "
            "it is, and b₂ the same for size. a lifts the whole plane.",
        ),
    ),
)
