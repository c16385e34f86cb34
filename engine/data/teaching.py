"""The samples that the lessons are told on. All are made up, and the seed decides every number."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..arrays import Floats
from .dataset import Kind
from .synthetic import Synthetic

SIGNALS = [f"Signal {number}" for number in range(1, 101)]
QUARTET = (("X", "Y_1"), ("X", "Y_2"), ("X", "Y_3"), ("X_4", "Y_4"))
DAILY_MOVE = 0.01


@dataclass(frozen=True)
class Staged:
    """A table that no one equation describes, so it has no true line to show."""

    title: str
    draw: Callable[[np.random.Generator], pd.DataFrame]
    kinds: Mapping[str, Kind] = field(default_factory=dict)  # the other columns are levels


def _fires(rng: np.random.Generator, rows: int) -> dict[str, Floats]:
    size = rng.uniform(100, 500, rows)
    return {"Firefighters": np.round(size / 15 + rng.uniform(-2, 12, rows)), "Size of fire": size}


def _quartet(rng: np.random.Generator) -> pd.DataFrame:
    """Four sets with the shapes and the summary figures of Anscombe's (1973), made afresh.

    Each is the line 3 + x/2 plus a pattern that has no level or slope of its own, scaled so that
    R² is 2/3.
    """
    even, lopsided = np.arange(4.0, 15.0), np.r_[np.full(10, 8.0), 19.0]

    def around_the_line(x: Floats, pattern: Floats) -> Floats:
        residuals = pattern - np.polyval(np.polyfit(x, pattern, 1), x)
        return np.asarray(3 + x / 2 + residuals * np.sqrt(13.75 / (residuals @ residuals)))

    # Sizes that are spread evenly, with signs that take turns, cannot pass for a curve or a stray.
    scatter = rng.permutation(np.linspace(0.1, 1, 11)) * np.array([1, -1, -1, 1] * 3)[:11]
    columns = {
        "X": even,
        "Y_1": around_the_line(even, scatter),
        "Y_2": around_the_line(even, -(even**2)),
        "Y_3": around_the_line(even, (even == 13).astype(float)),
        "X_4": lopsided,
        "Y_4": around_the_line(lopsided, np.linspace(-1, 1, 11) + rng.uniform(-0.08, 0.08, 11)),
    }
    return pd.DataFrame(columns)


def _walk(rng: np.random.Generator, days: int) -> Floats:
    return np.cumprod(np.append(100.0, 1 + rng.normal(0, DAILY_MOVE, days - 1)))


def _dated(columns: Mapping[str, Floats]) -> pd.DataFrame:
    frame = pd.DataFrame(columns)
    days = np.busday_offset(np.datetime64("2020-01-01"), np.arange(len(frame)))
    return frame.set_axis(pd.DatetimeIndex(days, name="Date"))


def _noise_signals(rng: np.random.Generator) -> pd.DataFrame:
    """Each signal sums 60 days of its own noise, so it drifts slowly, as real indicators do."""
    days, memory = 1001, 60
    price = _walk(rng, days)
    totals = rng.standard_normal((len(SIGNALS), days + memory)).cumsum(axis=1)
    signals = (totals[:, memory:] - totals[:, :-memory]) / np.sqrt(memory)
    return _dated({"Share": price} | dict(zip(SIGNALS, signals, strict=True)))


EXAMS = Synthetic(
    "Exams",
    "Scores that rise with the hours of study.",
    rows=12,
    noise=7.0,
    coefficients={"const": 30.0, "Hours of study": 4.0},
    predictors=lambda rng, rows: {"Hours of study": np.linspace(1, 12, rows)},
    target="Exam score",
)
TEACHING: dict[str, Synthetic | Staged] = {
    "exams": EXAMS,
    "fires": Synthetic(
        "Fires",
        "Firefighters limit the damage, and more of them go to bigger fires.",
        rows=90,
        noise=8.0,
        coefficients={"const": 40.0, "Firefighters": -3.0, "Size of fire": 0.5},
        predictors=_fires,
        target="Damage",
    ),
    "twins": Synthetic(
        "Twins",
        "Two predictors that are as alike as you choose.",
        rows=40,
        noise=5.0,
        coefficients={"const": 20.0, "Reading": 4.0, "Practice": 4.0},
        predictors=lambda rng, rows: {
            "Reading": rng.uniform(2, 8, rows),
            "Practice": rng.uniform(2, 8, rows),
        },
        target="Exam score",
        likeness=0.9,
    ),
    "wave": Synthetic(
        "A wave",
        "A few evenly spaced points around a wave.",
        rows=18,
        noise=4.0,
        coefficients={"const": 20.0, "sin(X)": 10.0},
        predictors=lambda rng, rows: {"X": np.linspace(0, 8, rows)},
        terms=lambda frame: pd.DataFrame({"sin(X)": np.sin(frame["X"])}),
    ),
    "rain": Synthetic(
        "Rain",
        "The chance of rain rises with the morning's humidity.",
        rows=100,
        noise=0.0,
        coefficients={"const": -6.5, "Humidity": 0.1},
        predictors=lambda rng, rows: {"Humidity": rng.uniform(30, 100, rows)},
        yes_or_no=True,
        target="Rain",
    ),
    "quartet": Staged("Four sets", _quartet),
    "walks": Staged(
        "Two random walks",
        lambda rng: _dated({"Share A": _walk(rng, 750), "Share B": _walk(rng, 750)}),
        {"Share A": "price", "Share B": "price"},
    ),
    "noise_signals": Staged("A hundred noise signals", _noise_signals, {"Share": "price"}),
}
