"""What a file in cases/ declares, in its lists ENGINE and PAGES."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Peer:
    name: str
    run: Callable[[Any], object]
    targets: Mapping[int, float | None]  # the sizes to time it at, and how many times faster to be
    convert: Callable[[Any], Any] = lambda inputs: inputs  # to the peer's own types, not timed
    times_itself: bool = False  # it runs in another environment, and returns its seconds


@dataclass(frozen=True)
class EngineCase:
    name: str
    sizes: tuple[int, ...]  # small, usual, and ten times usual
    draw: Callable[[np.random.Generator, int], Any]  # fresh inputs of a size
    run: Callable[[Any], object]  # the public call, and reading the parts that a peer computes
    peers: tuple[Peer, ...] = ()
    unit: str = "rows"


@dataclass(frozen=True)
class PageCase:
    """The clock runs from the last click or key of `act` to the last change in a chart."""

    name: str
    path: str
    act: Callable[[Any, int], object]  # Playwright's page, and the number of the repeat
    target: float = 6.0  # times the trivial page
    prepare: Callable[[Any], object] = field(default=lambda visitor: None)  # such as an upload


def click(*names: str, role: str = "button") -> Callable[[Any, int], object]:
    """Clicks each of these in turn, one for each repeat."""
    return lambda page, turn: page.get_by_role(role, name=names[turn % len(names)]).first.click()


def choose(label: str, *options: str) -> Callable[[Any, int], object]:
    """Picks each option in turn. Give more than three, or the page answers from its cache."""

    def act(page: Any, turn: int) -> None:
        box, option = page.get_by_role("combobox", name=label).first, options[turn % len(options)]
        box.click()
        box.fill(option)
        page.get_by_role("option", name=option, exact=True).first.click()

    return act


def enter(label: str, value: Callable[[int], object]) -> Callable[[Any, int], object]:
    """Types a new number into a box for each repeat."""

    def act(page: Any, turn: int) -> None:
        box = page.get_by_role("spinbutton", name=label).first
        box.fill(str(value(turn)))
        box.press("Enter")

    return act


def slide(label: str) -> Callable[[Any, int], object]:
    """Moves a slider one step to the right."""
    return lambda page, turn: page.get_by_role("slider", name=label).first.press("ArrowRight")
