import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import PriceSignal, check_signal
from engine.design.timeline import window_total
from engine.studies.signal.recipe import PRICE_TITLES

DAYS = pd.bdate_range("2020-01-01", periods=400)
RETURNS = pd.Series(np.random.default_rng(0).normal(0, 0.01, 400), DAYS, name="Fund")
PRICE = (1 + RETURNS).cumprod()


def traded(signal, returns=RETURNS, **options):
    check = check_signal(signal, returns, 1, **options)
    return pd.Series(check.signal[:, 0], check.history.index)


@given(st.integers(1, 70), st.integers(0, 100))
def test_window_totals_equal_pandas_on_tables_with_blanks(rows, seed):
    rng = np.random.default_rng(seed)
    values = np.where(rng.random((60, 3)) < 0.02, np.nan, rng.normal(size=(60, 3)))
    expected = pd.DataFrame(values).rolling(rows).sum()
    np.testing.assert_allclose(window_total(values, rows), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("momentum", PRICE.pct_change(20)),
        ("reversal", -PRICE.pct_change(20)),
        ("distance", PRICE / PRICE.rolling(20).mean() - 1),
        ("volatility", RETURNS.rolling(20).std()),
    ],
)
def test_signals_built_from_prices_equal_their_textbook_forms(kind, expected):
    np.testing.assert_allclose(traded(PriceSignal(kind, 20))[20:], expected[20:], atol=1e-12)


def test_scaling_uses_the_trailing_window_alone():
    window = PRICE.iloc[151:201]
    z_score = traded(PRICE, scaling="z_score", scaling_window=50).iloc[200]
    assert z_score == pytest.approx((window.iloc[-1] - window.mean()) / window.std())
    rank = traded(PRICE, scaling="rank", scaling_window=50).iloc[200]
    assert rank == pytest.approx(((window < window.iloc[-1]).sum() + 0.5) / 50)


@given(
    st.sampled_from(list(PRICE_TITLES)),
    st.sampled_from([None, "z_score", "rank"]),
    st.integers(0, 3),
    st.integers(100, 390),
)
def test_no_built_signal_changes_when_later_returns_do(kind, scaling, delay, row):
    options = {"scaling": scaling, "scaling_window": 30, "delay": delay}
    altered = RETURNS.where(np.arange(400) < row, 0.05 - 3 * RETURNS)
    before, after = (traded(PriceSignal(kind, 10), r, **options) for r in (RETURNS, altered))
    pd.testing.assert_series_equal(before.iloc[: row + delay], after.iloc[: row + delay])


def test_a_slower_signal_is_carried_forward_from_its_date_and_never_backward():
    monthly = pd.Series([1.0, 2, 3, 4], pd.date_range("2020-01-31", periods=4, freq="ME"))
    signal = traded(monthly)
    assert signal[:"2020-01-30"].isna().all()
    assert signal["2020-02-28"] == 1  # February's value is dated Saturday the 29th
    assert signal["2020-03-02"] == signal["2020-03-30"] == 2
    assert signal["2020-05-29"] == 4
    assert signal["2020-07-01":].isna().all()


def test_a_slower_column_with_blanks_between_its_values_is_carried_too():
    weekly = PRICE.where(DAYS.day_of_week == 4)
    pd.testing.assert_series_equal(traded(weekly), weekly.ffill(), check_names=False)


def test_a_blank_in_a_daily_signal_stays_blank():
    assert np.isnan(traded(PRICE.drop(DAYS[50]))[DAYS[50]])


def test_a_faster_signal_gives_its_last_value_of_each_period():
    months = RETURNS.resample("ME").sum()
    np.testing.assert_array_equal(traded(PRICE, months), PRICE.resample("ME").last())


@pytest.mark.parametrize("signal_label", ["MS", "ME", "BME"])
@pytest.mark.parametrize("return_label", ["MS", "ME", "BME"])
def test_months_match_however_they_are_labelled(signal_label, return_label):
    signal, returns = (
        pd.Series(RETURNS.to_numpy(), pd.date_range("1980-01-01", periods=400, freq=label))
        for label in (signal_label, return_label)
    )
    np.testing.assert_array_equal(traded(signal, returns), signal)


def test_a_daily_signal_is_not_traded_during_its_own_day():
    hours = RETURNS.set_axis(pd.date_range("2020-01-01 01:00", periods=400, freq="h"))
    signal = traded(pd.Series(np.arange(1.0, 16), pd.date_range("2020-01-01", periods=15)), hours)
    assert signal["2020-01-05 15:00"] == 4


def test_another_asset_s_return_is_compounded_onto_this_calendar():
    every_day = RETURNS.set_axis(pd.date_range("2020-01-01", periods=400)).rename("Coin")
    signal = traded(PriceSignal("momentum", 1, of=every_day))
    weekend = (1 + every_day["2020-01-04":"2020-01-06"]).prod() - 1
    assert signal["2020-01-06"] == pytest.approx(weekend)


def test_neither_a_window_nor_a_forward_return_reaches_across_a_gap():
    returns = RETURNS.drop(DAYS[200:240])
    check = check_signal(PriceSignal("momentum", 10), returns, 5)
    assert check.n == 360 - 2 * (9 + 5)


def test_the_example_row_dates_the_signal_and_the_position():
    example = check_signal(PRICE, RETURNS, 5, delay=2).example
    assert (example.known, example.start, example.end) == (DAYS[-8], DAYS[-6], DAYS[-1])
    assert example.signal == PRICE.iloc[-8]
    assert example.outcome == pytest.approx(RETURNS.iloc[-5:].sum())


def test_order_time_zone_text_dates_and_bare_arrays_give_the_same_answer():
    expected = check_signal(PRICE, RETURNS).p_value
    as_text = PRICE.set_axis(DAYS.strftime("%Y-%m-%d"))
    for signal in (PRICE[::-1], PRICE.tz_localize("Asia/Tokyo"), as_text, PRICE.to_numpy()):
        assert check_signal(signal, RETURNS).p_value == expected
    assert check_signal(list(PRICE), list(RETURNS)).p_value == expected
