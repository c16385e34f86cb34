import numpy as np
import pandas as pd
import pytest

import engine
from components.export.report import report_html
from components.signal.question import Built, Question, run_check
from components.signal.report import signal_report
from components.sources.files import File
from engine.studies.signal.columns import asset_returns
from engine.studies.signal.verdict import judge

RNG = np.random.default_rng(0)
DAYS = pd.bdate_range("2012-01-02", periods=900, name="Date")
TICKERS = ["AAA", "BBB", "CCC", "DDD", "EEE", "FFF"]
SCORES = pd.DataFrame(RNG.normal(size=(900, 6)), DAYS, pd.Index(TICKERS, name="ticker"))
PRICES = 50 * (1 + 0.002 * SCORES.shift(fill_value=0) + RNG.normal(0, 0.01, (900, 6))).cumprod()
ONE = pd.DataFrame({"Close": PRICES["AAA"], "my *edge*": SCORES["AAA"]})
LONG = pd.DataFrame({"close": PRICES.stack(), "score": SCORES.stack()})


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def answer(app):
    assert not app.exception and not app.error, [error.value for error in app.error]
    return app.subheader[0].value


def set_number(app, key, value):
    return app.number_input(key=f"control-{key}").set_value(value).run()


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


@pytest.fixture
def with_files(open_app):
    def with_files(data, signal=None, **address):
        address |= {} if signal is None else {"signal": "file"}
        app = open_app("signal", sample="upload", **address)
        for key, table in {"file": data, "signal_file": signal}.items():
            if table is not None:
                name = f"{key}.csv"
                app.session_state[f"files-{key}"] = {name: File(name, table.to_csv().encode())}
        return app.run()

    return with_files


def test_the_page_opens_on_a_real_example_that_fools_the_usual_tests(open_app):
    app = open_app("signal")
    returns = engine.returns(engine.sample("indices")).frame["S&P 500"]
    check = engine.check_signal(engine.PriceSignal("reversal", 5), returns, 5, holdout=0.2)
    assert answer(app).startswith("No evidence that `5-day reversal` predicts")
    assert figures(app)["IC"] == f"{check.ic:.3f}"
    assert figures(app)["Adjusted p"] == f"{check.p_value:.3f}"
    assert max(check.naive_p.values()) < 0.01


def test_many_assets_opens_on_industry_momentum(open_app):
    app = open_app("signal", scope="many")
    assert answer(app).startswith("Evidence that `12-month momentum` tells winners from losers")


def test_data_with_nothing_to_trade_falls_back_to_the_example_and_says_so(open_app):
    app = open_app("signal", sample="simple")
    assert "`S&P 500`" in answer(app)
    assert "no prices or returns" in app.info[0].value


@pytest.mark.parametrize(
    ("scope", "tab", "charts"),
    [
        *(("one", tab, 2) for tab in ("overview", "decay", "time", "noise")),
        *(("many", tab, 2) for tab in ("overview", "decay", "time", "noise")),
        *(("one", tab, 1) for tab in ("forecast", "trading")),
        *(("many", tab, 1) for tab in ("trading", "turnover")),
    ],
)
def test_each_tab_draws_its_charts_and_none_is_a_try(open_app, scope, tab, charts):
    app = open_app("signal", scope=scope, evidence=tab)
    assert answer(app) and len(app.get("plotly_chart")) == charts
    assert figures(app)["Tries"] == "1"


def test_tries_are_counted_once_each_and_can_be_cleared(open_app):
    app = open_app("signal", evidence="ledger")
    alone = float(figures(app)["Adjusted p"])
    for window in (30, 60, 30, 5):
        set_number(app, "lookback", window)
    assert figures(app)["Tries"] == "3"
    assert float(figures(app)["Adjusted p"]) == pytest.approx(3 * alone, abs=0.006)
    assert figures(press(app, "Clear the ledger"))["Tries"] == "1"


def test_the_holdout_opens_for_the_chosen_signal_only(open_app):
    def texts():
        return " ".join(part.value for part in [*app.markdown, *app.caption])

    app = press(open_app("signal"), "Open the holdout")
    assert "Opened: in the last 1,006 days (2015-01-02 to 2018-12-31) the IC is 0.106" in texts()
    set_number(app, "ahead", 10)
    assert "are sealed" in texts() and "opened for 1 other signal" in texts()


