"""The predictive test keeps its promise only within these limits. Past one, there is no p-value."""

import numpy as np

from ..arrays import Floats
from .predictive import LONGEST_HORIZON

FEWEST_ROWS = 30
FEWEST_EVENTS = 10


def why_too_short(rows: int, horizon: int) -> str | None:
    """`rows` counts those that have both a signal and a forward return."""
    if rows < FEWEST_ROWS:
        return f"The predictive test needs {FEWEST_ROWS} rows, and there are {rows}."
    longest = int(LONGEST_HORIZON * (rows + horizon))
    if horizon > longest:
        return f"The horizon is over a tenth of the rows. Use {longest:,} or less for a p-value."
    return None


def why_too_smooth(outcomes: Floats, name: str) -> str | None:
    """`outcomes` are the single returns that follow the rows used."""
    centred = outcomes - outcomes.mean()
    spread = centred @ centred
    echo = centred[1:] @ centred[:-1] / spread if spread else 1.0
    if echo > 0.2 + 2 / np.sqrt(len(outcomes)):
        return (
            f"`{name}` follows its own last value (autocorrelation {echo:.2f}), "
            "which the predictive test does not allow for. Predict its changes or returns."
        )
    return None


def why_too_rare(signal: Floats) -> str | None:
    """For a flag that is raised too seldom to be judged. Its resting value is its median."""
    events = np.count_nonzero(signal != np.median(signal))
    if events < FEWEST_EVENTS:
        return (
            f"The signal leaves its usual value on only {events} of {len(signal):,} rows, and the "
            f"test needs {FEWEST_EVENTS} such events. Add history or loosen the trigger."
        )
    return None
