"""A fit seen from one side: its curve, its surface, and one term with the others taken out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..design.terms import term_matrix
from ..design.variables import Values
from ..errors import InputError
from ..inference.distributions import critical_t, normal_quantiles
from ..methods.fit import Fit
from ..methods.kernel import Smoothing
from ..methods.linear import linear_prediction
from ..methods.penalised import Shrinkage
from ..methods.resistant import Resistance
from ..methods.sgd import Descent
from ..solvers.least_squares import least_squares

CURVE_STEPS, SURFACE_STEPS = 200, 25


@dataclass(frozen=True, eq=False)
class Curve:
    x: Floats
    fitted: Floats
    confidence: tuple[Floats, Floats] | None
    prediction: tuple[Floats, Floats] | None
    truth: Floats | None
    least_squares: Floats | None  # beside a method that departs from it


@dataclass(frozen=True, eq=False)
class Surface:
    x: Floats
    y: Floats
    fitted: Floats  # one row for each value of y
    confidence: tuple[Floats, Floats] | None
    truth: Floats | None
    least_squares: Floats | None


def numeric_inputs(fit: Fit) -> list[str]:
    return [name for name in fit.spec.inputs if name not in fit.design.categories]


def input_values(fit: Fit, name: str) -> Values:
    return fit.design.variables.inputs[name][fit.design.positions]


def curve(fit: Fit, name: str, held: Mapping[str, str] | None = None) -> Curve:
    """The fit along one predictor. `held` picks a value for a category."""
    values = input_values(fit, name)
    steps = np.linspace(values.min(), values.max(), CURVE_STEPS)
    inputs = _holding_the_rest(fit, {name: steps}, held or {})
    x = term_matrix(fit.design.recipe, inputs)
    fitted = fit.estimate.predict(x)
    confidence = prediction = None
    if (reach := _confidence_reach(fit, x)) is not None:
        confidence = _either_side(fit, x, fitted, reach)
        if (noise := _noise_reach(fit)) is not None:
            prediction = _either_side(fit, x, fitted, np.hypot(reach, noise))
    return Curve(steps, fitted, confidence, prediction, _truth(fit, inputs), _rival(fit, x))


def surface(fit: Fit, first: str, second: str) -> Surface:
    """The fit over two predictors, with the others held at their typical values."""
    spans = (input_values(fit, name) for name in (first, second))
    x, y = (np.linspace(values.min(), values.max(), SURFACE_STEPS) for values in spans)
    grid = np.meshgrid(x, y)
    inputs = _holding_the_rest(fit, {first: grid[0].ravel(), second: grid[1].ravel()}, {})
    terms, shape = term_matrix(fit.design.recipe, inputs), grid[0].shape
    others = (_truth(fit, inputs), _rival(fit, terms))
    truth, rival = (None if values is None else values.reshape(shape) for values in others)
    fitted, confidence = fit.estimate.predict(terms), None
    if (reach := _confidence_reach(fit, terms)) is not None:
        low, high = _either_side(fit, terms, fitted, reach)
        confidence = low.reshape(shape), high.reshape(shape)
    return Surface(x, y, fitted.reshape(shape), confidence, truth, rival)


def beside_the_fit(fit: Fit, names: Sequence[str], rows: Ints) -> tuple[Floats, Floats]:
    """For these rows: the fit's height with only `names` moving, and where to draw the row.

    With other predictors held still, each row sits its own residual away from that height.
    """
    if len(names) == len(fit.spec.inputs) or fit.method.classifies:
        return fit.estimate.fitted[rows], fit.actual[rows]
    inputs = _holding_the_rest(fit, {name: input_values(fit, name)[rows] for name in names}, {})
    level = fit.estimate.predict(term_matrix(fit.design.recipe, inputs))
    return level, level + fit.residuals[rows]


def window(fit: Fit, names: Sequence[str]) -> tuple[list[Floats], Floats] | None:
    """A kernel's window at the middle of the data: steps along each predictor, and its weights."""
    smoothing = fit.details
    if not isinstance(smoothing, Smoothing) or not set(names) <= set(fit.design.terms):
        return None
    places = [fit.design.terms.index(name) for name in names]
    x, centre = fit.design.x[:, places], np.median(fit.design.x, axis=0)
    reach = min(smoothing.kernel.reach, 3.0) * smoothing.bandwidths[places]
    starts = np.maximum(centre[places] - reach, x.min(axis=0))
    ends = np.minimum(centre[places] + reach, x.max(axis=0))
    steps = list(np.linspace(starts, ends, 61 if len(names) == 1 else 17).T)
    grid = np.meshgrid(*steps)
    rows = np.tile(centre, (grid[0].size, 1))
    rows[:, places] = np.column_stack([along.ravel() for along in grid])
    return steps, smoothing.window(centre, rows).reshape(grid[0].shape)