def test_turning_the_seal_off_is_recorded_as_an_opening(open_app):
    app = open_app("signal", folds=["signal_more"], sealed=0)
    app.session_state["fold-signal_more"] = True
    app.toggle(key="control-sealed").set_value(True).run()
    assert "opened for 1 other signal" in " ".join(part.value for part in app.caption)


@pytest.mark.parametrize("tab", ["overview", "trading", "noise", "ledger"])
@pytest.mark.parametrize("horizon", [600, 4022, 9000])
def test_too_long_a_horizon_is_too_little_data_on_every_tab(open_app, horizon, tab):
    app = open_app("signal", ahead=horizon, evidence=tab)
    assert answer(app).startswith("Too little data to tell")
    assert "Adjusted p" not in figures(app)


def test_a_signal_column_is_picked_without_being_asked(with_files):
    assert answer(with_files(ONE)).startswith("Evidence that `my *edge*` predicts")


def test_a_signal_without_prices_asks_for_them_and_gives_no_verdict(with_files):
    app = with_files(SCORES["AAA"].rename("score"))
    assert "Add the asset's prices" in app.info[0].value and not app.subheader


def test_a_signal_in_a_second_file_gives_the_same_figures(with_files):
    apart = with_files(ONE[["Close"]], ONE[["my *edge*"]][::-1])
    assert figures(apart) == figures(with_files(ONE))


def test_a_long_file_and_two_wide_files_give_the_same_figures(with_files):
    long = with_files(LONG)
    assert answer(long).startswith("Evidence that `score` tells winners from losers among 6 assets")
    assert figures(with_files(PRICES, SCORES)) == figures(long)
    assert figures(with_files(PRICES, LONG[["score"]])) == figures(long)


@pytest.mark.parametrize("tab", ["decay", "time", "forecast", "trading", "noise"])
def test_no_tab_changes_with_the_sealed_rows(with_files, tab):
    def shown(table):
        app = with_files(table, evidence=tab)
        parts = [chart.proto.spec for chart in app.get("plotly_chart")]
        return parts, figures(app), [text.value for text in [*app.markdown, *app.caption]]

    altered = ONE.copy()
    altered.iloc[721:] = ONE.iloc[721:].to_numpy()[::-1]
    assert shown(ONE)[0] and shown(ONE) == shown(altered)


def test_a_second_file_for_other_assets_is_refused_by_name(with_files):
    app = with_files(PRICES, SCORES.add_prefix("x"))
    assert "named after an asset, such as `AAA`" in app.error[0].value


@pytest.mark.parametrize(("assets", "horizon"), [(1, 5), (6, 5), (1, 100), (1, 5000)])
def test_the_report_holds_the_verdict_and_the_ledger(assets, horizon):
    data = engine.read(PRICES.to_csv().encode())
    returns = asset_returns(data, TICKERS[:assets])
    question = Question(data, returns, Built("momentum", 9), horizon, 0, None, 252, 5, True)
    judged = judge(run_check(question))
    report = signal_report(question, judged, cost=5)
    assert report.tables["Ledger"].frame["signal"].tolist() == ["9-day momentum"]
    assert judged.headline.partition("`")[0] in report_html(report)


@pytest.mark.parametrize(
    ("prices", "signal"),
    [(ONE[["Close"]], ONE[["my *edge*"]].resample("BME").last()), (PRICES, SCORES[100:700])],
)
def test_a_signal_in_the_same_box_as_the_prices_keeps_its_own_dates(
    open_app, with_files, prices, signal
):
    app = open_app("signal", sample="upload")
    tables = {"file.csv": prices, "signal_file.csv": signal}
    app.session_state["files-file"] = {n: File(n, t.to_csv().encode()) for n, t in tables.items()}
    apart = with_files(prices, signal)
    assert (answer(app.run()), figures(app)) == (answer(apart), figures(apart))


@pytest.mark.parametrize(("key", "value"), [("sample", "portfolios"), ("traded", "Nasdaq")])
def test_other_returns_start_sealed(open_app, key, value):
    app = open_app("signal", sealed=0).selectbox(key=f"control-{key}").set_value(value).run()
    assert "are sealed: nothing on this page" in " ".join(part.value for part in app.caption)
