"""Where the assets and the factors come from. One box takes both, and sorts them by content."""

from dataclasses import replace
from functools import cache

import streamlit as st

import engine
from components import controls, state
from components.cache import cached
from components.frame import WaitingForUser
from components.links import open_page
from components.model_picker import MODEL_KEYS
from components.sources.current import OWN_SOURCES, SHELVES, use_dataset
from components.sources.download import french_library, tickers
from components.sources.samples import SAMPLE_TITLES
from components.sources.upload import load, pick_pasted, uploads
from components.text import sentence
from engine import Dataset, Fit
from engine.studies.factors.models import MARKET, standard_columns
from engine.studies.factors.sources import Inputs, holds_assets
from engine.studies.factors.units import as_table

EXAMPLE = "portfolios"
SAMPLES = {name: SAMPLE_TITLES[name] for name in (EXAMPLE, "indices")}
RESETS = (*MODEL_KEYS, "since", "until", "net", "excess")
FILES_HELP = (
    "Prices or returns from any source, and Ken French's files as they come, zipped or not. "
    "Add them in any order."
)
NEXT_STEP = {
    "upload": "Add a file of prices or returns in the side bar.",
    "paste": "Paste dated prices or returns in the side bar, with their header row.",
    "yahoo": "Enter tickers in the side bar, and press Download.",
    "french": "Choose a set of portfolios in the side bar, and press Download.",
    "handed": "This link's data was made on another page. Open it from there again.",
}


def pick_tables() -> tuple[Dataset, tuple[Dataset, ...]]:
    """The assets, and every table of the user's that holds standard factors."""
    _take_back()
    source_box = st.sidebar.container()
    with st.sidebar:
        files = uploads(SHELVES["upload"].key, "Prices, returns and factor files", help=FILES_HELP)
    uploaded = tuple(table for table in files if holds_assets(table))
    with source_box:
        source, assets = _pick_assets(uploaded)
    if assets is None:
        raise WaitingForUser(NEXT_STEP[source])
    if not assets.dated:
        st.info(
            sentence(f"`{assets.name}` has no dates to match factors by, so this is the example.")
        )
        source, assets = EXAMPLE, engine.sample(EXAMPLE)
    tables = files if source == "upload" else (*files, assets)
    factors = (
        as_table(table, "factors") for table in tables if table.dated and standard_columns(table)
    )
    return as_table(assets, "assets"), tuple(factors)


def _pick_assets(uploaded: tuple[Dataset, ...]) -> tuple[str, Dataset | None]:
    # A new file of assets is what the user wants to see, whatever was showing.
    fresh = set(uploaded) - set(st.session_state.get("assets-seen", ()))
    if fresh and state.read_one("sample") != "upload":
        state.choose(dict.fromkeys(RESETS) | {"sample": "upload"})
    st.session_state["assets-seen"] = uploaded
    titles = OWN_SOURCES | SAMPLES
    if state.read_one("sample") == "handed":
        titles["handed"] = "From another page"
    source = controls.select("Data", "sample", titles, EXAMPLE, resets=RESETS)
    if source == "upload":
        return source, cached(_join, uploaded) if uploaded else None
    if source == "paste":
        pick_pasted(SHELVES["paste"])
        return source, load(SHELVES["paste"])
    if source == "yahoo":
        return source, tickers("tickers", default="SPY, QQQ", resets=RESETS)
    if source == "french":
        return source, french_library("french", resets=RESETS)
    return source, st.session_state.get("handed") if source == "handed" else engine.sample(source)


def _join(tables: tuple[Dataset, ...]) -> Dataset:
    return engine.join([table for table in tables if table.dated] or tables[:1], span="longest")


def with_fallback(assets: Dataset, factors: tuple[Dataset, ...]) -> Inputs:
    """The offline factors stand in until the user has a market factor of their own."""
    if not any(MARKET in standard_columns(table) for table in factors):
        factors = (*factors, offline_factors())
    return cached(Inputs, assets, factors)


def for_model(inputs: Inputs, model: str | tuple[str, ...]) -> Inputs:
    """The offline factors end in 2017, which must not cut short a model that uses none of them."""
    offline = offline_factors()
    if isinstance(model, str) or offline not in inputs.factors or set(model) & set(offline.kinds):
        return inputs
    return cached(Inputs, inputs.assets, inputs.factors[:-1])


@cache
def offline_factors() -> Dataset:
    sample = engine.sample(EXAMPLE)
    columns = list(standard_columns(sample).values())
    kinds = {column: sample.kinds[column] for column in columns}
    return replace(sample, frame=sample.frame[columns], kinds=kinds, name="Offline US factors")


def fit_button(fit: Fit) -> None:
    hint = "The same model on the Fit page, with its plane and its diagnostics."
    if st.button("Open in Fit", icon=":material/scatter_plot:", help=hint):
        before = state.read_one("sample"), st.session_state.get("handed")
        st.session_state["lent-to-fit"] = (fit.data, *before)
        use_dataset(fit.data)
        open_page("fit", fit.spec)


def _take_back() -> None:
    """Coming back from Fit, the page goes on with its own data and not the table that it lent."""
    lent, source, handed = st.session_state.get("lent-to-fit", (None, None, None))
    if lent and state.read_one("sample") == "handed" and st.session_state["handed"] is lent:
        if source == "handed":
            st.session_state["handed"] = handed
        state.choose({"sample": source})
