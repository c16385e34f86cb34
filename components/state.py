"""The user's choices. They are kept as text, follow the user between pages and fill the address."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import streamlit as st

Texts = list[str]


@dataclass
class _Choices:
    values: dict[str, Texts] = field(default_factory=dict)
    linked: set[str] = field(default_factory=set)  # came with a link, and no control has read them
    seen: dict[str, set[str]] = field(default_factory=dict)  # page -> keys that it has ever read
    page: str | None = None
    address: dict[str, Texts] = field(default_factory=dict)  # as last written
    just_chosen: bool = False
    used: dict[str, None] = field(default_factory=dict)  # in this run, in order
    complaints: list[str] = field(default_factory=list)


def _choices() -> _Choices:
    if "choices" not in st.session_state:
        st.session_state["choices"] = _Choices()
    choices: _Choices = st.session_state["choices"]
    return choices


def read(key: str) -> Texts | None:
    """The choice, or None if the user has made none. Reading it puts it in this page's address."""
    choices = _choices()
    choices.used[key] = None
    return choices.values.get(key)


def read_one(key: str) -> str | None:
    texts = read(key)
    return texts[-1] if texts else None


def choose(changes: Mapping[str, object]) -> None:
    """Set choices from a callback or before a page switch. None puts one back to its default."""
    choices = _choices()
    choices.just_chosen = True
    for key, value in changes.items():
        choices.linked.discard(key)
        if value is None:
            choices.values.pop(key, None)
        else:
            items = value if isinstance(value, list | tuple) else [value]
            choices.values[key] = [as_text(item) for item in items]


def forget(keys: Iterable[str]) -> None:
    choose(dict.fromkeys(keys))


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "1" if value else "0"
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def refuse(key: str, complaint: str) -> None:
    """The choice cannot be used here. Say so if a link asked for it; a leftover just lapses."""
    choices = _choices()
    choices.used.pop(key, None)
    if key in choices.linked:
        choices.complaints.append(complaint)
        choices.linked.discard(key)
        del choices.values[key]


def complaints() -> list[str]:
    return _choices().complaints


def read_address(page: str) -> None:
    """Take over the address if it is news: a link, a reload, or the browser's back button."""
    choices = _choices()
    address = {key: st.query_params.get_all(key) for key in st.query_params}
    if page != choices.page:
        choices.linked.clear()
    # The menu opens a page with a bare address, and a quick click can carry an outdated one.
    news = address != choices.address if page == choices.page else bool(address)
    if news and not choices.just_chosen:
        for key in choices.seen.get(page, ()):
            choices.values.pop(key, None)
        choices.values |= {key: [text for text in texts if text] for key, texts in address.items()}
        choices.linked = set(address)
    choices.page, choices.address, choices.used, choices.complaints = page, address, {}, []


def write_address() -> None:
    choices = _choices()
    choices.seen.setdefault(choices.page or "", set()).update(choices.used)
    # What a link brought stays until it is read, for instance once its file has been uploaded.
    choices.linked -= set(choices.used)
    keys = [key for key in [*choices.used, *sorted(choices.linked)] if key in choices.values]
    address = {key: choices.values[key] or [""] for key in keys}
    if address != choices.address:
        st.query_params.from_dict(address)
    choices.address, choices.just_chosen = address, False


def address() -> dict[str, Texts]:
    """The choices that restore this page, as far as it has run."""
    choices = _choices()
    return {key: choices.values[key] or [""] for key in choices.used if key in choices.values}
