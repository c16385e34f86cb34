"""The receipt on a page: every assumption beside the control that changes it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

import pandas as pd
import streamlit as st

from components.sources.files import Shelf
from components.tables import Column, show_table, whole
from components.text import sentence
from engine.data.reader.options import ENCODINGS, SEPARATORS
from engine.data.receipt import Note, Receipt

WIDTH = 860  # keeps a control within sight of its sentence
_ROUTINE = ("date_column", "frequency", "decimal", "header_rows", "separator")  # seldom wrong
_MARKS = {
    "warning": ":orange[:material/warning:]",
    "repaired": ":blue[:material/build:]",
    "assumed": ":gray[:material/check:]",
}


def show_notes(
    receipt: Receipt, key: str = "", change: Callable[[str, Any], None] | None = None
) -> None:
    """Warnings first. `change(keyword, value)` is called when the user overrules a note."""
    with st.container(gap="xsmall", width=WIDTH):
        for note in sorted(receipt.notes, key=_importance):
            text = f"{_MARKS[note.topic]} {sentence(note.text)}"
            if not (change and note.keyword and note.choices):
                st.markdown(text)
                continue
            left, right = st.columns([5, 2], vertical_alignment="center")
            left.markdown(text)
            with right:
                label = note.keyword.replace("_", " ").capitalize()
                changed = partial(change, note.keyword)
                pick(label, f"{key}-{note.keyword}", note.choices, note.value, changed, "stretch")
    if receipt.losses:
        show_table(_losses(receipt), _LOSS_COLUMNS, "Source")


def _importance(note: Note) -> tuple[int, int]:
    routine = _ROUTINE.index(note.keyword) if note.keyword in _ROUTINE else -1
    return list(_MARKS).index(note.topic), routine


def pick(
    label: str,
    key: str,
    choices: Mapping[str, Any],
    value: Any,
    change: Callable[[Any], None],
    width: int | Literal["stretch"],
    labelled: bool = False,
) -> None:
    """A drop-down that always shows the value in force."""
    widget = f"note-{key}"
    current = next((title for title, choice in choices.items() if choice == value), None)
    if st.session_state.get(widget, ...) != current:
        st.session_state[widget] = current
    st.selectbox(
        label,
        list(choices),
        key=widget,
        placeholder="Automatic",
        on_change=lambda: change(choices.get(st.session_state[widget])),
        label_visibility="visible" if labelled else "collapsed",
        width=width,
    )


def show_reading_rescue(shelf: Shelf, name: str) -> None:
    """A refused file has no receipt, so the choices that most often mend it are offered here."""
    keywords = shelf.keywords(name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for label, keyword, choices in (
            ("Separator", "separator", SEPARATORS),
            ("Encoding", "encoding", ENCODINGS),
            ("Dates", "date_column", {"No dates": False}),
        ):
            change = partial(_correct, shelf, name, keyword)
            options = {"Automatic": None, **choices}
            key = f"rescue-{shelf.key}-{keyword}"
            pick(label, key, options, keywords.get(keyword), change, 190, labelled=True)
        if keywords:
            st.button(
                "Undo my changes", f"undo-{shelf.key}", on_click=shelf.correct, args=(name, None)
            )


def _correct(shelf: Shelf, name: str, keyword: str, value: Any) -> None:
    shelf.correct(name, {keyword: value})


_LOSS_COLUMNS = {
    "rows": Column("Rows", whole),
    "kept": Column("Kept", whole),
    "why": Column("Lost in the join", str),
}


def _losses(receipt: Receipt) -> pd.DataFrame:
    rows = {
        loss.source: (
            loss.rows,
            loss.kept,
            "; ".join(f"{count:,} {why}" for why, count in loss.reasons.items()) or "None",
        )
        for loss in receipt.losses
    }
    return pd.DataFrame.from_dict(rows, orient="index", columns=list(_LOSS_COLUMNS))
