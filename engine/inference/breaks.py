"""Did the coefficients change at some row? The p-value allows for having searched for that row.

The statistic is the largest score test over candidate rows (Andrews, 1993). Its distribution is
simulated with the predictors held as they are (Hansen, 2000), since the usual tables assume that
predictors neither trend nor change in spread. Each draw flips the signs of short runs of residuals,
which keeps their fat tails and clustered sizes, and keeps the test's power on few rows.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from ..design.spec import ErrorType
from ..solvers.least_squares import LeastSquares

TRIM = 0.15  # no break is sought this close to either end
CANDIDATES = 15
DRAWS = 999
MOST_RUNS, SERIAL_RUNS = 128, 48
MOST_COEFFICIENTS = 50


@dataclass(frozen=True, eq=False)
class BreakTest:
    statistic: float
    p_value: float
    row: int  # the first row after the likeliest break
    candidates: Ints
    statistics: Floats  # one for each candidate
    threshold: float  # chance alone takes the largest statistic past this one time in twenty


def break_test(solution: LeastSquares, kind: ErrorType) -> BreakTest | None:
    """None when either side of a break would have too few rows, or the model is too large."""
    q, residuals = solution.basis.q, solution.residuals
    rows, columns = q.shape
    edge = max(int(TRIM * rows), columns + 2)
    if rows < max(20, 2 * edge + 2) or columns > MOST_COEFFICIENTS:
        return None
    cuts = _spread(edge, rows - edge)
    blocks = [slice(*ends) for ends in pairwise([0, *cuts, rows])]
    grams = np.array([q[block].T @ q[block] for block in blocks])
    # Rows that may follow one another keep their signs together, in longer runs.
    independent = kind in ("classical", "hc3")
    length = max(1, rows // MOST_RUNS) if independent else max(2, rows // SERIAL_RUNS)
    starts = np.union1d(np.arange(0, rows, length), cuts)
    runs = np.array([residuals[a:b] @ q[a:b] for a, b in pairwise([*starts, rows])])
    firsts = np.searchsorted(starts, [0, *cuts])
    sums = np.add.reduceat(runs, firsts)
    noise = np.add.reduceat(runs[:, :, None] * runs[:, None, :], firsts)

    # The fit makes all scores sum to zero, which takes `share` of their total from each part-sum.
    share, early = np.cumsum(grams, axis=0)[:-1], np.cumsum(noise, axis=0)[:-1]
    rest = np.eye(columns) - share
    variance = rest @ early @ rest + share @ (noise.sum(axis=0) - early) @ share
    precision = np.linalg.pinv(variance, rcond=1e-10, hermitian=True)

    def scores(block_sums: Floats) -> Floats:
        running = np.cumsum(block_sums, axis=0)
        gap = running[:-1] - share @ running[-1]
        return np.asarray(np.einsum("ckd,ckd->cd", gap, precision @ gap))

    observed = scores(sums[:, :, None])[:, 0]
    flipped = [runs[a:b].T @ _signs()[a:b] for a, b in pairwise([*firsts, len(runs)])]
    by_chance = scores(np.array(flipped)).max(axis=0)
    return BreakTest(
        statistic=float(observed.max()),
        p_value=float((1 + np.count_nonzero(by_chance >= observed.max())) / (1 + DRAWS)),
        row=_likeliest_row(q, residuals, cuts, grams, sums),
        candidates=cuts,
        statistics=observed,
        threshold=float(np.sort(by_chance)[int(0.95 * DRAWS)]),
    )


def _likeliest_row(q: Floats, residuals: Floats, cuts: Ints, grams: Floats, sums: Floats) -> int:
    """The split that lowers the squared error most, by ever finer searches around the best."""
    share, score = np.cumsum(grams, axis=0)[:-1], np.cumsum(sums, axis=0)[:-1]
    while True:
        precision = np.linalg.pinv(share - share @ share, rcond=1e-10, hermitian=True)
        best = int(np.einsum("ci,cij,cj->c", score, precision, score).argmax())
        if np.diff(cuts).max() == 1:
            return int(cuts[best])
        first = max(best - 1, 0)
        cuts = _spread(cuts[first], cuts[min(best + 1, len(cuts) - 1)])
        blocks = [slice(*ends) for ends in pairwise(cuts)]
        share = np.cumsum([share[first], *(q[b].T @ q[b] for b in blocks)], axis=0)
        score = np.cumsum([score[first], *(residuals[b] @ q[b] for b in blocks)], axis=0)


def _spread(first: int, last: int) -> Ints:
    return np.unique(np.linspace(first, last, CANDIDATES).round().astype(int))


@cache
def _signs() -> Floats:
    return np.random.default_rng(0).choice([-1.0, 1.0], (2 * MOST_RUNS + CANDIDATES, DRAWS))
