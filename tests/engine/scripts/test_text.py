import ast
import csv
import io

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import engine
from engine.scripts.csv_text import csv_bytes, distinct
from engine.scripts.literals import assignment

NAMES = [
    *("=1+1", "'=1+1", " @SUM(A1)", "a;-2", "<b>x</b>", "date", "NA", "", "日本", "two\nlines\r"),
    *('"""; raise SystemExit("ran") #', "'\nraise SystemExit('ran')\n", "back\\", "{0}%s", "\0"),
]


def cells(content, separator=","):
    lines = io.StringIO(content.decode("utf-8-sig"), newline="")
    return [cell for row in csv.reader(lines, delimiter=separator) for cell in row]


def is_formula(cell):
    try:
        float(cell)
    except ValueError:
        return cell.lstrip().startswith(("=", "+", "-", "@"))
    return False


@pytest.mark.parametrize("method", ["ols", "polynomial", "lasso"])
def test_names_stay_text_in_the_script_and_its_data(export, table, method):
    noise = engine.sample("factor_zoo", n=len(table)).frame.iloc[:, : len(NAMES)]
    frame = noise.set_axis(NAMES, axis="columns").set_axis(table.index)
    frame["-group"] = table["group"].map({"u": "=A1", "v": '"', "w": "+\n1"})
    script = export(engine.fit(frame, NAMES[0], frame.columns[1:], method))
    assert script.complaint() is None
    assert not any(map(is_formula, cells(script.script.with_name("data.csv").read_bytes())))


def test_names_stay_text_in_a_factor_script(export, table):
    noise = engine.sample("factor_zoo", n=len(table)).frame.iloc[:, : len(NAMES)] / 1000
    frame = noise.set_axis(NAMES, axis="columns").set_axis(table.index)
    assets, factors = frame.iloc[:, ::2].rename(columns={"NA": "const"}), frame.iloc[:, 1::2]
    assert export(engine.factor_regression(assets, factors)).complaint() is None


@given(st.lists(st.text(max_size=60) | st.sampled_from(NAMES), max_size=12))
def test_a_setting_reads_back_as_the_same_value_and_nothing_else(texts):
    value = {"texts": texts, **dict.fromkeys(texts, -1.5)}
    (statement,) = ast.parse(assignment("NAME", value, "a comment")).body
    assert ast.literal_eval(statement.value) == value


@given(st.text('=+-@;,\t\r\n "a', min_size=1, max_size=8))
@example('a;"=1')
def test_no_cell_is_a_formula_whichever_separator_a_spreadsheet_assumes(text):
    content = csv_bytes(pd.DataFrame({text: [text], "category": pd.Categorical([text])}))
    for separator in ",;\t":
        assert not any(map(is_formula, cells(content, separator)))


def test_numbers_and_ordinary_text_are_written_as_they_are():
    frame = pd.DataFrame({"Mkt-RF": [-0.1 - 0.2], "Société": ["a, b"]})
    assert cells(csv_bytes(frame)) == ["Mkt-RF", "Société", "-0.30000000000000004", "a, b"]


def test_repeated_names_are_numbered_within_the_length_limit():
    assert distinct(["alpha", "ALPHA", "alphabet", "alp 2"], 5) == [
        "alpha",
        "ALP 2",
        "alp 3",
        "alp 4",
    ]
