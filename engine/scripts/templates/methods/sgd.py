import numpy as np
import pandas as pd

from ..model import Model, linear_model, with_constant
from ..settings import INTERCEPT, TARGET, TERMS


def estimate(
    rows: pd.DataFrame, epochs: int, learning_rate: float, batches: int, seed: int
) -> Model:
    """Gradient descent on standardised data, through the same random batches as the app's."""
    centre, level = rows[TERMS].mean() * INTERCEPT, rows[TARGET].mean() * INTERCEPT
    spread, unit = ((rows[TERMS] - centre) ** 2).mean() ** 0.5, rows[TARGET].std(ddof=0)
    scaled = with_constant((rows[TERMS] - centre) / spread)
    x, y = scaled.to_numpy(), (rows[TARGET].to_numpy() - level) / unit
    rng, batches = np.random.default_rng(seed), min(batches, len(y))
    parts = [(x[part], y[part]) for part in np.array_split(rng.permutation(len(y)), batches)]
    point = np.zeros(x.shape[1])
    for epoch in range(epochs):
        step = learning_rate * ((1 - epoch / epochs) ** 2 if batches > 1 else 1)
        for batch in rng.permutation(batches):
            inputs, targets = parts[batch]
            point = point - step * (inputs @ point - targets) @ inputs * batches / len(y)
            if point @ point > 1e50:
                break
        if np.mean((x @ point) ** 2) > 1e6:  # it has run away, and is not coming back
            break
    estimates = pd.Series(point * unit, scaled.columns)
    estimates[TERMS] /= spread
    if INTERCEPT:
        estimates["const"] += level - centre @ estimates[TERMS]
    return linear_model(estimates.to_frame("estimate"))
