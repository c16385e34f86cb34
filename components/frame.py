"""What happens around every page: the address, the style sheet, and errors a user can put right."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from components import state
from components.text import sentence
from engine import InputError

HERE = Path(__file__).parent
STYLE = f"<style>{(HERE / 'style.css').read_text(encoding='utf-8')}</style>"


class WaitingForUser(InputError):
    """Nothing is wrong: the page needs a file or a button press before it can go on."""


def run_page(page: StreamlitPage) -> None:
    state.read_address(page.url_path)
    st.html(STYLE)
    complaints = st.container()
    with guarded():
        page.run()
    for complaint in state.complaints():
        complaints.warning(sentence(complaint), icon=":material/link_off:")
    state.write_address()


@contextmanager
def guarded() -> Iterator[None]:
    """Show an InputError where it happens, and let the rest of the page carry on."""
    try:
        yield
    except WaitingForUser as need:
        st.info(sentence(str(need)), icon=":material/upload_file:")
    except InputError as error:
        st.error(sentence(str(error)), icon=":material/error:")


def page_path(name: str) -> Path:
    return HERE.parent / "pages" / f"{name}.py"
