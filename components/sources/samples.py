"""The samples that need no file and no network, with the controls of the synthetic ones."""

from math import inf

import streamlit as st

import engine
from components import controls, state
from components.cache import cached
from components.glossary import explain
from engine import Dataset
from engine.data.offline import OFFLINE
from engine.data.samples import FEWEST_ROWS, MOST_ROWS, SYNTHETIC
from engine.data.synthetic import BREAKS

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


def sample_dataset(name: str) -> Dataset:
    """Draws the sample's controls, if it has any, where it is called."""
    if name in OFFLINE:
        return engine.sample(name)
    model = SYNTHETIC[name]
    with controls.fold("Sample settings", "sample"):
        rows = controls.number("Rows", "n", FEWEST_ROWS, MOST_ROWS, model.rows, resets=["exclude"])
        noise, broken = None, ""
        if not model.yes_or_no:
            noise = controls.number("Noise", "noise", 0.0, 1e12, model.noise, help=explain("noise"))
            faults = {"": "None"} | BREAKS
            broken = controls.select(
                "Break an assumption", "broken", faults, "", resets=["x", "exclude"]
            )
        coefficients = tuple(
            (term, controls.number(_label(term), f"b_{term}", -inf, inf, value))
            for term, value in model.coefficients.items()
            if value or len(model.coefficients) <= MOST_COEFFICIENTS
        )
        seed = controls.number(
            "Seed", "seed", 0, LARGEST_SEED, 0, help=explain("seed"), resets=["exclude"]
        )
    return cached(_draw, name, rows, seed, noise, coefficients, broken or None)


def new_sample_button(data: Dataset) -> None:
    """Shows only for a synthetic sample."""
    if data.truth is not None:
        changes = {"seed": (data.truth.seed + 1) % LARGEST_SEED, "exclude": None}
        st.button("New sample", icon=":material/casino:", on_click=state.choose, args=(changes,))


def _label(term: str) -> str:
    return "True intercept" if term == "const" else f"True slope of `{term}`"


def _draw(
    name: str,
    rows: int,
    seed: int,
    noise: float | None,
    coefficients: tuple[tuple[str, float], ...],
    broken: str | None,
) -> Dataset:
    return engine.sample(
        name, rows, seed, noise=noise, coefficients=dict(coefficients), broken=broken
    )
