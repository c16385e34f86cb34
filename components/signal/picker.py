"""The side bar of the Signal page: the assets, the signal and its timing."""

from typing import cast

import streamlit as st

import engine
from components import controls, state
from components.cache import cached
from components.frame import WaitingForUser
from components.glossary import explain
from components.signal.question import Built, Given, Question
from components.sources.current import SHELVES, current_dataset
from components.sources.upload import receipt_button, span_key, upload
from components.text import sentence
from engine import Dataset, InputError
from engine.data.fields import distinct
from engine.data.join import SPANS, Span
from engine.data.offline import INDUSTRIES
from engine.data.receipt import quoted
from engine.design.labels import period_name
from engine.studies.signal import columns
from engine.studies.signal.many import FEWEST_ASSETS
from engine.studies.signal.recipe import PriceKind, Scaling

SOURCES = {
    "column": "A column of the data",
    "file": "Another file",
    "momentum": "Momentum",
    "reversal": "Reversal",
    "distance": "Distance from an average",
    "volatility": "Volatility",
    "other": "Another asset's return",
}
# Rows to open on, in daily (or finer), weekly, and coarser data.
WINDOWS: dict[PriceKind, tuple[int, int, int]] = {
    "momentum": (126, 26, 12),
    "reversal": (5, 1, 1),
    "distance": (50, 10, 10),
    "volatility": (21, 13, 12),
}
HORIZONS, SCALING_WINDOWS = (5, 1, 1), (252, 52, 36)
SCALINGS = {"none": "None", "z_score": "Z-score", "rank": "Rank"}
SIGNAL_KEYS = ("signal", "column", "lookback", "ahead", "delay", "sealed")
MANY = 5  # with this many assets, the page opens on ranking them
MOST_ROWS = 100_000


def pick_question() -> Question:
    example = "portfolios" if state.read_one("scope") == "many" else "indices"
    data, files = _without_signal_files(current_dataset(example, receipt=False))
    if shelf := SHELVES.get(state.read_one("sample") or ""):
        with st.sidebar:
            receipt_button(shelf, data if len(shelf.files) - len(files) > 1 else None)
    if state.read_one("sample") is None:
        own = dict.fromkeys(["scope", *SIGNAL_KEYS]) | {"sample": "upload"}
        label, icon = "Check your own signal", ":material/upload_file:"
        st.sidebar.button(label, icon=icon, width="stretch", on_click=state.choose, args=(own,))
    usual = "many" if len(cached(columns.tradable, data)) >= MANY else "one"
    with st.sidebar:
        scopes = {"one": "One asset", "many": "Many assets"}
        hint = explain("signal_scope")
        scope = controls.segments(
            "Predict", "scope", scopes, usual, width="stretch", resets=SIGNAL_KEYS, help=hint
        )
    data = _or_example(data, many=scope == "many")
    with st.sidebar:
        assets = _pick_many(data) if scope == "many" else (_pick_one(data),)
        unit = period_name(data.frequency)
        pace = {"day": 0, "row": 0, "week": 1}.get(unit, 2)
        signal = _pick_signal(data, files, assets, unit, pace)
        horizon = _rows(f"Horizon ({unit}s)", "ahead", 1, HORIZONS[pace], "signal_horizon")
        delay = _rows(f"Delay ({unit}s)", "delay", 0, 0, "delay")
        with controls.fold("Scaling, quantiles, holdout", "signal_more"):
            scaling = controls.segments(
                "Scale the signal", "scaling", SCALINGS, "none", help=explain("scaling")
            )
            over = SCALING_WINDOWS[pace]
            if scaling != "none":
                over = _rows(f"Over the last ({unit}s)", "scale_over", 3, over, "scaling")
            quantiles = controls.slider(
                "Quantiles", "quantiles", 2, 10, 5, help=explain("quantile")
            )
            sealed = controls.toggle("Seal the last fifth", "sealed", True, help=explain("holdout"))
    returns = cached(columns.asset_returns, data, assets)
    chosen = None if scaling == "none" else cast(Scaling, scaling)
    return Question(data, returns, signal, horizon, delay, chosen, over, quantiles, sealed)


def _without_signal_files(data: Dataset) -> tuple[Dataset, tuple[Dataset, ...]]:
    """A signal dropped into the same box as the prices keeps its own dates."""
    shelf = SHELVES["upload"]
    if state.read_one("sample") != "upload" or len(shelf.files) < 2:
        return data, ()
    span: Span = controls.chosen("the span", span_key(shelf), list(SPANS.values()), "shared")
    return cached(columns.apart, tuple(map(shelf.read, shelf.files)), span) or (data, ())


