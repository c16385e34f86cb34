"""The record of what was assumed, repaired or dropped while data was loaded."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

import pandas as pd

Topic = Literal["assumed", "repaired", "warning"]
RETRY = "retry"  # stands for the keyword in a note that another download may put right


@dataclass(frozen=True)
class Note:
    """One sentence, with the user's own text in `backticks`, and the keyword that changes it."""

    topic: Topic
    text: str
    keyword: str | None = None
    value: Any = None
    choices: Mapping[str, Any] = field(default_factory=dict)  # label -> value for the keyword


@dataclass(frozen=True)
class Loss:
    """What one source gave up in a join."""

    source: str
    rows: int
    kept: int
    reasons: Mapping[str, int]


@dataclass(frozen=True)
class Receipt:
    source: str = ""
    credit: str = ""
    rows_read: int | None = None
    rows_kept: int | None = None
    notes: tuple[Note, ...] = ()
    units: Mapping[str, str] = field(default_factory=dict)  # as written: "percent", "decimal", "$"
    parts: tuple["Receipt", ...] = ()  # of the sources that were joined
    losses: tuple[Loss, ...] = ()

    @property
    def warnings(self) -> tuple[Note, ...]:
        own = tuple(note for note in self.notes if note.topic == "warning")
        return own + tuple(note for part in self.parts for note in part.warnings)

    def __str__(self) -> str:
        lines = [self.source]
        if self.rows_read is not None:
            lines[0] += f": {self.rows_read:,} rows read, {self.rows_kept:,} kept"
        for note in self.notes:
            change = f" [{note.keyword}={note.value!r}]" if note.choices else ""
            lines.append(f"  {note.topic}: {note.text}{change}")
        for loss in self.losses:
            why = "".join(f"; {count:,} {reason}" for reason, count in loss.reasons.items())
            lines.append(f"  {loss.source} kept {loss.kept:,} of {loss.rows:,} rows{why}")
        return "\n".join([*lines, *map(str, self.parts)])


def quoted(text: object, longest: int = 60) -> str:
    """The user's text for a message: on one line, in a code span that it cannot break out of."""
    line = " ".join(str(text).replace("`", "'").split())
    return f"`{line if len(line) <= longest else line[:longest] + '…'}`" if line else "(blank)"


def day(date: pd.Timestamp) -> str:
    return str(date).removesuffix(" 00:00:00")


def listed(items: Iterable[object], total: int, shown: int = 5) -> str:
    """The first few of `total` items, and how many more there are."""
    text = ", ".join(map(str, islice(items, shown)))
    return text if total <= shown else f"{text} and {total - shown:,} more"
