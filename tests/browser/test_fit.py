import pytest

from tests.browser.driver import Visitor, serve

PAGES = ["", "data", "fit", "regularization", "validation", "factors", "signal", "learn"]
EYE = "plot => plot._fullLayout.scene._scene.getCamera().eye"


@pytest.mark.parametrize("page", PAGES)
def test_a_page_opens_by_its_address_on_a_server_that_has_just_started(browser, page):
    with serve() as (address, _):
        visitor = Visitor(browser, address)
        outside = []
        visitor.page.on("request", lambda request: outside.append(request.url))
        visitor.open(f"/{page}")
        assert visitor.page.get_by_test_id("stTopNavLink").count() >= len(PAGES)
        assert visitor.page.get_by_test_id("stMain").locator(".main-svg, .grip").count()
        assert [url for url in outside if url.startswith("http") and address not in url] == []
        visitor.context.close()


def test_nasdaq_on_the_sp500_shows_line_residuals_table_and_diagnostics(visit):
    visitor = visit("/fit").choose("Data", "S&P 500 and Nasdaq")
    assert "Nasdaq rises by 1.18%" in visitor.answer
    assert {"Fit", "Residual"} <= set(visitor.traces())
    assert "Durbin-Watson" in visitor.text
    visitor.click("Assumptions", "tab")
    assert "allowed for" in visitor.text
    assert visitor.page.locator(".js-plotly-plot").count() == 6


def test_an_uploaded_price_file_is_regressed_on_its_own_lag(visit, shared_data):
    visitor = visit("/data?sample=upload").upload(shared_data / "prices" / "SPY.csv")
    visitor.click("Fit", "link")
    assert "lag 1" in visitor.answer
    assert {"Fit", "Residual"} <= set(visitor.traces())
    assert "Jarque-Bera" in visitor.text
    assert "Independence" in visitor.click("Assumptions", "tab").text


def test_the_camera_stays_where_it_was_when_a_control_changes(visit):
    visitor = visit("/fit?sample=multiple&n=100")
    plot = visitor.page.locator(".js-plotly-plot").first
    start = plot.evaluate(EYE)
    visitor.turn(plot)
    turned = plot.evaluate(EYE)
    assert turned != pytest.approx(start, abs=0.2)
    assert "seed 1" in visitor.click("New sample").text
    assert plot.evaluate(EYE) == pytest.approx(turned, abs=0.05)


def test_selected_points_are_left_out_and_can_be_put_back(visit):
    visitor = visit("/fit?broken=outliers&tab=influence", height=1400)
    before, mouse = visitor.answer, visitor.page.mouse
    box = visitor.page.locator(".st-key-chart-influence .nsewdrag").bounding_box()
    mouse.move(box["x"] + 3, box["y"] + box["height"] - 2)
    mouse.down()
    mouse.move(box["x"] + box["width"] - 3, box["y"] + 0.65 * box["height"], steps=4)
    mouse.up()
    visitor.click("Refit without 3 rows")
    assert "3 rows left out" in visitor.text
    assert visitor.answer != before
    assert visitor.click("Put back 3 rows").answer == before


def test_reload_back_and_the_menu_keep_the_choices(visit):
    visitor = visit("/fit?sample=simple&n=30&seed=3")
    first = visitor.answer
    second = visitor.click("New sample").answer
    assert "seed=4" in visitor.page.url
    assert second != first
    visitor.page.go_back()
    assert visitor.settle().answer == first
    visitor.page.go_forward()
    assert visitor.settle().answer == second
    assert visitor.click("Home", "link").click("Fit", "link").answer == second
    visitor.page.reload()
    assert visitor.settle().answer == second
