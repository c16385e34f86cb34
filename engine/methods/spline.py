"""Regression on natural cubic splines, one for each predictor, added together."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from ..arrays import Floats
from ..design.design import Design
from ..design.splits import cv_folds
from ..design.terms import MOST_TERMS
from ..errors import InputError
from ..solvers.least_squares import with_constant
from ..solvers.splines import natural_basis
from ..wording import number
from .curves import MOST_TUNED_COLUMNS, Curve, basis_estimate, bendable, straight_terms
from .method import Estimate, Method, Option, Settings, require_intercept
from .tuning import Tuning, room_for_columns, search_rows, tune_basis

MOST_KNOTS = 30
TUNED_KNOTS = (0, 1, 2, 3, 4, 5, 6, 8, 11, 15, 20)


def place_knots(distinct: Mapping[int, Floats], count: int) -> dict[int, Floats]:
    """The two ends and `count` between, with equally many different values in each piece."""
    knots = {}
    for term, values in distinct.items():
        ranks = np.linspace(0, len(values) - 1, min(count + 2, len(values)))
        below = np.minimum(ranks.astype(int), len(values) - 2)
        knots[term] = values[below] + (ranks - below) * (values[below + 1] - values[below])
    return knots


def spline_columns(knots: Mapping[int, Floats], straight: Sequence[int], x: Floats) -> Floats:
    """Each spline less its first column, which the intercept stands for."""
    curves = [natural_basis(x[:, term], places)[:, 1:] for term, places in knots.items()]
    return np.hstack([*curves, x[:, straight]])


def knot_curve(design: Design, counts: Sequence[int] | None = None) -> Tuning:
    """Training and validation error for each number of knots."""
    design = search_rows(design)
    folds, distinct = cv_folds(design), bendable(design)
    straight = straight_terms(design, list(distinct))
    if counts is None:
        room = min(room_for_columns(design, folds), MOST_TUNED_COLUMNS) - 1 - len(straight)
        most = max(map(len, distinct.values()), default=2) - 2
        counts = [n for n in TUNED_KNOTS if n <= most and (n + 1) * len(distinct) <= room] or [0]
    x = design.x.copy(order="F")
    x[:, straight] -= x[:, straight].mean(axis=0)
    bases = (with_constant(spline_columns(place_knots(distinct, n), straight, x)) for n in counts)
    return tune_basis(design, folds, "knots", counts, bases)


def estimate_spline(design: Design, settings: Settings) -> Estimate:
    require_intercept(design, "A spline")
    count, search = settings["knots"], partial(knot_curve, design)
    tuning = search() if count is None else None
    count = int(tuning.best) if tuning else count
    distinct = bendable(design)
    knots, straight = place_knots(distinct, count), straight_terms(design, list(distinct))
    by_name = {design.terms[term]: places for term, places in knots.items()}
    names = [name for term, places in by_name.items() for name in _names(term, places[1:])]
    names += [design.terms[term] for term in straight]
    if len(names) > MOST_TERMS:
        raise InputError(
            f"{count} knots make {len(names):,} terms here, and the limit is {MOST_TERMS}. "
            "Use fewer knots or drop predictors."
        )
    curve = Curve("knots", count, bool(tuning), lambda: tuning or search(), by_name)
    return basis_estimate(design, partial(spline_columns, knots, straight), names, curve)


def _names(term: str, places: Floats) -> list[str]:
    """With as many digits as it takes to tell the knots apart."""
    for digits in range(3, 18):
        if len(set(names := [f"{term} at {number(at, digits)}" for at in places])) == len(places):
            break
    return names


SPLINE = Method(
    name="spline",
    title="Spline",
    description="A smooth curve of cubic pieces joined at knots, which stays calm at the edges.",
    estimate=estimate_spline,
    options=(
        Option(
            "knots",
            "Knots",
            "Where the pieces join: 0 is straight, and more bend more freely. "
            "Left out, cross-validation chooses how many.",
            "int",
            high=MOST_KNOTS,
        ),
    ),
    error_types=("classical", "hc3", "newey_west", "robust"),
)
