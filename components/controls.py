"""Controls whose values live in the address. `key` is the name of the choice there.

Further keywords go to the Streamlit widget. `resets` names choices that lose their meaning when
this one changes.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from math import isfinite
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from components import state

T = TypeVar("T")
Number = TypeVar("Number", int, float)
Options = Sequence[T] | Mapping[T, str]  # values, or values with their titles
_DRAWING = ContextVar("drawing", default=True)


def select(label: str, key: str, options: Options[T], default: T, **more: Any) -> T:
    """A drop-down. Its options show literally, so this is the control for users' own names."""
    return _one_of(st.selectbox, label, key, options, default, more)


def segments(label: str, key: str, options: Options[T], default: T, **more: Any) -> T:
    return _one_of(st.segmented_control, label, key, options, default, {"required": True} | more)


def steps(label: str, key: str, options: Options[T], default: T, **more: Any) -> T:
    """A slider over listed values, such as penalties on a log scale."""
    return _one_of(st.select_slider, label, key, options, default, more)


def multiselect(
    label: str, key: str, options: Options[T], default: Sequence[T] = (), **more: Any
) -> list[T]:
    known = {state.as_text(option): option for option in options}
    texts = state.read(key)
    value = [known[text] for text in dict.fromkeys(texts or ()) if text in known]
    if unknown := [text for text in texts or () if text not in known]:
        _refuse(label, key, unknown[0], "is not among its choices")
    if texts is None or (unknown and not value):
        value = list(default)
    _draw(st.multiselect, label, key, value, _listing(options) | more)
    return value


def toggle(label: str, key: str, default: bool = False, **more: Any) -> bool:
    value = chosen(label, key, (False, True), default)
    _draw(st.toggle, label, key, value, more)
    return value


def slider(label: str, key: str, low: Number, high: Number, default: Number, **more: Any) -> Number:
    value = chosen_number(label, key, low, high)
    value = default if value is None else value
    _draw(st.slider, label, key, value, {"min_value": low, "max_value": high} | more)
    return value


def number(label: str, key: str, low: Number, high: Number, default: Number, **more: Any) -> Number:
    value = chosen_number(label, key, low, high)
    value = default if value is None else value
    _draw(st.number_input, label, key, value, _bounds(low, high) | more)
    return value


def optional_number(label: str, key: str, low: Number, high: Number, **more: Any) -> Number | None:
    """Left blank, it leaves the choice to the engine."""
    value = chosen_number(label, key, low, high)
    blank = {"value": None, "placeholder": "Automatic"}
    _draw(st.number_input, label, key, value, _bounds(low, high) | blank | more)
    return value


def text(label: str, key: str, default: str = "", **more: Any) -> str:
    texts = state.read(key)
    value = default if texts is None else "".join(texts[-1:])
    _draw(st.text_input, label, key, value, more)
    return value


def tabs(key: str, titles: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """The name of the open tab and its container. Fill only that one: the rest cost nothing."""
    names = list(titles)
    name = chosen("the tab", key, names, names[0])
    widget = _seed(key, titles[name])
    by_title = {title: name for name, title in titles.items()}
    containers = st.tabs(
        list(by_title),
        key=widget,
        on_change=lambda: state.choose({key: by_title[st.session_state[widget]]}),
    )
    return name, containers[names.index(name)]


@contextmanager
def fold(label: str, key: str) -> Iterator[bool]:
    """An expander; yields whether it is open. Closed, its controls give values undrawn."""
    expander = st.expander(label, key=f"fold-{key}", on_change=lambda: state.choose({}))
    outside = _DRAWING.set(bool(expander.open))
    try:
        with expander:
            yield bool(expander.open)
    finally:
        _DRAWING.reset(outside)


def chosen(label: str, key: str, options: Options[T], default: T) -> T:
    """The value of a choice among options, without drawing its control."""
    known = {state.as_text(option): option for option in options}
    wanted = state.read_one(key)
    if wanted is not None and wanted not in known:
        _refuse(label, key, wanted, "is not among its choices")
    return default if wanted is None else known.get(wanted, default)


def chosen_number(label: str, key: str, low: Number, high: Number) -> Number | None:
    """The value of a numeric choice, if there is one, without drawing its control."""
    wanted = state.read_one(key)
    if wanted is None:
        return None
    try:
        value = type(low)(wanted)
        if low <= value <= high and isfinite(value):
            return value
    except (ValueError, OverflowError):
        pass
    kind = "a whole number" if isinstance(low, int) else "a number"
    span = f" from {low:,} to {high:,}" if isfinite(high) else f" from {low:,} up" * isfinite(low)
    _refuse(label, key, wanted, f"is not {kind}{span}")
    return None


def _one_of(
    widget: Callable[..., Any], label: str, key: str, options: Options[T], default: T, more: Any
) -> T:
    value = chosen(label, key, options, default)
    _draw(widget, label, key, value, _listing(options) | more)
    return value


def _draw(widget: Callable[..., Any], label: str, key: str, value: Any, more: Any) -> None:
    if not _DRAWING.get():
        return
    name, resets = _seed(key, value), dict.fromkeys(more.pop("resets", ()))
    widget(
        label,
        key=name,
        on_change=lambda: state.choose(resets | {key: st.session_state[name]}),
        **more,
    )


def _seed(key: str, value: object) -> str:
    name = f"control-{key}"
    # Setting it needlessly would push the value to the browser and undo a click made meanwhile.
    if name not in st.session_state or st.session_state[name] != value:
        st.session_state[name] = value
    return name


def _listing(options: Options[T]) -> dict[str, Any]:
    titled = {"format_func": options.get} if isinstance(options, Mapping) else {}
    return {"options": list(options), **titled}


def _bounds(low: float, high: float) -> dict[str, Any]:
    limits = {"min_value": low, "max_value": high}
    style = {"format": "%g", "step": 1.0} if isinstance(low, float) else {"step": 1}
    return {name: limit for name, limit in limits.items() if isfinite(limit)} | style


def _refuse(label: str, key: str, wanted: str, fault: str) -> None:
    state.refuse(
        key, f"The link asks for `{wanted[:60]}` as {label}, which {fault}. It was ignored."
    )
