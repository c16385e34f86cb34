"""Alpha and the loadings through time: on moving windows, and tested for a break."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...design.labels import period_name
from ...errors import InputError
from ...inference.breaks import break_test
from ...inference.multiple import holm
from ...methods.fit import Fit
from ...solvers.least_squares import LeastSquares, least_squares
from ...validation.rolling import rolling
from ...wording import listed, p_text, percent
from .models import described
from .terms import ALPHA, date_name, loading_text

USUAL_YEARS = {"daily": 1, "weekly": 2, "monthly": 3, "quarterly": 6, "annual": 20}
ROWS_PER_TERM = 3
MOST_NAMED = 6
WINDOW_YEARS = (0.25, 0.5, 1, 2, 3, 5, 10, 20)


def window_choices(fit: Fit, periods_per_year: float) -> tuple[list[int], int | None]:
    """Lengths that leave room both for the coefficients and to move, and the one to start on."""
    fewest, rows = max(ROWS_PER_TERM * len(fit.design.names), 12), fit.design.rows
    lengths = [round(years * periods_per_year) for years in WINDOW_YEARS]
    lengths = [length for length in lengths if fewest <= length <= 0.75 * rows]
    # A longer history affords a longer window, and a larger model needs one.
    usual = USUAL_YEARS[fit.data.frequency or "annual"] * periods_per_year
    usual = min(max(usual, rows / 8, 10 * len(fit.design.names)), usual * 2)
    return lengths, min(lengths, key=lambda length: abs(length - usual), default=None)


def moving_estimates(
    fit: Fit, periods_per_year: float, window: int | None, half_life: float | None, points: int
) -> pd.DataFrame:
    """Columns are (estimate, low or high; term). Alpha is for a year."""
    spec = fit.spec
    # Classical errors are far too small under decaying weights.
    errors = "robust" if half_life and spec.errors == "classical" else spec.errors
    found = rolling(
        fit.data, spec.target, spec.predictors, window, errors, half_life=half_life, lags=spec.lags
    ).thinned(points)
    if found.coefficients.isna().all(axis=None):
        raise InputError(
            "No stretch between the gaps in this history fills the window. Shorten it."
        )
    scale = np.r_[periods_per_year, np.ones(len(spec.predictors))]
    tables = {"estimate": found.coefficients, "low": found.low, "high": found.high}
    named = {
        part: (table.loc[found.drawn_rows] * scale).set_axis([ALPHA, *spec.predictors], axis=1)
        for part, table in tables.items()
    }
    return pd.concat(named, axis="columns", sort=False)


@dataclass(frozen=True, eq=False)
class Stability:
    meaning: str  # the finding, or why there is none
    p_value: float = np.nan  # that alpha and every loading stayed as they were
    date: pd.Timestamp | None = None  # the first period after the likeliest break
    terms: pd.DataFrame | None = None  # for each on its own: p_value, changed, date, before, after


def stability(fit: Fit, periods_per_year: float) -> Stability:
    """Always with robust errors: under others, a burst of volatility passes for a break."""
    solution, design = fit.estimate.solution, fit.design
    assert solution is not None
    if fit.exact:
        return Stability("The fit is exact in every period, so nothing changed.")
    whole = break_test(solution, "robust")
    if whole is None:
        return Stability(
            f"{design.rows:,} {period_name(fit.data.frequency)}s are too few to test "
            f"{len(design.names)} coefficients for a break."
        )
    rows = [_own_break(fit, solution, term) for term in range(len(design.names))]
    terms = pd.DataFrame(rows, [ALPHA, *design.terms], ["p_value", "date", "before", "after"])
    terms.loc[ALPHA, ["before", "after"]] *= periods_per_year
    terms["p_value"] = holm(terms["p_value"])
    terms.insert(1, "changed", terms["p_value"] < 0.05)
    date = design.index[whole.row]
    return Stability(_meaning(fit, whole.p_value, date, terms), whole.p_value, date, terms)


def _own_break(
    fit: Fit, solution: LeastSquares, term: int
) -> tuple[float, pd.Timestamp, float, float]:
    """The same test on the part of one term that the other terms do not explain."""
    basis, design = solution.basis, fit.design
    own = basis.q @ basis.r_inverse[term]
    own /= own @ own
    target = solution.residuals + own * solution.coefficients[term]
    found = break_test(least_squares(own[:, None], target, intercept=False), "robust")
    assert found is not None  # one coefficient needs fewer rows than all of them
    sides = (slice(found.row), slice(found.row, None))
    before, after = (float(own[side] @ target[side] / (own[side] @ own[side])) for side in sides)
    return found.p_value, design.index[found.row], before, after


def _meaning(fit: Fit, p_value: float, date: pd.Timestamp, terms: pd.DataFrame) -> str:
    frequency = fit.data.frequency
    changed = terms[terms["changed"]].sort_values("p_value", kind="stable")
    moves = [
        f"alpha went from {percent(row.before)} to {percent(row.after)} a year"
        if row.Index == ALPHA
        else f"`{described(row.Index)}` went from {loading_text(row.before)} to "
        f"{loading_text(row.after)}"
        for row in changed.itertuples()
    ]
    dates = [date_name(when, frequency) for when in changed["date"]]
    dated = [f"{move} around {when}" for move, when in zip(moves, dates, strict=True)]
    steady = [
        term if term == ALPHA else f"`{described(term)}`" for term in terms.index[~terms["changed"]]
    ]
    if len(steady) > MOST_NAMED:
        steady = ["the others"]
    singly = listed(dated[:MOST_NAMED]) + f"; no sign of change in {listed(steady)}" * bool(steady)
    where = f"{date_name(date, frequency)} ({p_text(p_value)}, allowing for the search)"
    if p_value < 0.05:
        closest = described(terms["p_value"].idxmin())
        suspect = f"No single term clearly changed; `{closest}` comes closest."
        detail = f"Taken singly, {singly}." if dated else suspect
        return f"The fit was not stable: the likeliest break is {where}. {detail}"
    if dated:
        return f"The fit as a whole shows no break ({p_text(p_value)}). Taken singly, {singly}."
    return f"No sign that alpha or any loading changed. The likeliest break would be {where}."
