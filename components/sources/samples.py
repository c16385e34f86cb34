"""The samples that need no file and no network, with the controls of the synthetic ones."""

from math import inf
from typing import Any

import streamlit as st

import engine
from components import controls, state
from components.cache import cached
from components.glossary import explain
from engine import Dataset
from engine.data.offline import OFFLINE
from engine.data.samples import FEWEST_ROWS, MOST_ROWS, SYNTHETIC
from engine.data.synthetic import BREAKS, Synthetic
from engine.data.teaching import TEACHING

SAMPLE_TITLES = {name: sample.title for name, sample in (SYNTHETIC | OFFLINE).items()}
SAMPLE_KEYS = (
    "n",
    "noise",
    "broken",
    "likeness",
    *{f"b_{t}" for m in SYNTHETIC.values() for t in m.coefficients},
)
MOST_COEFFICIENTS = 4  # beyond it, only those that are not zero get a control
LARGEST_SEED = 10**9


def sample_titles() -> dict[str, str]:
    """A lesson's sample is listed only while it is in use, which keeps the list short."""
    name = state.read_one("sample") or ""
    lesson = {name: f"Lesson: {TEACHING[name].title}"} if name in TEACHING else {}
    return SAMPLE_TITLES | lesson


def sample_dataset(name: str) -> Dataset:
    """Draws the sample's controls, if it has any, where it is called."""
    if name in OFFLINE:
        return engine.sample(name)
    model = SYNTHETIC.get(name) or TEACHING[name]
    with controls.fold("Sample settings", "sample"):
        settings = _size_and_noise(model) if isinstance(model, Synthetic) else {}
        coefficients: tuple[tuple[str, float], ...] = ()
        if name in SYNTHETIC:
            settings["broken"], coefficients = _fault_and_truth(SYNTHETIC[name])
        seed = controls.number(
            "Seed", "seed", 0, LARGEST_SEED, 0, help=explain("seed"), resets=["exclude"]
        )
    return cached(_draw, name, seed, coefficients, **settings)


def new_sample_button(data: Dataset) -> None:
    """Shows only for a synthetic sample."""
    if data.truth is not None:
        changes = {"seed": (data.truth.seed + 1) % LARGEST_SEED, "exclude": None}
        st.button("New sample", icon=":material/casino:", on_click=state.choose, args=(changes,))


def _size_and_noise(model: Synthetic) -> dict[str, Any]:
    settings: dict[str, Any] = {
        "n": controls.number("Rows", "n", FEWEST_ROWS, MOST_ROWS, model.rows, resets=["exclude"])
    }
    if not model.yes_or_no:
        hint = explain("noise")
        settings["noise"] = controls.number("Noise", "noise", 0.0, 1e12, model.noise, help=hint)
    if (likeness := model.likeness) is not None:
        hint = explain("correlation")
        settings["likeness"] = controls.slider(
            "Likeness", "likeness", 0.0, 1.0, likeness, help=hint
        )
    return settings


def _fault_and_truth(model: Synthetic) -> tuple[str | None, tuple[tuple[str, float], ...]]:
    broken = ""
    if not model.yes_or_no:
        faults = {"": "None"} | BREAKS
        broken = controls.select(
            "Break an assumption", "broken", faults, "", resets=["x", "exclude"]
        )
    coefficients = tuple(
        (term, controls.number(_label(term), f"b_{term}", -inf, inf, value))
        for term, value in model.coefficients.items()
        if value or len(model.coefficients) <= MOST_COEFFICIENTS
    )
    return broken or None, coefficients


def _label(term: str) -> str:
    return "True intercept" if term == "const" else f"True slope of `{term}`"


def _draw(
    name: str, seed: int, coefficients: tuple[tuple[str, float], ...], **settings: Any
) -> Dataset:
    return engine.sample(name, seed=seed, coefficients=dict(coefficients) or None, **settings)
