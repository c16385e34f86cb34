"""The picture that can be dragged. The browser moves the line; every fit comes from the engine."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import streamlit as st

from components import state
from components.charts.palette import DATA

HERE = Path(__file__).parent
SCRIPT = (HERE / "board.js").read_text(encoding="utf-8")
STYLE = (HERE / "board.css").read_text(encoding="utf-8")
LARGEST_MOVE = 200.0
Pair = Sequence[float]


@dataclass(frozen=True)
class Line:
    name: str
    colour: str
    heights: Pair  # at the two ends of the board
    dash: str = ""


@dataclass(frozen=True)
class Grip:
    """Something to drag up and down."""

    label: str
    x: float
    y: float
    moves: Sequence[int]  # which of the board's moves it changes
    beckons: bool = False  # pulses until the first move


@dataclass(frozen=True, kw_only=True)
class Board:
    alt: str
    titles: tuple[str, str]
    x_range: Pair
    y_range: Pair
    line: Line  # the one that follows the pointer
    others: Sequence[Line]
    grips: Sequence[Grip]
    moves: Sequence[float]  # how far each movable thing is from where it started
    pulls: Sequence[Pair]  # what one more unit of each move adds to the line's two heights
    points: Sequence[Pair] = ()  # fixed, each with its square; without them the grips are the data
    gauge: Pair | None = None  # the total of squares that fills the bar, and the one to beat


def read_moves(count: int) -> tuple[float, ...]:
    """The reader's moves, as the address keeps them."""
    text = state.read_one("moves")
    if text is not None:
        try:
            moves = tuple(float(move) for move in text.split("_"))
            if len(moves) == count and all(abs(move) <= LARGEST_MOVE for move in moves):
                return moves
        except ValueError:
            pass
        state.refuse("moves", f"The link's moves, `{text[:60]}`, do not fit this lesson.")
    return (0.0,) * count


def show_board(board: Board, key: str) -> None:
    def keep() -> None:
        moves = st.session_state[key]["moves"]
        if moves:
            state.choose({"moves": "_".join(map(state.as_text, moves))})

    # Registered on each run, since the registry belongs to the server and not to this module.
    mount = st.components.v2.component("lesson_board", js=SCRIPT, css=STYLE)
    mount(key=key, data=asdict(board) | {"colour": DATA}, on_moves_change=keep, height="stretch")
