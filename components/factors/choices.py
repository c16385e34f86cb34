"""The side bar's controls for what is explained, by what, and on which dates."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

import streamlit as st

from components import controls, state
from components.cache import cached
from components.glossary import explain
from components.text import name as literal
from engine import InputError
from engine.data.calendar import Frequency
from engine.design.spec import ErrorType
from engine.inference.errors import ERROR_TITLES
from engine.studies.factors.models import MODELS
from engine.studies.factors.portfolio import PORTFOLIO
from engine.studies.factors.sources import Inputs, choose_sources
from engine.studies.factors.spec import FactorSpec, Rebalance

Look = Literal["one", "all", "portfolio"]
LOOKS: dict[Look, str] = {"one": "One", "all": "Compare", "portfolio": "Portfolio"}
REBALANCING: dict[Rebalance, str] = {
    "period": "Every period",
    "annual": "Every year",
    "never": "Never",
}
CUSTOM = "custom"
EXAMPLE_ASSET = "Health care"
MOST_HOLDINGS = 50


@dataclass(frozen=True)
class Choices:
    spec: FactorSpec
    asset: str | None  # None to compare them all


def pick_model(inputs: Inputs) -> str | tuple[str, ...]:
    """A model whose factors are not at hand can be chosen too: the page then offers to get them."""
    titles = {key: model.title for key, model in MODELS.items()} | {CUSTOM: "Any columns"}
    model = controls.select(
        "Model", "model", titles, inputs.usual_model or CUSTOM, help=explain("factor_model")
    )
    if model != CUSTOM:
        return model
    return tuple(
        controls.multiselect(
            "Factors",
            "factor",
            inputs.candidates,
            inputs.factor_names[:1] if inputs.usual_model else inputs.factor_names[:10],
            resets=["excess"],
            help="Any column of the factors or of the data, such as an ETF's prices.",
        )
    )


def pick_assets(inputs: Inputs, model: str | tuple[str, ...]) -> Choices:
    spec = FactorSpec(model)
    names = inputs.explained_by(model)
    if not names:
        raise InputError(
            "No asset is left to explain. Drop a factor, add prices or returns, or open the "
            "Receipt and set a column's kind to price or return."
        )
    look: Look = "one"
    if len(names) > 1:
        look = controls.segments("Assets", "look", LOOKS, "one", width="stretch")
    if look == "portfolio":
        return Choices(_pick_portfolio(spec, names), PORTFOLIO)
    if look == "all":
        some = controls.multiselect(
            "Only these", "assets", names, placeholder=f"All {len(names):,}"
        )
        spec = replace(spec, columns=tuple(some or names))
        return Choices(spec, some[0] if len(some) == 1 else None)
    default = EXAMPLE_ASSET if EXAMPLE_ASSET in names else names[0]
    asset = controls.select("Asset", "asset", names, default) if len(names) > 1 else default
    # It is judged among the assets that it was compared with.
    some = [name for name in state.read("assets") or () if name in names]
    return Choices(replace(spec, columns=tuple(some if asset in some else names)), asset)


def _pick_portfolio(spec: FactorSpec, names: list[str]) -> FactorSpec:
    held = controls.multiselect("Holdings", "hold", names, names[:2])
    if not 0 < len(held) <= MOST_HOLDINGS:
        raise InputError(f"Choose 1 to {MOST_HOLDINGS} holdings for the portfolio.")
    scaled = "Percent, shares or money: the weights are scaled to add up to 100%."
    weights = tuple(
        (
            name,
            controls.number(
                f"Weight of {literal(name)}", f"w_{name}", -1e12, 1e12, 50.0, help=scaled
            ),
        )
        for name in held
    )
    rebalance = controls.select("Rebalance", "rebalance", REBALANCING, "period")
    return replace(spec, weights=weights, rebalance=rebalance)


def pick_details(inputs: Inputs, spec: FactorSpec) -> FactorSpec:
    guessed = cached(choose_sources, inputs, spec)
    titles: dict[Frequency, str] = {
        name: name.title() for name in cached(Inputs.frequencies, inputs, spec)
    }
    usual = guessed.frequency
    with st.sidebar, controls.fold("Frequency, dates and errors", "factor-details"):
        frequency = controls.select("Frequency", "freq", titles | {usual: usual.title()}, usual)
        since, until = (
            controls.text(label, key, placeholder="2010, 2010-06 or 2010-06-30").strip() or None
            for label, key in (("From", "since"), ("To", "until"))
        )
        common = len(spec.columns or ()) > 1 and controls.toggle(
            "Common span", "common", help="Fit every asset on the periods that all of them have."
        )
        kinds: dict[ErrorType, str] = {k: title for k, title in ERROR_TITLES.items() if k != "auto"}
        errors = controls.select("Standard errors", "se", kinds, "robust", help=explain("errors"))
        lags = None
        if errors in ("newey_west", "robust"):
            lags = controls.optional_number("Lags", "se_lags", 0, 10_000, help=explain("lags"))
        excess = {}
        if controls.toggle("Assets are excess returns", "net", help=explain("excess_return")):
            excess = {asset.name: True for asset in guessed.assets}
        if not isinstance(spec.model, str):
            plain = controls.multiselect(
                "Subtract the risk-free rate from",
                "excess",
                [factor.name for factor in guessed.factors],
                [factor.name for factor in guessed.factors if factor.plain],
                placeholder="No factor",
                help="Right for an ETF or a fund. Wrong for a long-short or an excess return.",
            )
            excess |= {factor.name: factor.name not in plain for factor in guessed.factors}
    return replace(
        spec,
        frequency=frequency,
        errors=errors,
        lags=lags,
        start=since,
        end=until,
        common_span=common,
        excess=tuple(excess.items()),
    )


@contextmanager
def keeping_a_way_back(spec: FactorSpec) -> Iterator[None]:
    """A range of dates can be too short to fit, and its chart is then gone."""
    try:
        yield
    except InputError:
        all_dates_button(spec)
        raise


def all_dates_button(spec: FactorSpec) -> None:
    if spec.start or spec.end:
        label = "Back to all dates"
        st.button(label, icon=":material/undo:", on_click=state.forget, args=(["since", "until"],))
