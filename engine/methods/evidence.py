"""The evidence for a prediction: each term's own predictive test."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..design.design import Design
from ..inference.multiple import holm
from ..inference.predictive import LONGEST_HORIZON, SignalTest, signal_test

FEWEST_ROWS = 30
FEWEST_EVENTS = 10
COLUMNS = ["slope", "std_error", "statistic", "p_value", "low", "high", "ic"]


def why_untestable(design: Design) -> str | None:
    """The predictive test keeps its promise only within these limits."""
    if design.rows < FEWEST_ROWS:
        return f"The predictive test needs {FEWEST_ROWS} rows, and there are {design.rows}."
    longest = int(LONGEST_HORIZON * (design.rows + design.horizon))
    if design.horizon > longest:
        return f"The horizon is over a tenth of the rows. Use {longest:,} or less for a p-value."
    outcomes = design.one_period[design.positions + 1]
    centred = outcomes - outcomes.mean()
    spread = centred @ centred
    echo = centred[1:] @ centred[:-1] / spread if spread else 1.0
    if echo > 0.2 + 2 / np.sqrt(design.rows):
        return (
            f"`{design.spec.target}` follows its own last value (autocorrelation {echo:.2f}), "
            "which the predictive test does not allow for. Predict its changes or returns."
        )
    return None


def term_test(design: Design, values: Floats) -> SignalTest | None:
    """None for a flag that is raised too seldom to be judged."""
    at_extreme = max(np.count_nonzero(values == end) for end in (values.min(), values.max()))
    if design.rows - at_extreme < FEWEST_EVENTS:
        return None
    signal = np.full(len(design.one_period), np.nan)
    signal[design.positions] = values
    return signal_test(signal, design.one_period, design.horizon)


def evidence_table(design: Design) -> pd.DataFrame:
    tests = [term_test(design, values) for values in design.x.T]
    rows = [[getattr(test, column, np.nan) for column in COLUMNS] for test in tests]
    table = pd.DataFrame(rows, index=design.terms, columns=COLUMNS)
    return table.assign(adjusted_p=holm(table["p_value"]))
