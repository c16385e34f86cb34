"""The controls of the Validation page."""

from dataclasses import dataclass, replace

import streamlit as st

from components import controls, state
from components.glossary import explain
from components.model_picker import READY_MADE
from components.regularization.choices import pick_folds
from engine import Feature, Spec
from engine.design.design import Design
from engine.design.splits import FOLDS, in_time_order
from engine.methods.method import Method
from engine.validation.schedule import Schedule
from engine.validation.walk_forward import quick_schedule

EXAMPLE = "indices"
INDEX = "S&P 500"
MOST_ROWS = 2_000_000
BOX = 140  # pixels


@dataclass(frozen=True)
class Splits:
    """The user's choices. What is None is left to the engine."""

    folds: int = FOLDS
    rolling: bool = False
    train_rows: int | None = None
    refit: int | None = None
    gap: int = 0

    def schedule(self, design: Design, *methods: Method) -> Schedule:
        usual = quick_schedule(design, *methods, min_train=self.train_rows)
        window = usual.min_train if self.rolling else None
        return replace(usual, window=window, refit=self.refit or usual.refit, gap=self.gap)


def example_model() -> Spec | None:
    """Next week's return from the usual technical signals, until the user picks some data."""
    if state.read_one("sample") is not None:
        return None
    features = tuple(Feature(kind, INDEX, window) for kind, window in READY_MADE.items())
    return Spec(INDEX, features=features, horizon=5)


def pick_splits(design: Design, method: Method) -> Splits:
    if not in_time_order(design):
        folds = pick_folds(width=BOX)
        st.space("stretch")
        return Splits(folds)
    kinds = {"expanding": "Expanding", "rolling": "Rolling"}
    rolling = controls.segments("Window", "train", kinds, "expanding", help=explain("train_window"))
    splits = Splits(rolling=rolling == "rolling")
    label = "Window rows" if splits.rolling else "First training rows"
    usual = splits.schedule(design, method).min_train
    splits = replace(splits, train_rows=_count(label, "train_rows", 2, usual))
    refit = _count("Refit every", "refit", 1, splits.schedule(design, method).refit)
    gap = _count("Extra gap", "gap", 0, 0)
    st.space("stretch")
    return replace(splits, refit=refit, gap=gap or 0)


def _count(label: str, key: str, least: int, usual: int | None) -> int | None:
    return controls.optional_number(
        label, key, least, MOST_ROWS, placeholder=f"{usual:,}", help=explain(key), width=BOX
    )