def _or_example(data: Dataset, many: bool) -> Dataset:
    """The data follows the user from other pages, and may hold nothing to trade."""
    if len(cached(columns.tradable, data)) >= (FEWEST_ASSETS if many else 1):
        return data
    if state.read_one("sample") in SHELVES and data.dated and not data.instruments:
        raise WaitingForUser(
            f"{quoted(data.name)} has no prices or returns to predict. Add the asset's prices as "
            "well, or open the receipt and mark a column as a price or a return."
        )
    example = engine.sample("portfolios" if many else "indices")
    lack = f"fewer than {FEWEST_ASSETS} assets" if many else "no prices or returns"
    note = f"{quoted(data.name)} has {lack}, so the returns here are an example: {example.name}."
    st.info(sentence(note), icon=":material/info:")
    return example


def _pick_one(data: Dataset) -> str:
    usual = columns.tradable(data)[0]
    return controls.select("Asset", "traded", list(data.instruments), usual, resets=["sealed"])


def _pick_many(data: Dataset) -> tuple[str, ...]:
    assets = cached(columns.tradable, data)
    usual = INDUSTRIES if data is engine.sample("portfolios") else assets
    everything = "The 12 industries" if usual is INDUSTRIES else f"All {len(assets):,}"
    picked = controls.multiselect(
        "Assets", "universe", list(data.instruments), placeholder=everything, resets=["sealed"]
    )
    if 0 < len(picked) < FEWEST_ASSETS:
        raise WaitingForUser(f"Pick at least {FEWEST_ASSETS} assets to rank, or none for all.")
    return tuple(picked or usual)


def _pick_signal(
    data: Dataset, files: tuple[Dataset, ...], assets: tuple[str, ...], unit: str, pace: int
) -> Given | Built:
    one = len(assets) == 1
    own, likely = cached(_own_signals, data, files, assets)
    others = [name for name in data.instruments if name not in assets] if one else []
    absent = {"column": not own, "other": not others}
    sources = {name: title for name, title in SOURCES.items() if not absent.get(name)}
    usual = "column" if likely else "reversal" if one and pace == 0 else "momentum"
    source = controls.select(
        "Signal", "signal", sources, usual, resets=["lookback", "column"], help=explain("signal")
    )
    if source == "column":
        return own[controls.select("Column", "column", list(own), next(iter(own)))]
    if source == "file":
        return _pick_file(assets)
    label = f"Window ({unit}s)"
    if source == "other":
        other = controls.select("Other asset", "leader", others, others[0])
        return Built("momentum", _rows(label, "lookback", 1, 1, "lookback"), other)
    kind = cast(PriceKind, source)
    least = 1 if kind in ("momentum", "reversal") else 2
    return Built(kind, _rows(label, "lookback", least, WINDOWS[kind][pace], "lookback"))


def _own_signals(
    data: Dataset, files: tuple[Dataset, ...], assets: tuple[str, ...]
) -> tuple[dict[str, Given], bool]:
    """The loaded signals for these assets by title, and whether the first is meant as one."""
    prices = {data.instruments[asset] for asset in assets}
    signals: list[Given] = []
    likely = False
    for table in (*files, data):
        taken = prices if table is data else set()
        if len(assets) == 1:
            found = {name: name for name in columns.signal_columns(table) if name not in taken}
        else:
            found = {
                field: next(iter(owned.values()))
                for field, owned in columns.signal_fields(table, assets).items()
                if len(owned) >= FEWEST_ASSETS and not taken.issuperset(owned.values())
            }
        signals += [Given(table, name) for name in found]
        if found:
            likely |= table is not data or columns.is_signal(data, next(iter(found.values())))
    titles = distinct([signal.column or signal.table.name for signal in signals])
    return dict(zip(titles, signals, strict=True)), likely


def _pick_file(assets: tuple[str, ...]) -> Given:
    table = upload("signal_file", "File with the signal")
    one = len(assets) == 1
    if table is None:
        layout = "a column of values" if one else "a column for each asset (or one row for each)"
        raise WaitingForUser(f"Add a file in the side bar, with dates and {layout}.")
    names = columns.signal_columns(table) if one else list(columns.signal_fields(table, assets))
    if not names:
        wanted = "numbers" if one else f"numbers named after an asset, such as {quoted(assets[0])}"
        raise InputError(f"{quoted(table.name)} has no column of {wanted}. Check its header row.")
    column = names[0] if len(names) == 1 else controls.select("Column", "column", names, names[0])
    return Given(table, column)


def _rows(label: str, key: str, least: int, usual: int, term: str) -> int:
    return controls.number(label, key, least, MOST_ROWS, usual, help=explain(term))
