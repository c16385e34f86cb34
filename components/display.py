"""The pieces that every page is laid out from: the answer, its figures, and charts."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from components.glossary import explain
from components.text import sentence

KEEP_CAMERA = (
    f"<script>{(Path(__file__).parent / 'camera.js').read_text(encoding='utf-8')}</script>"
)


@dataclass(frozen=True)
class Stat:
    """One of the few figures beside an answer."""

    label: str
    value: str
    term: str | None = None  # in the glossary


def show_answer(answer: str, stats: Iterable[Stat] = ()) -> None:
    st.subheader(sentence(answer), anchor=False)
    with st.container(horizontal=True, gap="large", key="stats"):
        for stat in stats:
            hint = explain(stat.term) if stat.term else None
            st.metric(sentence(stat.label), sentence(stat.value), help=hint, width="content")


def show_note(note: str) -> None:
    st.caption(sentence(note))


def show_chart(figure: go.Figure, key: str, alt: str, **more: Any) -> Any:
    """`alt` says what the chart shows. Further keywords go to st.plotly_chart."""
    config = {
        "displaylogo": False,
        "modeBarButtonsToRemove": ["autoScale2d", "zoomIn2d", "zoomOut2d", "resetCameraLastSave3d"],
        "toImageButtonOptions": {"filename": key, "scale": 2},
    }
    event = st.plotly_chart(figure, key=f"chart-{key}", alt=alt, config=config, **more)
    if any(trace.type in ("scatter3d", "surface") for trace in figure.data):
        st.html(KEEP_CAMERA, unsafe_allow_javascript=True)
    return event
