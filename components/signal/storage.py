"""The ledger of one set of returns, kept for the session and in the browser's local storage."""

from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

import streamlit as st

from engine import InputError, Ledger
from engine.studies.signal.study import SignalCheck

PREFIX = "regression-lab/ledger/"
_SCRIPT = (Path(__file__).parent / "ledger.js").read_text(encoding="utf-8")
_BRIDGE = "ledger-bridge"


@dataclass
class KeptLedger:
    name: str  # in local storage
    ledger: Ledger = field(default_factory=Ledger)
    visit: str = field(default_factory=lambda: uuid4().hex)  # marks what this session wrote
    read: str | None = None  # the stored text that was last taken in
    fault: str | None = None  # why that text could not be used; it is then left as it is

    def record(self, check: SignalCheck, opened: bool = False) -> None:
        self.ledger = self.ledger.record(check, opened)

    def clear(self) -> None:
        self.ledger, self.fault = Ledger(), None

    def take_in(self, text: str) -> None:
        self.read = text
        try:
            self.ledger, self.fault = Ledger.from_json(text).merged(self.ledger), None
        except InputError as error:
            self.fault = str(error)


def kept_ledger(returns_key: str) -> KeptLedger:
    name = PREFIX + returns_key
    return _ledgers().setdefault(name, KeptLedger(name))


def store(kept: KeptLedger) -> None:
    """Call it before anything is drawn: if the browser holds more tries, the page runs again."""
    text = None if kept.fault else kept.ledger.to_json()
    data = {"name": kept.name, "text": text, "read": kept.read, "visit": kept.visit}
    bridge = st.components.v2.component("ledger", js=_SCRIPT)
    with st.container(key="unseen"):
        bridge(key=_BRIDGE, data=data, on_found_change=_take_in)


def _take_in() -> None:
    found = st.session_state[_BRIDGE]["found"]
    if found and found["name"] in _ledgers():
        _ledgers()[found["name"]].take_in(found["text"])


def _ledgers() -> dict[str, KeptLedger]:
    ledgers: dict[str, KeptLedger] = st.session_state.setdefault("ledgers", {})
    return ledgers
