"""The rows of a model."""

import sys

import numpy as np
import pandas as pd

from .checking import check
from .predictive import forward_total
from .settings import HORIZON, ONE_PERIOD, TARGET, TERMS


def model_rows(data: pd.DataFrame) -> pd.DataFrame:
    """Those that the app left out are blank. The index keeps counting them, as periods."""
    rows = data.dropna(subset=TARGET).select_dtypes("number").astype(float)
    sizes = (rows[[TARGET, *TERMS]] ** 2).mean() ** 0.5
    check("Data", sizes.to_frame("root_mean_square"), tolerance=1e-9)
    if HORIZON:
        totals = forward_total(data[ONE_PERIOD])[rows.index]
        if not np.allclose(rows[TARGET], totals, rtol=1e-9, atol=1e-9 * totals.abs().max()):
            sys.exit("The target is not the total of the rows that follow it.")
    return rows


def yes_or_no(rows: pd.DataFrame, cutoff: float) -> pd.DataFrame:
    table = rows.copy()
    table[TARGET] = (rows[TARGET] > cutoff).astype(float)
    return table
