import pytest

from components.export import menu
from components.export.report import report_html
from components.export.sheets import csv_files, workbook
from engine.scripts.export import script_files

PAGES = [
    ("fit", {}),
    ("regularization", {}),
    ("validation", {"sample": "simple"}),
    ("factors", {"look": "all"}),
    ("signal", {}),
]


@pytest.mark.parametrize(("page", "address"), PAGES)
def test_every_analysis_page_offers_every_export(open_app, monkeypatch, page, address):
    offered = []
    monkeypatch.setattr(menu, "export_menu", lambda *offer: offered.append(offer))
    open_app(page, **address)
    ((make_report, result),) = offered
    report = make_report()
    assert report.charts and report.settings and report.data
    assert report_html(report).count("<figure") == len(report.charts)
    assert len(csv_files(report)) == len(report.tables) + 1
    assert workbook(report).startswith(b"PK")
    assert b"def main()" in script_files(result)["analysis.py"]


def test_a_closed_menu_builds_nothing(open_app, monkeypatch):
    monkeypatch.setattr("components.fit.report.fit_report", lambda *_: pytest.fail("it was built"))
    app = open_app("fit")
    assert app.get("popover")
    assert not app.get("download_button")
