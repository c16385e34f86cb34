"""The class of pupils that the first three lessons share."""

import numpy as np

from ...arrays import Floats
from ...data.dataset import Dataset
from ...methods.fit import Fit
from ...methods.fitting import fit

HOURS, SCORE = "Hours of study", "Exam score"
EDGES = np.array([0.0, 13.0])  # of the picture, in hours


def fit_scores(data: Dataset, method: str = "ols") -> Fit:
    return fit(data, SCORE, [HOURS], method, "classical" if method == "ols" else "auto")


def at_the_edges(line: Fit) -> Floats:
    return line.estimate.predict(EDGES[:, None])


def score_range(scores: Floats, low: float = 0.0, high: float = 100.0) -> tuple[float, float]:
    """What the picture spans, and so how far anything in it can be dragged."""
    return min(low, float(scores.min()) - 3), max(high, float(scores.max()) + 3)
