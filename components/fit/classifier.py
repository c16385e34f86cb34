"""The panels of a yes-or-no model: its calls at a threshold, and how good its chances are."""

from dataclasses import replace

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from components import controls
from components.charts.classifier import calibration_chart, roc_chart
from components.display import show_chart, show_note
from components.fit.scoring import Scoring
from components.glossary import explain
from components.tables import Column, facts_html, figures, show_table, whole
from engine import Fit
from engine.methods.classification import Classification, Confusion
from engine.methods.logistic import Odds
from engine.wording import number, percent

THRESHOLD = ("Threshold", "call_above", 0.0, 1.0)
ODDS = {
    "rise": Column("For a rise of", "{:g}".format),
    "odds_ratio": Column("Odds ratio", figures, "odds_ratio"),
    "spread": Column("A typical rise", number, "typical_rise"),
    "typical": Column("Odds ratio for that", number, "odds_ratio"),
}


def with_threshold(scoring: Scoring) -> Scoring:
    """The slider sits beside the picture, and the answer above needs its value first."""
    chosen = controls.chosen_number(*THRESHOLD) if scoring.chances else None
    return scoring if chosen is None else replace(scoring, threshold=chosen)


def confusion_table(counts: Confusion) -> pd.DataFrame:
    return counts.table.add_prefix("Called ", axis="index").add_prefix("Was ", axis="columns")


def odds_table(fit: Fit, odds: Odds) -> pd.DataFrame:
    typical = odds.odds_ratios(fit.coefficients, typical=True)
    table = odds.odds_ratios(fit.coefficients)[["rise", "odds_ratio", "low", "high"]]
    return table.assign(spread=typical["rise"], typical=typical["odds_ratio"])


def accuracy_charts(scores: Classification, threshold: float) -> dict[str, go.Figure]:
    return {"ROC curve": roc_chart(scores, threshold), "Calibration": calibration_chart(scores)}


def show_calls(scores: Classification) -> None:
    counts = scores.confusion(controls.slider(*THRESHOLD, 0.5, help=explain("threshold")))
    table = confusion_table(counts)
    show_table(table, {title: Column(title, whole) for title in table})
    no, yes = scores.classes
    rates = {
        Column(f"{yes} caught", percent, "caught"): counts.caught,
        Column(f"{no} called {yes}", percent, "false_alarms"): counts.false_alarms,
        Column(f"Right when it calls {yes}", percent, "precision"): counts.precision,
    }
    st.html(facts_html(rates))


def show_accuracy(scores: Classification, threshold: float) -> None:
    charts = accuracy_charts(scores, threshold).items()
    for place, term, (title, chart) in zip(
        st.columns(2), ("roc", "calibration"), charts, strict=True
    ):
        with place:
            show_chart(chart, term, title)
            show_note(explain(term))
