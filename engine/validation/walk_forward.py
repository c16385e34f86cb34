"""Predicting each row with a model that has seen only what was known by then."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..data.dataset import Dataset, as_dataset
from ..design.design import Design
from ..design.features import Feature
from ..design.spec import Spec, make_spec
from ..design.splits import in_time_order, known_rows, require_count
from ..errors import InputError
from ..methods.fit import Fit
from ..methods.fitting import prepare
from ..methods.method import Method, Settings
from ..methods.ols import OLS
from .k_fold import k_fold_design
from .labels import on_data_rows
from .out_of_sample import OutOfSample, require_predictions
from .refits import Progress, Refits, refit_each, refit_least_squares
from .schedule import Schedule, Steps, lay_out

FIRST_TRAINING = 1 / 3  # of the rows, when the schedule is ours to choose
CELLS_TO_FIT = 300_000  # rows by terms by fits that any method gets through in a moment
FEWEST_FITS, MOST_FITS = 5, 12
EVERY_ROW = 12_000_000  # rows by terms squared, up to which least squares refits at every row


@dataclass(frozen=True, eq=False)
class WalkForward(OutOfSample):
    steps: Steps
    lead: int = 0  # rows from where a prediction is made to where it is labelled

    def known_mean(self, outcomes: Floats) -> Floats:
        known = known_rows(self.design.positions, self.steps.delay, self.positions)
        return np.asarray(np.cumsum(outcomes - outcomes[0])[known - 1] / known + outcomes[0])

    def rerun(
        self, method: Method, settings: Settings, progress: Progress | None = None
    ) -> "WalkForward":
        return replace(walk(self.steps, method, settings, progress), lead=self.lead)

    @property
    def fit_labels(self) -> pd.Index:
        """The first row that each fit predicts."""
        return self.design.variables.table.index[self.positions[self.steps.firsts]]

    def _spread(self, values: Floats) -> Floats:
        rows = np.searchsorted(self.positions, len(self.design.one_period) - self.lead)
        return on_data_rows(self.design, self.positions[:rows] + self.lead, values[..., :rows])


def walk_forward(
    data: Dataset | pd.DataFrame,
    y: str,
    xs: str | Iterable[str | Feature],
    method: str = "ols",
    horizon: int = 1,
    min_train: int | None = None,
    window: int | None = None,
    refit: int = 1,
    *,
    gap: int = 0,
    ahead: int = 0,
    **keywords: Any,
) -> WalkForward:
    """Estimate each `y[t]` as given, which becomes known `horizon` rows later.

    `ahead=h` builds the target instead, as the total of the next h rows of `y`. Other keywords are
    those of `fit`.
    """
    require_count("horizon", horizon, least=1)
    require_count("ahead", ahead, least=0)
    spec = make_spec(y, xs, method=method, horizon=ahead, **keywords)
    chosen, settings, design = prepare(as_dataset(data), spec)
    # With a predictor built from the target's own past, the design's row t holds y[t + 1].
    lead = design.horizon - ahead
    if lead and horizon > 1:
        raise InputError(
            f"`{y}` is not known for {horizon:,} rows, so a predictor built from it would look "
            f"ahead. Give its one-row values, with ahead={horizon} in place of the horizon."
        )
    steps = lay_out(design, Schedule(min_train, window, refit, gap), max(horizon, design.horizon))
    return replace(walk(steps, chosen, settings), lead=lead)


def walk_forward_spec(
    data: Dataset, spec: Spec, schedule: Schedule, progress: Progress | None = None
) -> WalkForward:
    """A Spec with horizon h has built its forward target, which is known h rows later."""
    method, settings, design = prepare(data, spec)
    return walk(lay_out(design, schedule, design.horizon), method, settings, progress)


def walk(
    steps: Steps, method: Method, settings: Settings, progress: Progress | None = None
) -> WalkForward:
    if method is OLS:
        refits = refit_least_squares(steps)
        if refits.failed:
            refits = replace(refits, failure=_why_failed(steps, refits))
    else:
        splits = [
            (slice(start, stop) if usable else None, slice(first, last))
            for start, stop, usable, first, last in zip(
                steps.starts, steps.stops, steps.usable, steps.firsts, steps.lasts, strict=True
            )
        ]
        # The horizon makes any tuning inside a window go forward in time, with the same wait.
        waiting = replace(steps.design, horizon=steps.delay)
        refits = refit_each(waiting, method, settings, splits, steps.x, progress)
    require_predictions(refits)
    return WalkForward(steps.design, method, settings, steps.positions, refits, steps)


def score_out_of_sample(fit: Fit) -> OutOfSample:
    """A quick honest score for any fit: walk-forward if its rows have an order, else k-fold."""
    design, settings = fit.design, fit.method.settings(fit.spec)
    if not in_time_order(design):
        return k_fold_design(design, fit.method, settings)
    schedule = quick_schedule(design, fit.method)
    return walk(lay_out(design, schedule, design.horizon), fit.method, settings)


def quick_schedule(design: Design, *methods: Method, min_train: int | None = None) -> Schedule:
    """Train on a third of the rows first, and refit as often as these methods can in a moment."""
    enough = min(3 * len(design.names), design.rows // 2)
    min_train = min_train or max(int(design.rows * FIRST_TRAINING), enough)
    if all(method is OLS for method in methods) and design.x.size * len(design.terms) < EVERY_ROW:
        return Schedule(min_train)
    fits = min(max(CELLS_TO_FIT // design.x.size, FEWEST_FITS), MOST_FITS)
    return Schedule(min_train, refit=max(ceil((len(design.one_period) - min_train) / fits), 1))


def _why_failed(steps: Steps, refits: Refits) -> str | None:
    """A fresh fit of the last window that failed names the cause."""
    failed = np.flatnonzero(np.isnan(refits.coefficients[0]) & steps.usable)
    splits = [(slice(steps.starts[fit], steps.stops[fit]), slice(0)) for fit in failed[-1:]]
    return refit_each(steps.design, OLS, {}, splits, steps.x[:0]).failure
