"""The user's files and how to read them.

The files stay in this browser session. Their names and the user's corrections go in the address,
so that a link can ask for the same files and then read them in the same way.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

import engine
from components import state
from engine import Dataset, InputError


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Shelf:
    """The files behind one upload control."""

    key: str
    resets: Sequence[str] = ()  # choices that lose their meaning when the data changes

    @property
    def files(self) -> dict[str, File]:
        files: dict[str, File] = st.session_state.setdefault(f"files-{self.key}", {})
        return files

    @property
    def awaited(self) -> list[str]:
        """Named by a link, and not yet uploaded."""
        return [name for name in state.read(self.key) or () if name not in self.files]

    def add(self, files: Sequence[File]) -> None:
        awaited = self.awaited
        replaced = [file.name for file in files if file.name in self.files]
        self.files.update({file.name: file for file in files})
        if any(file.name in awaited for file in files):
            return  # the link's choices are about to make sense
        # A file under another name may well be the link's own, so its model is kept.
        self._settle(replaced, ["exclude"] if awaited else self.resets)

    def remove(self, name: str) -> None:
        self.files.pop(name, None)
        self._results.pop(name, None)
        self._settle([name], self.resets)

    def keywords(self, name: str) -> dict[str, Any]:
        return self._corrections().get(name, {})

    def correct(self, name: str, changes: Mapping[str, Any] | None) -> None:
        """Change how one file is read; None goes back to the reader's own choices."""
        kept = self.keywords(name)
        if changes is None or changes.keys() & {"table", "header_rows", "separator", "encoding"}:
            kept = {k: v for k, v in kept.items() if k in ("separator", "encoding") and changes}
        elif changes.keys() & {"date_column", "ticker_column"}:
            kept = {k: v for k, v in kept.items() if k not in ("kinds", "units")}
        self._store(self._corrections() | {name: kept | dict(changes or {})}, ["exclude"])

    def read(self, name: str) -> Dataset:
        """The latest reading of each file is kept, be it a table or a refusal."""
        file, keywords = self.files[name], self.keywords(name)
        if self._results.get(name, (None,))[:2] != (file, keywords):
            with st.spinner("Reading…", show_time=True):
                try:
                    result: Dataset | InputError = engine.read(file.content, name=name, **keywords)
                except InputError as error:
                    result = error
            self._results[name] = (file, keywords, result)
        latest: Dataset | InputError = self._results[name][2]
        if isinstance(latest, InputError):
            raise latest.with_traceback(None)
        return latest

    @property
    def _results(self) -> dict[str, Any]:
        results: dict[str, Any] = st.session_state.setdefault(f"read-{self.key}", {})
        return results

    def _corrections(self) -> dict[str, dict[str, Any]]:
        key = f"{self.key}_read"
        try:
            found = json.loads(state.read_one(key) or "{}")
            if all(not keywords.keys() & {"source", "name", "span"} for keywords in found.values()):
                return dict(found)
        except (ValueError, AttributeError, RecursionError):
            pass
        state.refuse(key, "The link's settings for reading the file are garbled, and were ignored.")
        return {}

    def _settle(self, forget: Sequence[str], resets: Sequence[str]) -> None:
        corrections = self._corrections()
        kept = {name: corrections.get(name, {}) for name in self.files if name not in forget}
        self._store(kept, resets)
        state.choose({self.key: list(self.files) or None})

    def _store(self, corrections: dict[str, dict[str, Any]], resets: Sequence[str]) -> None:
        filled = {name: keywords for name, keywords in corrections.items() if keywords}
        text = json.dumps(filled, separators=(",", ":"), ensure_ascii=False) if filled else None
        state.choose(dict.fromkeys(resets) | {f"{self.key}_read": text})
