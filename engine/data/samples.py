"""The named samples: synthetic ones with a known truth, and the real ones that work offline."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral, Real

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from .calendar import infer_frequency
from .dataset import Dataset, Kind
from .offline import OFFLINE
from .receipt import Receipt
from .synthetic import BREAKS, Synthetic, draw
from .teaching import TEACHING, Staged
from .truth import Truth

FEWEST_ROWS, MOST_ROWS, MOST_CELLS = 3, 2_000_000, 50_000_000
ZOO = [f"F{number:02d}" for number in range(1, 31)]


def _grid(rng: np.random.Generator, rows: int) -> dict[str, Floats]:
    steps = np.linspace(-50, 50, int(np.ceil(np.sqrt(rows))))
    first, second = np.meshgrid(steps, steps)
    return {"X_1": first.ravel()[:rows], "X_2": second.ravel()[:rows]}


def _zoo(rng: np.random.Generator, rows: int) -> dict[str, Floats]:
    """Five families of six: a factor correlates 0.6 within its family and 0.2 outside it."""
    common, families = rng.standard_normal(rows), rng.standard_normal((5, rows))
    return {
        name: np.sqrt(0.2) * common
        + np.sqrt(0.4) * (families[number // 6] + rng.standard_normal(rows))
        for number, name in enumerate(ZOO)
    }


SYNTHETIC: dict[str, Synthetic] = {
    "simple": Synthetic(
        "One predictor",
        "Points scattered around a straight line.",
        rows=100,
        noise=20.0,
        coefficients={"const": 50.0, "X": 2.0},
        predictors=lambda rng, rows: {"X": np.linspace(-5, 50, rows)},
    ),
    "multiple": Synthetic(
        "Two predictors",
        "A grid of points scattered around a plane.",
        rows=625,
        noise=50.0,
        coefficients={"const": 50.0, "X_1": 1.0, "X_2": 3.0},
        predictors=_grid,
    ),
    "curve": Synthetic(
        "A curve",
        "Points scattered around a wave, which no straight line can follow.",
        rows=150,
        noise=4.0,
        coefficients={"const": 20.0, "sin(X)": 10.0},
        predictors=lambda rng, rows: {"X": rng.uniform(0, 8, rows)},
        terms=lambda frame: pd.DataFrame({"sin(X)": np.sin(frame["X"])}),
    ),
    "yes_no": Synthetic(
        "Yes or no",
        "An outcome of 0 or 1 whose odds rise with the predictor.",
        rows=200,
        noise=0.0,
        coefficients={"const": -4.0, "X": 0.8},
        predictors=lambda rng, rows: {"X": rng.uniform(0, 10, rows)},
        yes_or_no=True,
    ),
    "factor_zoo": Synthetic(
        "Factor zoo",
        "Thirty correlated predictors, of which four are real.",
        rows=240,
        noise=2.0,
        coefficients={"const": 0.0}
        | dict.fromkeys(ZOO, 0.0)
        | {"F03": 1.2, "F08": -1.0, "F16": 0.8, "F27": 0.6},
        predictors=_zoo,
    ),
}


def sample(
    name: str = "simple",
    n: int | None = None,
    seed: int = 0,
    *,
    noise: float | None = None,
    coefficients: Mapping[str, float] | None = None,
    broken: str | None = None,
    likeness: float | None = None,
) -> Dataset:
    """A synthetic sample, drawn as asked, or one of the real offline samples, as it is."""
    as_it_is = all(setting is None for setting in (n, noise, coefficients, broken, likeness))
    if name in OFFLINE:
        if not as_it_is:
            raise InputError(f"`{name}` is real data, so it takes no size, noise or fault.")
        return OFFLINE[name].load()
    model = SYNTHETIC.get(name) or TEACHING.get(name)
    if model is None:
        known = ", ".join([*SYNTHETIC, *OFFLINE, *TEACHING])
        raise InputError(f"There is no sample `{name}`. Choose from {known}.")
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"The seed must be a whole number, 0 or more, not `{seed}`.")
    receipt = Receipt(source=f"Synthetic sample, seed {seed}")
    if isinstance(model, Staged):
        if not as_it_is:
            raise InputError(f"`{name}` takes a seed, and no size, noise or fault.")
        frame = model.draw(np.random.default_rng(seed))
        kinds = _levels(frame) | dict(model.kinds)
        return Dataset(frame, kinds, infer_frequency(frame.index), receipt, name=model.title)
    model = _alike(_adjusted(model, n, noise, coefficients or {}), likeness)
    if broken is not None and broken not in BREAKS:
        raise InputError(f"There is no fault `{broken}`. Choose from {', '.join(BREAKS)}.")
    if broken is not None and model.yes_or_no:
        raise InputError(f"`{name}` has no noise term, so no assumption about it can be broken.")
    frame, mean = draw(model, np.random.default_rng(seed), broken)
    slopes = dict(model.coefficients)
    if broken == "collinearity":
        slopes |= {column: 0.0 for column in frame.columns if column.endswith("_twin")}
    return Dataset(
        frame,
        _levels(frame),
        receipt=receipt,
        truth=Truth(model.target, slopes, mean, model.noise, seed, broken),
        name=model.title,
    )


def _levels(frame: pd.DataFrame) -> dict[str, Kind]:
    return dict.fromkeys(frame.columns, "level")


def _alike(model: Synthetic, likeness: float | None) -> Synthetic:
    if likeness is None:
        return model
    if model.likeness is None:
        raise InputError("Only the sample `twins` takes a likeness.")
    if not isinstance(likeness, Real) or not -1 <= likeness <= 1:
        raise InputError(f"The likeness is a correlation, from -1 to 1, not `{likeness}`.")
    return replace(model, likeness=likeness)


def _adjusted(
    model: Synthetic, rows: int | None, noise: float | None, coefficients: Mapping[str, float]
) -> Synthetic:
    rows = model.rows if rows is None else rows
    noise = model.noise if noise is None else noise
    most = min(MOST_ROWS, MOST_CELLS // len(model.coefficients))
    if not isinstance(rows, Integral) or not FEWEST_ROWS <= rows <= most:
        raise InputError(f"This sample can have {FEWEST_ROWS} to {most:,} rows, not `{rows}`.")
    if not isinstance(noise, Real) or not 0 <= noise < np.inf:
        raise InputError(f"The noise must be a number, 0 or more, not `{noise}`.")
    for term, value in coefficients.items():
        if term not in model.coefficients:
            raise InputError(f"`{term}` is not one of {', '.join(model.coefficients)}.")
        if not isinstance(value, Real) or not np.isfinite(value):
            raise InputError(f"The coefficient of `{term}` must be a number, not `{value}`.")
    return replace(
        model, rows=rows, noise=noise, coefficients={**model.coefficients, **coefficients}
    )
