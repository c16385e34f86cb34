"""The evidence for a prediction: each term's own predictive test."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..design.design import Design
from ..inference.multiple import holm
from ..inference.predictive import SignalTest, signal_test
from ..inference.predictive_limits import why_too_rare, why_too_short, why_too_smooth

COLUMNS = ["slope", "std_error", "statistic", "p_value", "low", "high", "ic"]


def why_untestable(design: Design) -> str | None:
    """The predictive test keeps its promise only within these limits."""
    return why_too_short(design.rows, design.horizon) or why_too_smooth(
        design.one_period[design.positions + 1], design.spec.target
    )


def term_test(design: Design, values: Floats) -> SignalTest | None:
    """None for a flag that is raised too seldom to be judged."""
    if why_too_rare(values):
        return None
    signal = np.full(len(design.one_period), np.nan)
    signal[design.positions] = values
    return signal_test(signal, design.one_period, design.horizon)


def evidence_table(design: Design) -> pd.DataFrame:
    tests = [term_test(design, values) for values in design.x.T]
    rows = [[getattr(test, column, np.nan) for column in COLUMNS] for test in tests]
    table = pd.DataFrame(rows, index=design.terms, columns=COLUMNS)
    return table.assign(adjusted_p=holm(table["p_value"]))
