import csv
from datetime import datetime
from io import BytesIO, StringIO

import numpy as np
import openpyxl
import pandas as pd
import pytest

from components.export import sheets
from components.export.content import Table
from components.tables import Column
from engine.wording import percent

FORMULAS = ["=1+1", "{=1+1}", "+A1", "-A1", "@SUM(A1)", "\t=1", "a\n=1", "http://x.test", "'q'"]


def opened(report):
    return openpyxl.load_workbook(BytesIO(sheets.workbook(report)))


def rows_of(content):
    return list(csv.reader(StringIO(content.decode("utf-8-sig"), newline="")))


def test_a_csv_has_every_digit_and_the_pages_headings(report_of):
    table = pd.DataFrame({"std_error": [0.1 + 0.2]}, pd.to_datetime(["2024-01-31"]))
    files = sheets.csv_files(report_of(Errors=Table(table)))
    assert list(files) == ["summary.csv", "fund.csv", "errors.csv"]
    expected = [["Date", "Standard error"], ["2024-01-31", "0.30000000000000004"]]
    assert rows_of(files["errors.csv"]) == expected
    assert ["Answer", "Fund rises."] in rows_of(files["summary.csv"])


def test_excel_holds_numbers_dates_and_percentages_as_such(report_of):
    dates = pd.to_datetime(["2024-01-31", "1871-01-31"])
    table = pd.DataFrame({"alpha": [0.051, np.nan], "t": [np.inf, 2.0], "n": [3, 4]}, dates)
    sheet = opened(report_of(Assets=Table(table, {"alpha": Column("Alpha", percent)})))["Assets"]
    assert list(sheet.values) == [
        ("Date", "Alpha", "t", "n"),
        (datetime(2024, 1, 31), 0.051, "inf", 3),
        ("1871-01-31", None, 2, 4),  # Excel has no dates before 1900
    ]
    assert (sheet["B2"].number_format, sheet["C3"].number_format) == ("0.00%", "General")


@pytest.mark.parametrize("name", FORMULAS)
def test_no_name_becomes_a_formula_or_a_link_in_excel(report_of, name):
    book = opened(report_of(name))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    assert book.worksheets[1]["A2"].value == name


@pytest.mark.parametrize("name", FORMULAS)
def test_no_name_becomes_a_formula_in_a_csv(report_of, name):
    files = sheets.csv_files(report_of(name)).values()
    cells = [cell for content in files for row in rows_of(content) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_any_titles_make_distinct_sheets_and_plain_file_names(report_of):
    titles = ["summary", "History", "../a/b", "a:b", "x" * 40, "x" * 41, "?"]
    report = report_of(**{title: Table(pd.DataFrame({"n": [1]})) for title in titles})
    files = sheets.csv_files(report)
    assert len(opened(report).sheetnames) == len(files) == len(titles) + 2
    assert not [name for name in files if "/" in name or name.startswith(".")]


def test_a_sheet_that_is_cut_says_so_and_the_csv_is_whole(report_of, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_CELLS", 100)
    report = report_of(Rows=Table(pd.DataFrame({"value": np.arange(80.0)})))
    sheet = opened(report)["Rows"]
    assert sheet.max_row == 51
    assert sheet["D1"].value.startswith("The first 50 of 80 rows")
    assert len(rows_of(sheets.csv_files(report)["rows.csv"])) == 81
