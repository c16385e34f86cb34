"""What every kind of result is turned into: a template, its settings, and the data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ..arrays import Floats, Ints
from .assemble import assemble
from .csv_text import csv_bytes, distinct, inert

TOLERANCE = 1e-6
DIGITS = 10
DATE = "date"
# These have no units, so a value near zero is held to the tolerance itself, not a share of it.
UNITLESS = (
    *("statistic", "p_value", "adjusted_p", "ic", "r2", "adj_r2", "pseudo_r2", "oos_r2"),
    *("alpha_t", "alpha_p", "alpha_p_adjusted", "hit_rate", "standardised"),
)


@dataclass(frozen=True, eq=False)
class Script:
    template: str
    data: pd.DataFrame  # with columns named by `headings`
    settings: Mapping[str, Any]  # see templates/settings.py
    shown: Mapping[str, pd.DataFrame]  # the app's numbers, by the title that the template checks
    first_position: int = 0  # of the data's first row, as a design counts rows

    def add(
        self,
        settings: Mapping[str, object] | None = None,
        shown: Mapping[str, pd.DataFrame] | None = None,
    ) -> "Script":
        more_settings, more_shown = (
            {**self.settings, **(settings or {})},
            {**self.shown, **(shown or {})},
        )
        return replace(self, settings=more_settings, shown=more_shown)

    def with_split(self, title: str, positions: Ints, marks: Floats) -> "Script":
        """With a column that says which fit each of these rows is held out from."""
        heading, data = headings([*self.data.columns, title])[-1], self.data.copy()
        data[heading] = (
            pd.Series(marks, positions - self.first_position).reindex(range(len(data))).to_numpy()
        )
        return replace(self, data=data).add({"SPLIT": heading})

    def files(self) -> dict[str, bytes]:
        shown = {title: _numbers(table) for title, table in self.shown.items()}
        unitless = [name for name in UNITLESS if any(name in table for table in shown.values())]
        settings = {"TOLERANCE": TOLERANCE, **self.settings, "SHOWN": shown}
        settings["UNITLESS"] = [*unitless, *self.settings.get("UNITLESS", ())]
        dated = isinstance(self.data.index, pd.DatetimeIndex)
        data = self.data.reset_index(names=DATE) if dated else self.data
        return {
            "data.csv": csv_bytes(data),
            "analysis.py": assemble(self.template, settings).encode(),
        }


def headings(names: Iterable[str]) -> list[str]:
    """Column names for data.csv: on one line, all different, and none of them a formula."""
    printable = ("".join(c if c.isprintable() else " " for c in name) for name in names)
    return distinct([DATE, *(inert(name.strip()) or "column" for name in printable)])[1:]


def one_row(figures: Mapping[str, float]) -> pd.DataFrame:
    return pd.DataFrame([figures])


def _numbers(table: pd.DataFrame) -> dict[str, list[float | None]]:
    return {
        str(name): [None if pd.isna(value) else float(f"{value:.{DIGITS}g}") for value in values]
        for name, values in table.items()
        if values.notna().any()
    }
