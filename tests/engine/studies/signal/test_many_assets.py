import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

import engine
from benchmarks.null_histories import draw_assets
from engine import InputError, PriceSignal, check_signal
from engine.data.offline import INDUSTRIES
from engine.solvers.ranks import ranks


def panel(rows=300, assets=20, seed=0, ic=0.0, blanks=True):
    rng = np.random.default_rng(seed)
    dates, names = pd.bdate_range("2015-01-01", periods=rows), [f"A{i:02}" for i in range(assets)]
    signal = pd.DataFrame(rng.normal(size=(rows, assets)), dates, names)
    noise = draw_assets(rng, rows, assets) if blanks else rng.normal(0, 0.01, (rows, assets))
    returns = noise + 0.01 * ic * signal.shift(fill_value=0)
    return signal.where(returns.notna()), returns


@given(st.integers(0, 10_000))
def test_ranks_equal_pandas_with_ties_and_blanks(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.integers(0, 4, (8, 6))).where(rng.random((8, 6)) < 0.7)
    expected = (table.rank(axis=1) - 0.5).div(table.count(axis=1), axis=0) - 0.5
    np.testing.assert_allclose(ranks(table.to_numpy(float)), expected, atol=1e-15)


@pytest.mark.parametrize("horizon", [1, 5])
def test_the_ic_of_each_date_is_spearman_s_among_the_assets_present(horizon):
    signal, returns = panel(rows=80)
    signal = signal.round(1)
    target = returns.rolling(horizon).sum().shift(-horizon)[:-horizon]
    expected = signal[:-horizon].corrwith(target, axis=1, method="spearman")
    check = check_signal(signal, returns, horizon)
    np.testing.assert_allclose(check.ic_by_date, expected, atol=1e-12)
    assert (check.ic, check.ic_spread) == pytest.approx((expected.mean(), expected.std()))


def test_quantile_returns_turnover_and_rank_autocorrelation_equal_pandas():
    signal, returns = panel(rows=80, blanks=False)
    signal = signal.ewm(span=10).mean()
    check = check_signal(signal, returns, 3)
    target = returns.rolling(3).sum().shift(-3)
    group = signal.apply(lambda row: pd.qcut(row, 5, labels=False), axis=1)
    expected = target.sub(target.mean(axis=1), axis=0).stack().groupby(group.stack()).mean()
    np.testing.assert_allclose(check.by_quantile["mean_return"], expected)
    new = ((group == 4) & (group.shift(3) != 4)).sum(axis=1) / 4
    np.testing.assert_allclose(check.turnover["top"], new[3:])
    similar = signal[3:].corrwith(signal.shift(3)[3:], axis=1, method="spearman")
    np.testing.assert_allclose(check.turnover["rank_autocorrelation"], similar)


def test_the_verdict_tests_the_mean_of_the_overlapping_portfolios():
    signal, returns = panel(blanks=False, ic=0.05)
    weights = signal.rank(axis=1) - 10.5
    weights = 2 * weights.div(weights.abs().sum(axis=1), axis=0)
    held = weights.rolling(5, min_periods=1).sum() / 5
    earned = (held.shift() * returns).sum(axis=1)[1:]
    check = check_signal(signal, returns, 5)
    np.testing.assert_allclose(check.strategy.returns, earned, atol=1e-14)
    np.testing.assert_allclose(check.strategy.traded[1:], held.diff().abs().sum(axis=1)[1:-1])
    model = sm.OLS(earned, np.ones(len(earned)))
    options = {"maxlags": 5, "use_correction": True}
    fits = model.fit(), model.fit(cov_type="HAC", cov_kwds=options, use_t=True)
    assert check.p_value == pytest.approx(max(fit.pvalues.iloc[0] for fit in fits))


def test_a_planted_signal_is_found_and_a_common_move_changes_nothing():
    signal, returns = panel(ic=0.15)
    check = check_signal(signal, returns, 1)
    assert (check.verdict, check.direction) == ("evidence", 1)
    assert check.by_quantile["mean_return"].iloc[-1] > 0 < check.walk_forward_return
    moved = check_signal(signal, returns.add(np.cos(np.arange(300)) / 10, axis=0), 1)
    assert (moved.ic, moved.p_value) == pytest.approx((check.ic, check.p_value))


def test_long_tables_and_shuffled_columns_give_the_wide_result():
    signal, returns = panel(ic=0.1)
    expected = check_signal(signal, returns).p_value
    shapes = [
        lambda table: table.stack().dropna(),
        lambda table: table.stack().dropna().swaplevel(),
        lambda table: table.stack().dropna().reset_index(),
        lambda table: table.stack().dropna().reset_index(level=1),
        lambda table: table.stack().dropna().reset_index().astype({"level_0": str}),
        lambda table: table.iloc[:, ::-1],
    ]
    for shape in shapes:
        assert check_signal(shape(signal), shape(returns)).p_value == pytest.approx(expected)
        assert check_signal(shape(signal), returns).p_value == pytest.approx(expected)


@pytest.mark.parametrize("horizon", [1, 21])
def test_a_table_that_has_seen_the_future_is_a_leak(horizon):
    _, returns = panel(rows=500)
    own_target = returns.rolling(horizon).sum().shift(-horizon)
    assert check_signal(own_target, returns, horizon).verdict == "leak"
    assert check_signal(returns, returns, horizon).verdict == "no_evidence"


def test_industry_momentum_is_evidence():
    returns = engine.sample("portfolios").frame[list(INDUSTRIES)]
    check = check_signal(PriceSignal("momentum", 12), returns, 1)
    assert (check.verdict, check.direction) == ("evidence", 1)


def test_a_horizon_over_a_tenth_of_the_dates_is_too_little_data():
    assert check_signal(*panel(rows=100), 21).verdict == "too_little_data"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s, r: (s.add_prefix("x"), r), "Name each asset the same way"),
        (lambda s, r: (s.iloc[:, :2], r.iloc[:, :2]), "needs 3 assets"),
        (lambda s, r: ((0 * s).add(np.arange(300), axis=0), r), "the same for every asset"),
        (lambda s, r: (pd.concat([s.stack()] * 2), r), "more than once"),
    ],
)
def test_a_table_that_cannot_be_ranked_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        check_signal(*change(*panel()))
