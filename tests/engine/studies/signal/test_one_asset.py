import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import InputError, PriceSignal, check_signal
from engine.studies.signal.verdict import judge


def market(rows=1000, seed=0, ic=0.0):
    rng = np.random.default_rng(seed)
    dates = pd.bdate_range("2010-01-04", periods=rows)
    signal = pd.Series(rng.normal(size=rows), dates, name="score")
    returns = 0.0003 + 0.01 * (rng.normal(size=rows) + ic * signal.shift(fill_value=0))
    return signal, returns.rename("Fund")


def forward(returns, horizon):
    return returns.rolling(horizon).sum().shift(-horizon)


@given(st.integers(0, 10_000), st.integers(1, 21), st.integers(0, 3))
def test_the_figures_equal_pandas_statsmodels_and_the_bare_test(seed, horizon, delay):
    signal, returns = market(400, seed, ic=0.1)
    signal = signal.rolling(5).mean()
    check = check_signal(signal, returns, horizon, delay=delay)
    pairs = pd.DataFrame({"x": signal.shift(delay), "y": forward(returns, horizon)}).dropna()
    model = sm.OLS(pairs["y"], sm.add_constant(pairs["x"]))
    options = {"maxlags": horizon, "use_correction": True}
    newey_west = model.fit(cov_type="HAC", cov_kwds=options, use_t=True)
    assert check.n == len(pairs)
    assert check.ic == pytest.approx(pairs["x"].corr(pairs["y"]))
    assert check.slope == pytest.approx(model.fit().params["x"])
    assert check.naive_p["plain"] == pytest.approx(model.fit().pvalues["x"])
    assert check.naive_p["newey_west"] == pytest.approx(newey_west.pvalues["x"])
    bare = engine.signal_test(signal.shift(delay), returns, horizon)
    assert check.p_value == pytest.approx(bare.p_value)
    assert (check.estimate.low > 0 or check.estimate.high < 0) == (check.verdict == "evidence")


@pytest.mark.parametrize("sign", [1, -1])
def test_a_planted_ic_of_a_tenth_on_2500_rows_is_found(sign):
    checks = [check_signal(*market(2500, seed, ic=0.1 * sign), horizon=1) for seed in range(20)]
    assert {check.verdict for check in checks} == {"evidence"}
    assert {check.direction for check in checks} == {sign}
    assert np.mean([check.ic for check in checks]) == pytest.approx(0.1 * sign, abs=0.01)


LEAKS = {
    "tomorrow's return": lambda r: r.shift(-1),
    "momentum one row ahead": lambda r: r.rolling(60).sum().shift(-1),
    "its own target": lambda r: forward(r, 21),
    "a centred average of returns": lambda r: r.rolling(21, center=True).mean(),
    "price over a centred average": lambda r: (
        (price := (1 + r).cumprod()) / price.rolling(21, center=True).mean()
    ),
}


@pytest.mark.parametrize("rows", [500, 2500])
@pytest.mark.parametrize("name", LEAKS)
def test_a_signal_that_has_seen_the_future_is_a_leak(name, rows):
    _, returns = market(rows)
    check = check_signal(LEAKS[name](returns), returns, 21)
    assert check.verdict == "leak"
    assert judge(check).headline.startswith("Looks like a leak")


def test_a_month_s_return_dated_at_the_month_s_start_is_a_leak():
    _, returns = market(2500)
    months = returns.resample("MS").sum()
    assert check_signal(months, returns, 5).verdict == "leak"
    assert check_signal(returns.resample("ME").sum(), returns, 5).verdict == "no_evidence"


def test_the_same_day_s_return_is_no_leak_and_shows_no_evidence():
    _, returns = market(2500)
    check = check_signal(returns, returns, 1)
    assert check.verdict == "no_evidence"
    assert abs(check.ic) < 0.04
    assert "not ruled out" in judge(check).detail


def test_a_delay_cures_a_signal_dated_one_row_early():
    _, returns = market()
    assert check_signal(returns.shift(-1), returns, 1, delay=1).verdict != "leak"


@pytest.mark.parametrize(
    ("rows", "horizon", "reason"),
    [(200, 21, "over a tenth"), (25, 1, "needs 30 rows"), (40, 60, "needs 30 rows")],
)
def test_a_short_history_is_too_little_data_and_has_no_p_value(rows, horizon, reason):
    check = check_signal(*market(rows), horizon)
    assert check.verdict == "too_little_data"
    assert np.isnan([check.p_value, check.estimate.low]).all()
    assert reason in judge(check).detail


def test_a_horizon_of_exactly_a_tenth_is_judged():
    assert check_signal(*market(200), 20).verdict == "no_evidence"


@pytest.mark.parametrize("sides", [[1] * 6, [1, -1] * 3])
def test_a_flag_with_a_handful_of_events_is_too_little_data(sides):
    signal, returns = market()
    flag = 0 * signal
    flag.iloc[100:700:100] = sides
    check = check_signal(flag, returns)
    assert check.verdict == "too_little_data"
    assert "only 6 of" in check.obstacle


