"""A lesson's sample in the lab's data picker, which lists it only while it is in use."""

import engine
from components import controls, state
from components.cache import cached
from components.glossary import explain
from engine import Dataset
from engine.data.samples import FEWEST_ROWS, MOST_ROWS
from engine.data.synthetic import Synthetic
from engine.data.teaching import TEACHING

LARGEST_SEED = 10**9


def lesson_sample_titles() -> dict[str, str]:
    name = state.read_one("sample") or ""
    return {name: f"Lesson: {TEACHING[name].title}"} if name in TEACHING else {}


def lesson_dataset(name: str) -> Dataset:
    """Draws the sample's controls where it is called."""
    model, resets = TEACHING[name], ["exclude"]
    rows = noise = likeness = None
    with controls.fold("Sample settings", "sample"):
        if isinstance(model, Synthetic):
            rows = controls.number("Rows", "n", FEWEST_ROWS, MOST_ROWS, model.rows, resets=resets)
            if not model.yes_or_no:
                hint = explain("noise")
                noise = controls.number("Noise", "noise", 0.0, 1e12, model.noise, help=hint)
            if model.likeness is not None:
                hint = explain("correlation")
                likeness = controls.slider(
                    "Likeness", "likeness", 0.0, 1.0, model.likeness, help=hint
                )
        seed = controls.number(
            "Seed", "seed", 0, LARGEST_SEED, 0, help=explain("seed"), resets=resets
        )
    return cached(engine.sample, name, rows, seed, noise=noise, likeness=likeness)
