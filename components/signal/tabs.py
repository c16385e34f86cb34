"""The evidence behind the verdict, one tab at a time."""

from collections.abc import Callable, Iterable

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

import engine
from components import controls, state
from components.cache import cached
from components.charts import signal as charts
from components.display import Stat, show_chart, show_note
from components.frame import guarded
from components.glossary import explain
from components.signal import figures
from components.signal.storage import KeptLedger
from components.tables import Column, show_table
from components.text import sentence
from engine.studies.signal.ladder import ladder
from engine.studies.signal.many import ManyAssets
from engine.studies.signal.noise import NoiseRun
from engine.studies.signal.one import OneAsset
from engine.studies.signal.study import SignalCheck
from engine.studies.signal.verdict import Judgement, basis, duration, example_row, noise_text

USUAL_COST = 5.0
LARGEST_SEED = 10**9
SLOW_CELLS = 20_000  # past this many returns, the noise histories show their progress


def show_tabs(answer: Judgement, kept: KeptLedger) -> None:
    check = answer.check
    titles = {"overview": "Overview", "decay": "Decay", "time": "Over time"}
    if isinstance(check, ManyAssets):
        titles |= {"trading": "Long-short", "turnover": "Turnover"}
    else:
        titles |= {"forecast": "Out of sample", "trading": "Trading"}
    name, tab = controls.tabs("evidence", titles | {"noise": "Run on noise", "ledger": "Ledger"})
    with tab, guarded():
        if name == "ledger":
            _ledger(answer, kept)
        elif name == "overview" and check.measurable:
            _overview(answer)
        elif check.obstacle:
            st.info("There is too little data for this view. The verdict above says why.")
        else:
            _TABS[name](check)


def chosen_cost() -> float:
    cost = controls.chosen_number("the cost", "cost", 0.0, 100.0)
    return USUAL_COST if cost is None else cost


def _overview(answer: Judgement) -> None:
    check = answer.check
    left, middle, right = st.columns([10, 9, 7], gap="medium")
    with left:
        st.markdown("**From naive to honest**", help=explain("ladder"))
        st.html(figures.ladder_html(ladder(answer)))
        st.caption("The first two often pass pure noise. See **Run on noise**.")
    with middle:
        if isinstance(check, OneAsset):
            _panel("Forward return against the signal", charts.scatter_chart(check))
        else:
            _panel("Long-short, before costs", charts.growth_chart(check.strategy.growth()))
    with right:
        _panel("Mean by quantile", charts.quantile_chart(check))
    st.markdown("**How one row is timed**")
    row = pd.DataFrame([example_row(check)]).set_index("Asset")
    show_table(row, {title: Column(title, "{}".format) for title in row}, "Asset")
    show_note(basis(check))


def _decay(check: SignalCheck) -> None:
    left, right = st.columns(2, gap="medium")
    with st.spinner("Working…"):
        by_horizon, by_delay = charts.decay_charts(check)
    with left:
        _panel("IC by horizon", by_horizon)
    with right:
        _panel("IC by delay before trading", by_delay)
    show_note(
        "Looking is free: a horizon or a delay counts as a try once you choose it. These "
        "intervals do not allow for picking the best."
    )


def _over_time(check: SignalCheck) -> None:
    if isinstance(check, ManyAssets):
        _show_stats(figures.spread_stats(check))
    panels = {"IC by year": charts.year_chart(check)} if check.history.dated else {}
    panels["Rolling IC"] = charts.rolling_chart(check)
    for column, panel in zip(st.columns(len(panels), gap="medium"), panels.items(), strict=True):
        with column:
            _panel(*panel)
    show_note("A short stretch is mostly noise. Distrust a result that rests on one or two years.")


def _forecast(check: OneAsset) -> None:
    _show_stats(figures.forecast_stats(check.forecast))
    _panel("Out-of-sample R², as it built up", charts.gain_chart(check.forecast.gain))
    show_note(
        "Each forecast comes from a line fitted to earlier rows only. The curve rises while it "
        "beats the average return known at the time, and ends at the out-of-sample R²."
    )


def _trading(check: SignalCheck) -> None:
    strategy, (left, right) = check.strategy, st.columns([4, 3], gap="medium")
    with right:
        label = "Cost, in basis points of the amount traded"
        cost = controls.slider(label, "cost", 0.0, 100.0, USUAL_COST, step=0.5, format="%g")
        _show_stats(figures.strategy_stats(check, strategy))
        show_table(strategy.summary(cost), figures.STRATEGY_COLUMNS, f"A {check.history.year}")
    with left:
        _panel("Growth after costs", charts.growth_chart(strategy.growth(cost)))
    rule = (
        "Long the high ranks and short the low ones, 1 on each side"
        if isinstance(check, ManyAssets)
        else "Long when the walk-forward forecast is above zero and short when it is below"
    )
    show_note(
        f"{rule}, with each decision held for {duration(check, check.horizon, True)}. This is a "
        "sanity check, not a backtest: it knows nothing of slippage, borrowing or interest."
    )


def _turnover(check: ManyAssets) -> None:
    _show_stats(figures.turnover_stats(check))
    title = f"Against {duration(check, check.horizon, True)} earlier"
    window = duration(check, check.rolling_window)
    _panel(f"{title}, averaged over {window}", charts.turnover_chart(check.rolling_turnover))


def _noise(check: SignalCheck) -> None:
    seed = controls.chosen_number("the seed", "noise_seed", 0, LARGEST_SEED) or 0
    noise = cached(_run_on_noise, check, seed)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _panel("The IC where nothing is predictable", charts.noise_chart(noise))
    with right:
        _panel("False alarms", charts.false_alarm_chart(noise))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(sentence(noise_text(check, noise)), width="stretch")
        changes = {"noise_seed": (seed + 1) % LARGEST_SEED}
        st.button("New noise", icon=":material/casino:", on_click=state.choose, args=(changes,))


def _run_on_noise(check: SignalCheck, seed: int) -> NoiseRun:
    if check.history.returns.size < SLOW_CELLS:
        return engine.run_on_noise(check, seed=seed)
    bar = st.progress(0.0)
    noise = engine.run_on_noise(check, seed=seed, progress=bar.progress)
    bar.empty()
    return noise


def _ledger(answer: Judgement, kept: KeptLedger) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{answer.survivors}**", width="stretch")
        st.button("Clear the ledger", icon=":material/delete:", on_click=kept.clear)
    show_table(figures.ledger_table(answer.ledger), figures.LEDGER_COLUMNS, "Try")
    show_note(
        "Every signal and horizon tried on these returns, kept in this browser. Clearing the "
        "ledger does not undo what you have seen."
    )


def _panel(title: str, figure: go.Figure) -> None:
    st.markdown(f"**{title}**")
    show_chart(figure, "-".join(title.lower().replace(",", "").split()[:3]), title)


def _show_stats(stats: Iterable[Stat]) -> None:
    with st.container(horizontal=True, gap="medium"):
        for stat in stats:
            st.metric(
                stat.label, stat.value, help=stat.term and explain(stat.term), width="content"
            )


_TABS: dict[str, Callable[..., None]] = {
    "decay": _decay,
    "time": _over_time,
    "forecast": _forecast,
    "trading": _trading,
    "turnover": _turnover,
    "noise": _noise,
}
