import json

import numpy as np
import pandas as pd

STORED = "Object.entries(localStorage).filter(([name]) => name.includes('/ledger/'))"


def spreadsheet(folder, name="ideas.xlsx", sealed_factor=1.0):
    """Prices, one signal that works and five that are noise."""
    rng = np.random.default_rng(3)
    names = ["Score", *(f"Score {letter}" for letter in "BCDEF")]
    days = pd.bdate_range("2010-01-01", periods=3001, name="Date")
    table = pd.DataFrame(rng.normal(size=(3001, 6)), days, names).ewm(span=20).mean()
    returns = 0.008 * table["Score"].shift(fill_value=0) + rng.normal(0, 0.01, 3001)
    returns.iloc[2401:] *= sealed_factor
    table.iloc[2401:] *= abs(sealed_factor)
    table.insert(0, "Close", 100 * (1 + returns).cumprod())
    folder.mkdir(exist_ok=True)
    table.to_excel(folder / name)
    return folder / name


def tries(visitor):
    metric = visitor.page.get_by_test_id("stMetric").filter(has_text="Tries")
    return int(metric.get_by_test_id("stMetricValue").inner_text())


def enter_window(visitor, rows):
    box = visitor.page.get_by_role("spinbutton", name="Window")
    box.fill(str(rows))
    box.press("Enter")
    return visitor.settle()


def test_a_newcomer_gets_a_verdict_in_three_clicks_and_sees_what_six_tries_leave(visit, tmp_path):
    trader = visit("/")
    page = trader.page
    page.get_by_test_id("stMain").get_by_role("link", name="Signal").click()
    trader.click("Check your own signal")
    with page.expect_file_chooser() as chooser:
        page.get_by_test_id("stFileUploaderDropzone").locator("button").click()
    chooser.value.set_files(spreadsheet(tmp_path))
    page.get_by_text("Evidence that").wait_for()
    assert trader.settle().answer.startswith("Evidence that Score predicts")

    for letter in "BCDEF":
        trader.choose("Column", f"Score {letter}")
    assert trader.answer.startswith("No evidence that Score F")
    assert "6 tries on these returns; 1 left standing" in trader.click("Ledger", "tab").text
    trader.choose("Column", "Score").click("Open the holdout")
    assert "The link holds up there" in trader.text
    assert tries(trader) == 6


def test_the_ledger_survives_a_reload_joins_a_second_tab_and_can_be_cleared(visit):
    trader = enter_window(visit("/signal?evidence=ledger"), 7).click("Open the holdout")
    trader.page.reload()
    trader.page.get_by_text("2 tries on these returns").wait_for()
    assert "Opened: in the last 1,006 days" in trader.settle().text

    first, trader.page = trader.page, trader.context.new_page()
    trader.open("/signal?evidence=ledger&lookback=8").page.get_by_text("3 tries on").wait_for()
    trader.page.close()
    trader.page = first
    enter_window(trader, 9).page.get_by_text("4 tries on").wait_for()

    trader.settle().click("Clear the ledger").page.reload()
    assert tries(trader.settle()) == 1
    [(_, text)] = trader.page.evaluate(STORED)
    assert (json.loads(text)["format"], len(json.loads(text)["tries"])) == (1, 1)


def test_a_ledger_in_a_newer_format_is_reported_and_left_alone(visit):
    trader = visit("/signal?evidence=ledger")
    [(name, _)] = trader.page.evaluate(STORED)
    newer = [name, '{"format": 2}']
    trader.page.evaluate("([name, text]) => localStorage.setItem(name, text)", newer)
    enter_window(trader, 7).page.get_by_text("The stored ledger has format").wait_for()
    assert trader.settle().page.evaluate(STORED) == [newer]


def test_changing_the_sealed_rows_changes_nothing_until_they_are_opened(visit, tmp_path):
    drawn = "[...document.querySelectorAll('.js-plotly-plot')].map(p => JSON.stringify(p.data))"

    def everything(file):
        trader = visit("/signal?sample=upload").upload(file)
        seen = [name for name, _ in trader.page.evaluate(STORED)]
        seen += [trader.text, *trader.page.evaluate(drawn)]
        return seen, trader.click("Open the holdout").text

    before, opened = everything(spreadsheet(tmp_path / "a"))
    after, opened_after = everything(spreadsheet(tmp_path / "b", sealed_factor=-2))
    assert len(before) == 4 and before == after
    assert "holds up" in opened and "the other way" in opened_after
