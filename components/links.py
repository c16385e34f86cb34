"""Carrying a model to the controls, on this page or another."""

from collections.abc import Mapping

import streamlit as st

from components import state
from components.frame import page_path
from components.method_picker import method_choices
from components.model_picker import model_choices
from engine import Spec


def apply_spec(spec: Spec) -> None:
    state.choose(model_choices(spec) | method_choices(spec))


def open_page(
    page: str, spec: Spec | None = None, choices: Mapping[str, object] | None = None
) -> None:
    """Go to a page with this model and these further choices, such as the data's."""
    state.choose(choices or {})
    if spec is not None:
        apply_spec(spec)
    st.switch_page(page_path(page))
