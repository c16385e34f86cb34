"""RANSAC: of many lines through a few rows each, refit the one that most rows agree with."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Mask
from ..errors import InputError
from .huber import MAD_OF_NORMAL, huber, robust_scale, rounding_of
from .least_squares import Basis, least_squares

JURY = 1000  # rows that judge the trial lines; the refit uses every row
MOST_REFITS = 20
TRIAL_BUDGET = 2e7  # trials times coefficients cubed


@dataclass(frozen=True, eq=False)
class Consensus:
    coefficients: Floats
    inliers: Mask
    limit: float
    collapsed: bool  # the rows that agree do so exactly, so the limit is only rounding


def ransac(
    basis: Basis, x: Floats, y: Floats, tolerance: float, trials: int, seed: int
) -> Consensus:
    """`tolerance` is in robust standard deviations of the residuals, so units do not matter."""
    rows, columns = basis.q.shape
    floor = 10 * rounding_of(y)
    # Rousseeuw and Leroy's allowance: with few rows, the best of many lines fits too well.
    reach = tolerance * (1 + 5 / (rows - columns))
    residuals, limit = _best_trial(basis, y, reach, floor, trials, np.random.default_rng(seed))
    inliers = np.zeros(rows, dtype=bool)
    for _ in range(MOST_REFITS):
        agreeing = np.abs(residuals) <= limit
        if agreeing.sum() <= columns:
            agreeing[np.argsort(np.abs(residuals))[: columns + 1]] = True
        if (agreeing == inliers).all():
            break
        inliers = agreeing
        coefficients = _refit(x[inliers], y[inliers], basis.intercept)
        constant, slopes = np.split(coefficients, [int(basis.intercept)])
        residuals = y - x @ slopes - constant.sum()
        kept = int(inliers.sum())
        scale = robust_scale(residuals[inliers]) * np.sqrt(kept / (kept - columns))
        limit = reach * max(scale, floor)
    return Consensus(coefficients, inliers, limit, scale <= floor)


def _best_trial(
    basis: Basis, y: Floats, reach: float, floor: float, trials: int, rng: np.random.Generator
) -> tuple[Floats, float]:
    q = basis.q
    rows, columns = q.shape
    jury = rng.permutation(rows)[: max(JURY, 4 * columns)]
    trials = min(trials, int(TRIAL_BUDGET / columns**3))
    picks = jury[rng.random((trials, len(jury))).argpartition(columns, axis=1)[:, :columns]]
    # Huber's line stands too: with many terms, a random handful of rows is seldom a good one.
    start = huber(basis, y).residuals
    shifts = (np.linalg.pinv(q[picks], rcond=1e-12) @ start[picks][..., None])[..., 0]
    shifts = np.vstack([np.zeros(columns), shifts])
    misses = np.abs(start[jury] - shifts @ q[jury].T)
    middle = (len(jury) + columns) // 2  # past the rows that a trial fits exactly
    scale = np.partition(misses, middle, axis=1)[:, middle].min() / MAD_OF_NORMAL
    limit = reach * max(scale, floor)
    best = (np.minimum(misses, limit) ** 2).sum(axis=1).argmin()
    return start - q @ shifts[best], limit


def _refit(x: Floats, y: Floats, intercept: bool) -> Floats:
    try:
        return least_squares(x, y, intercept=intercept).coefficients
    except InputError:
        raise InputError(
            "RANSAC rejected every row that could measure one of the terms, such as all of a "
            "small category. Raise its tolerance, or use Huber, which keeps every row."
        ) from None
