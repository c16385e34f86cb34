"""Reading the data, and holding the results against the app's."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from .settings import SHOWN, TOLERANCE, UNITLESS


def read_data() -> pd.DataFrame:
    return pd.read_csv(Path(__file__).with_name("data.csv"))


def check(title: str, found: pd.DataFrame, tolerance: float = TOLERANCE) -> None:
    """Print a table, and stop if it is not the one that the app showed."""
    print(f"{title}\n{found.to_string()}\n")
    for name, values in SHOWN[title].items():
        shown, here = np.array(values, dtype=float), found[name].to_numpy(dtype=float)
        floor = 1 if name in UNITLESS else np.nanmax(np.abs(shown)) / 100  # for values near zero
        if len(here) != len(shown):
            sys.exit(f"{title} has {len(here)} rows here, and had {len(shown)} in the app.")
        agrees = np.isclose(here, shown, rtol=tolerance, atol=tolerance * floor) | np.isnan(shown)
        if not agrees.all():
            sys.exit(f"{title}: {name} is {here[~agrees]} here, and {shown[~agrees]} in the app.")