def test_prices_given_as_returns_get_no_verdict():
    signal, returns = market()
    check = check_signal(signal.cumsum(), (1 + returns).cumprod())
    assert check.verdict == "too_little_data"
    assert "`Fund` follows its own last value" in check.obstacle


def test_quantile_means_equal_pandas_and_a_flag_has_two_groups():
    signal, returns = market(1005)
    target = forward(returns, 5).dropna()
    expected = target.groupby(pd.qcut(signal[target.index], 5)).mean()
    np.testing.assert_allclose(check_signal(signal, returns).by_quantile["mean_return"], expected)
    flag = signal > 1.5
    groups = check_signal(flag, returns).by_quantile
    np.testing.assert_allclose(groups["mean_return"], target.groupby(flag).mean())


def test_the_ic_by_horizon_and_delay_is_that_of_the_check_with_those_settings():
    signal, returns = market(ic=0.2)
    check = check_signal(signal, returns, 1)
    assert check.by_horizon.loc[10, "ic"] == pytest.approx(signal.corr(forward(returns, 10)))
    assert check.by_delay.loc[2, "ic"] == pytest.approx(signal.shift(2).corr(returns.shift(-1)))


def test_the_ic_by_year_shows_when_a_signal_stopped_working():
    signal, returns = market(1040)
    returns[:"2011"] += 0.005 * signal.shift(fill_value=0)[:"2011"]
    check = check_signal(signal, returns, 1)
    np.testing.assert_allclose(check.by_year, [0.45, 0.45, 0, 0], atol=0.13)
    assert check.rolling_ic.dropna().iloc[0] > 0.3 > 0.15 > abs(check.rolling_ic.iloc[-1])


def test_slow_momentum_on_noise_does_not_look_like_reversal_year_by_year():
    _, returns = market(10_000)
    assert abs(check_signal(PriceSignal("momentum", 252), returns, 21).by_year.mean()) < 0.1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s, r: (0 * s, r), "the same in every row"),
        (lambda s, r: (s, 0 * r + 0.001), "the same in every row"),
        (lambda s, r: (s.astype(str) + "x", r), "must be numbers"),
        (lambda s, r: (s / 0, r), "infinite"),
        (lambda s, r: (s.shift(30, "YE").iloc[:1], r), "Use data that overlaps"),
        (lambda s, r: (s.reset_index(drop=True), r), "cannot be matched"),
        (lambda s, r: (s.to_numpy()[1:], r), "one value of each"),
        (lambda s, r: (pd.concat([s, s]), r), "more than once"),
        (lambda s, r: (s.iloc[:0], r), "no rows"),
        (lambda s, r: (None, r), "as a Series"),
        (lambda s, r: (s, pd.concat([r, s], axis=1)), "one column of each"),
        (lambda s, r: (PriceSignal("momentum", 5), 100 * r), "percentages"),
        (lambda s, r: (PriceSignal("volatility", 1), r), "2 or more"),
        (lambda s, r: (s, r, 0), "`horizon` must be"),
        (lambda s, r: (s, r, 2.5), "`horizon` must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(change, message):
    with pytest.raises(InputError, match=message):
        check_signal(*change(*market(100)))


@pytest.mark.parametrize(
    "option", [{"delay": -1}, {"holdout": 1}, {"scaling": "log"}, {"quantiles": 1}]
)
def test_a_bad_option_is_refused(option):
    with pytest.raises(InputError):
        check_signal(*market(100), **option)


def test_the_forecast_and_its_sign_rule_equal_a_plain_loop():
    signal, returns = market(153, ic=0.3)
    check, target = check_signal(signal, returns, 3), forward(returns, 3)
    rows = range(30 + 2, 153)  # a fifth of 150 rows to learn from, then the wait for their targets
    lines = [np.polyfit(signal[: t - 2], target[: t - 2], 1) for t in rows]
    predicted = signal[32:] * [line[0] for line in lines] + [line[1] for line in lines]
    mean = target.expanding().mean().shift(3)[32:]
    r2 = 1 - ((target - predicted) ** 2).sum() / ((target - mean) ** 2).sum()
    assert (check.forecast.r2, check.forecast.gain.iloc[-1]) == pytest.approx((r2, r2))
    assert check.forecast.always_up == (target[32:-3] > 0).mean()
    position = np.sign(predicted).rolling(3, min_periods=1).sum() / 3
    np.testing.assert_allclose(check.strategy.returns, (position.shift() * returns[32:])[1:])


def test_at_the_break_even_cost_the_sign_rule_earns_what_buy_and_hold_does():
    strategy = check_signal(*market(ic=0.2), 1).strategy
    rule, held = strategy.summary(strategy.break_even)["mean_return"]
    assert strategy.break_even > 5 and rule == pytest.approx(held)
    assert strategy.turnover == pytest.approx(252, rel=0.1)  # turns round, trading 2, half the days
