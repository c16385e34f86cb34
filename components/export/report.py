"""A Report as one HTML file that needs no server and no network."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from components.export.content import Report, Table
from components.export.receipts import receipt_facts
from components.tables import Column, facts_html, table_html
from engine.design.variables import row_name

HERE = Path(__file__).parent
MOST_ROWS = 600  # a longer table is a listing, which belongs in a spreadsheet
MOST_COLUMNS = 40
ROWS_AT_EACH_END = 10
LONGEST_UNFOLDED = 60
FACT_COLUMNS, FEWEST_FACTS = 3, 4


def report_html(report: Report) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from plotly.io import to_json
    from plotly.offline import get_plotlyjs

    pages = Environment(loader=FileSystemLoader(HERE), autoescape=True, undefined=StrictUndefined)
    return pages.get_template("report.html").render(
        report=report,
        today=date.today().isoformat(),
        # Plotly writes <, > and / as escapes, so no name in a chart can close the script element.
        charts={title: to_json(chart, validate=False) for title, chart in report.charts.items()},
        tables={
            title: _shown(table, leading=number == 0)
            for number, (title, table) in enumerate(report.tables.items())
            if len(table.frame)
        },
        receipts=[receipt_facts(data) for data in report.data],
        plotly=get_plotlyjs() if report.charts else "",
    )


def _shown(table: Table, leading: bool) -> dict[str, object]:
    if table.facts:
        return {"html": _in_columns(table.facts), "folded": False, "cut": ""}
    frame, cuts = table.frame, []
    rows, columns = frame.shape
    if rows > MOST_ROWS:
        frame = pd.concat([frame.head(ROWS_AT_EACH_END), frame.tail(ROWS_AT_EACH_END)])
        cuts.append(f"the first and last {ROWS_AT_EACH_END} of {rows:,} rows")
    if columns > MOST_COLUMNS:
        frame = frame.iloc[:, :MOST_COLUMNS]
        cuts.append(f"the first {MOST_COLUMNS} of {columns:,} columns")
    labelled = frame.set_axis([_label(label) for label in frame.index])
    corner = ", ".join(table.label_titles)
    return {
        "html": table_html(labelled, table.columns, "" if corner == "Name" else corner),
        "rows": rows,
        "folded": rows > LONGEST_UNFOLDED and not leading,
        "cut": " and ".join(cuts),
    }


def _in_columns(facts: Mapping[Column, Any]) -> str:
    """Side by side, so that a long list of figures does not fill a page."""
    items = list(facts.items())
    size = max(-(-len(items) // FACT_COLUMNS), FEWEST_FACTS)
    parts = (facts_html(dict(items[start : start + size])) for start in range(0, len(items), size))
    return f'<div class="side-by-side">{"".join(parts)}</div>'


def _label(label: object) -> str:
    if isinstance(label, tuple):
        return ", ".join(map(_label, label))
    return row_name(label) if isinstance(label, pd.Timestamp) else str(label)
