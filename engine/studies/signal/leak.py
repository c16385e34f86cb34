"""A signal that has seen the future matches some single later return far too well."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...design.design import Design
from ...design.timeline import shifted
from ...solvers.ranks import centred

LEAST_CORRELATION = 0.25
STANDARD_ERRORS = 5  # so that chance does not accuse a short history
FEWEST_LEADS = 21


@dataclass(frozen=True)
class Leak:
    lead: int  # how many steps later the matching return ends
    correlation: float
    limit: float
    in_change: bool  # whether it is the signal's change, not its level, that matches
    step: int  # rows in a step: more than 1 where a slower signal was checked at its own pace


def find_leak(
    level: Floats, change: Floats, returns: Floats, leads: int, step: int = 1
) -> Leak | None:
    """The worst match past the limit. The tables are centred, and hold zero for a blank."""
    used = (level != 0).any(axis=1).astype(float)
    limit = max(LEAST_CORRELATION, STANDARD_ERRORS / np.sqrt(max(used.sum(), 1)))
    squares = np.vecdot(returns, returns)
    sizes = np.vdot(level, level), np.vdot(change, change)
    worst = Leak(0, 0.0, float(limit), False, step)
    for lead in range(1, min(leads + 1, len(returns))):
        spread = used[:-lead] @ squares[lead:]
        for in_change, (signal, size) in enumerate(zip((level, change), sizes, strict=True)):
            if size * spread > 0:
                match = np.vdot(signal[:-lead], returns[lead:]) / np.sqrt(size * spread)
                if abs(match) > abs(worst.correlation):
                    worst = Leak(lead, float(match), worst.limit, bool(in_change), step)
    return worst if abs(worst.correlation) > limit else None


def term_leaks(design: Design, term: str) -> bool:
    """The same rule for one term of a prediction. Only returns are this hard to foresee."""
    if not design.variables.is_return(design.spec.target):
        return False
    values = np.full(len(design.one_period), np.nan)
    values[design.positions] = design.x[:, design.terms.index(term)]
    series = np.array([values, values - shifted(values, 1), design.one_period])
    level, change, returns = centred(series)[:, :, None]
    return find_leak(level, change, returns, max(design.horizon, FEWEST_LEADS)) is not None
