"""Penalised least squares on cross-products, for several sets of rows at once.

The objective is sum(residual²) + l1·sum|b| + l2·sum(b²). The first axis of each array is the set.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats

BLOCK_MOVES = 8
SPANNED = 1e-11  # a term with less than this share of its squares left is set by the others


@dataclass(frozen=True, eq=False)
class Problems:
    """The predictors as the penalty sees them: centred if there is an intercept, and scaled."""

    rows: Floats
    gram: Floats  # X'X
    target: Floats  # X'y
    total: Floats  # y'y
    means: Floats  # of the predictors, then the target; zero without an intercept
    per_unit: Floats  # 1 / scale; zero for a predictor that is constant in these rows

    def in_data_units(self, slopes: Floats) -> tuple[Floats, Floats]:
        """Sets by penalties by terms -> the constants and the slopes."""
        slopes = slopes * self.per_unit[:, None]
        return self.means[:, -1:] - np.vecdot(slopes, self.means[:, None, :-1]), slopes


def problems_from(products: Floats, intercept: bool, standardize: bool) -> Problems:
    """`products` are those of a column of ones, the predictors and the target."""
    rows, sums, raw = products[:, 0, :1], products[:, 0, 1:], products[:, 1:, 1:]
    means = sums / rows
    centred = raw - sums[:, :, None] * means[:, None]
    squares = centred.diagonal(0, 1, 2)[:, :-1]
    varies = squares > 1e-13 * raw.diagonal(0, 1, 2)[:, :-1]
    per_unit = np.sqrt(rows / np.where(varies, squares, np.inf)) if standardize else 1.0 * varies
    used = centred if intercept else raw
    gram = used[:, :-1, :-1] * per_unit[:, None] * per_unit[:, :, None]
    target, total = used[:, :-1, -1] * per_unit, used[:, -1, -1]
    return Problems(rows[:, 0], gram, target, total, means * intercept, per_unit)


def squared_errors(products: Floats, constants: Floats, slopes: Floats) -> Floats:
    """The mean squared miss of each model on the rows that `products` sum up."""
    weights = np.empty((*constants.shape, products.shape[1]))
    weights[..., 0], weights[..., 1:-1], weights[..., -1] = constants, slopes, -1.0
    return np.asarray(np.vecdot(weights @ products, weights).clip(min=0) / products[:, 0, :1])


def ridge_path(problems: Problems, l2: Floats) -> Floats:
    """One eigendecomposition of each set serves every penalty."""
    sizes, directions = np.linalg.eigh(problems.gram)
    along = problems.target[:, None] @ directions
    return np.asarray(along / (sizes.clip(min=0)[:, None] + l2[:, None]) @ directions.mT)


def lasso_path(gram: Floats, target: Floats, l1: Floats) -> Floats:
    """Exact slopes, sets by penalties by terms. Each set's row of `l1` falls.

    The slopes are straight lines in the penalty between the knots where a term enters or leaves
    (Efron and others' least angle regression). Each knot costs one sweep of the matrix.
    """
    from scipy.linalg.blas import dsyr

    count, terms = target.shape
    sets, order, bound = np.arange(count), np.arange(terms), l1 / 2
    swept = np.array(gram, order="C")  # only the upper triangle is kept up to date
    pivots, signs = swept.diagonal(0, 1, 2), np.zeros(target.shape)
    spanned = SPANNED * pivots
    # At half-penalty t, level + t * lean is the slope of a term that is in, and the covariance
    # with the residual of one that is out.
    lines = np.array([target, np.zeros(target.shape)])
    level, lean = lines
    knot, pieces = np.full(count, np.inf), []
    with np.errstate(divide="ignore", invalid="ignore"):
        for _ in range(20 * terms + 20):
            inside, side = signs != 0, np.sign(level)
            reach = np.abs(level) / (~inside - side * lean)
            reach[np.where(inside, side != -signs, pivots <= spanned)] = 0.0
            term = reach.argmax(axis=1)
            at = sets, term
            knot = np.minimum(knot, reach[at])
            pieces.append((knot, lines * inside))
            moving = knot > bound[:, -1]
            if not moving.any():
                break
            # A set that is past its last penalty is not read again, and need only stay finite.
            pivot, enters = np.where(moving, pivots[at], np.inf), ~inside[at]
            column = np.where(order < term[:, None], swept[sets, :, term], swept[at])
            for one in np.flatnonzero(moving).tolist():
                dsyr(-1 / pivot[one], column[one], lower=True, a=swept[one].T, overwrite_a=True)
            column /= pivot[:, None]
            way, entering = 2.0 * enters - 1, side[at] * enters
            here = np.array([level[at], lean[at] - entering])
            lines -= here[..., None] * column
            level[at], lean[at] = way * here / pivot
            lean[at] += signs[at]
            signs[at] = entering
            column *= way[:, None]
            column[at] = -1 / pivot
            swept[at] = swept[sets, :, term] = column
    knots, found = map(np.array, zip(*pieces, strict=True))
    # The margin keeps a term out at the very penalty where it is about to enter.
    piece = (knots[:-1, :, None] > bound * (1 + 1e-12)).sum(axis=0), sets[:, None]
    return np.asarray(found[:, 0][piece] + bound[..., None] * found[:, 1][piece])


def elastic_net_path(gram: Floats, target: Floats, l1: Floats, l2: Floats) -> Floats:
    """As `lasso_path`, for an `l2` above zero that changes too, which makes the path curve.

    At each penalty it solves for the terms that were in at the last one, and moves in or out
    those that contradict the answer, until none does (block principal pivoting).
    """
    signs, path = np.zeros(target.shape), np.empty((*l1.shape, target.shape[1]))
    for step in range(l1.shape[1]):
        bound, stiffness, before = l1[:, step, None] / 2, l2[:, step, None], signs
        for attempt in range(BLOCK_MOVES + 20 * target.shape[1]):
            used = np.flatnonzero(signs.any(axis=0))
            inside = np.abs(signs[:, used])
            system = gram[:, used][:, :, used] * inside[:, None] * inside[..., None]
            np.einsum("sii->si", system)[:] += stiffness
            right = (target - bound * signs)[:, used] * inside
            slopes = np.zeros(target.shape)
            slopes[:, used] = np.linalg.solve(system, right[..., None])[..., 0]
            pull = target - np.matvec(gram, slopes)
            wrong = np.where(signs, signs * slopes < 0, np.abs(pull) > bound * (1 + 1e-10))
            if not wrong.any():
                break
            # Moving many can go in circles. Starting again and moving only the first cannot.
            if attempt > BLOCK_MOVES:
                wrong &= wrong.cumsum(axis=1) == 1
            moved = np.where(wrong, np.sign(pull) * (signs == 0), signs)
            signs = before if attempt == BLOCK_MOVES else moved
        path[:, step] = slopes
    return path


def solve_penalised(gram: Floats, target: Floats, l1: float, l2: float) -> tuple[Floats, float]:
    """One set's exact slopes, and how many parameters they are worth."""
    stiffened = gram + l2 * np.eye(len(gram))
    slopes = np.zeros(len(gram))
    if l1:
        slopes = lasso_path(stiffened[None], target[None], np.array([[l1]]))[0, 0]
    kept = np.flatnonzero(slopes if l1 else gram.diagonal())
    inverse = np.linalg.inv(stiffened[kept[:, None], kept])
    slopes[kept] = inverse @ (target - l1 / 2 * np.sign(slopes))[kept]
    return slopes, len(kept) - l2 * float(inverse.trace())
