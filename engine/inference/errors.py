"""Standard errors: classical, HC3, Newey-West, and `robust`, the larger of the last two kinds."""

from dataclasses import dataclass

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
    q = basis.q
    rows, columns = q.shape
    df = rows - columns
    variance = residuals @ residuals / df
    if kind == "classical":
        return Covariance(kind, basis.r_inverse, (variance * np.eye(columns),), df)
    if kind == "hc3":
        scores = q * deleted_residuals(basis, residuals)[:, None]
        return Covariance(kind, basis.r_inverse, (scores.T @ scores,), df)
    lags = default_lags(rows) if lags is None else lags
    if lags >= rows:
        raise InputError(f"{lags:,} lags do not fit in {rows:,} rows. Use fewer lags.")
    if kind == "newey_west":
        middle = bartlett(q * residuals[:, None], lags) * rows / df
        return Covariance(kind, basis.r_inverse, (middle,), df, lags)
    scores = q * deleted_residuals(basis, residuals)[:, None]
    return Covariance(kind, basis.r_inverse, (scores.T @ scores, bartlett(scores, lags)), df, lags)


def deleted_residuals(basis: Basis, residuals: Floats) -> Floats:
    """What each residual would be had its row been left out of the fit."""
    room = 1 - basis.leverage
    # A row with a coefficient to itself, such as a category's only member, is fitted exactly and
    # says nothing about its own noise. Zero would claim certainty, so it gets the typical size.
    alone = room < 1e-10
    typical = np.sqrt(residuals @ residuals / (len(residuals) - basis.q.shape[1]))
    deleted = np.full(len(room), typical)
    np.divide(residuals, room, out=deleted, where=~alone)
    return deleted


def bartlett(scores: Floats, lags: int) -> Floats:
    """The sum of scores' cross-products up to `lags` apart, with weights falling in a line.

    That equals the cross-product of their moving sums, whose cost does not grow with the lags.
    """
    rows, columns = scores.shape
    sums = np.empty((rows + lags, columns), order="F")
    np.cumsum(scores, axis=0, out=sums[:rows])
    sums[rows:] = sums[rows - 1]
    for column in sums.T:  # one at a time, since overlapping slices are copied
        column[lags + 1 :] -= column[: -lags - 1]
    return np.asarray(sums.T @ sums / (lags + 1))
