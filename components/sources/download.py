"""Controls for data from the network. Nothing is fetched until its button is pressed."""

import datetime
from collections.abc import Callable, Hashable, Sequence

import streamlit as st

import engine
from components import controls, state
from components.text import sentence
from engine import Dataset
from engine.data.calendar import Frequency
from engine.data.french import FRENCH_SETS, REGIONS, WITH_MOMENTUM
from engine.data.receipt import RETRY
from engine.data.yahoo import YAHOO_FREQUENCIES

FRENCH_TITLES = {name: one.title for name, one in FRENCH_SETS.items()} | {
    name: f"{FRENCH_SETS[base].title} and momentum" for name, base in WITH_MOMENTUM.items()
}
_EARLIEST = datetime.date(1927, 1, 1)
_KEPT = 4  # downloads for each control


def tickers(
    key: str,
    label: str = "Tickers",
    default: str = "",
    frequency: Frequency | None = None,
    resets: Sequence[str] = (),
) -> Dataset | None:
    """Adjusted prices from Yahoo, or None until downloaded. `frequency` fixes that choice."""
    hint = "Yahoo's symbols, with spaces or commas between them: SPY, BRK-B, ^GSPC, SAP.DE."
    text = controls.text(label, key, default, placeholder="SPY, QQQ", help=hint, resets=resets)
    left, right = st.columns(2, gap="xsmall")
    with left:
        start = _date("From", f"{key}_from", "Earliest", resets)
    with right:
        end = _date("To", f"{key}_to", "Latest", resets)
    every = frequency or _frequency(key, YAHOO_FREQUENCIES, resets)
    request = (text, start, end, every)
    return _on_request(key, request, lambda: engine.yahoo(*request), "Download from Yahoo")


def french_library(
    key: str,
    label: str = "Data set",
    name: str | None = None,
    frequency: Frequency | None = None,
    resets: Sequence[str] = (),
) -> Dataset | None:
    """A set from Ken French's library, or None until downloaded.

    `name` (as in engine.french) and `frequency` fix those choices and hide their controls.
    """
    name = name or controls.select(label, key, FRENCH_TITLES, "ff3", resets=resets)
    region = controls.select("Region", f"{key}_region", REGIONS, "us", resets=resets)
    request = (name, frequency or _frequency(key, ("monthly", "daily"), resets), region)
    return _on_request(key, request, lambda: engine.french(*request), "Download from Ken French")


def _frequency(key: str, options: Sequence[Frequency], resets: Sequence[str]) -> Frequency:
    titles = {option: option.capitalize() for option in options}
    return controls.select("Rows", f"{key}_rows", titles, options[0], resets=resets)


def _date(label: str, key: str, blank: str, resets: Sequence[str]) -> datetime.date | None:
    text, value, today = state.read_one(key), None, datetime.date.today()
    try:
        value = min(max(datetime.date.fromisoformat(text), _EARLIEST), today) if text else None
    except ValueError:
        state.refuse(key, f"The link's `{str(text)[:60]}` is not a date, so it was ignored.")
    widget = f"control-{key}"
    if st.session_state.get(widget, ...) != value:
        st.session_state[widget] = value
    st.date_input(
        label,
        None,
        _EARLIEST,
        today,
        key=widget,
        format="YYYY-MM-DD",
        help=f"Leave it blank for the {blank.lower()} date that Yahoo has.",
        on_change=lambda: state.choose(dict.fromkeys(resets) | {key: st.session_state[widget]}),
    )
    return value


def _on_request(
    key: str, request: Hashable, download: Callable[[], Dataset], label: str
) -> Dataset | None:
    kept: dict[Hashable, Dataset] = st.session_state.setdefault(f"downloads-{key}", {})
    button = st.button(
        label,
        key=f"download-{key}",
        type="secondary" if request in kept else "primary",
        icon=":material/download:",
        width="stretch",
    )
    if button:
        with st.spinner("Downloading…", show_time=True):
            kept[request] = download()
        if len(kept) > _KEPT:
            del kept[next(iter(kept))]
    data = kept.get(request)
    for note in data.receipt.warnings if data else ():
        if note.keyword == RETRY:
            st.warning(sentence(note.text))
    return data
