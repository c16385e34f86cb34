"""Natural cubic splines: cubic between knots, and straight beyond the outer two."""

import numpy as np

from ..arrays import Floats


def natural_basis(x: Floats, knots: Floats) -> Floats:
    """A column for each knot: the spline that is 1 there and 0 at every other knot."""
    from scipy.sparse import csr_array

    span = knots[-1] - knots[0]
    places, x = (knots - knots[0]) / span, (x - knots[0]) / span
    gaps, count = np.diff(places), len(knots)
    piece = np.searchsorted(places[1:-1], x)
    gap = gaps[piece]
    along = (x - places[piece]) / gap
    inside = along.clip(0, 1)
    rest, beyond = 1 - inside, along - inside
    # A piece is set by the heights and second derivatives at its two ends.
    shares = np.empty((len(x), 4))
    shares[:, 0], shares[:, 1] = 1 - along, along
    shares[:, 2] = (rest * (rest * rest - 1) + beyond * (1 - 3 * rest * rest)) * gap * gap / 6
    shares[:, 3] = (inside * (inside**2 - 1) + beyond * (3 * inside**2 - 1)) * gap * gap / 6
    ends = piece[:, None] + np.array([0, 1, count, count + 1])
    layout = (shares.ravel(), ends.ravel(), np.arange(0, shares.size + 1, 4))
    pieces = csr_array(layout, shape=(len(x), 2 * count))
    return np.asarray(pieces @ np.vstack([np.eye(count), _second_derivatives(gaps)]))


def _second_derivatives(gaps: Floats) -> Floats:
    """At each knot, from the heights at all of them: those that make the slopes meet."""
    count = len(gaps) + 1
    slopes = np.diff(np.eye(count), axis=0) / gaps[:, None]
    beside = np.diag(gaps[1:-1], 1)[: count - 2, : count - 2] / 6
    joins = np.diag(gaps[:-1] + gaps[1:]) / 3 + beside + beside.T
    result = np.zeros((count, count))
    result[1:-1] = np.linalg.solve(joins, np.diff(slopes, axis=0))
    return result
