"""The yes-or-no question that a classifier asks of a target."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..design.design import Design
from ..design.labels import is_return, target_label
from ..design.splits import in_time_order
from ..errors import InputError
from ..wording import number

MOST_CODES = 9  # this few whole numbers are classes or ranks, and no split of them is obvious
RARER_SIDE = 0.2  # of zero, from which unlabelled numbers are read as ups and downs


@dataclass(frozen=True, eq=False)
class Outcome:
    values: Floats  # 1 where the design's target is above the cutoff, and otherwise 0
    cutoff: float
    classes: tuple[str, str]  # what 0 and 1 are called
    event: str  # 1, as a statement: "default = Yes", "SPY return is up"
    derived: bool  # the target has more than two values, so the split is ours or the user's

    def of(self, y: Floats) -> Floats:
        """The same question, asked of other rows."""
        return (y > self.cutoff).astype(float)


def binary_outcome(design: Design, cutoff: float | None = None) -> Outcome:
    """A two-valued target as it is, returns as up or down, and other numbers by their median."""
    y, label = design.y, target_label(design)

    def split(at: float, classes: tuple[str, str], event: str, derived: bool = True) -> Outcome:
        return Outcome((y > at).astype(float), at, classes, event, derived)

    if design.classes:
        return split(0.5, design.classes, label, derived=False)
    if cutoff is None and is_return(design, design.spec.target):
        cutoff = 0.0
    if cutoff is None:
        low, high = y.min(), y.max()
        if ((y == low) | (y == high)).all():
            names = (f"{low:g}", f"{high:g}")
            return split((low + high) / 2, names, f"{label} = {names[1]}", derived=False)
        cutoff = _natural_cutoff(design)
    label = label.replace(", next ", " over the next ")
    if cutoff == 0 and (in_time_order(design) or is_return(design, design.spec.target)):
        return split(0.0, ("Down", "Up"), f"{label} is up")
    return split(cutoff, ("Low", "High"), f"{label} is above {number(cutoff, 4)}")


def _natural_cutoff(design: Design) -> float:
    y = design.y
    if (y == y.round()).all() and (codes := len(np.unique(y))) <= MOST_CODES:
        raise InputError(
            f"`{design.spec.target}` has {codes} different values, and a yes-or-no model needs "
            "two. Choose a two-valued target, or set a cutoff: values above it count as yes."
        )
    if min(np.mean(y > 0), np.mean(y < 0)) >= RARER_SIDE:
        return 0.0
    return float(np.median(y))