def added_variable(fit: Fit, term: str) -> tuple[Floats, Floats, float]:
    """The term and the target, each less what the other terms explain, and the slope of the two.

    That slope is the term's least-squares coefficient (Frisch, Waugh and Lovell).
    """
    design, solution = fit.design, fit.estimate.solution
    if solution is None or fit.method.name != "ols":
        solution = least_squares(design.x, design.y, design.terms, design.intercept)
    place = design.names.index(term)
    direction = solution.basis.r_inverse[place]
    own = solution.basis.q @ direction / (direction @ direction)
    slope = float(solution.coefficients[place])
    return own, solution.residuals + slope * own, slope


def quantile_pairs(residuals: Floats) -> tuple[Floats, Floats]:
    """What a bell curve would give, and the sorted residuals, both in standard deviations."""
    expected = normal_quantiles((np.arange(len(residuals)) + 0.5) / len(residuals))
    return expected, np.sort(residuals - residuals.mean()) / residuals.std()


def local_means(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The means of both in equally full bins of x, which show a trend through a cloud."""
    bins = np.array_split(x.argsort(), int(np.clip(len(x) // 15, 2, 12)))
    return np.array([x[rows].mean() for rows in bins]), np.array([y[rows].mean() for rows in bins])


def least_squares_beside(fit: Fit) -> pd.Series | None:
    """The plain coefficients, for a method that is best understood by how it departs from them."""
    design = fit.design
    if isinstance(fit.details, Resistance | Descent):
        return fit.details.comparison["least_squares"]
    if not isinstance(fit.details, Shrinkage):
        return None
    try:
        plain = least_squares(design.x, design.y, design.terms, design.intercept)
    except InputError:  # a penalty can fit what least squares cannot
        return None
    return pd.Series(plain.coefficients, index=design.names)


def true_coefficients(fit: Fit) -> pd.Series | None:
    """For a synthetic sample, beside each term that the truth has a value for."""
    truth = fit.data.truth
    if truth is None or not _truth_applies(fit):
        return None
    if not set(truth.coefficients) & set(fit.estimate.coefficients) - {"const"}:
        return None
    return pd.Series(truth.coefficients, dtype=float).reindex(fit.coefficients.index)


def _rival(fit: Fit, x: Floats) -> Floats | None:
    plain = None if isinstance(fit.details, Descent) else least_squares_beside(fit)
    return None if plain is None else linear_prediction(plain.to_numpy(), x)


def _either_side(fit: Fit, x: Floats, fitted: Floats, reach: Floats) -> tuple[Floats, Floats]:
    link, expand = fit.estimate.link, fit.estimate.expand
    if link is None or expand is None:
        return fitted - reach, fitted + reach
    centre = expand(x) @ fit.coefficients["estimate"].to_numpy()
    return link(centre - reach), link(centre + reach)


def _noise_reach(fit: Fit) -> float | None:
    """None where rows have no one size of noise: yes-or-no, wild, or of stated precision."""
    weighted = dict(fit.spec.options).get("weights")
    if fit.method.classifies or weighted or isinstance(fit.details, Resistance):
        return None
    figures = fit.goodness
    return float(critical_t(max(figures["df_resid"], 1)) * figures["residual_std"])


def _confidence_reach(fit: Fit, x: Floats) -> Floats | None:
    if fit.covariance is not None and fit.estimate.expand is not None:
        variance = fit.covariance.variance_of(fit.estimate.expand(x))
        return np.asarray(critical_t(fit.covariance.df) * np.sqrt(variance))
    if not fit.slope_is_tested:
        return None
    slope, low, high = fit.coefficients[["estimate", "low", "high"]].iloc[1]
    if np.isnan(low):
        return None
    # Overlapping targets tell as little about their mean as one in every `horizon` would.
    design = fit.design
    level = critical_t() * fit.goodness["residual_std"] * np.sqrt(design.horizon / design.rows)
    return np.asarray(np.hypot(level, max(slope - low, high - slope) * (x[:, 0] - design.x.mean())))


def _holding_the_rest(
    fit: Fit, moving: Mapping[str, Values], held: Mapping[str, str]
) -> dict[str, Values]:
    """Other numbers stay at their means, and other categories at their commonest value."""
    rows = len(next(iter(moving.values())))
    inputs: dict[str, Values] = {}
    for name in fit.spec.inputs:
        if name in moving:
            inputs[name] = moving[name]
        elif name in fit.design.categories:
            value = held.get(name) or pd.Series(input_values(fit, name)).mode()[0]
            inputs[name] = np.full(rows, value, dtype=object)
        else:
            inputs[name] = np.full(rows, input_values(fit, name).mean())
    return inputs


def _truth_applies(fit: Fit) -> bool:
    truth, spec = fit.data.truth, fit.spec
    if "cutoff" in fit.estimate.chosen:  # the truth is about the target, not about a split of it
        return False
    return bool(truth and truth.target == spec.target and not spec.horizon and not spec.changes)


def _truth(fit: Fit, inputs: Mapping[str, Values]) -> Floats | None:
    truth, frame = fit.data.truth, fit.data.frame
    if truth is None or not _truth_applies(fit):
        return None
    left_out = {name: frame[name].mean() for name in frame.columns if name not in inputs}
    return truth.mean(pd.DataFrame({**inputs, **left_out}))
