"""Standard errors: classical, HC3, Newey-West, and `robust`, the larger of the last two kinds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Floats
from ..design.spec import ErrorType
from ..errors import InputError
from ..solvers.least_squares import Basis

ERROR_TITLES: dict[ErrorType, str] = {
    "auto": "Automatic",
    "classical": "Classical",
    "hc3": "HC3",
    "newey_west": "Newey-West",
    "robust": "Robust",
}
CACHED_CELLS = 80_000


@dataclass(frozen=True, eq=False)
class Covariance:
    """`outer @ middle @ outer.T`, for whichever middle is least favourable to the question asked.

    The factors are kept apart because their product loses the digits that a band needs when
    predictors are nearly collinear. `outer` is upper triangular.
    """

    kind: ErrorType
    outer: Floats
    middles: tuple[Floats, ...]
    df: float  # of Student's t; infinite for the normal distribution
    lags: int | None = None

    @property
    def std_errors(self) -> Floats:
        return np.sqrt(self.variance_of(np.eye(len(self.outer))))

    def variance_of(self, rows: Floats) -> Floats:
        """The variance of `rows @ coefficients`, row by row."""
        turned = rows @ self.outer
        variances = [((turned @ middle) * turned).sum(axis=1) for middle in self.middles]
        return np.asarray(np.max(variances, axis=0).clip(min=0))

    def f_statistic(self, coefficients: Floats, first: int) -> float:
        """Wald's test that the coefficients from number `first` on are all zero."""
        tested = np.linalg.solve(self.outer[first:, first:], coefficients[first:])
        try:
            walds = [tested @ np.linalg.solve(m[first:, first:], tested) for m in self.middles]
        except np.linalg.LinAlgError:  # an exact fit leaves no variance to divide by
            return np.inf
        return float(min(walds) / len(tested))


def resolve_errors(kind: ErrorType, dated: bool) -> ErrorType:
    if kind != "auto":
        return kind
    return "robust" if dated else "hc3"


def default_lags(rows: int) -> int:
    return int(4 * (rows / 100) ** (2 / 9))


def covariance(
    basis: Basis, residuals: Floats, kind: ErrorType, lags: int | None = None
) -> Covariance:
    """For the least-squares coefficients on `basis` that leave these residuals."""
    rows, columns = basis.q.shape
    df = rows - columns
    if kind == "classical":
        return Covariance(kind, basis.r_inverse, (_noise(basis, residuals) * np.eye(columns),), df)
    sandwich = _sandwich(basis, kind, lags)
    scores = basis.q * sandwich.misses(residuals)[:, None]
    middles = tuple(bartlett(scores, reach) * sandwich.scale for reach in sandwich.lags)
    return Covariance(
        kind, basis.r_inverse, middles, df, None if kind == "hc3" else sandwich.lags[-1]
    )


def std_errors_by_target(
    basis: Basis, residuals: Floats, kind: ErrorType, lags: int | None, terms: slice
) -> Floats:
    """What `covariance` would give for the chosen terms, for each column of `residuals`."""
    outer = basis.r_inverse[terms]
    if kind == "classical":
        return np.sqrt(np.outer(np.vecdot(outer, outer), _noise(basis, residuals)))
    sandwich = _sandwich(basis, kind, lags)
    misses = sandwich.misses(residuals)
    variances = np.zeros((len(outer), residuals.shape[1]))
    for variance, pull in zip(variances, outer @ basis.q.T, strict=True):
        for reach in sandwich.lags:
            sums = _moving_sums(misses, reach, pull[:, None])
            np.maximum(variance, np.vecdot(sums.T, sums.T) / (reach + 1), out=variance)
    return np.sqrt(variances * sandwich.scale)


@dataclass(frozen=True)
class _Sandwich:
    """What sets the types of error apart, for one target and for many alike."""

    misses: Callable[[Floats], Floats]  # residuals -> what is squared
    lags: tuple[int, ...]  # one estimate for each, of which the largest counts
    scale: float = 1.0


def _sandwich(basis: Basis, kind: ErrorType, lags: int | None) -> _Sandwich:
    rows, columns = basis.q.shape
    if kind == "hc3":
        return _Sandwich(partial(deleted_residuals, basis), (0,))
    lags = default_lags(rows) if lags is None else lags
    if lags >= rows:
        raise InputError(f"{lags:,} lags do not fit in {rows:,} rows. Use fewer lags.")
    if kind == "newey_west":
        return _Sandwich(np.asarray, (lags,), rows / (rows - columns))
    return _Sandwich(partial(deleted_residuals, basis), (0, lags))


def _noise(basis: Basis, residuals: Floats) -> Floats:
    rows, columns = basis.q.shape
    return np.asarray(np.vecdot(residuals.T, residuals.T) / (rows - columns))


def deleted_residuals(basis: Basis, residuals: Floats) -> Floats:
    """What each residual would be had its row been left out of the fit."""
    room = 1 - basis.leverage
    # A row with a coefficient to itself, such as a category's only member, is fitted exactly and
    # says nothing about its own noise. Zero would claim certainty, so it gets the typical size.
    alone = room < 1e-10
    deleted: Floats = (residuals.T / np.where(alone, 1.0, room)).T
    deleted[alone] = np.sqrt(_noise(basis, residuals))
    return deleted


def bartlett(scores: Floats, lags: int) -> Floats:
    """The sum of scores' cross-products up to `lags` apart, with weights falling in a line.

    That equals the cross-product of their moving sums, whose cost hardly grows with the lags.
    """
    rows, columns = scores.shape
    if lags == 0:
        return scores.T @ scores
    sums = np.empty((rows + lags, columns), order="F")
    for batch in batches(rows, columns):
        sums[:, batch] = _moving_sums(scores[:, batch], lags)
    return np.asarray(sums.T @ sums / (lags + 1))


def batches(rows: int, columns: int) -> list[slice]:
    """Runs of columns few enough to stay in the processor's cache while they are worked on."""
    size = max(CACHED_CELLS // max(rows, 1), 1)
    return [slice(first, first + size) for first in range(0, columns, size)]


def _moving_sums(values: Floats, lags: int, weights: Floats | float = 1.0) -> Floats:
    """Each column's weighted sums over `lags + 1` rows, with the partial ones at both ends."""
    rows, columns = values.shape
    # The columns lie end to end with zeros between them, so that one addition serves them all.
    line = np.zeros((rows + lags) * columns + lags)
    np.multiply(values, weights, out=line[lags:].reshape(columns, -1).T[:rows])
    sums, width = line, 1
    for digit in f"{lags + 1:b}"[1:]:  # doubling the width is twice as fast as a running total
        sums, width = sums[:-width] + sums[width:], 2 * width
        if digit == "1":
            sums = sums[:-1]
            sums += line[width:]
            width += 1
    return sums.reshape(columns, -1).T
