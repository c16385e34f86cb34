"""The forms in which people hand over a signal all give the same answer, or a refusal."""

import numpy as np
import pandas as pd
import pytest

import engine

RNG = np.random.default_rng(0)
RETURNS = pd.Series(RNG.normal(0, 0.01, 2500), pd.bdate_range("2010", periods=2500))
SIGNAL = 0.2 * RETURNS.shift(-1, fill_value=0) + RNG.normal(0, 0.01, 2500)


def test_a_bare_array_follows_the_rows_of_the_other_as_they_were_given():
    ic = engine.check_signal(SIGNAL, RETURNS, 1).ic
    assert engine.check_signal(SIGNAL[::-1].to_numpy(), RETURNS[::-1], 1).ic == ic
    assert engine.check_signal(SIGNAL.set_axis(range(20, 2520)), RETURNS.to_numpy(), 1).ic == ic


def test_a_dataset_of_prices_is_taken_as_its_returns():
    data = engine.read((1 + RETURNS).cumprod().rename("Close").to_csv().encode())
    expected = engine.check_signal(SIGNAL, RETURNS[1:], 1).ic
    assert engine.check_signal(SIGNAL, data, 1).ic == pytest.approx(expected)


@pytest.mark.parametrize("returns", [RETURNS, RETURNS[::-1]])
def test_the_bare_test_refuses_series_that_are_out_of_order(returns):
    with pytest.raises(engine.InputError, match="oldest first"):
        engine.signal_test(SIGNAL[::-1], returns)


def test_a_months_figure_filled_down_from_its_first_day_is_a_leak():
    months = RETURNS.index.to_period("M")
    figure = RETURNS.groupby(months).sum() + RNG.normal(0, 0.03, months.nunique())
    early, in_time = (f[months].set_axis(RETURNS.index) for f in (figure, figure.shift()))
    assert engine.check_signal(early, RETURNS, 5).verdict == "leak"
    assert engine.check_signal(in_time, RETURNS, 5).verdict != "leak"


def test_a_planted_regime_that_flips_at_odd_times_is_evidence_and_no_leak():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        state = pd.Series(np.where(rng.random(2500) < 0.03, -1, 1).cumprod())
        returns = 0.0012 * state.shift(fill_value=0) + rng.normal(0, 0.01, 2500)
        assert engine.check_signal(state, returns, 1).verdict == "evidence"
