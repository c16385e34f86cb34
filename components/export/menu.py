"""The Export button that every analysis page has."""

from collections.abc import Callable

import streamlit as st

from components.export.content import Report


def export_menu(report: Callable[[], Report], result: object = None) -> None:
    """`report` runs only on a download, outside the page's run, so it must not call Streamlit.

    `result` is what `engine.export` writes a script for, if the page has one.
    """
    with st.popover("Export", icon=":material/download:"):
        st.download_button(
            "First table (CSV)",
            lambda: next(iter(report().tables.values())).frame.to_csv(),
            "table.csv",
            on_click="ignore",
        )
