"""What a page offers for export, in a form that knows nothing of the page's layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from components.display import Stat
from components.tables import Column
from engine import Dataset


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # numbers as numbers, at full precision
    columns: Mapping[str, Column] = field(default_factory=dict)  # how to show the unusual ones
    facts: Mapping[Column, Any] | None = None  # when each row has a format of its own

    @classmethod
    def of_facts(cls, facts: Mapping[Column, Any]) -> "Table":
        """One labelled value in each row, as in `tables.facts_html`."""
        values = pd.Series({column.title: value for column, value in facts.items()})
        return cls(values.to_frame("Value"), facts=facts)

    @property
    def label_titles(self) -> list[str]:
        """The heading above the row labels: the name of the frame's index, if it has one."""
        index = self.frame.index
        unnamed = {"M": "Date", "i": "Row"}.get(index.dtype.kind, "Name")
        names = (str(name or unnamed) for name in index.names)
        return [name[0].upper() + name[1:] for name in names]


@dataclass(frozen=True, eq=False)
class Report:
    title: str
    answer: str
    stats: Sequence[Stat]
    charts: Mapping[str, go.Figure]  # by title
    tables: Mapping[str, Table]  # by title
    settings: Mapping[str, str]  # every choice behind the result, in words
    data: Sequence[Dataset]  # for their receipts
    notes: Sequence[str] = ()
