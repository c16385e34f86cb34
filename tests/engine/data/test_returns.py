import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.data.calendar import after_gap, infer_frequency, periods_per_year
from engine.data.dataset import Dataset, as_dataset
from engine.data.offline import INDUSTRIES, OFFLINE, SORTED_PORTFOLIOS
from engine.data.returns import shared_rows, simple_returns

NAN = np.nan


def table(index, kind="price", name="", **columns):
    frame = pd.DataFrame(columns, pd.DatetimeIndex(index), dtype=float)
    return Dataset(frame, dict.fromkeys(columns, kind), infer_frequency(frame.index), name=name)


def close(series):
    return pytest.approx(series.tolist(), nan_ok=True)


@pytest.mark.parametrize(
    ("step", "frequency", "per_year"),
    [
        *[("B", "daily", 252), ("D", "daily", 365), ("h", "intraday", 365 * 24)],
        *[("W", "weekly", 52), ("BME", "monthly", 12), ("QS", "quarterly", 4), ("YE", "annual", 1)],
        ("2W", None, 365.25 / 14),
    ],
)
def test_frequency_and_rows_per_year_come_from_the_dates(step, frequency, per_year):
    index = pd.date_range("1800-01-01", periods=336, freq=step)
    assert infer_frequency(index) == frequency
    assert periods_per_year(index, frequency) == per_year
    assert not after_gap(index, frequency).any()


def test_a_gap_is_over_ten_days_or_a_skipped_period():
    daily = pd.to_datetime(["2024-01-01", "2024-01-11", "2024-01-22"])
    assert after_gap(daily, "daily").tolist() == [False, False, True]
    monthly = pd.to_datetime(["2024-01-01", "2024-02-29", "2024-04-01", "2024-06-28"])
    assert after_gap(monthly, "monthly").tolist() == [False, False, True, True]


def test_a_dataframe_is_used_as_given_with_local_dates_oldest_first():
    index = pd.date_range("2024-03-04", periods=3, tz="Europe/Berlin")[::-1]
    data = as_dataset(pd.DataFrame({1: [3, 2, 1], "Close": list("abc")}, index))
    assert data.kinds == {"1": "level", "Close": "category"}
    assert data.frame.index.day.tolist() == [4, 5, 6] and data.frame["1"].tolist() == [1, 2, 3]
    months = as_dataset(
        pd.DataFrame({"x": [1, 2]}, pd.period_range("2024-01", periods=2, freq="M"))
    )
    assert months.frame.index.day.tolist() == [31, 29]


def test_repeated_dates_or_names_in_a_dataframe_are_named():
    with pytest.raises(engine.InputError, match="2024-01-02"):
        as_dataset(pd.DataFrame({"x": [1, 2]}, pd.to_datetime(["2024-01-02"] * 2)))
    with pytest.raises(engine.InputError, match="`x`"):
        as_dataset(pd.DataFrame([[1, 2]], columns=["x", "x"]))


def test_one_changed_cell_changes_the_digest():
    frame = pd.DataFrame({"x": np.arange(60_000.0)})
    assert as_dataset(frame).digest != as_dataset(frame.replace(31_234.0, 0.5)).digest


def test_returns_come_from_the_adjusted_close():
    text = "Date,Close,Adj Close\n2024-01-02,100,98\n2024-01-03,98,98\n2024-01-04,98,98\n"
    assert engine.returns(engine.read(text, name="ABC.csv")).frame.to_dict("list") == {
        "ABC": [0, 0]
    }


def test_a_blank_month_is_never_filled():
    data = table(pd.date_range("2024-01", periods=6, freq="ME"), A=[100, 110, NAN, 121, 133.1, NAN])
    assert close(engine.returns(data).frame["A"]) == [0.1, NAN, NAN, 0.1]


def test_different_calendars_are_aligned_before_returns_are_taken():
    data = table(
        pd.bdate_range("2024-01-01", periods=4), A=[100, 110, 121, 121], B=[10, NAN, 12, 6]
    )
    assert close(engine.returns(data).frame["A"]) == [0.21, 0]
    own = engine.returns(data, own_span=True).frame
    assert close(own["A"]) == [0.1, 0.1, 0] and close(own["B"]) == [NAN, 0.2, -0.5]


def test_given_returns_are_compounded_over_a_row_that_prices_skip():
    frame = pd.DataFrame(
        {"P": [NAN, 100, NAN, 121], "R": 0.1}, pd.bdate_range("2024-01-01", periods=4)
    )
    data = Dataset(frame, {"P": "price", "R": "return"}, "daily")
    assert close(shared_rows(data, ["P", "R"])["R"]) == [0.1, 0.21]


