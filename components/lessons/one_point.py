"""Lesson 2: drag a point, and see which methods follow it."""

import streamlit as st

from components.cache import cached
from components.charts.palette import FIT, REFERENCE, series_colour
from components.display import Stat
from components.lessons.board import Board, Grip, Line, read_moves
from components.lessons.lesson import Lab, Lesson, Part, Scene
from engine.studies.lessons.exams import EDGES, HOURS, SCORE, at_the_edges, score_range
from engine.studies.lessons.finding import fixed
from engine.studies.lessons.one_point import NOISE, PUPILS, steer

TITLES = {"ols": "Least squares", "huber": "Huber", "ransac": "RANSAC"}


def play(seed: int) -> Scene:
    moves = read_moves(PUPILS)
    st.caption("Any dot can move: drag it, or press Tab and then the arrow keys.")
    pull = cached(steer, seed, moves)
    before, after = pull.before["ols"], pull.after["ols"]
    heights = {name: at_the_edges(fit).tolist() for name, fit in pull.after.items()}
    others = [
        Line("Huber", series_colour(4), heights["huber"]),
        Line("RANSAC", series_colour(6), heights["ransac"], "12 9"),
        Line("Least squares before", REFERENCE, at_the_edges(before).tolist(), "3 6"),
    ]
    pupils = enumerate(after.data.frame[[HOURS, SCORE]].to_numpy().tolist())
    board = Board(
        alt="Exam scores that can be moved, and the lines that three methods fit to them",
        titles=(HOURS, SCORE),
        x_range=EDGES.tolist(),
        y_range=score_range(before.actual),
        line=Line("Least squares", FIT, heights["ols"]),
        others=others if pull.moved else [],
        grips=[Grip(f"Pupil {x:g}", x, y, [n], n == PUPILS - 1) for n, (x, y) in pupils],
        moves=moves,
        pulls=pull.pulls.tolist(),
    )
    if not pull.moved:
        return Scene(board, Lab("exams", before.spec, {"noise": NOISE}), None)
    stats = [Stat(title, fixed(pull.shift(name))) for name, title in TITLES.items()]
    return Scene(board, Lab(after.data, pull.after["huber"].spec), pull.finding, stats)


LESSON = Lesson(
    "One point can steer",
    "outliers",
    (
        Part(
            setup="Suppose one score is mistyped. A dot far from the rest is an **outlier**. "
            "Two **robust** recipes are built to resist it: **Huber** limits each dot's pull, and "
            "**RANSAC** ignores dots that disagree.",
            question="What will one bad dot in twelve do to least squares?",
            guesses=("Nothing", "Barely nudge it", "Swing it visibly"),
            answer="Swing it visibly",
            task="Drag the last dot far down. Then try one in the middle.",
            moral="One dot can swing it. A miss ten times as large has a square a hundred times "
            "as large, so least squares chases outliers. The robust lines hold.",
            play=play,
            terms={"Outlier": "outlier", "Huber": "huber", "RANSAC": "ransac"},
            formula=r"\text{Huber's cost} = \begin{cases} r^2 & |r| \le c \\ "
            r"2c\,|r| - c^2 & |r| > c \end{cases}",
            symbols="r is a residual. Up to the limit c it costs its square, as in least squares. "
            "Beyond, the cost grows only in a straight line.",
        ),
    ),
)
