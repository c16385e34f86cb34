import re
import zipfile

import numpy as np
import pandas as pd
import pytest


def table_row(visitor, label):
    row = visitor.page.locator(".lab-table tr", has_text=label).first
    return row.locator("td").all_inner_texts()


@pytest.fixture
def analysts_files(tmp_path):
    """A broker's export and a Ken French zip, for a fund that gave up its value tilt in 2018."""
    rng, months = np.random.default_rng(5), pd.date_range("2010-01-31", "2024-12-31", freq="ME")
    names = ["Mkt-RF", "SMB", "HML", "RMW", "CMA"]
    factors = pd.DataFrame(rng.normal(0.3, 3, (len(months), 5)), months, names).round(2)
    tilt = np.where(months.year < 2018, 0.7, 0.0)
    fund = 0.1 + 0.25 + factors["Mkt-RF"] + tilt * factors["HML"] + rng.normal(0, 0.5, len(months))
    closes = (50 * (1 + fund / 100).cumprod()).iloc[::-1]
    lines = [f'{date:%m/%d/%Y},"${close:,.4f}",120000' for date, close in closes.items()]
    broker = tmp_path / "Value Fund.csv"
    broker.write_text("\n".join(["Date,Close/Last,Volume", *lines]))
    rows = factors.assign(RF=0.1).to_csv(date_format="%Y%m", float_format="%8.2f")
    french = tmp_path / "F-F_Research_Data_5_Factors_2x3_CSV.zip"
    with zipfile.ZipFile(french, "w") as archive:
        archive.writestr("F-F_Research_Data_5_Factors_2x3.csv", f"Made for a test.\n\n{rows}")
    return broker, french


def test_a_newcomer_gets_five_factor_alpha_and_its_stability_in_three_clicks(visit, analysts_files):
    analyst = visit("/").click("Factors", role="link")
    for file in analysts_files:
        analyst.upload(file)
    assert analyst.answer.startswith("Value Fund has a market beta of")
    alpha = float(re.search(r"alpha of ([\d.]+)% a year", analyst.answer)[1])
    assert alpha == pytest.approx(3.0, abs=1.5)
    assert {"Mkt-RF", "SMB", "HML", "RMW", "CMA"} <= set(analyst.traces(1))
    assert re.search(
        r"HML \(value\) went from 0\.[67]\d to −?0\.0\d around \w+ 201[78]", analyst.text
    )

    analyst.click("Open in Fit")
    assert "/fit" in analyst.page.url
    assert "Value Fund − RF" in analyst.answer
    analyst.click("Factors", role="link")
    assert analyst.answer.startswith("Value Fund has a market beta of")


def test_uploaded_raw_files_give_the_reference_regression_monthly_and_daily(visit, shared_data):
    french = shared_data / "french"
    analyst = visit("/factors?se=classical")
    analyst.upload(shared_data / "prices/BRK-B.csv", french / "F-F_Research_Data_Factors_CSV.zip")
    assert "157 months, Feb 2007 to Feb 2020" in analyst.text
    assert table_row(analyst, "Alpha a year")[2] == "1.28"
    assert table_row(analyst, "Alpha a period") == ["0.4112%"]
    loadings = [table_row(analyst, factor)[0] for factor in ("Mkt-RF", "SMB", "HML")]
    assert loadings == ["0.624", "−0.452", "0.393"]

    analyst.upload(french / "F-F_Research_Data_Factors_daily.csv")
    analyst.page.get_by_text("Frequency, dates and errors").click()
    analyst.settle().choose("Frequency", "Daily")
    assert "3,332 days, 4 Jan 2007 to 30 Mar 2020" in analyst.text
    assert table_row(analyst, "Alpha a year")[2] == "0.94"
    loadings = [table_row(analyst, factor)[0] for factor in ("Mkt-RF", "SMB", "HML")]
    assert loadings == ["0.730", "−0.079", "0.326"]


def test_dragging_across_the_rolling_betas_refits_on_those_dates(visit):
    analyst = visit("/factors")
    whole = analyst.answer
    box = analyst.page.locator(".js-plotly-plot .nsewdrag").nth(1).bounding_box()
    mouse, height = analyst.page.mouse, box["y"] + box["height"] / 2
    mouse.move(box["x"] + 0.5 * box["width"], height)
    mouse.down()
    mouse.move(box["x"] + 0.9 * box["width"], height, steps=5)
    mouse.up()
    analyst.page.wait_for_url(re.compile("since=198[456].*until=201[01]"))
    assert re.search(r"3\d\d months, \w+ 198\d to \w+ 201\d", analyst.settle().text)
    assert analyst.answer != whole
    assert analyst.click("Back to all dates").answer == whole


def test_a_click_in_the_heat_map_or_the_sorted_table_opens_that_asset(visit):
    analyst = visit("/factors?look=all")
    box = analyst.page.locator(".js-plotly-plot .nsewdrag").bounding_box()
    cell = box["x"] + box["width"] * 3.5 / 30, box["y"] + box["height"] / 2
    analyst.page.mouse.move(*cell)
    analyst.page.wait_for_timeout(200)  # Plotly finds the cell on hover
    analyst.page.mouse.click(*cell, delay=50)
    analyst.page.wait_for_url(re.compile("asset="))
    assert analyst.settle().answer.startswith("Energy has")

    grid = analyst.click("Compare", role="radio").page.get_by_test_id("stDataFrame").bounding_box()
    for height in (18, 52):  # the heading of alpha, then the first row
        analyst.page.mouse.click(grid["x"] + 180, grid["y"] + height, delay=50)
        analyst.page.wait_for_timeout(400)
    analyst.page.wait_for_url(re.compile("look=one"))
    assert analyst.settle().answer.startswith("Small losers has")
