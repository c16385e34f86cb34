import numpy as np
import pandas as pd

NAMES = ["<b>x</b>", "*a*", "$x$", "=1+1"]


def prices(folder, name="Prices.csv"):
    steps = np.random.default_rng(0).normal(0, 0.01, (80, len(NAMES)))
    index = pd.bdate_range("2024-01-01", periods=80, name="Date")
    table = pd.DataFrame(100 * np.exp(steps.cumsum(axis=0)), index, NAMES).round(2)
    table.iloc[10:13] = np.nan
    table.to_csv(folder / name)
    return folder / name


def test_names_with_markup_show_as_typed(visit, tmp_path):
    visitor = visit("/data?sample=upload").upload(prices(tmp_path, "*my* $file$.csv"))
    assert visitor.answer.startswith("*my* $file$: 80 daily rows")
    assert visitor.page.locator(".legendtext").all_text_contents() == NAMES
    visitor.click("Columns", role="tab")
    assert all(f"{name} ·" in visitor.text for name in NAMES)
    visitor.click("Missing", role="tab")
    ticks = (
        visitor.page.locator(".js-plotly-plot").nth(1).locator(".ytick text").all_text_contents()
    )
    assert sorted(ticks) == sorted(NAMES)


def test_a_link_to_an_uploads_analysis_asks_for_the_file_and_comes_back(visit, tmp_path):
    author = visit("/data?sample=upload").upload(prices(tmp_path)).click("Fit a model to this")
    author.choose("Target", "$x$")
    reader = visit(author.page.url.removeprefix(author.address))
    assert "This link needs Prices.csv" in reader.text
    assert reader.upload(prices(tmp_path)).answer == author.answer
    assert "$x$" in reader.answer


def test_the_question_about_dates_is_answered_with_one_click(visit, tmp_path):
    file = tmp_path / "Fund.csv"
    file.write_text("Date,Close\n01/02/2024,100\n01/03/2024,101\n01/04/2024,102\n")
    visitor = visit("/data?sample=upload").upload(file)
    assert "1 Feb 2024" in visitor.text and "2 Jan 2024" in visitor.text
    assert "3 daily rows" in visitor.click("Month first").answer
    assert "3 monthly rows" in visitor.choose("Date order", "Day first").answer
