"""The loadings, and beside them how they moved. Dragging across the dates refits on them."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from components import controls, state
from components.charts.factor_estimates import loadings_chart
from components.charts.factor_history import drift_chart
from components.display import show_chart, show_note
from components.factors.answer import term_title
from components.frame import guarded
from components.text import sentence
from engine.design.labels import period_name
from engine.studies.factors.study import AssetStudy
from engine.wording import counted

Window = tuple[int | None, int | None]  # a length, or a half-life
EVERY_LOADING = "loadings"
MOST_LINES = 8
POINTS = 420  # on each line, which is about one for each pixel


def pick_drift(whole: AssetStudy) -> tuple[str, Window | None]:
    """Which term to follow through time, and on what window. A short history has none."""
    lengths, usual = whole.windows
    if usual is None:
        return EVERY_LOADING, None
    period = period_name(whole.result.frequency)
    windows: dict[str, Window] = {f"w{n}": (n, None) for n in lengths}
    windows |= {f"h{n}": (None, n) for n in whole.half_lives}
    titles = {
        key: f"Rolling {counted(length, period)}" if length else f"Half-life {half:,} {period}s"
        for key, (length, half) in windows.items()
    }
    terms = {EVERY_LOADING: "All loadings"} | {t: term_title(t) for t in whole.coefficients.index}
    small = {"label_visibility": "collapsed", "width": 180}
    term = controls.select("Follow through time", "follow", terms, EVERY_LOADING, **small)
    window = controls.select("Window", "beta_window", titles, f"w{usual}", **small)
    return term, windows[window]


def show_picture(study: AssetStudy, whole: AssetStudy, term: str, window: Window | None) -> None:
    """`whole` is the same study on all dates, so that a range can be chosen again."""
    left, right = st.columns([2, 3])
    with left:
        show_chart(loadings_chart(study.loadings), "loadings", "Each loading with its interval")
    with right, guarded():
        if window is None:
            show_note("This history is too short to follow the loadings through time.")
        else:
            chart = moving_chart(study, whole, term, window, brushed=True)
            alt = "Estimates on a moving window, with 95% bands"
            show_chart(chart, "drift", alt, on_select=_refit, selection_mode="box")
    st.markdown("**On all dates.** " * (study is not whole) + sentence(whole.stability.meaning))


def moving_chart(
    study: AssetStudy, whole: AssetStudy, term: str, window: Window, brushed: bool = False
) -> go.Figure:
    found = whole.stability
    terms = whole.result.factors[:MOST_LINES] if term == EVERY_LOADING else [term]
    broke = found.date if found.p_value < 0.05 else None
    if term != EVERY_LOADING and found.terms is not None:
        broke = found.terms.loc[term, "date"] if found.terms.loc[term, "changed"] else None
    chosen = None if study is whole else (study.figures["first"], study.figures["last"])
    moving = whole.rolling(*window, points=POINTS)
    return drift_chart(moving, terms, whole.coefficients["estimate"], broke, chosen, brushed)


def _refit() -> None:
    for box in st.session_state["chart-drift"]["selection"]["box"][-1:]:
        first, last = sorted(pd.Timestamp(date) for date in box["x"])
        state.choose({"since": f"{first:%Y-%m-%d}", "until": f"{last:%Y-%m-%d}"})
