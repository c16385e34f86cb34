"""Redoes a regularization path from Regression Lab, with its cross-validation."""

import numpy as np
import pandas as pd

from .checking import check, read_data
from .penalised import penalised
from .rows import model_rows
from .settings import DELAY, L1, L2, METHOD, SAMPLE, SHUFFLED, SPLIT, STEPS, TARGET, TERMS


def main() -> None:
    rows = model_rows(read_data())
    path = pd.DataFrame({"l1": falling(*L1), "l2": falling(*L2)})
    slopes = {
        step: penalised(rows, *path.loc[step]).coefficients["estimate"][TERMS] for step in SAMPLE
    }
    in_spreads = pd.DataFrame(slopes).T * rows[TERMS].std(ddof=0) / rows[TARGET].std(ddof=0)
    check("Slopes, in standard deviations", in_spreads.T.add_prefix("step "))
    path["error"] = [validation_error(rows, l1, l2) for l1, l2 in path.to_numpy()]
    check("Cross-validation", path)
    check("Lowest error", path.nsmallest(1, "error"))
    print("Every number matches the app's.")


def falling(first: float, last: float) -> np.ndarray:
    return np.geomspace(first, last, STEPS) if first else np.zeros(STEPS)


def validation_error(rows: pd.DataFrame, l1: float, l2: float) -> float:
    """The mean squared error on held-out rows, averaged over the folds."""
    errors = []
    for _, test in rows.groupby(SPLIT):
        train = rows.drop(test.index) if SHUFFLED else rows.loc[: test.index[0] - DELAY]
        if METHOD == "ridge":
            model = penalised(train, l2=l2)
        else:
            share = len(train) / len(rows)  # the penalties compete with a sum over the rows
            model = penalised(train, l1 * share, l2 * share)
        errors.append(np.mean((test[TARGET] - model.predict(test)) ** 2))
    return float(np.mean(errors))
