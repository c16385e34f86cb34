"""Gradient descent on half the mean squared error, with every epoch kept."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats

RUNAWAY = 1e3  # times as far out as the start or the answer: past this, it is not coming back


@dataclass(frozen=True, eq=False)
class Path:
    points: Floats  # the start, then the coefficients after each epoch
    rate: float
    diverged: bool


def descend(
    x: Floats,
    y: Floats,
    start: Floats,
    epochs: int,
    batches: int = 1,
    rate: float | None = None,
    seed: int = 0,
) -> Path:
    """An epoch takes one step for each batch of rows, in a fresh order. `x` is standardised.

    Batches disagree, so their steps shrink to nothing over the epochs. One batch is plain
    gradient descent, whose step stays as it is.
    """
    rng = np.random.default_rng(seed)
    batches = min(batches, len(y))
    # A batch's gradient is linear in the coefficients, so its rows need reading only once.
    parts = [(x[rows], y[rows]) for rows in np.array_split(rng.permutation(len(y)), batches)]
    curvatures = np.array([part.T @ part for part, _ in parts]) * (batches / len(y))
    pulls = np.array([target @ part for part, target in parts]) * (batches / len(y))
    if rate is None:
        rate = (1.0 if batches > 1 else 0.5) / float(np.linalg.eigvalsh(curvatures).max())
    points, whole = [start], curvatures.mean(axis=0)
    runaway = RUNAWAY**2 * (1 + start @ whole @ start)
    for epoch in range(epochs):
        point, step = points[-1], rate * (1 - epoch / epochs) ** 2 if batches > 1 else rate
        for batch in rng.permutation(batches).tolist():
            point = point - step * (curvatures[batch] @ point - pulls[batch])
            if point @ point > 1e50:
                break
        points.append(point)
        if point @ whole @ point > runaway:
            return Path(np.array(points), rate, diverged=True)
    return Path(np.array(points), rate, diverged=False)
