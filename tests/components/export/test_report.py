from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

import engine
from components.export.content import Table
from components.export.report import report_html
from components.tables import Column, whole
from engine.wording import p_number

MARKUP = [
    "<b>x</b>",
    "</script><script>a()</script>",
    '" onload="a()',
    "<!--",
    "{{ 1 + 1 }}",
    "&lt;",
]


@pytest.fixture(autouse=True)
def without_plotly(monkeypatch):
    """Its five megabytes only slow the parser here. The browser tests run it."""
    monkeypatch.setattr("plotly.offline.get_plotlyjs", str)


class Parsed(HTMLParser):
    def __init__(self, report):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(report_html(report))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, text):
        self.texts.append(text)


@pytest.mark.parametrize("name", MARKUP)
def test_a_name_adds_no_element_or_attribute_and_reads_as_typed(report_of, name):
    plain, marked = Parsed(report_of("Fund")), Parsed(report_of(name))
    assert marked.tags == plain.tags
    assert marked.texts.count(name) == plain.texts.count("Fund") >= 10


def test_a_very_long_table_keeps_both_ends_and_says_so(report_of):
    days = pd.date_range("2000-01-01", periods=5000)
    texts = Parsed(report_of(Rows=Table(pd.DataFrame({"value": np.ones(5000)}, days)))).texts
    assert {"2000-01-01", "2013-09-08"} <= set(texts)
    assert "2005-01-01" not in texts
    assert any("the first and last 10 of 5,000 rows" in text for text in texts)


def test_each_figure_in_a_list_keeps_its_own_format(report_of):
    facts = {Column("Rows", whole): 625.0, Column("p of F", p_number): 1e-200}
    assert {"625", "< 0.001"} <= set(Parsed(report_of(Model=Table.of_facts(facts))).texts)


def test_the_receipt_holds_every_note_of_every_joined_file(report_of):
    days = ["2024-01-02", "2024-01-03", "2024-01-04", "2024-01-05"]
    files = {
        "fund.csv": "Date,Fund\n" + "".join(f"{day},{n}.5%\n" for n, day in enumerate(days)),
        "index.csv": "Date,Index\n" + "".join(f"{day},{n}.1%\n" for n, day in enumerate(days[1:])),
    }
    parts = [engine.read(text.encode(), name=name) for name, text in files.items()]
    text = "".join(Parsed(replace(report_of(), data=[engine.join(parts)])).texts)
    notes = [note.text.replace("`", "") for part in parts for note in part.receipt.notes]
    assert notes
    assert all(note in text for note in notes)
    assert "kept 3 of 4 rows" in text
