import numpy as np
import pandas as pd
import pytest

import engine
from components.export.report import report_html
from components.export.sheets import workbook
from components.factors.report import asset_report, overview_report
from components.factors.tabs import PANELS
from components.frame import page_path
from components.sources.files import File
from tests.engine.data.fakes import yahoo

__all__ = ["yahoo"]

RNG = np.random.default_rng(0)
MONTHS = pd.date_range("2018-01-31", periods=72, freq="ME", name="Date")
NAMES = ["Mkt-RF", "SMB", "HML", "RMW", "CMA", "Mom"]
FACTORS = pd.DataFrame(RNG.normal(0.005, 0.03, (72, 6)), MONTHS, NAMES).assign(RF=0.003)
ETF = FACTORS["RF"] + FACTORS["Mkt-RF"]
FUND = FACTORS["RF"] + 0.002 + 0.5 * FACTORS["Mkt-RF"] + RNG.normal(0, 0.001, 72)
FIVE = FACTORS.drop(columns="Mom")


def prices(returns):
    return (100 * (1 + returns).cumprod()).to_frame("Adj Close")


def answer(app):
    assert not app.exception and not app.error, [error.value for error in app.error]
    return app.subheader[0].value


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def captions(app):
    return " ".join(caption.value for caption in app.caption)


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def add(app, **tables):
    files = {f"{n}.csv": File(f"{n}.csv", table.to_csv().encode()) for n, table in tables.items()}
    app.session_state["files-file"] = app.session_state["files-file"] | files
    return app.run()


@pytest.fixture
def library(monkeypatch):
    """Stands in for the download, and lists what was asked of it."""
    columns = {"ff3": [*NAMES[:3], "RF"], "ff5": list(FIVE), "momentum": ["Mom"]}
    asked = []

    def french(name, frequency, region):
        asked.append((name, frequency, region))
        if region == "japan":
            raise engine.InputError("Ken French's library cannot be reached over the network.")
        return engine.read(FACTORS[columns[name]].to_csv().encode(), name=name)

    monkeypatch.setattr(engine, "french", french)
    return asked


@pytest.mark.parametrize("tab", PANELS)
def test_the_page_opens_offline_on_real_portfolios_with_any_tab(open_app, tab):
    app = open_app("factors", factors_tab=tab)
    assert answer(app).startswith("`Health care` has a market beta of 0.86")
    assert figures(app)["Alpha a year"] == "5.1%"
    assert "819 months, Jan 1949 to Mar 2017" in captions(app)


def test_a_synthetic_sample_from_another_page_gives_way_to_the_example(open_app):
    app = open_app("fit", sample="multiple")
    app.query_params.clear()
    assert "Health care" in answer(app.switch_page(str(page_path("factors"))).run())


def test_a_link_restores_a_portfolio_with_its_model_dates_and_errors(open_app):
    address = {"look": "portfolio", "hold": ["Energy", "Retail"], "w_Energy": 150}
    app = open_app("factors", **address, model="carhart", since=1990, until=1999, se="hc3")
    sample = engine.sample("portfolios")
    choices = {"model": "carhart", "start": "1990", "end": "1999", "errors": "hc3"}
    expected = engine.factor_regression(
        sample, sample, weights={"Energy": 3, "Retail": 1}, **choices
    )
    assert answer(app).replace("\\", "") == expected.headline
    assert figures(app)["Months"] == "120"
    assert figures(press(app, "Back to all dates"))["Months"] == "819"


def test_comparing_assets_adjusts_alphas_and_tests_them_jointly(open_app):
    app = open_app("factors", look="all")
    assert answer(app).startswith("15 of 30 alphas")
    assert "GRS F = 7.00" in " ".join(text.value for text in app.markdown)
    assert app.dataframe[0].value.loc["Health care", "annual_alpha"] == pytest.approx(5.076, 1e-3)


def test_files_are_sorted_into_assets_and_factors_and_each_keeps_its_span(open_app):
    app = add(open_app("factors"), french=FIVE, Old=prices(FUND), New=prices(ETF[30:]))
    assert app.selectbox(key="control-model").value == "ff5"
    assert figures(app)["Months"] == "71"
    assert figures(app.selectbox(key="control-asset").select("New").run())["Months"] == "41"


def test_a_file_without_dates_leaves_the_example_showing(open_app):
    app = add(open_app("factors"), Plain=FACTORS.reset_index(drop=True).add_prefix("x"))
    assert "Health care" in answer(app)
    assert "`Plain` has no dates" in app.info[0].value


def test_a_pasted_table_is_regressed_on_uploaded_factors(open_app):
    app = add(open_app("factors", sample="paste"), french=FIVE)
    app.text_area[0].set_value((100 * FUND).round(2).to_frame("Mine").to_csv(sep="\t", decimal=","))
    assert answer(press(app, "Use this table")).startswith("`Mine` has a market beta of 0.50")
    assert figures(app)["Months"] == "72"


def test_tickers_wait_for_the_button_and_a_bad_one_does_not_sink_the_rest(open_app, yahoo):
    days = [f"{pd.offsets.BDay().rollback(day):%Y-%m-%d}" for day in MONTHS]
    yahoo.list("FUND", days, list(prices(FUND)["Adj Close"]))
    app = add(open_app("factors", sample="yahoo", tickers="FUND NOPE"), french=FIVE)
    assert yahoo.calls == 0 and "press Download" in app.info[0].value
    assert answer(press(app, "Download from Yahoo")).startswith("`FUND` has a market beta of 0.50")
    assert "`NOPE`" in app.sidebar.warning[0].value


