from zipfile import ZipFile

import numpy as np
import openpyxl
import pandas as pd

NAMES = ["<b>x</b>", "</script><script>window.ran=1</script>", '*a* $x$ =1+1 "q"']
DRAWN = "[...document.querySelectorAll('.chart')].every(plot => plot.querySelector('.main-svg'))"


def download(visitor, label, folder):
    if not visitor.page.get_by_role("button", name=label).is_visible():
        visitor.click("Export")
    with visitor.page.expect_download() as started:
        visitor.page.get_by_role("button", name=label).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def open_offline(visitor, path):
    """The report's page, and a list that collects its requests and its errors."""
    visitor.context.set_offline(True)
    page, faults = visitor.context.new_page(), []
    page.on("request", lambda request: request.url.startswith("http") and faults.append(request))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.goto(path.as_uri())
    page.wait_for_function(f"() => {DRAWN}")
    return page, faults


def menu(visitor):
    return visitor.page.get_by_test_id("stPopoverBody")


def test_an_analyst_takes_a_factor_report_that_opens_offline_with_live_charts(visit, tmp_path):
    analyst = visit("/factors", dark=True)
    answer = analyst.answer
    book = openpyxl.load_workbook(download(analyst, "Tables (Excel)", tmp_path))
    assert ("Answer", answer) in book["Summary"].values
    script = ZipFile(download(analyst, "Python script", tmp_path))
    assert sorted(script.namelist()) == ["analysis.py", "data.csv"]
    report = download(analyst, "Report (HTML)", tmp_path)
    assert download(analyst, "Charts (PNG)", tmp_path).read_bytes().startswith(b"\x89PNG")

    page, faults = open_offline(analyst, report)
    assert page.locator(".answer").inner_text() == answer
    assert "Kenneth R. French" in page.inner_text("main")
    chart = page.locator(".chart").first
    chart.locator(".scatterlayer .point").first.hover(force=True)
    chart.locator(".hovertext").first.wait_for()
    ground = "plot => plot._fullLayout.paper_bgcolor"
    assert chart.evaluate(ground) == "#11161d"
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert chart.evaluate(ground) == "#ffffff"
    with page.expect_download() as started:
        page.get_by_role("button", name="SVG").first.click()
    assert started.value.path().read_text(encoding="utf-8").startswith("<svg")
    assert not page.locator('[data-title*="Share"], [data-title*="Cloud"]').count()
    assert not faults


def test_the_copied_link_restores_the_page(visit, server):
    clipboard = ["clipboard-read", "clipboard-write"]
    sender = visit("/fit?sample=simple&tab=assumptions", permissions=clipboard)
    sender.click("New sample").choose("Method", "Huber").click("Export")
    menu(sender).get_by_test_id("stCode").hover()
    menu(sender).get_by_role("button", name="Copy").click()
    link = sender.page.evaluate("navigator.clipboard.readText()")
    assert "tab=assumptions" in link
    assert visit(link.removeprefix(server)).text == sender.text.replace(
        "expand_less", "expand_more"
    )


def test_an_uploads_names_stay_text_and_its_link_asks_for_the_file(visit, server, tmp_path):
    file = tmp_path / "my *data*.csv"
    values = np.random.default_rng(0).normal(size=(60, 3)) @ np.triu(np.ones((3, 3)))
    pd.DataFrame(values, columns=NAMES).to_csv(file, index=False)
    sender = visit("/fit?sample=upload").upload(file)
    answer = sender.answer
    report = download(sender, "Report (HTML)", tmp_path)
    assert "Send my *data*.csv with it" in menu(sender).inner_text()
    receiver = visit(menu(sender).get_by_test_id("stCode").inner_text().removeprefix(server))
    assert "my *data*.csv" in receiver.text
    assert receiver.upload(file).answer == answer

    page, faults = open_offline(sender, report)
    assert page.locator(".answer").inner_text() == answer
    assert page.evaluate("window.ran") is None
    assert not page.locator("b", has_text="x").count()
    named = [name for name in NAMES if name in page.inner_text("main")]
    assert len(named) >= 2
    drawn = page.locator(".chart text").all_text_contents()
    assert any(name in text for name in named for text in drawn)
    assert not faults
