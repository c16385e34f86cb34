"""Controls for the user's own tables: files, or cells pasted from a spreadsheet."""

from typing import Any

import streamlit as st

import engine
from components import controls, state
from components.cache import cached
from components.frame import WaitingForUser
from components.receipt import show_notes, show_reading_rescue
from components.sources.columns import edit_columns
from components.sources.files import File, Shelf
from components.text import name as literal
from components.text import sentence
from engine import AmbiguousInput, Dataset, InputError
from engine.data.join import SPANS, Span
from engine.data.receipt import quoted
from engine.wording import counted

PASTED = "Pasted table"
FORMATS = "CSV, TSV, Excel, Parquet or a zip of one. Several files are joined by date."


def upload(key: str, label: str, span: Span = "shared", **more: Any) -> Dataset | None:
    """Files joined by date, or None until there is one. Draws everything where it is called.

    `key` names the files in the address. Further keywords go to the Streamlit widget.
    """
    shelf = Shelf(key)
    pick_files(shelf, label, **more)
    data = load(shelf, span)
    if data is not None:
        receipt_button(shelf, data)
    return data


def uploads(key: str, label: str, **more: Any) -> tuple[Dataset, ...]:
    """Like `upload`, but each file stays a table of its own."""
    shelf = Shelf(key)
    pick_files(shelf, label, **{"help": "CSV, TSV, Excel, Parquet or a zip of one."} | more)
    parts = _read_all(shelf)
    if parts:
        receipt_button(shelf, None)
    return parts


def pick_files(shelf: Shelf, label: str, **more: Any) -> None:
    # Streamlit's own list of files is lost on a page switch, so each upload moves to the shelf
    # and the widget starts afresh under a new key.
    turn = st.session_state.setdefault(f"turn-{shelf.key}", 0)
    widget = f"upload-{shelf.key}-{turn}"

    def take() -> None:
        shelf.add([File(file.name, file.getvalue()) for file in st.session_state[widget]])
        st.session_state[f"turn-{shelf.key}"] = turn + 1

    settings: dict[str, Any] = {"help": FORMATS} | more
    st.file_uploader(label, accept_multiple_files=True, key=widget, on_change=take, **settings)
    for name in [*shelf.files, *shelf.awaited]:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            st.text(name if name in shelf.files else f"Needed: {name}", width="stretch", wrap=False)
            st.button(
                "Remove",
                key=f"remove-{shelf.key}-{name}",
                type="tertiary",
                on_click=shelf.remove,
                args=(name,),
            )


def pick_pasted(shelf: Shelf) -> None:
    widget = f"paste-{shelf.key}"

    def take() -> None:
        text = st.session_state[widget]
        if text.strip():
            shelf.add([File(PASTED, text.encode("utf-8-sig", "replace"))])
        else:
            shelf.remove(PASTED)

    with st.form(f"form-{shelf.key}", border=False):
        st.text_area(
            "Cells copied from a spreadsheet",
            key=widget,
            height=150,
            placeholder="Date\tFund\n2024-01-31\t2.9%\n2024-02-29\t-0.7%",
            persist_state="session",
        )
        st.form_submit_button("Use this table", on_click=take, width="stretch")


def load(shelf: Shelf, span: Span = "shared") -> Dataset | None:
    """Read and join the shelf's files. A question or a way to mend a refusal is drawn here."""
    parts = _read_all(shelf)
    if len(parts) < 2:
        return parts[0] if parts else None
    span = controls.chosen("the span", span_key(shelf), list(SPANS.values()), span)
    return cached(_join, parts, span)


def _read_all(shelf: Shelf) -> tuple[Dataset, ...]:
    if awaited := shelf.awaited:
        names = ", ".join(map(quoted, awaited))
        raise WaitingForUser(
            f"This link needs {names}, which links do not carry. Add it, and the "
            "rest of the analysis comes back."
        )
    return tuple(_read(shelf, name) for name in shelf.files)


def span_key(shelf: Shelf) -> str:
    return f"{shelf.key}_span"


def _join(parts: tuple[Dataset, ...], span: Span) -> Dataset:
    return engine.join(parts, span=span)


def _read(shelf: Shelf, name: str) -> Dataset:
    try:
        return shelf.read(name)
    except AmbiguousInput as doubt:
        _ask(shelf, name, doubt)
        raise WaitingForUser(f"Answer the question about {quoted(name)} to go on.") from doubt
    except InputError as error:
        show_reading_rescue(shelf, name)
        raise InputError(f"{quoted(name)} cannot be read. {error}") from error


def _ask(shelf: Shelf, name: str, doubt: AmbiguousInput) -> None:
    st.markdown(f"**{sentence(doubt.question)}**")
    with st.container(horizontal=True):
        for reading in doubt.readings:
            with st.container(border=True, width=340):
                st.markdown(sentence(reading.example))
                st.button(
                    reading.label,
                    key=f"answer-{shelf.key}-{reading.label}",
                    on_click=shelf.correct,
                    args=(name, {doubt.keyword: reading.value}),
                    width="stretch",
                )


def receipt_button(shelf: Shelf, data: Dataset | None) -> None:
    """The receipt in a pop-over, for pages whose subject is something else."""
    warnings = sum(len(shelf.read(name).receipt.warnings) for name in shelf.files)
    label = f"Receipt: {counted(warnings, 'warning')}" if warnings else "Receipt"
    icon = ":material/warning:" if warnings else ":material/receipt_long:"
    box = st.popover(
        label, icon=icon, key=f"receipt-{shelf.key}", on_change="rerun", width="stretch"
    )
    if box.open:
        with box, st.container(width=640):
            show_receipts(shelf, data, columns=True)


def show_receipts(shelf: Shelf, data: Dataset | None, columns: bool = False) -> None:
    """`data` is the files once joined, if they were."""
    if data is not None and len(shelf.files) > 1:
        show_notes(
            data.receipt,
            shelf.key,
            lambda _, span: state.choose({span_key(shelf): span, "exclude": None}),
        )
    for name in shelf.files:
        _show_receipt(shelf, name)
        if columns:
            edit_columns(shelf, name)


def _show_receipt(shelf: Shelf, name: str) -> None:
    receipt = shelf.read(name).receipt
    with st.container(horizontal=True, vertical_alignment="center"):
        rows = f"{receipt.rows_read:,} rows read, {receipt.rows_kept:,} kept"
        st.markdown(f"**{literal(name)}** · {rows}", width="stretch")
        if shelf.keywords(name):
            undo = f"undo-{shelf.key}-{name}"
            st.button("Undo my changes", undo, on_click=shelf.correct, args=(name, None))
    show_notes(receipt, f"{shelf.key}-{name}", lambda k, value: shelf.correct(name, {k: value}))
    for part in receipt.parts:  # tables that stood side by side
        show_notes(part)
