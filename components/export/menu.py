"""The Export button that every analysis page has."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal
from urllib.parse import urlencode, urlsplit

import streamlit as st

from components import state
from components.display import show_note
from components.export.content import Report
from components.export.report import report_html
from components.export.sheets import csv_files, workbook
from components.export.zipping import zipped
from components.sources.files import Shelf
from engine.data.receipt import quoted
from engine.scripts.export import has_script, script_files
from engine.wording import listed

SAVE_PICTURES = (
    f"<script>{(Path(__file__).parent / 'pictures.js').read_text(encoding='utf-8')}</script>"
)
WIDTH = 340


def export_menu(report: Callable[[], Report], result: object = None) -> None:
    """`report` runs only on a download, outside the page's run, so it must not call Streamlit.

    `result` is what `engine.export` writes a script for, if the page has one.
    """
    with st.container(width="content"):
        _menu(report, result)


@st.fragment  # opening the menu does not run the page again
def _menu(report: Callable[[], Report], result: object) -> None:
    menu = st.popover("Export", icon=":material/download:", key="export", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(width=WIDTH, gap="xsmall"):
        _download(
            "Report (HTML)", "report.html", lambda: report_html(report()), "description", "primary"
        )
        with st.container(horizontal=True, gap="xsmall"):
            _download("Tables (Excel)", "tables.xlsx", lambda: workbook(report()), "table")
            _download("Tables (CSV)", "tables.zip", lambda: zipped(csv_files(report())), "csv")
        with st.container(horizontal=True, gap="xsmall"):
            for kind in ("PNG", "SVG"):  # pictures.js hears these clicks
                key = f"export-{kind.lower()}"
                st.button(f"Charts ({kind})", key=key, icon=":material/image:", width="stretch")
        if has_script(result):
            _download("Python script", "script.zip", lambda: zipped(script_files(result)), "code")
        show_note(_link_note())
        st.code(_link(), language=None, wrap_lines=False)
        st.html(SAVE_PICTURES, unsafe_allow_javascript=True)


def _download(
    label: str,
    name: str,
    make: Callable[[], str | bytes],
    icon: str,
    look: Literal["primary", "secondary"] = "secondary",
) -> None:
    page = urlsplit(st.context.url or "").path.rpartition("/")[2]
    st.download_button(
        label,
        make,
        f"{page}-{name}",
        on_click="ignore",
        icon=f":material/{icon}:",
        type=look,
        width="stretch",
    )


def _link() -> str:
    query = urlencode(state.address(), doseq=True)
    return f"{st.context.url or ''}?{query}".removesuffix("?")


def _link_note() -> str:
    address = state.address()
    files = [name for key, names in address.items() for name in names if name in Shelf(key).files]
    if files:
        needed = listed([quoted(name) for name in files])
        return (
            f"This link carries your choices but not your data. Send {needed} "
            "with it: the page asks for that, then restores the rest."
        )
    if address.get("sample") == ["handed"]:
        return "This data was made on another page, so share that page's link instead."
    return "This link restores the page with all its choices."
