"""Fitting one model again and again, each time on some rows and predicting others."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats, Ints
from ..design.design import Design
from ..design.spec import OptionValue
from ..errors import InputError
from ..methods.logistic import Odds
from ..methods.method import Method, Settings
from ..solvers.window_sums import Columns, Windows
from ..solvers.windows import window_coefficients
from .schedule import Steps

Rows = slice | Ints
Progress = Callable[[int, int], object]  # fits done, and fits in all


@dataclass(frozen=True, eq=False)
class Refits:
    """A fit that could not be made has NaN for its coefficients and its predictions."""

    predicted: Floats  # by row
    names: list[str]
    coefficients: Floats  # names by fits
    parameters: float  # in effect, on average over the fits
    failed: int
    failure: str | None = None  # the first reason
    chosen: Mapping[int, Mapping[str, OptionValue]] = field(default_factory=dict)  # by fit
    cutoffs: Floats | None = None  # by row: a classifier predicts the chance of exceeding this


def refit_each(
    design: Design,
    method: Method,
    settings: Settings,
    splits: Sequence[tuple[Rows | None, Rows]],
    x: Floats,
    progress: Progress | None = None,
) -> Refits:
    """Each split is rows of the design to train on (None skips the fit), and rows of `x`."""
    predicted, cutoffs = np.full((2, len(x)), np.nan)
    found, chosen, parameters, failures = {}, {}, [], []
    for number, (train, test) in enumerate(splits):
        if progress:
            progress(number, len(splits))
        if train is None:
            continue
        try:
            estimate = method.estimate(design.take(train), settings)
        except InputError as error:
            failures.append(str(error))
            continue
        predicted[test] = estimate.predict(x[test])
        found[number], chosen[number] = estimate.coefficients, estimate.chosen
        parameters.append(estimate.parameters)
        if isinstance(estimate.details, Odds):
            cutoffs[test] = estimate.details.outcome.cutoff
    # Coefficients mean the same from fit to fit only if they belong to the design's own terms.
    names = design.names if all(list(c) == design.names for c in found.values()) else []
    coefficients = np.full((len(names), len(splits)), np.nan)
    if names and found:
        coefficients[:, list(found)] = np.transpose([list(c.values()) for c in found.values()])
    return Refits(
        predicted,
        names,
        coefficients,
        parameters=float(np.mean(parameters or np.nan)),
        failed=len(splits) - len(found),
        failure=next(iter(failures), None),
        chosen=chosen,
        cutoffs=cutoffs if method.classifies else None,
    )


def refit_least_squares(steps: Steps) -> Refits:
    """Every window at once, from cross-products."""
    design, window, count = steps.design, steps.schedule.window, len(steps.design.names)
    possible = steps.usable & (steps.stops > count) & ((window or design.rows) > count)
    ends = steps.stops - 1 if possible.all() else steps.stops[possible] - 1
    columns = Columns(design.x, design.y, design.intercept)
    coefficients = window_coefficients(columns, Windows(ends, window))
    if len(ends) < len(possible):
        solved, coefficients = coefficients, np.full((count, len(possible)), np.nan)
        coefficients[:, possible] = solved
    by_row = coefficients
    if len(steps.firsts) < len(steps.positions):
        by_row = np.repeat(coefficients, steps.lasts - steps.firsts, axis=1)
    predicted = np.einsum("ir,ri->r", by_row[int(design.intercept) :], steps.x)
    if design.intercept:
        predicted += by_row[0]
    failed = int(np.count_nonzero(np.isnan(coefficients[0])))
    return Refits(predicted, design.names, coefficients, count, failed)
