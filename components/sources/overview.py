"""The parts of the data page."""

import streamlit as st

from components import controls
from components.cache import cached
from components.charts.series import missing_chart, series_chart
from components.display import Stat, show_chart, show_note
from components.receipt import show_notes
from components.sources.columns import KINDS_EXPLAINED, edit_columns, show_columns
from components.sources.current import SHELVES, use_sample
from components.sources.upload import show_receipts
from components.text import name as literal
from components.text import sentence
from engine import Dataset
from engine.data.offline import OFFLINE
from engine.data.overview import Scale, blanks, series
from engine.data.receipt import day, quoted
from engine.data.samples import SYNTHETIC
from engine.wording import counted

_DOORS = {
    "indices": ":material/inventory_2: Offline data",
    "simple": ":material/casino: Synthetic",
    "upload": ":material/upload_file: Upload",
    "paste": ":material/content_paste: Paste",
    "yahoo": ":material/show_chart: Yahoo",
    "french": ":material/account_balance: Ken French",
}
_TABS = {"receipt": "Receipt", "columns": "Columns", "missing": "Missing", "preview": "Preview"}
_SCALES: dict[Scale, str] = {"growth": "Growth of 1", "values": "Values"}
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _MOST_SERIES = 1_000, 100, 8


def show_doors(source: str) -> None:
    """The kinds of source side by side, which a drop-down would hide."""
    door = "indices" if source in OFFLINE else "simple" if source in SYNTHETIC else source
    st.session_state["door"] = door if door in _DOORS else None
    st.segmented_control(
        "Source",
        list(_DOORS),
        format_func=_DOORS.__getitem__,
        key="door",
        required=True,
        on_change=lambda: use_sample(st.session_state["door"]),
        label_visibility="collapsed",
    )


def headline(data: Dataset) -> str:
    index = data.frame.index
    rows = counted(len(index), f"{data.frequency} row" if data.frequency else "row")
    span = f" from {day(index[0])} to {day(index[-1])}" if data.dated else ", without dates"
    return f"{quoted(data.name or 'The table')}: {rows}{span}."


def stats(data: Dataset) -> list[Stat]:
    receipt, kept = data.receipt, len(data.frame)
    return [
        Stat("Rows read", f"{receipt.rows_read or kept:,}"),
        Stat("Rows kept", f"{kept:,}"),
        Stat("Columns", f"{len(data.kinds):,}"),
        Stat("Missing cells", f"{cached(blanks, data).cells:,}"),
        Stat("Warnings", f"{len(receipt.warnings):,}"),
    ]


def pick_series(data: Dataset) -> tuple[tuple[str, ...], Scale]:
    numeric = [name for name, kind in data.kinds.items() if kind != "category"]
    first = list(data.instruments.values())[:4] or numeric[-1:]
    with st.sidebar:
        names = controls.multiselect("Series drawn", "series", numeric, first)[:_MOST_SERIES]
        names = names or first
        if not names or not data.dated or any(data.kinds[name] == "level" for name in names):
            return tuple(names), "values"
        default: Scale = "growth" if len(names) > 1 else "values"
        return tuple(names), controls.segments("Scale", "scale", _SCALES, default, width="stretch")


def show_series(data: Dataset, names: tuple[str, ...], scale: Scale) -> None:
    if not names:
        return
    growth = scale == "growth"
    percent = not growth and all(data.kinds[name] == "return" for name in names)
    title = "Growth of 1" if growth else names[0] if len(names) == 1 else "Value"
    chart = series_chart(cached(series, data, names, scale), title, growth, percent)
    show_chart(chart, "series", f"{', '.join(names)} over the table's rows")


def show_tabs(data: Dataset, source: str) -> None:
    name, tab = controls.tabs("data_tab", _TABS)
    with tab:
        if name == "receipt":
            _show_receipt(data, source)
        elif name == "columns":
            _show_columns(data, source)
        elif name == "missing":
            _show_missing(data)
        else:
            _show_preview(data)


def _show_receipt(data: Dataset, source: str) -> None:
    if source in SHELVES:
        show_receipts(SHELVES[source], data)
        return
    sample = (OFFLINE | SYNTHETIC).get(source)
    st.markdown(sentence(sample.description if sample else data.receipt.source))
    for receipt in (data.receipt, *data.receipt.parts):
        show_notes(receipt)
    show_note(f"Source: {data.receipt.credit or data.receipt.source or data.name}.")


def _show_columns(data: Dataset, source: str) -> None:
    show_note(KINDS_EXPLAINED)
    if source not in SHELVES:
        show_columns(data)
        return
    for name in SHELVES[source].files:
        st.markdown(f"**{literal(name)}**")
        edit_columns(SHELVES[source], name)


def _show_missing(data: Dataset) -> None:
    found = cached(blanks, data)
    gaps = f" The dates have {counted(found.gaps, 'gap')}." if found.gaps else ""
    if not found.cells:
        st.markdown(f"No cell is missing.{gaps}")
        return
    st.markdown(
        f"Missing: {counted(found.cells, 'cell')}, marked in pink. Complete: "
        f"{counted(found.complete_rows, 'row')}.{gaps} Nothing is filled in: a model leaves out "
        "the rows that lack one of its own columns."
    )
    show_chart(missing_chart(found.shares), "missing", "Where each column has missing values")
    if found.shares.shape[1] < len(data.kinds):
        show_note(f"These are the {found.shares.shape[1]} columns with the most blanks.")


def _show_preview(data: Dataset) -> None:
    frame = data.frame.iloc[:, :_PREVIEW_COLUMNS]
    if len(frame) > _PREVIEW_ROWS:
        end = controls.segments("Rows shown", "end", {"first": "First", "last": "Last"}, "first")
        frame = frame.head(_PREVIEW_ROWS) if end == "first" else frame.tail(_PREVIEW_ROWS)
    days = data.dated and data.frequency != "intraday"
    dates = {"_index": st.column_config.DateColumn("Date", format="YYYY-MM-DD")} if days else None
    st.dataframe(frame, column_config=dates, placeholder="–")
    show_note(
        f"{len(frame):,} of {len(data.frame):,} rows and {frame.shape[1]:,} of "
        f"{len(data.kinds):,} columns, as the engine holds them: returns are decimals."
    )
