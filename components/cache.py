"""Recent results, kept for one browser session and seen by no other."""

from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

import streamlit as st

P = ParamSpec("P")
T = TypeVar("T")
KEPT = 3  # results for each function


def cached(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a named function with hashable arguments, or recall its result.

    Datasets and results are immutable and compare by identity, so nothing is hashed cell by cell
    and a changed table can never be mistaken for the old one. Slow work shows a spinner.
    """
    shelves = st.session_state.setdefault("cache", {})
    shelf: dict[Hashable, Any] = shelves.setdefault(
        (function.__module__, function.__qualname__), {}
    )
    key = (args, tuple(kwargs.items()))
    if key in shelf:
        result: T = shelf.pop(key)
    else:
        with st.spinner("Working…", show_time=True):
            result = function(*args, **kwargs)
    shelf[key] = result
    if len(shelf) > KEPT:
        del shelf[next(iter(shelf))]
    return result
