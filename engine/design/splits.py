"""Which rows a model may learn from, and which it is then scored on."""

from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral

import numpy as np

from ..arrays import Ints, Mask
from ..errors import InputError
from .design import Design

FOLDS = 5
SHUFFLE_SEED = 0
FEWEST_TRAINING_ROWS = 2
LEAST_FILLED = 0.9  # of the periods that a rolling window spans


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
    edges = design.rows - design.rows // (folds + 1) * np.arange(folds, -1, -1)
    starts = design.positions[np.minimum(edges[:-1], design.rows - 1)]
    known = known_rows(design.positions, design.horizon, starts).tolist()
    if edges[0] == edges[1] or known[0] < FEWEST_TRAINING_ROWS:
        needed = (folds + 1) * (FEWEST_TRAINING_ROWS + max(design.horizon - 1, 0))
        raise _too_few_rows(design.rows, folds, needed)
    tests = pairwise(edges.tolist())
    return [Fold(slice(0, stop), slice(*test)) for stop, test in zip(known, tests, strict=True)]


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


def known_rows(positions: Ints, delay: int, now: Ints) -> Ints:
    """How many of the rows have a known outcome by `now`, if that takes `delay` periods."""
    return np.asarray(np.searchsorted(positions, now - max(delay, 1), side="right"))


def unbroken(design: Design, first: Ints, last: Ints, rows: int | Ints) -> Mask:
    """Whether windows of `rows` rows, between these positions, are clear of gaps."""
    stretch = design.variables.stretch
    filled: Mask = last - first < rows / LEAST_FILLED - 1 + 1e-9
    return filled & (stretch[first] == stretch[last]) if stretch[-1] else filled


def require_count(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise InputError(f"`{name}` must be a whole number, {least} or more, not `{value}`.")


def _too_few_rows(rows: int, folds: int, needed: int) -> InputError:
    return InputError(
        f"Too few rows: {folds}-fold cross-validation needs about {needed:,} here, and there "
        f"are {rows:,}. Add rows, or set the method's options yourself."
    )
