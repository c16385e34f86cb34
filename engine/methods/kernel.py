"""Kernel regression: at each place, an average or a line through the rows nearby."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..arrays import Floats
from ..design.design import Design
from ..design.splits import cv_folds, in_time_order
from ..errors import InputError
from ..solvers.kernel_fit import bandwidth_errors, smoother, widened_to_fit
from ..solvers.smoothing import KERNELS, Kernel
from .curves import Curve
from .method import Estimate, Method, Option, Settings, require_intercept
from .tuning import Tuning

# Spreads from the median, for one term and two. Rows further out only coarsen the search's grid.
BULK = (10, 4)
NO_COEFFICIENTS = "A kernel fit is a curve with no equation, so it has no coefficients to test."


@dataclass(frozen=True, eq=False, kw_only=True)
class Smoothing(Curve):
    kernel: Kernel
    bandwidths: Floats  # one for each term, in its units

    def window(self, centre: Floats, x: Floats) -> Floats:
        """How much each row of `x` counts towards the value at `centre`, from 0 to 1."""
        return np.asarray(self.kernel.weight((x - centre) / self.bandwidths).prod(axis=1))


def spreads_of(design: Design) -> Floats:
    """Each term's standard deviation or, if wild values swell that, the one its quartiles give."""
    for term, span in zip(design.terms, np.ptp(design.x, axis=0), strict=True):
        if span == 0:
            raise InputError(f"`{term}` is constant in these rows, so it explains nothing.")
    low, high = np.quantile(design.x, [0.25, 0.75], axis=0)
    plain = design.x.std(axis=0)
    return np.asarray(np.where(high > low, np.minimum(plain, (high - low) / 1.349), plain))


def bandwidth_curve(design: Design, kernel: str = "gaussian", local: str = "constant") -> Tuning:
    """Training and validation error by the first term's bandwidth. A second's is in step."""
    folds, spreads = cv_folds(design), spreads_of(design)
    distance = np.max(np.abs(design.x - np.median(design.x, axis=0)) / spreads, axis=1)
    bulk = distance <= max(BULK[len(spreads) - 1], np.quantile(distance, 0.9))
    if not np.ptp(design.x[bulk], axis=0).all():
        bulk[:] = True
    flags = np.zeros((len(folds), 2, design.rows))
    for (train, test), fold in zip(flags, folds, strict=True):
        train[fold.train] = test[fold.test] = 1
    sides = [(train[bulk], test[bulk]) for train, test in flags]
    multiples, training, validation = bandwidth_errors(
        design.x[bulk], design.y[bulk], spreads, sides, KERNELS[kernel], local == "linear"
    )
    return Tuning("bandwidth", multiples * spreads[0], training, validation, in_time_order(design))


def estimate_kernel(design: Design, settings: Settings) -> Estimate:
    require_intercept(design, "A kernel fit")
    if design.rows <= len(design.terms):
        raise InputError(f"Too few rows: a kernel fit cannot be made from {design.rows}.")
    kernel, first, second = KERNELS[settings["kernel"]], *_given_bandwidths(design, settings)
    search = partial(bandwidth_curve, design, settings["kernel"], settings["local"])
    curve = Smoothing("bandwidth", first, False, search, kernel=kernel, bandwidths=np.zeros(0))
    if first:
        bandwidths = np.array([first, second])[: len(design.terms)]
    else:
        tuning, spreads = search(), spreads_of(design)
        bandwidths = widened_to_fit(design.x, tuning.best * spreads / spreads[0], kernel)
        curve = replace(curve, value=bandwidths[0], tuned=True, search=lambda: tuning)
    surface = smoother(design.x, design.y, bandwidths, kernel, settings["local"] == "linear")
    fitted, pulls = surface.evaluate(design.x)
    return Estimate(
        predict=lambda x: surface.evaluate(x)[0],
        fitted=fitted,
        parameters=float(np.nansum(pulls.clip(max=1))),
        chosen=dict(zip(("bandwidth", "bandwidth_2"), bandwidths.tolist(), strict=False)),
        absent=dict.fromkeys(("estimate", "p_value", "f"), NO_COEFFICIENTS),
        details=replace(curve, bandwidths=bandwidths),
    )


def _given_bandwidths(design: Design, settings: Settings) -> tuple[float, float]:
    """Zeros if they are left to cross-validation."""
    first, second = settings["bandwidth"], settings["bandwidth_2"]
    if second is not None and first is None:
        raise InputError("Set the first bandwidth too, or leave both to cross-validation.")
    widths = (first or 0.0, second or first or 0.0)
    for term, width, x in zip(design.terms, widths, design.x.T, strict=False):
        if first is not None and width <= 1e-12 * np.abs(x).max():
            raise InputError(f"A bandwidth of {width:g} is too narrow for `{term}`. Widen it.")
    return widths


KERNEL = Method(
    name="kernel",
    title="Kernel",
    description="A curve with no formula: at each place, a weighted average of the rows nearby.",
    estimate=estimate_kernel,
    options=(
        Option(
            "bandwidth",
            "Bandwidth",
            "The window's standard deviation, in the predictor's units. Wider is smoother. "
            "Left out, cross-validation chooses it.",
            "float",
        ),
        Option(
            "kernel",
            "Window",
            "Gaussian is a bell that fades away. Epanechnikov is an arch that ends.",
            "choice",
            default="gaussian",
            choices=tuple(KERNELS),
        ),
        Option(
            "local",
            "Fit in the window",
            "An average flattens the curve at the edges of the data, and a line does not.",
            "choice",
            default="constant",
            choices=("constant", "linear"),
        ),
        Option(
            "bandwidth_2",
            "Second bandwidth",
            "For a second predictor, in its units. Left out, it is the same as the first.",
            "float",
            fewest_predictors=2,
        ),
    ),
    most_terms=2,
)
