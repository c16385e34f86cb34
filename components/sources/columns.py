"""Each column's kind and unit: a table for any data, and controls for a file."""

from functools import partial

import pandas as pd
import streamlit as st

from components.cache import cached
from components.receipt import WIDTH, pick
from components.sources.files import Shelf
from components.tables import Column, figures, show_table, whole
from components.text import name as literal
from components.text import sentence
from engine import Dataset
from engine.data.overview import column_summary
from engine.data.receipt import day
from engine.wording import percent

KINDS = {"Price": "price", "Return": "return", "Level": "level", "Category": "category"}
UNITS = {"In decimals": "decimal", "In percent": "percent"}
KINDS_EXPLAINED = (
    "A price is turned into returns before a fit, a return is compounded, a level is used as it "
    "is, and a category becomes dummies. Percent is divided by 100 once, here."
)
_COLUMNS = {
    "kind": Column("Kind", str),
    "unit": Column("Unit as given", str),
    "missing": Column("Missing", whole),
    "first": Column("First", day),
    "last": Column("Last", day),
    "lowest": Column("Lowest"),
    "highest": Column("Highest"),
}
_EDITED_AT_ONCE, _LISTED_AT_ONCE = 12, 60


def show_columns(data: Dataset) -> None:
    summary = _some(cached(column_summary, data), "columns", _LISTED_AT_ONCE)
    summary = summary.replace({"unit": {"": None}})
    show_table(
        summary if data.dated else summary.drop(columns=["first", "last"]), _COLUMNS, "Column"
    )


def edit_columns(shelf: Shelf, name: str) -> None:
    key = f"{shelf.key}-{name}"
    summary = _some(cached(column_summary, shelf.read(name)), key, _EDITED_AT_ONCE)

    def change(keyword: str, column: str, value: str) -> None:
        shelf.correct(name, {keyword: shelf.keywords(name).get(keyword, {}) | {column: value}})

    with st.container(gap="xsmall", width=WIDTH):
        for column, about in summary.iterrows():
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.markdown(
                    f"{literal(column)} :gray[· {sentence(_facts(about))}]", width="stretch"
                )
                if about["kind"] == "return" or about["unit"] in UNITS.values():
                    unit = partial(change, "units", column)
                    pick(
                        f"Unit of {column}", f"{key}-unit-{column}", UNITS, about["unit"], unit, 140
                    )
                kind = partial(change, "kinds", column)
                pick(f"Kind of {column}", f"{key}-kind-{column}", KINDS, about["kind"], kind, 130)


def _facts(about: pd.Series) -> str:
    facts = [] if about["unit"] in ("", *UNITS.values()) else [f"in {about['unit']}"]
    if pd.notna(about["lowest"]):
        write = percent if about["kind"] == "return" else figures
        facts.append(f"from {write(about['lowest'])} to {write(about['highest'])}")
    return ", ".join([*facts, f"{about['missing']:,} missing" if about["missing"] else "complete"])


def _some(summary: pd.DataFrame, key: str, most: int) -> pd.DataFrame:
    """A long list of columns is shown a stretch at a time."""
    if len(summary) <= most:
        return summary
    stretches = {
        f"{names[0]} … {names[-1]}": names
        for names in (summary.index[start:][:most] for start in range(0, len(summary), most))
    }
    chosen = st.selectbox("Columns shown", list(stretches), key=f"stretch-{key}", width=320)
    return summary.loc[stretches[chosen]]
