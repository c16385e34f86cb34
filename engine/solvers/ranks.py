"""Ranks and correlations across each row of a table."""

import numpy as np

from ..arrays import Floats, Ints


def ranks(values: Floats) -> Floats:
    """Each value's place in its row, from -0.5 to 0.5. Ties share a place; a blank stays blank.

    pandas gives the same order, but takes several times as long on a large table.
    """
    rows, columns = values.shape
    blank = np.isnan(values)
    filled = np.where(blank, np.inf, values)  # numpy's fast sort steps aside for a NaN
    order = (filled.argsort(axis=1) + np.arange(rows)[:, None] * columns).ravel()
    ordered = filled.ravel()[order]
    places = np.add.outer(np.zeros(rows), np.arange(columns) + 0.5).ravel()

    repeats = np.zeros(len(ordered) + 1, dtype=bool)
    repeats[1:-1] = (ordered[1:] == ordered[:-1]) & (ordered[1:] < np.inf)
    repeats[::columns] = False
    tied = np.flatnonzero(repeats[:-1] | repeats[1:])
    tie = np.cumsum(~repeats[tied]) - 1
    places[tied] = (np.bincount(tie, places[tied]) / np.bincount(tie))[tie]

    result = np.empty(values.shape)
    result.ravel()[order] = places
    result /= np.maximum(columns - blank.sum(axis=1, keepdims=True), 1)
    result -= 0.5
    result[blank] = np.nan
    return result


def quantile_of(places: Floats, quantiles: int) -> Ints:
    """From 1 for the lowest ranks up to `quantiles`; 0 for a blank."""
    return np.asarray(np.fmax((places + 0.5) * quantiles + 1, 0), dtype=np.int32)


def centred(values: Floats) -> Floats:
    """Each value less the mean of its row, and zero for a blank."""
    blank = np.isnan(values)
    result = np.where(blank, 0.0, values)
    count = np.maximum(values.shape[1] - blank.sum(axis=1, keepdims=True), 1)
    result -= result.sum(axis=1, keepdims=True) / count
    result[blank] = 0
    return result


@np.errstate(divide="ignore", invalid="ignore")  # a row of equal values has no correlation
def row_correlation(first: Floats, second: Floats) -> Floats:
    """Of two tables that are blank in the same cells."""
    x, y = centred(first), centred(second)
    return np.asarray(np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y)))
