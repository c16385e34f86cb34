"""The data that the user is working on. It follows them from page to page."""

import streamlit as st

from components import controls, state
from components.frame import WaitingForUser
from components.method_picker import UNIT_KEYS
from components.model_picker import MODEL_KEYS
from components.sources.download import french_library, tickers
from components.sources.files import Shelf
from components.sources.samples import SAMPLE_KEYS, sample_dataset, sample_titles
from components.sources.upload import load, pick_files, pick_pasted, receipt_button
from engine import Dataset, InputError

DATA_BOUND_KEYS = (*MODEL_KEYS, *UNIT_KEYS)  # choices that mean nothing on other data
OWN_SOURCES = {
    "upload": "Upload files",
    "paste": "Paste a table",
    "yahoo": "Yahoo tickers",
    "french": "Ken French's library",
}
SHELVES = {"upload": Shelf("file", DATA_BOUND_KEYS), "paste": Shelf("pasted", DATA_BOUND_KEYS)}
_HANDED = {"handed": "From another page"}
_NEXT_STEP = {
    "upload": "Add a file: CSV, TSV, Excel, Parquet or a zip of one. Titles, "
    "footers, decimal commas and any order of dates are fine, and several files are joined by "
    "date. Files stay in this browser session.",
    "paste": "Copy cells from a spreadsheet, with their header, and paste them above.",
    "yahoo": "Enter tickers in the side bar, and press Download.",
    "french": "Choose a data set in the side bar, and press Download.",
    "handed": "This link's data was made on another page. Open it from there again.",
}


def current_dataset(example: str = "simple", receipt: bool = True) -> Dataset:
    """Draws the data picker in the side bar. `example` is the sample that the page opens on.

    `receipt=False` leaves out the button that opens a file's receipt.
    """
    samples = sample_titles()
    titles = OWN_SOURCES | samples
    titles |= _HANDED if state.read_one("sample") == "handed" else {}
    with st.sidebar:
        name = controls.select(
            "Data", "sample", titles, example, resets=[*DATA_BOUND_KEYS, *SAMPLE_KEYS]
        )
        if name in samples:
            return sample_dataset(name)
    data: Dataset | None
    if name in SHELVES:
        data = _own_table(name, receipt)
    elif name in OWN_SOURCES:
        data = _downloaded(name)
    else:
        data = st.session_state.get("handed")
    if data is None:
        raise WaitingForUser(_NEXT_STEP[name])
    return data


def _own_table(name: str, receipt: bool) -> Dataset | None:
    shelf = SHELVES[name]
    # With nothing to show yet, the page itself is the place to drop a file.
    with st.sidebar if shelf.files else st.container(width=720):
        if name == "upload":
            pick_files(shelf, "Add files" if shelf.files else "Drop one file or several here")
        else:
            pick_pasted(shelf)
    data = load(shelf)
    if data is not None and receipt:
        with st.sidebar:
            receipt_button(shelf, data)
    return data


def _downloaded(name: str) -> Dataset | None:
    try:
        with st.sidebar:
            if name == "yahoo":
                return tickers("tickers", default="SPY, QQQ", resets=["exclude"])
            return french_library("french", resets=["exclude"])
    except InputError:
        offline = "indices" if name == "yahoo" else "portfolios"
        st.sidebar.button("Use offline data", on_click=use_sample, args=(offline,), width="stretch")
        raise


def use_sample(name: str, **settings: object) -> None:
    """Make a sample the current data. `settings` are its choices: n, seed, noise, broken, b_X."""
    state.choose(
        dict.fromkeys([*DATA_BOUND_KEYS, *SAMPLE_KEYS, "seed"]) | {"sample": name} | settings
    )


def use_dataset(data: Dataset) -> None:
    """Make a table that a page has built the current data, for this browser session."""
    st.session_state["handed"] = data
    state.choose(dict.fromkeys(DATA_BOUND_KEYS) | {"sample": "handed"})
