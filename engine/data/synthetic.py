"""Drawing a sample from a known model, with at most one assumption broken on purpose."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats

BREAKS = {
    "curvature": "Curvature",
    "outliers": "Outliers",
    "fat_tails": "Fat tails",
    "changing_variance": "Changing variance",
    "autocorrelation": "Autocorrelation",
    "collinearity": "Collinearity",
    "drifting_slope": "A drifting slope",
}


@dataclass(frozen=True)
class Synthetic:
    title: str
    description: str
    rows: int
    noise: float  # its standard deviation
    coefficients: Mapping[str, float]  # "const", then the terms
    predictors: Callable[[np.random.Generator, int], dict[str, Floats]]
    terms: Callable[[pd.DataFrame], pd.DataFrame] = lambda frame: frame
    yes_or_no: bool = False  # the model gives log-odds, and the target is 0 or 1
    target: str = "Y"
    likeness: float | None = None  # the correlation to give two predictors of the same spread


def draw(
    model: Synthetic, rng: np.random.Generator, broken: str | None
) -> tuple[pd.DataFrame, Callable[[pd.DataFrame], Floats]]:
    """The table, and the function that gives the target's true mean for any predictors."""
    shocks = rng.standard_normal(model.rows)
    frame = pd.DataFrame(model.predictors(rng, model.rows))
    if model.likeness is not None:
        first, second = frame.to_numpy().T
        own = np.sqrt(1 - model.likeness**2) * (second - second.mean())
        frame.iloc[:, 1] = second.mean() + model.likeness * (first - first.mean()) + own
    slopes = {name: value for name, value in model.coefficients.items() if name != "const"}
    # A fault goes along the predictor that matters most, where the fitted values can show it.
    lead = max(frame.columns, key=lambda name: abs(slopes.get(name, 0.0)))
    if broken:
        # In sorted rows a curve is also autocorrelation, and a drift is also a curve.
        frame = frame.iloc[rng.permutation(model.rows)].reset_index(drop=True)
    centre, spread = frame[lead].to_numpy().mean(), frame[lead].to_numpy().std()
    if broken == "collinearity":
        twin = next((name for name in frame.columns if name != lead), f"{lead}_twin")
        frame[twin] = frame[lead] + 0.1 * spread * rng.standard_normal(model.rows)

    def mean(predictors: pd.DataFrame) -> Floats:
        terms = model.terms(predictors)
        total = np.full(len(predictors), float(model.coefficients["const"]))
        for name, slope in slopes.items():
            total += slope * terms[name].to_numpy()
        if broken == "curvature":
            total += model.noise * (((predictors[lead].to_numpy() - centre) / spread) ** 2 - 1)
        return np.exp(-np.logaddexp(0, -total)) if model.yes_or_no else total

    if model.yes_or_no:
        target = (rng.random(model.rows) < mean(frame)).astype(float)
    else:
        place = (frame[lead].to_numpy() - centre) / spread
        target = mean(frame) + model.noise * _errors(shocks, place, broken)
    frame[model.target] = target
    return frame, mean


def _errors(shocks: Floats, place: Floats, broken: str | None) -> Floats:
    """`place` is each row's value of the leading predictor, in standard deviations."""
    rows = len(shocks)
    if broken == "outliers":
        far_side = np.flatnonzero(place >= np.quantile(place, 0.8))
        shocks[far_side[: max(rows * 3 // 100, 1)]] -= 9
    elif broken == "fat_tails":
        # The shocks keep their signs and order but take the sizes of a power law, so that even
        # a small sample holds a few extremes.
        share = (np.abs(shocks).argsort().argsort() + 0.5) / rows
        shocks = np.sign(shocks) * ((1 - share) ** (-1 / 4) - 1)
        shocks /= shocks.std()
    elif broken == "changing_variance":
        scale = np.maximum(1 + 0.55 * place, 0.05)
        shocks *= scale / np.sqrt(np.mean(scale**2))
    elif broken == "autocorrelation":
        echo = 0.6
        shocks = np.convolve(shocks, echo ** np.arange(60))[:rows] * np.sqrt(1 - echo**2)
    elif broken == "drifting_slope":
        shocks += 1.8 * place * np.linspace(-1, 1, rows)
    return shocks
