import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats

from ..errors import least_squares
from ..model import Model, linear_model, predictors
from ..settings import TARGET


def estimate(rows: pd.DataFrame, tolerance: float, trials: int, seed: int) -> Model:
    """RANSAC: least squares on the rows that agree with the best of many trial lines."""
    x, y = predictors(rows), rows[TARGET]
    n, k = x.shape
    reach = tolerance * (1 + 5 / (n - k)) / stats.norm.ppf(0.75)  # in median misses
    rounding = 1e-12 * (y.abs().median() or y.abs().max()) * stats.norm.ppf(0.75)
    misses, limit = best_trial(x, y, reach, rounding, trials, seed)
    for _ in range(20):
        kept = misses <= max(limit, np.sort(misses)[k])
        estimates = least_squares(x[kept], y[kept])
        misses = np.abs(y - x @ estimates).to_numpy()
        typical = np.median(misses[kept]) * np.sqrt(kept.sum() / (kept.sum() - k))
        limit = reach * max(typical, rounding)
        if (kept == (misses <= max(limit, np.sort(misses)[k]))).all():
            break
    return linear_model(estimates.to_frame("estimate"))


def best_trial(
    x: pd.DataFrame, y: pd.Series, reach: float, rounding: float, trials: int, seed: int
) -> tuple[np.ndarray, float]:
    """Huber's line and lines through random rows, judged by a jury of rows. The app's own draws."""
    rng, (n, k), q = np.random.default_rng(seed), x.shape, np.linalg.qr(x)[0]
    jury = rng.permutation(n)[: max(1000, 4 * k)]
    draws = rng.random((min(trials, int(2e7 / k**3)), len(jury)))
    start = sm.RLM(y.to_numpy(), q).fit(maxiter=500, tol=1e-10, conv="weights").resid
    picks = jury[draws.argsort(axis=1)[:, :k]]
    shifts = np.array([np.zeros(k), *(np.linalg.pinv(q[p], 1e-12) @ start[p] for p in picks)])
    misses = np.abs(start[jury] - shifts @ q[jury].T)
    limit = reach * max(np.sort(misses)[:, (len(jury) + k) // 2].min(), rounding)
    best = (np.minimum(misses, limit) ** 2).sum(axis=1).argmin()
    return np.abs(start - q @ shifts[best]), limit
