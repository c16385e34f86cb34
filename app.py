"""Regression Lab: the frame around every page."""

from pathlib import Path

import streamlit as st

PAGES = Path(__file__).parent / "pages"
# A file of our own, since the browser would fetch a Material icon from the internet.
ICON = Path(__file__).parent / "components" / "icon.svg"
TITLES = {
    "home": "Home",
    "data": "Data",
    "fit": "Fit",
    "regularization": "Regularization",
    "validation": "Validation",
    "factors": "Factors",
    "signal": "Signal",
    "learn": "Learn",
}


def main() -> None:
    # Streamlit puts this folder on the path only once it runs a page.
    from components.frame import run_page

    st.set_page_config(page_title="Regression Lab", page_icon=ICON, layout="wide")
    pages = [
        st.Page(PAGES / f"{name}.py", title=title, default=name == "home")
        for name, title in TITLES.items()
    ]
    run_page(st.navigation(pages, position="top"))


# Without st.App, a cold link to a page runs that page alone and skips main().
app = st.App(main)