@given(st.integers(0, 10**6), st.sampled_from([0.05, 0.5, 0.85]))
def test_daily_returns_equal_a_column_by_column_calculation(seed, blank):
    rng = np.random.default_rng(seed)
    prices = pd.DataFrame(rng.uniform(-0.1, 2, (80, 4)), pd.bdate_range("2024-01-01", periods=80))
    prices = prices.mask(rng.random(prices.shape) < blank)
    for name, result in simple_returns(prices, "daily").items():
        own = prices[name].dropna()
        right = own.where(own > 0).pct_change().where(own.index.diff().days <= 10)
        np.testing.assert_allclose(result, right.reindex(prices.index))


@pytest.mark.parametrize(("end", "months"), [("2024-03-28", [2]), ("2024-03-29", [2, 3])])
def test_a_month_counts_only_if_it_reaches_its_last_weekday(end, months):
    index = pd.bdate_range("2024-01-10", end)
    for data in (table(index, A=1.01 ** np.arange(len(index))), table(index, "return", A=0.01)):
        monthly = engine.returns(data, "monthly").frame["A"]
        assert monthly.index.month.tolist() == months and monthly.index.is_month_end.all()
        assert close(monthly) == [1.01**21 - 1] * len(months)


def test_a_month_with_no_rows_is_missing_and_not_zero():
    index = pd.bdate_range("2024-01-02", "2024-05-31")
    index = index[index.month != 3]
    given = engine.returns(table(index, "return", A=0.01), "monthly").frame["A"]
    assert given.isna().tolist() == [False, False, True, False, False]
    priced = engine.returns(table(index, A=100), "monthly").frame["A"]
    assert close(priced) == [0, NAN, NAN, 0]


def test_data_is_never_made_finer_and_weeks_never_make_months():
    weekly = table(pd.date_range("2024", periods=20, freq="W"), A=100)
    for frequency in ("daily", "monthly"):
        with pytest.raises(engine.InputError, match=f"cannot be made {frequency}"):
            engine.returns(weekly, frequency)


def test_a_join_matches_months_however_they_are_labelled():
    parts = [
        table(pd.date_range("2024", periods=6, freq=s), "return", **{s: 0.01})
        for s in ("MS", "BME")
    ]
    assert engine.join(parts).frame.notna().sum().tolist() == [6, 6]


def test_a_join_compounds_over_dropped_dates_and_accounts_for_every_row():
    index = pd.bdate_range("2024-01-01", periods=7)
    parts = [
        table(index, "return", "Factors", R=0.1),
        table(index[[1, 2, 4, 5]], name="Fund", P=100),
    ]
    data = engine.join(parts)
    assert close(data.frame["R"]) == [0.1, 0.1, 0.21, 0.1]
    lost, whole = data.receipt.losses
    assert (lost.rows, lost.kept, list(lost.reasons.values()), whole.reasons) == (
        7,
        4,
        [1, 1, 1],
        {},
    )
    assert len(engine.join(parts, span="longest").frame) == 6


def test_joined_price_files_go_by_their_file_names():
    text = "Date,Open,Close,Change %\n2024-01-02,99,100,1%\n2024-01-03,100,102,2%\n"
    data = engine.join([engine.read(text, name=name) for name in ("SPY (1).csv", "LOW.csv")])
    assert data.instruments == {"SPY (1)": "SPY (1)", "LOW": "LOW"}
    assert data.frame["LOW"].tolist() == [100, 102]


def test_years_to_june_are_not_matched_with_calendar_years():
    monthly = table(pd.date_range("2020", periods=48, freq="ME"), "return", M=0.01)
    fiscal, plain = (table(pd.date_range("2020", periods=4, freq=s), A=1) for s in ("YE-JUN", "YE"))
    assert close(engine.join([monthly, plain]).frame["M"]) == [1.01**12 - 1] * 4
    with pytest.raises(engine.InputError, match="do not follow the calendar"):
        engine.join([monthly, fiscal])


def test_sources_with_no_date_in_common_are_named_with_their_spans():
    parts = [table(pd.bdate_range(year, periods=3), name=year, A=1) for year in ("2020", "2024")]
    with pytest.raises(engine.InputError, match="`2020` runs from 2020-01-01 to 2020-01-03"):
        engine.join(parts)


def test_offline_samples_equal_their_packages_own_loaders():
    from arch.data import frenchdata, nasdaq

    np.testing.assert_allclose(
        OFFLINE["indices"].load().frame["Nasdaq"], nasdaq.load()["Adj Close"]
    )
    np.testing.assert_allclose(OFFLINE["factors"].load().frame * 100, frenchdata.load())
    assert set(INDUSTRIES + SORTED_PORTFOLIOS) < set(OFFLINE["portfolios"].load().instruments)
    for sample in OFFLINE.values():
        assert {sample.target, *sample.predictors} <= set(sample.load().kinds)