def test_a_changed_file_refits(open_app):
    app = add(open_app("factors"), french=FIVE, Fund=prices(FUND))
    assert "market beta of 0.50" in answer(app)
    assert "market beta of 1.00" in answer(add(app, Fund=prices(FUND + 0.5 * FACTORS["Mkt-RF"])))


def test_an_etf_as_a_factor_loses_the_risk_free_rate_unless_the_user_says_otherwise(open_app):
    app = open_app("factors", folds=["factor-details"], model="custom")
    app = add(app, french=FIVE, Fund=prices(FUND), ETF=prices(ETF))
    app.multiselect(key="control-factor").set_value(["ETF"]).run()
    assert float(figures(app)["Alpha a year"][:-1]) == pytest.approx(2.4, abs=0.2)
    app.session_state["fold-factor-details"] = True
    app.run().multiselect(key="control-excess").set_value([]).run()
    assert float(figures(app)["Alpha a year"][:-1]) == pytest.approx(2.4 - 0.5 * 3.6, abs=0.2)


def test_an_etf_model_is_not_cut_short_by_the_offline_factors(open_app):
    app = add(open_app("factors", model="custom"), Fund=prices(FUND), ETF=prices(ETF))
    app.multiselect(key="control-factor").set_value(["ETF"]).run()
    assert figures(app)["Months"] == "71"
    assert "no risk-free rate" in app.warning[0].value


def test_missing_factors_are_one_press_away_and_never_fetched_unasked(open_app, library):
    app = add(open_app("factors", model="ff5_mom"), Fund=prices(FUND))
    assert "needs `RMW` and `CMA`" in app.info[0].value
    assert library == []
    assert "market beta of 0.50" in answer(press(app, "Download the factors"))
    app.selectbox(key="control-model").select("ff3").run()
    assert "Factors from `ff3`" in captions(app)
    assert [name for name, _, _ in library] == ["ff3", "ff5", "momentum"]


def test_a_failed_download_says_why_and_leaves_a_way_on(open_app, library):
    app = open_app("factors", factors_from="french", factors_region="japan")
    assert "cannot be reached" in press(app, "Download the factors").error[0].value
    assert "Health care" in answer(press(app, "Go on without them"))


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ({"since": "someday"}, "must be dates"),
        ({"since": "2017-02"}, "2 months in common"),
        ({"model": "custom", "factor": ""}, "needs 1 to 500 factors"),
        ({"look": "portfolio", "hold": ""}, "Choose 1 to 50 holdings"),
        ({"look": "portfolio", "w_Durables": -50}, "more than zero"),
    ],
)
def test_a_choice_that_cannot_work_gets_a_message_and_keeps_the_controls(
    open_app, address, message
):
    app = open_app("factors", **address)
    assert message in app.error[0].value
    assert ("since" in address) == any(button.label == "Back to all dates" for button in app.button)
    assert app.selectbox(key="control-model")


@pytest.mark.parametrize("tab", PANELS)
def test_six_months_that_fit_exactly_open_every_tab(open_app, tab):
    app = open_app("factors", model="capm", factors_tab=tab)
    assert "explain it exactly" in answer(add(app, french=FIVE, Fund=prices(ETF[:7])))


def test_a_random_walk_over_the_controls_raises_nothing(open_app):
    rng = np.random.default_rng(1)
    holed = prices(ETF).mask((MONTHS.month == 6)[:, None])
    app = add(
        open_app("factors"), french=FIVE, Fund=prices(FUND), Holed=holed, New=prices(ETF[68:])
    )
    options = {
        "factors_tab": list(PANELS),
        "look": ["one", "one", "all", "portfolio"],
        "asset": ["Fund", "Holed", "New"],
        "model": ["capm", "ff3", "ff5", "ff5_mom", "custom"],
        "freq": ["monthly", "monthly", "quarterly", "annual"],
        "se": ["robust", "classical", "newey_west"],
        "since": ["", "", "2020", "2023-09"],
        "common": ["0", "0", "1"],
        "follow": ["loadings", "alpha", "HML"],
        "beta_window": ["w24", "w36", "h12"],
    }
    answered = 0
    for _ in range(30):
        app.query_params.update({key: str(rng.choice(texts)) for key, texts in options.items()})
        assert not app.run().exception, app.exception[0].stack_trace
        answered += len(app.subheader)
    assert answered >= 8


def test_reports_hold_every_panel_and_keep_names_as_text():
    assets = pd.DataFrame({"<b>Fund</b>": FUND, "Other": FUND[::-1].to_numpy()})
    result = engine.factor_regression(assets, FACTORS.rename(columns={"Mom": "<i>x</i>"}))
    one, both = asset_report(result.study(), (36, None)), overview_report(result)
    assert {"Loadings through time", "Growth", "Model ladder", "Fragility"} <= set(one.charts)
    assert both.tables["Assets"].frame["annual_alpha"].equals(result.table["annual_alpha"])
    assert one.settings["Dates"] == "2018-01-31 to 2023-12-31"
    for report in (one, both):
        assert workbook(report)
        html = report_html(report)
        assert "&lt;b&gt;Fund" in html and "<b>Fund" not in html and "<i>x</i>" not in html
