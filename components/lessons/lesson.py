"""What a lesson declares, and what it hands back each time that it is played."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import plotly.graph_objects as go

from components.display import Stat
from components.lessons.board import Board
from engine import Dataset, Spec
from engine.studies.lessons.finding import Finding


@dataclass(frozen=True)
class Chart:
    figure: go.Figure
    alt: str
    share: int = 1  # of the picture's width, beside another chart


@dataclass(frozen=True)
class Lab:
    """Where "Open in the lab" leads."""

    data: str | Dataset  # a sample's name, or the table itself once the reader has changed it
    spec: Spec
    settings: Mapping[str, object] = field(default_factory=dict)  # the sample's, beyond the seed
    page: str = "fit"
    choices: Mapping[str, object] = field(default_factory=dict)  # of that page


@dataclass(frozen=True)
class Scene:
    picture: Board | Sequence[Chart]
    lab: Lab
    finding: Finding | None  # None until the reader has tried something
    stats: Sequence[Stat] = ()
    answer: str | None = None  # the right guess, when it depends on the sample
    last_seed: int | None = None  # when the picture shows a run of samples


@dataclass(frozen=True, kw_only=True)
class Part:
    """One screen: a guess, a try, and what happened. Texts are Markdown."""

    setup: str  # a term is set in bold where it is explained
    question: str
    guesses: tuple[str, ...]
    answer: str | None  # None makes it a quiz, with a new answer for each sample
    task: str = ""
    moral: str  # shown only while the numbers on screen bear it out
    play: Callable[[int], Scene]  # takes the seed, and draws the controls
    terms: Mapping[str, str]  # as written here -> as named in the glossary
    formula: str  # LaTeX, folded away
    symbols: str  # what the formula's letters stand for
    seed: int = 0  # of the sample that it opens on


@dataclass(frozen=True)
class Lesson:
    title: str
    topic: str  # what a teacher would look for in a list
    parts: tuple[Part, ...]
