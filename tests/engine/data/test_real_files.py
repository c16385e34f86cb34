"""Publishers' own exports, against readings recorded independently of this reader."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import engine


def test_every_reference_export_reads_right_with_no_options(shared_data):
    expected = json.loads((shared_data / "expected.json").read_text(encoding="utf-8"))
    assert len(expected) > 30
    for path, right in expected.items():
        data = engine.read(shared_data / path)
        column = data.frame[right["column"]] * (100 if path.startswith("french") else 1)
        assert (len(column), column.isna().sum()) == (right["rows"], right["missing"]), path
        assert list(column.index[[0, -1]]) == list(pd.to_datetime([right["first"], right["last"]]))
        ends = [right["first_value"], right["last_value"]]
        assert column.iloc[[0, -1]].tolist() == pytest.approx(ends, rel=1e-12), path
        if "DGS10" in path:
            assert data.kinds == {"DGS10": "level"}
        else:
            assert right["column"] in data.instruments.values(), path
        if path.startswith(("prices", "vendors")):
            assert len(data.instruments) in (0, 1, 3), path
        if right.get("tables", 1) > 1:
            (note,) = [note for note in data.receipt.notes if note.keyword == "table"]
            assert len(note.choices) == right["tables"], path


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("Advertising.csv", {"index_col": 0}),
        ("Auto.csv", {"na_values": "?"}),
        ("Default.csv", {}),
        ("Hitters.csv", {}),
        ("Smarket.csv", {}),
        ("anscombe.csv", {}),
        ("prostate.data", {"sep": "\t", "index_col": 0}),
    ],
)
def test_textbook_tables_are_undated_and_equal_pandas_reading(shared_data, name, how):
    path = shared_data / "textbook" / name
    right = pd.read_csv(path, **how).reset_index(drop=True)
    pd.testing.assert_frame_equal(engine.read(path).frame, right, check_dtype=False)


@pytest.mark.parametrize(
    ("name", "frequency"),
    [("goyal_welch_annual_2005.csv", "annual"), ("goyal_welch_monthly_2018.csv", "monthly")],
)
def test_goyal_welch_numbers_come_back_as_written(shared_data, name, frequency):
    path = shared_data / "textbook" / name
    data = engine.read(path)
    assert data.frequency == frequency
    np.testing.assert_allclose(data.frame, pd.read_csv(path, thousands=",", index_col=0))


def test_a_later_table_of_a_french_file_can_be_chosen(shared_data):
    annual = engine.read(shared_data / "french/F-F_Research_Data_Factors.csv", table=2)
    assert (annual.frequency, annual.frame.index[0]) == ("annual", pd.Timestamp("1927-12-31"))
    assert annual.frame["RF"].iloc[0] == pytest.approx(0.0312)


@pytest.mark.parametrize("name", ["F-F_Research_Data_Factors.csv", "F-F_Momentum_Factor.csv"])
def test_a_french_file_saved_by_a_spreadsheet_reads_the_same(shared_data, name):
    path = shared_data / "french" / name
    cells = pd.Series(path.read_text().splitlines()).str.split(",", expand=True).fillna("")
    typed = cells.map(
        lambda cell: float(cell) if cell.strip()[-1:].isdigit() and len(cell) < 10 else cell
    )
    workbook = io.BytesIO()
    typed.to_excel(workbook, header=False, index=False)
    padded = cells.to_csv(header=False, index=False)
    german = cells.replace(r"(\d)\.(\d)", r"\1,\2", regex=True).to_csv(
        sep=";", header=False, index=False
    )
    for copy in (workbook, padded, german):
        pd.testing.assert_frame_equal(engine.read(copy).frame, engine.read(path).frame)


def test_daily_prices_give_the_reference_monthly_three_factor_betas(shared_data):
    files = [shared_data / "prices/SPY.csv", shared_data / "french/F-F_Research_Data_Factors.csv"]
    table = engine.returns(engine.read(files)).frame.dropna()
    design = np.column_stack([np.ones(len(table)), table[["Mkt-RF", "SMB", "HML"]]])
    betas = np.linalg.lstsq(design, table["SPY"] - table["RF"])[0]
    assert len(table) == 239
    assert betas == pytest.approx([-0.000108, 0.990046, -0.148577, 0.012754], abs=1e-6)
