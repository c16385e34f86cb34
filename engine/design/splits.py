"""Which rows a model may learn from, and which it is then scored on."""

from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from .design import Design

FOLDS = 5
SHUFFLE_SEED = 0
FEWEST_TRAINING_ROWS = 2


@dataclass(frozen=True, eq=False)
class Fold:
    """Row selectors for `Design.take`."""

    train: slice | Ints
    test: slice | Ints


def in_time_order(design: Design) -> bool:
    """Whether later rows must be kept from a model that is scored on earlier ones."""
    return design.dated or design.horizon > 0


def cv_folds(design: Design, folds: int = FOLDS) -> list[Fold]:
    """Forward in time where the rows have an order, and a seeded shuffle where they have none."""
    require_count("folds", folds, least=2)
    if not in_time_order(design):
        return shuffled_folds(design.rows, folds)
    edges = forward_edges(np.array(design.rows), folds)
    known = known_rows(design.positions, design.horizon)
    if edges[0] == edges[1] or known[edges[0]] < FEWEST_TRAINING_ROWS:
        needed = (folds + 1) * (FEWEST_TRAINING_ROWS + max(design.horizon - 1, 0))
        raise _too_few_rows(design.rows, folds, needed)
    return [
        Fold(slice(0, int(known[start])), slice(int(start), int(stop)))
        for start, stop in pairwise(edges)
    ]


def shuffled_folds(rows: int, folds: int = FOLDS, seed: int = SHUFFLE_SEED) -> list[Fold]:
    """Each row is held out once. On rows in time order this lets a model see the future."""
    require_count("folds", folds, least=2)
    require_count("seed", seed, least=0)
    needed = max(folds, 2 * FEWEST_TRAINING_ROWS)
    if rows < needed:
        raise _too_few_rows(rows, folds, needed)
    fold_of = np.random.default_rng(seed).permutation(rows) % folds
    return [
        Fold(np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold))
        for fold in range(folds)
    ]


def forward_edges(rows: Ints, folds: int) -> Ints:
    """Where the equal test blocks begin and end, along a new last axis. They end the rows."""
    return rows[..., None] - rows[..., None] // (folds + 1) * np.arange(folds, -1, -1)


def known_rows(positions: Ints, delay: int) -> Ints:
    """For each row, how many earlier rows have a known outcome, if that takes `delay` periods."""
    delay = max(delay, 1)
    span = int(positions[-1] - positions[0]) + 1
    seen = np.zeros(span + min(delay, span), dtype=np.intp)
    seen[positions + (min(delay, span) - positions[0])] = 1
    return np.cumsum(seen)[positions - positions[0]]


def require_count(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise InputError(f"`{name}` must be a whole number, {least} or more, not `{value}`.")


def _too_few_rows(rows: int, folds: int, needed: int) -> InputError:
    return InputError(
        f"Too few rows: {folds}-fold cross-validation needs about {needed:,} here, and there "
        f"are {rows:,}. Add rows, or set the method's options yourself."
    )
