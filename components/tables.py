"""Small tables as plain HTML: quick to draw, literal in every cell, and the same in a report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from components.glossary import explain
from engine.wording import fixed, number, p_number


def figures(value: float) -> str:
    return number(value, 4)


def decimals(value: float) -> str:
    return fixed(value, 2)


def whole(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) else f"{value:,.1f}"


@dataclass(frozen=True)
class Column:
    title: str
    write: Callable[[Any], str] = figures  # `str` for a column of words
    term: str | None = None  # in the glossary


COLUMNS: dict[str, Column] = {
    "estimate": Column("Estimate", term="estimate"),
    "truth": Column("Truth", term="truth"),
    "slope": Column("Slope", term="slope"),
    "std_error": Column("Standard error", term="std_error"),
    "statistic": Column("t", decimals, "statistic"),
    "p_value": Column("p", p_number, "p_value"),
    "adjusted_p": Column("Adjusted p", p_number, "adjusted_p"),
    "low": Column("95% from", term="interval"),
    "high": Column("95% to", term="interval"),
    "ic": Column("IC", fixed, "ic"),
}


def table_html(
    frame: pd.DataFrame, columns: Mapping[str, Column] | None = None, corner: str = ""
) -> str:
    """`columns` describes those that are not among the usual ones. Empty columns are left out."""
    described = COLUMNS | dict(columns or {})
    shown = {
        key: described.get(key) or Column(str(key), figures if values.dtype.kind in "fiu" else str)
        for key, values in frame.items()
        if values.notna().any()
    }
    head = "".join(_heading(column) for column in shown.values())
    cells = [
        [_cell(column, value) for value in frame[key].tolist()] for key, column in shown.items()
    ]
    body = "".join(
        f"<tr><th>{escape(str(label))}</th>{''.join(row)}</tr>"
        for label, *row in zip(frame.index, *cells, strict=True)
    )
    return _wrapped(f"<thead><tr><th>{escape(corner)}</th>{head}</tr></thead><tbody>{body}</tbody>")


def facts_html(facts: Mapping[Column, Any]) -> str:
    """One labelled value in each row."""
    rows = (f"<tr>{_heading(column)}{_cell(column, value)}</tr>" for column, value in facts.items())
    return _wrapped(f"<tbody>{''.join(rows)}</tbody>")


def show_table(
    frame: pd.DataFrame, columns: Mapping[str, Column] | None = None, corner: str = ""
) -> None:
    st.html(table_html(frame, columns, corner))


def _heading(column: Column) -> str:
    hint = f' title="{escape(explain(column.term))}"' if column.term else ""
    return f"<th{_alignment(column)}{hint}>{escape(column.title)}</th>"


def _cell(column: Column, value: Any) -> str:
    return f"<td{_alignment(column)}>{'–' if pd.isna(value) else escape(column.write(value))}</td>"


def _alignment(column: Column) -> str:
    return ' class="words"' if column.write is str else ""


def _wrapped(content: str) -> str:
    return f'<div class="lab-table"><table>{content}</table></div>'
