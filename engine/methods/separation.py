"""Naming the predictors that tell the two outcomes apart without fail."""

import numpy as np

from ..arrays import Floats, Mask
from ..design.design import Design
from ..errors import InputError
from ..wording import listed
from .outcome import Outcome

CONSEQUENCE = "This is separation: the odds are infinite, so there is no estimate."


def separation_error(design: Design, outcome: Outcome, direction: Floats) -> InputError:
    for name, condition, rows in _conditions(design, outcome.values == 1):
        seen = outcome.values[rows]
        if len(seen) and seen.min() == seen.max():
            result = outcome.classes[int(seen[0])]
            return InputError(
                f"`{condition}` always gives `{design.spec.target} = {result}`. {CONSEQUENCE} "
                f"Drop `{name}`, or add rows that go the other way."
            )
    pull = np.abs(direction[int(design.intercept) :]) * design.x.std(axis=0)
    names = [f"`{design.terms[i]}`" for i in np.argsort(-pull) if pull[i] >= 1e-3 * pull.max()]
    if len(names) == 1:  # one term that separates would have been named above
        return InputError(
            f"{names[0]} has a value so far from the rest that the odds cannot be worked out. "
            "Check it, or leave its row out."
        )
    shown = names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"]
    return InputError(
        f"Taken together, {listed(shown)} never get the outcome wrong. {CONSEQUENCE} "
        "Drop predictors or add rows."
    )


def _conditions(design: Design, yes: Mask) -> list[tuple[str, str, Mask]]:
    """Statements about one predictor that could settle the outcome, and the rows they hold in."""
    found = []
    for name, values in design.categories.items():
        cells = design.variables.inputs[name][design.positions]
        found += [(name, f"{name} = {value}", cells == value) for value in values]
    for name, x in zip(design.terms, design.x.T, strict=True):
        for lower, upper in ((x[~yes], x[yes]), (x[yes], x[~yes])):
            if lower.max() > upper.min():
                continue
            for sign, edge, rows in (
                (">", lower.max(), x > lower.max()),
                ("<", upper.min(), x < upper.min()),
            ):
                beyond = np.unique(x[rows])
                said = f"= {beyond[0]:g}" if len(beyond) == 1 else f"{sign} {edge:g}"
                found.append((name, f"{name} {said}", rows))
    return found
