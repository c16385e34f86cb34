"""Lesson 1: place a line by hand, against least squares."""

from components import controls
from components.charts.palette import FIT, series_colour
from components.display import Stat
from components.lessons.board import Board, Grip, Line, read_moves
from components.lessons.lesson import Lab, Lesson, Part, Scene
from engine.studies.lessons.beat_the_line import GRIPS, PULLS, SPAN, contest
from engine.studies.lessons.exams import EDGES, HOURS, SCORE, at_the_edges, score_range
from engine.studies.lessons.finding import fixed

HANDLES = (("Left end", [0]), ("Right end", [1]), ("Whole line", [0, 1]))


def play(seed: int) -> Scene:
    moves = read_moves(2)
    revealed = controls.toggle("Show the least-squares line", "reveal")
    game = contest(seed, moves)
    best = game.best
    places = zip(HANDLES, GRIPS, game.height(GRIPS), strict=True)
    board = Board(
        alt="Exam scores against hours of study, with a line to move and a square on each miss",
        titles=(HOURS, SCORE),
        x_range=EDGES.tolist(),
        y_range=score_range(best.actual, *SPAN),
        line=Line("Your line", series_colour(4), game.height(EDGES).tolist()),
        others=[Line("Least squares", FIT, at_the_edges(best).tolist())] * revealed,
        grips=[Grip(label, x, y, moved, beckons=True) for (label, moved), x, y in places],
        moves=moves,
        pulls=PULLS.tolist(),
        points=best.data.frame[[HOURS, SCORE]].to_numpy().tolist(),
        gauge=(game.poor_total, game.smallest),
    )
    stats = [
        Stat("Your total", fixed(game.total, 0), "total_of_squares"),
        Stat("Least squares", fixed(game.smallest, 0), "least_squares"),
    ]
    finding = game.finding(revealed) if revealed or any(moves) else None
    return Scene(board, Lab("exams", best.spec), finding, stats)


LESSON = Lesson(
    "Beat the line",
    "least squares",
    (
        Part(
            setup="Each dot is a pupil. The gap between a dot and the line is a miss, called a "
            "**residual**, and each miss carries a square. **Least squares** is a recipe that "
            "places the line for you.",
            question="Can your line beat least squares, with a smaller total area?",
            guesses=("Yes, easily", "Yes, with care", "No, only match it"),
            answer="No, only match it",
            task="Drag the handles to tilt and lift the line. Shrink the total area.",
            moral="Nobody can beat it. Of all straight lines, least squares is the one with the "
            "smallest total of squares.",
            play=play,
            terms={"Residual": "residual", "Least squares": "least_squares"},
            formula=r"\text{total} = \sum \bigl(y - (a + b\,x)\bigr)^2",
            symbols="x is a pupil's hours and y the score. a lifts the line and b tilts it. "
            "Σ adds up over all pupils.",
        ),
    ),
)
