"""Polynomial regression: fitted on centred powers, and reported in plain ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np

from ..arrays import Floats
from ..design.design import Design
from ..design.splits import cv_folds
from ..design.terms import MOST_TERMS
from ..errors import InputError
from ..solvers.least_squares import with_constant
from .curves import MOST_TUNED_COLUMNS, Curve, basis_estimate, bendable, straight_terms
from .method import Estimate, Method, Option, Settings
from .tuning import Tuning, room_for_columns, search_rows, tune_basis

HIGHEST_DEGREE, HIGHEST_TUNED = 15, 10
MOST_CROSSED = 3  # with more predictors than this, each gets its own powers and no products
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

Monomial = tuple[int, ...]  # the terms that are multiplied, by number: (0, 0, 1) is x₀²x₁


@dataclass(frozen=True, eq=False)
class Powers:
    monomials: list[Monomial]  # by rising degree, so a lower degree is the first few of them
    centre: Floats
    spread: Floats

    def columns(self, x: Floats) -> Floats:
        scaled = np.asfortranarray((x - self.centre) / self.spread)
        matrix = np.empty((len(x), len(self.monomials)), order="F")
        built: dict[Monomial, Floats] = {(): np.ones(1)}
        for column, monomial in zip(matrix.T, self.monomials, strict=True):
            built[monomial] = np.multiply(built[monomial[:-1]], scaled[:, monomial[-1]], out=column)
        return matrix

    def names(self, terms: Sequence[str]) -> list[str]:
        def raised(term: int, power: int) -> str:
            return terms[term] + str(power).translate(SUPERSCRIPTS) * (power > 1)

        return [
            " × ".join(raised(*factor) for factor in Counter(monomial).items())
            for monomial in self.monomials
        ]

    def to_plain_powers(self, intercept: bool) -> Floats:
        """The binomial expansion of each centred monomial, as a column."""
        counts = [Counter(monomial) for monomial in [()] * intercept + self.monomials]
        matrix = np.zeros((len(counts), len(counts)))
        for column, whole in enumerate(counts):
            for row, part in enumerate(counts[: column + 1]):
                if part.keys() <= whole.keys() and part <= whole:
                    matrix[row, column] = prod(
                        comb(power, part[term])
                        * (-self.centre[term] / self.spread[term]) ** (power - part[term])
                        * self.spread[term] ** -part[term]
                        for term, power in whole.items()
                    )
        return matrix


def powers_of(design: Design, degree: int) -> Powers:
    distinct = bendable(design)
    crossed = len(distinct) <= MOST_CROSSED
    straight = straight_terms(design, list(distinct), crossed)
    monomials: list[Monomial] = [(term,) for term in sorted([*distinct, *straight])]
    for power in range(2, degree + 1):
        own = ((term,) * power for term in distinct)
        for monomial in combinations_with_replacement(distinct, power) if crossed else own:
            # A predictor with k different values has no use for a power above k - 1.
            if all(monomial.count(term) < len(distinct[term]) for term in monomial):
                monomials.append(monomial)
    spread = design.x.std(axis=0)
    centre = design.x.mean(axis=0) * design.intercept
    return Powers(monomials, centre, np.where(spread > 0, spread, 1.0))


def degree_curve(design: Design, highest: int | None = None) -> Tuning:
    """Training and validation error for each degree from 1 up."""
    from scipy.linalg import qr

    design = search_rows(design)
    folds = cv_folds(design)
    powers = powers_of(design, highest or HIGHEST_TUNED)
    degrees = [len(monomial) for monomial in powers.monomials]
    widths = np.bincount(degrees).cumsum()[1:] + design.intercept
    room = design.rows - 1 if highest else min(room_for_columns(design, folds), MOST_TUNED_COLUMNS)
    widths = widths[: max(np.count_nonzero(widths <= room), 1)]
    needed = Powers(powers.monomials[: widths[-1] - design.intercept], powers.centre, powers.spread)
    # The first columns of Q span the first powers, so one factorisation serves every degree.
    q, r = qr(with_constant(needed.columns(design.x), design.intercept), mode="economic")
    sound = np.logical_and.accumulate(
        np.abs(r.diagonal()) > 1e-8 * np.linalg.norm(r[:, : len(r)], axis=0)
    )
    widths = widths[: max(np.count_nonzero(widths <= sound.sum()), 1)]
    bases = (q[:, :width] for width in widths)
    return tune_basis(design, folds, "degree", range(1, len(widths) + 1), bases)


def estimate_polynomial(design: Design, settings: Settings) -> Estimate:
    if settings["degree"] is None:
        tuning = degree_curve(design)
        curve = Curve("degree", int(tuning.best), True, lambda: tuning)
    else:
        highest = settings["degree"] if settings["degree"] > HIGHEST_TUNED else None
        curve = Curve("degree", settings["degree"], False, partial(degree_curve, design, highest))
    powers = powers_of(design, int(curve.value))
    if len(powers.monomials) > MOST_TERMS:
        raise InputError(
            f"Degree {curve.value} makes {len(powers.monomials):,} terms here, and the limit is "
            f"{MOST_TERMS}. Lower the degree or drop predictors."
        )
    restate = powers.to_plain_powers(design.intercept)
    return basis_estimate(design, powers.columns, powers.names(design.terms), curve, restate)


POLYNOMIAL = Method(
    name="polynomial",
    title="Polynomial",
    description="A curve made of the predictors' squares, cubes and higher powers.",
    estimate=estimate_polynomial,
    options=(
        Option(
            "degree",
            "Degree",
            "The highest power: 1 is straight and 2 is one bend. "
            "Left out, cross-validation chooses it.",
            "int",
            low=1,
            high=HIGHEST_DEGREE,
        ),
    ),
    error_types=("classical", "hc3", "newey_west", "robust"),
)
