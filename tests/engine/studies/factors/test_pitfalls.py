"""Silent wrong answers that other tools have given, each with its right value."""

import numpy as np
import pandas as pd
import pytest

import engine
from engine import InputError

MONTH_ENDS = pd.date_range("2024-01-31", periods=6, freq="ME")
FUND = [0.029, -0.007, 0.041, -0.019, 0.017, 0.005]
MARKET = [2, -1, 3, -2, 1, 0]


def factors(market=MARKET):
    rows = (f"20240{month},{value:8.2f},    0.40" for month, value in enumerate(market, 1))
    return engine.read("\n".join([",Mkt-RF,RF", *rows]).encode())


def table(dates, **columns):
    return engine.read(pd.DataFrame({"Date": dates, **columns}).to_csv(index=False).encode())


def assert_truth(result, rows=6):
    assert list(result.table[["n", "alpha", "Mkt-RF"]].iloc[0]) == pytest.approx([rows, 0.001, 1.2])


def test_percent_beside_decimals_is_converted_and_the_rate_is_taken_from_the_asset_alone():
    result = engine.factor_regression(table(MONTH_ENDS, Fund=FUND), factors())
    assert_truth(result)
    assert result.factors == ["Mkt-RF"]
    assert result.table["annual_alpha"].item() == pytest.approx(0.012)
    assert "explain it exactly" in result.headline


@pytest.mark.parametrize("label", ["MS", "BME", "ME"])
def test_months_are_matched_however_they_are_labelled(label):
    dates = pd.date_range("2024-01-01", periods=6, freq=label)
    assert_truth(engine.factor_regression(table(dates, Fund=FUND), factors()))
    assert_truth(engine.factor_regression(pd.DataFrame({"Fund": FUND}, dates), factors()))


def test_a_missing_value_code_loses_its_month():
    coded = factors([2, -1, -99.99, -2, 1, 0])
    assert_truth(engine.factor_regression(table(MONTH_ENDS, Fund=FUND), coded), rows=5)


def test_daily_bars_keep_the_exchanges_own_dates():
    days = pd.bdate_range("2024-03-04", periods=6)
    market = pd.DataFrame({"Mkt-RF": np.divide(MARKET, 100), "RF": 0.0}, days)
    fund = (0.001 + 1.2 * market["Mkt-RF"]).rename("Fund")
    assert_truth(engine.factor_regression(fund.tz_localize("Europe/Berlin"), market))
    assert_truth(engine.factor_regression(fund.shift(17, "h"), market))


def test_the_adjusted_close_is_used_and_not_the_raw_one():
    dates = pd.date_range("2023-12-31", periods=7, freq="ME")
    adjusted = 100 * np.cumprod([1, *np.add(FUND, 1)])
    raw = adjusted * [1, 1, 1, 0.98, 0.98, 0.98, 0.98]
    prices = table(dates, **{"Close": raw, "Adj Close": adjusted})
    assert_truth(engine.factor_regression(prices, factors()))


def test_a_blank_or_absent_price_is_never_filled(dataset):
    dates = pd.date_range("2023-12-31", periods=7, freq="ME")
    prices = pd.Series(100 * np.cumprod([1, *np.add(FUND, 1)]), dates, name="Fund")
    for holed in (prices.mask(dates == dates[2]), prices.drop(dates[2])):
        assert_truth(engine.factor_regression(dataset(holed, "price"), factors()), rows=4)


def test_a_price_below_one_is_still_a_price():
    dates = pd.date_range("2023-12-31", periods=7, freq="ME")
    rate = table(dates, EURGBP=0.8 * np.cumprod([1, *np.add(FUND, 1)]))
    assert_truth(engine.factor_regression(rate, factors()))


def test_the_year_is_counted_from_the_dates(draw_factors):
    market = draw_factors(pd.date_range("2024-01-31", periods=12, freq="ME"))[["Mkt-RF"]]
    fund = pd.DataFrame({"Fund": [0.03, -0.01] * 6}, market.index)
    assert engine.factor_regression(fund, market).table["sharpe"].item() == pytest.approx(
        1.66, 2e-3
    )


def test_a_rolling_window_never_reaches_across_a_gap():
    dates = pd.to_datetime(
        [f"{year}-0{month}-28" for year in (2015, 2020) for month in range(1, 5)]
    )
    market = pd.DataFrame({"Mkt-RF": [0.02, -0.01, 0.03, -0.02] * 2}, dates)
    fund = (market["Mkt-RF"] * np.repeat([2, 0.5], 4)).rename("Fund")
    betas = engine.factor_regression(fund, market).study().rolling(4)["estimate", "Mkt-RF"]
    assert betas.dropna().to_dict() == pytest.approx(
        {pd.Timestamp("2015-04-30"): 2.0, pd.Timestamp("2020-04-30"): 0.5}
    )
    assert betas["2015-05":"2020-03"].isna().any()  # which is what breaks the line


def test_the_market_twice_is_named():
    twice = factors().frame.assign(Copy=np.divide(MARKET, 100))
    with pytest.raises(InputError, match="`Copy` is exactly collinear with `Mkt-RF`"):
        engine.factor_regression(table(MONTH_ENDS, Fund=FUND), twice)


def test_a_missing_or_yearly_risk_free_rate_is_pointed_out(portfolios):
    recent = portfolios.frame["1995":]
    fund, market = recent["Energy"], recent[["Mkt-RF"]]
    for factors, caution in (
        (market, "100% of that rate counts as alpha"),
        (market.assign(RF=12 * recent["RF"]), "yearly yield"),
    ):
        assert caution in engine.factor_regression(fund, factors).study().cautions[0]
    assert not engine.factor_regression(fund, recent[["Mkt-RF", "RF"]]).study().cautions


def test_two_price_files_without_names_are_an_asset_and_a_factor(portfolios):
    market = portfolios.frame["Energy"]
    fund, etf = (
        engine.read((1 + moves).cumprod().to_frame("Adj Close").to_csv().encode())
        for moves in (0.5 * market, market)
    )
    assert engine.factor_regression(fund, etf).table["Factor"].item() == pytest.approx(0.5)
