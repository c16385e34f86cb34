"""The script of a regularization path."""

import numpy as np
import pandas as pd

from ..design.splits import cv_folds, in_time_order
from ..validation.path import Path
from .model import model_script
from .script import Script, one_row

SAMPLED = 5  # evenly spaced penalties whose slopes are compared, besides the best


def path_script(path: Path) -> Script:
    design, search = path.design, path.search
    folds = np.full(design.rows, np.nan)
    for number, fold in enumerate(cv_folds(design, search.folds), start=1):
        folds[fold.test] = number
    script = model_script("path", design).with_split("fold", design.positions, folds)
    spaced = np.linspace(0, len(path.penalties) - 1, SAMPLED).astype(int).tolist()
    sample = sorted({*spaced, search.best})
    slopes = path.standardized.iloc[sample].set_axis([f"step {step}" for step in sample]).T
    settings = {
        "L1": search.l1[[0, -1]].tolist(),
        "L2": search.l2[[0, -1]].tolist(),
        "STEPS": len(path.penalties),
        "SAMPLE": sample,
        "SHUFFLED": not in_time_order(design),
        "DELAY": max(design.horizon, 1),
        "UNITLESS": slopes.columns.tolist(),
    }
    shown: dict[str, pd.DataFrame] = {
        "Slopes, in standard deviations": slopes / design.y.std(),
        "Cross-validation": path.cv[["error"]],
        "Lowest error": one_row({"error": path.cv["error"].iloc[search.best]}),
    }
    return script.add(settings, shown)
