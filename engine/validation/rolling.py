"""Least-squares coefficients through time: on a rolling window, or with weights that decay."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from math import ceil
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..data.dataset import Dataset, as_dataset
from ..design.design import Design
from ..design.features import Feature
from ..design.spec import ErrorType, Spec, make_spec
from ..design.splits import require_count, unbroken
from ..errors import InputError
from ..inference.distributions import critical_t
from ..inference.errors import resolve_errors
from ..methods.fitting import prepare
from ..solvers.least_squares import factorize
from ..solvers.window_sums import Columns, Windows
from ..solvers.windows import WindowFits, each_window, window_coefficients
from .labels import like_data, on_data_rows
from .window_errors import window_errors

WINDOW = 252
HALF_LIVES_KEPT = 80  # an older row weighs under 1e-24
HALF_LIVES_TO_START = 2


@dataclass(frozen=True, eq=False)
class Run:
    """Windows on some rows of the design, which begin at row `start`."""

    start: int
    columns: Columns
    windows: Windows


@dataclass(frozen=True, eq=False)
class Rolling:
    """Each table is indexed like the data. A row has the fit on what was known by that row."""

    design: Design
    window: int | None
    half_life: float | None
    runs: tuple[Run, ...]

    @property
    def errors(self) -> ErrorType | None:
        """None when predicting, where no standard error of a window holds its false-alarm rate."""
        design = self.design
        return None if design.horizon else resolve_errors(design.spec.errors, design.dated)

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        return self._table(window_coefficients, self.design.names)

    @cached_property
    def std_errors(self) -> pd.DataFrame:
        if self.errors is None:
            return self.coefficients * np.nan
        figures = partial(window_errors, kind=self.errors, lags=self.design.spec.lags)
        return self._table(figures, self.design.names)

    @cached_property
    def r2(self) -> pd.Series:
        def explained(fits: WindowFits) -> Floats:
            total = fits.squares(len(fits.factors) - 1, first=int(self.design.intercept))
            return np.asarray(1 - fits.pivots[-1] / total)

        return self._table(partial(each_window, figures=explained, count=1), ["r2"])["r2"]

    @property
    def low(self) -> pd.DataFrame:
        """With `high`, the 95% interval."""
        return self.coefficients - self._reach

    @property
    def high(self) -> pd.DataFrame:
        return self.coefficients + self._reach

    def thinned(self, points: int = 1_000) -> "Rolling":
        """About this many evenly spaced windows, the last among them, for a chart.

        Sandwich errors cost a pass over each window. Other rows are NaN, so keep `drawn_rows`.
        """
        every = ceil(sum(len(run.windows.ends) for run in self.runs) / points) or 1
        kept = (replace(run.windows, ends=run.windows.ends[::-every][::-1]) for run in self.runs)
        runs = (replace(run, windows=windows) for run, windows in zip(self.runs, kept, strict=True))
        return replace(self, runs=tuple(runs))

    @cached_property
    def drawn_rows(self) -> pd.Index:
        """The rows that have a window, and the first of each run of rows that has none."""
        design, ends = self.design, self._ends
        stretch = design.variables.stretch[design.positions[ends]]
        usual = np.diff(ends).min() if len(ends) > 1 else 1
        breaks = ends[:-1][(np.diff(ends) > 2 * usual) | (np.diff(stretch) > 0)]
        rows = np.union1d(design.positions[ends], design.positions[breaks] + 1)
        return design.variables.table.index[rows + design.horizon]

    @cached_property
    def _ends(self) -> Ints:
        return np.concatenate([run.start + run.windows.ends for run in self.runs])

    @cached_property
    def _reach(self) -> pd.DataFrame:
        def critical(columns: Columns, windows: Windows) -> Floats:
            sizes, each = np.unique(windows.sizes(), return_inverse=True)
            if windows.half_life:  # Kish's effective number of rows
                decay = 0.5 ** (1 / windows.half_life)
                sizes = (1 + decay) / (1 - decay) * (1 - decay**sizes) / (1 + decay**sizes)
            return critical_t(sizes - (columns.count - 1))[None, each]

        return self.std_errors * self._table(critical, ["t"]).to_numpy()

    def _table(
        self, figures: Callable[[Columns, Windows], Floats], names: list[str]
    ) -> pd.DataFrame:
        first, *others = (figures(run.columns, run.windows) for run in self.runs)
        values = np.hstack([first, *others]) if others else first
        known_at = self.design.positions[self._ends] + self.design.horizon
        return like_data(self.design, on_data_rows(self.design, known_at, values), names)


def rolling(
    data: Dataset | pd.DataFrame,
    y: str,
    xs: str | Iterable[str | Feature],
    window: int | None = None,
    errors: ErrorType = "auto",
    *,
    half_life: float | None = None,
    **keywords: Any,
) -> Rolling:
    """Fit `y` on `xs` over the last `window` rows (252), or with weights that halve by age."""
    spec = make_spec(y, xs, errors=errors, **keywords)
    return rolling_spec(as_dataset(data), spec, window, half_life)


def rolling_spec(
    data: Dataset, spec: Spec, window: int | None = None, half_life: float | None = None
) -> Rolling:
    if spec.method != "ols":
        raise InputError(f"Rolling fits are least squares. For {spec.method}, use walk_forward.")
    return rolling_design(prepare(data, spec)[2], window, half_life)


def rolling_design(
    design: Design, window: int | None = None, half_life: float | None = None
) -> Rolling:
    if window is not None and half_life is not None:
        raise InputError("Give a `window` or a `half_life`, not both.")
    if half_life is None:
        window = WINDOW if window is None else window
        runs = [_fixed_length(design, window)]
    else:
        runs = _decaying(design, half_life)
    result = Rolling(design, window, half_life, tuple(runs))
    if np.isnan(result.coefficients.to_numpy()[:, 0]).all():
        factorize(design.x, design.terms, design.intercept)  # names collinear columns
    return result


def _fixed_length(design: Design, window: int) -> Run:
    require_count("window", window, least=1)
    _require_room(design, window, f"A window of {window:,} rows")
    ends = np.arange(window - 1, design.rows)
    whole = unbroken(design, design.positions[: len(ends)], design.positions[window - 1 :], window)
    return Run(0, Columns(design.x, design.y, design.intercept), Windows(ends[whole], window))


def _decaying(design: Design, half_life: float) -> list[Run]:
    """The weights start afresh after each gap in the dates."""
    if not isinstance(half_life, Real) or not 0 < half_life < np.inf:
        raise InputError(f"`half_life` must be a number of rows above 0, not `{half_life}`.")
    if design.spec.errors == "classical":
        raise InputError(
            "Classical errors are far too small under decaying weights. "
            "Choose from auto, hc3, newey_west, robust."
        )
    fewest = ceil(HALF_LIVES_TO_START * half_life)
    _require_room(design, fewest, f"A half-life of {half_life:g} starts on {fewest:,} rows, which")
    stretch = design.variables.stretch[design.positions]
    runs = []
    for start, stop in pairwise([0, *np.flatnonzero(np.diff(stretch)) + 1, design.rows]):
        columns = Columns(design.x[start:stop], design.y[start:stop], design.intercept)
        length = min(ceil(HALF_LIVES_KEPT * half_life), stop - start)
        windows = Windows(np.arange(fewest - 1, stop - start), length, half_life)
        runs.append(Run(start, columns, windows))
    return runs


def _require_room(design: Design, rows: int, subject: str) -> None:
    coefficients, lags = len(design.names), design.spec.lags or 0
    if rows <= coefficients:
        raise InputError(
            f"{subject} is too short: {coefficients:,} coefficients need at least "
            f"{coefficients + 1:,} rows. Lengthen it or drop predictors."
        )
    if rows > design.rows:
        raise InputError(
            f"{subject} is more than the {design.rows:,} that can be used. Shorten it or add rows."
        )
    if lags >= rows:
        raise InputError(f"{lags:,} lags do not fit in {rows:,} rows. Use fewer lags.")
