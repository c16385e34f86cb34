"""Ken French's factors in one press: three factors, five factors and momentum."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

import engine
from components import controls, state
from components.frame import WaitingForUser, guarded
from components.text import sentence
from engine import Dataset
from engine.data.french import REGIONS
from engine.data.receipt import RETRY
from engine.studies.factors.sources import LackingFactors

SOURCES = {"own": "Your files, or offline", "french": "Ken French's library"}
ROWS = {"monthly": "Monthly", "daily": "Daily"}
DOWNLOAD = "Download the factors"


def pick_downloaded() -> tuple[Dataset, ...]:
    """Nothing is fetched until a button is pressed."""
    hint = "The offline factors are monthly, end in March 2017, and lack RMW and CMA."
    with st.sidebar:
        if controls.select("Factors from", "factors_from", SOURCES, "own", help=hint) == "own":
            return ()
        left, right = st.columns(2, gap="xsmall")
        with left:
            region = controls.select("Region", "factors_region", REGIONS, "us")
        with right:
            rows = controls.select("Factor rows", "factors_rows", ROWS, "monthly")
    kept: dict[tuple[str, str], tuple[Dataset, ...]] = st.session_state.setdefault("library", {})
    if st.session_state.pop("download-factors", False):
        sets = ("ff5", "momentum") if region == "emerging" else ("ff3", "ff5", "momentum")
        with guarded(), st.spinner("Downloading…", show_time=True):
            kept[region, rows] = tuple(engine.french(name, rows, region) for name in sets)
    if (region, rows) not in kept:
        with st.container(horizontal=True):
            download_button()
            st.button("Go on without them", on_click=state.forget, args=(["factors_from"],))
        raise WaitingForUser("The factors come from Ken French's library, over the network.")
    for note in kept[region, rows][0].receipt.warnings:
        if note.keyword == RETRY:
            st.warning(sentence(note.text))
    return kept[region, rows]


def download_button() -> None:
    st.button(DOWNLOAD, type="primary", icon=":material/download:", on_click=_request)


@contextmanager
def offering_download() -> Iterator[None]:
    """Lacking factors is no fault of the user's: the page waits, with the button for them."""
    try:
        yield
    except LackingFactors as lack:
        download_button()
        raise WaitingForUser(str(lack)) from lack


def _request() -> None:
    st.session_state["download-factors"] = True
    state.choose({"factors_from": "french"})
