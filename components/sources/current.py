"""The data that the user is working on. It follows them from page to page."""

import streamlit as st

from components import controls, state
from components.frame import WaitingForUser
from components.model_picker import MODEL_KEYS
from components.sources.samples import SAMPLE_KEYS, SAMPLE_TITLES, sample_dataset
from engine import Dataset

OTHER_SOURCES = {"handed": "From another page"}


def current_dataset(example: str = "simple") -> Dataset:
    """Draws the data picker in the side bar. `example` is the sample that the page opens on."""
    with st.sidebar:
        titles = SAMPLE_TITLES | (OTHER_SOURCES if state.read_one("sample") == "handed" else {})
        name = controls.select(
            "Data", "sample", titles, example, resets=[*MODEL_KEYS, *SAMPLE_KEYS]
        )
        if name != "handed":
            return sample_dataset(name)
    if "handed" not in st.session_state:
        raise WaitingForUser("This link's data was made on another page. Open it from there again.")
    data: Dataset = st.session_state["handed"]
    return data


def use_sample(name: str, **settings: object) -> None:
    """Make a sample the current data. `settings` are its choices: n, seed, noise, broken, b_X."""
    state.choose(dict.fromkeys([*MODEL_KEYS, *SAMPLE_KEYS, "seed"]) | {"sample": name} | settings)


def use_dataset(data: Dataset) -> None:
    """Make a table that a page has built the current data, for this browser session."""
    st.session_state["handed"] = data
    state.choose(dict.fromkeys(MODEL_KEYS) | {"sample": "handed"})
