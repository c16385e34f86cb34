import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine
from components.charts.series import series_chart
from engine.data.overview import blanks, column_summary, series
from tests.engine.data.fakes import library, yahoo

__all__ = ["library", "yahoo"]

PAGES = Path(__file__).parents[2] / "pages"
DOUBTFUL = "Date,Close\n01/02/2024,100\n01/03/2024,101\n01/04/2024,102\n"


def prices(start="2024-01-01", rows=60, columns=("Close",)):
    steps = np.random.default_rng(rows).normal(0, 0.01, (rows, len(columns)))
    index = pd.bdate_range(start, periods=rows, name="Date")
    return pd.DataFrame(100 * np.exp(steps.cumsum(axis=0)), index, list(columns)).round(2).to_csv()


def run(element):
    app = element.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def upload(app, **files):
    chosen = [(f"{name}.csv", text.encode(), "text/csv") for name, text in files.items()]
    return run(app.file_uploader[0].set_value(chosen))


def press(app, label):
    return run(next(button for button in app.button if button.label == label).click())


def answer(app):
    return app.subheader[0].value


@pytest.mark.parametrize("tab", ["receipt", "columns", "missing", "preview"])
@pytest.mark.parametrize(("sample", "rows"), [("markets", "1,257 daily"), ("simple", "100 rows")])
def test_every_tab_opens_on_dated_and_undated_samples(open_app, sample, rows, tab):
    app = open_app("data", sample=sample, data_tab=tab)
    assert rows in answer(app) and not app.error and len(app.get("plotly_chart")) >= 1


def test_an_upload_follows_the_user_to_another_page_and_back(open_app):
    app = upload(open_app("data", sample="upload"), ABC=prices())
    assert answer(app) == "`ABC`: 60 daily rows from 2024-01-01 to 2024-03-22."
    assert "Close lag 1" in answer(run(app.switch_page(str(PAGES / "fit.py"))))
    assert "60 daily rows" in answer(run(app.switch_page(str(PAGES / "data.py"))))
    assert "Add a file" in press(app, "Remove").info[0].value


def test_a_doubtful_file_shows_both_readings_and_the_answer_can_be_changed(open_app):
    app = upload(open_app("data", sample="upload"), ABC=DOUBTFUL)
    shown = " ".join(text.value for text in app.markdown)
    assert "1 Feb 2024" in shown and "2 Jan 2024" in shown and not app.subheader
    assert "3 daily rows from 2024-01-02" in answer(press(app, "Month first"))
    run(app.selectbox(key="note-file-ABC.csv-date_order").select("Day first"))
    assert "3 monthly rows from 2024-02-29" in answer(app)
    assert json.loads(app.query_params["file_read"]) == {"ABC.csv": {"date_order": "dmy"}}


def test_a_columns_kind_is_changed_in_place(open_app):
    app = upload(open_app("data", sample="upload", data_tab="columns"), ABC=prices())
    run(app.selectbox(key="note-file-ABC.csv-kind-Close").select("Level"))
    assert app.session_state["read-file"]["ABC.csv"][2].kinds == {"Close": "level"}


def test_a_link_asks_for_its_file_and_then_restores_the_analysis(open_app):
    corrections = json.dumps({"ABC.csv": {"kinds": {"A": "level"}}})
    app = open_app("fit", sample="upload", file="ABC.csv", file_read=corrections, y="C", x="A")
    assert "needs `ABC.csv`" in app.info[0].value
    upload(app, ABC=prices(columns="ABC"))
    assert app.selectbox(key="control-y").value == "C"
    assert app.multiselect(key="control-x").value == ["A"]
    assert app.session_state["read-file"]["ABC.csv"][2].kinds["A"] == "level"


def test_a_links_model_survives_a_file_under_another_name(open_app):
    app = open_app("fit", sample="upload", file="ABC.csv", y="C", exclude="5")
    upload(app, Renamed=prices(columns="ABC"))
    assert app.selectbox(key="control-y").value == "C" and "exclude" not in app.query_params


@pytest.mark.parametrize("settings", ["[", "[1]", '{"A.csv":3}', '{"A.csv":{"kinds":7}}'])
def test_garbled_settings_in_a_link_get_a_message(open_app, settings):
    app = upload(open_app("data", sample="upload", file="A.csv", file_read=settings), A=prices())
    assert app.warning or app.error


def test_rows_left_out_of_one_file_are_not_left_out_of_the_next(open_app):
    app = upload(open_app("fit", sample="upload", file="A.csv", exclude="5"), A=prices())
    assert app.query_params["exclude"] == "5"
    assert "exclude" not in upload(app, A=prices(rows=70)).query_params


def test_a_join_shows_what_each_file_lost(open_app):
    app = upload(open_app("data", sample="upload"), A=prices(), B=prices("2024-01-08"))
    assert "55 daily rows" in answer(app)
    assert any("5 before another source starts" in html.proto.body for html in app.get("html"))
    run(app.selectbox(key="note-file-span").select("Each source's whole span"))
    assert "65 daily rows" in answer(app)


def test_a_refused_file_names_the_cause_and_the_other_files_stay(open_app):
    app = upload(open_app("data", sample="upload"), A=prices(), B="Date,Close\n")
    assert "`B.csv` cannot be read. No rows of numbers" in app.error[0].value
    assert "60 daily rows" in answer(run(app.button(key="remove-file-B.csv").click()))


def test_pasted_cells_become_the_data(open_app):
    app = open_app("data", sample="paste")
    app.text_area[0].set_value("Date\tFund\n2024-01-31\t2,9%\n2024-02-29\t-0,7%")
    assert "2 monthly rows" in answer(press(app, "Use this table"))


def test_a_link_to_yahoo_waits_for_the_button_and_a_failure_offers_offline_data(open_app, yahoo):
    yahoo.list("SPY", ["2024-03-04", "2024-03-05"], [1, 1.1])
    app = open_app("data", sample="yahoo", tickers="SPY NOPE", tickers_from="2024-01-01")
    assert yahoo.calls == 0 and "press Download" in app.info[0].value
    yahoo.trouble = "offline"
    assert "cannot be reached" in press(app, "Download from Yahoo").error[0].value
    assert "Use offline data" in [button.label for button in app.button]
    yahoo.trouble = None
    assert "`SPY`: 2 daily rows" in answer(press(app, "Download from Yahoo"))
    assert "`NOPE`" in app.warning[0].value


def test_a_link_to_ken_french_waits_for_the_button(open_app, library):
    app = open_app("data", sample="french", french="ff3")
    assert library.asked == []
    assert "3 monthly rows" in answer(press(app, "Download from Ken French"))


def test_the_overview_counts_blanks_and_breaks_the_line_at_a_gap():
    data = engine.read(
        "Date,A,B\n2024-01-02,50,\n2024-01-03,55,1%\n2024-01-04,,-2%\n2024-02-01,60,\n"
    )
    found, summary = blanks(data), column_summary(data)
    assert (found.cells, found.complete_rows, found.gaps) == (3, 1, 1)
    assert summary.loc["B", ["unit", "missing", "first"]].tolist() == [
        "percent",
        2,
        pd.Timestamp("2024-01-03"),
    ]
    prices, returns = series_chart(series(data, ["A", "B"], "growth"), "Growth").data
    np.testing.assert_allclose(prices.y, [1, 1.1, np.nan, 1.2])
    np.testing.assert_allclose(returns.y, [1.01, 1.01 * 0.98])
