"""A small seeded slice of the null grid, and "Run on noise"."""

import numpy as np
import pandas as pd
import pytest

import engine
from benchmarks import null_grid
from benchmarks.null_histories import draw_assets
from engine import PriceSignal, check_signal, run_on_noise


def test_on_a_slice_of_the_null_grid_only_our_test_keeps_its_promise():
    cells = pd.DataFrame(null_grid.one_asset_cells(np.random.default_rng(7), 2000, 120, "GARCH"))
    worst = cells.groupby("test")["false_alarms"].max()
    assert worst["Ours"] <= 0.07
    assert worst["Plain t-test"] > 0.5 and worst["Newey-West"] > 0.3
    assert cells.groupby("test")["power"].mean()["Ours"] > 0.6


def test_many_assets_with_a_market_factor_seldom_raise_a_false_alarm():
    rates = null_grid.many_asset_rates(np.random.default_rng(7), 200, 120, 12, 5).mean()
    assert rates["Ours"] <= 0.07 < 0.25 < rates["Plain t-test"]


def test_the_ledger_stops_the_best_of_fifty_noise_signals():
    rates = null_grid.best_of_fifty(np.random.default_rng(7), 100, rows=250)
    assert rates["Through the ledger"] <= 0.07 < 0.5 < rates["Alone"]


def test_noise_histories_rebuild_a_price_signal_and_fool_the_usual_tests():
    returns = engine.returns(engine.sample("indices")).frame["S&P 500"]
    noise = run_on_noise(check_signal(PriceSignal("momentum", 500), returns[:2000], 21))
    assert len(noise.runs) == 300
    assert noise.false_alarms["ours"] <= 0.07 < noise.false_alarms["newey_west"]
    assert noise.false_alarms["plain"] > 0.6
    # Only a signal rebuilt from each history echoes it, which drags the IC below zero.
    assert noise.runs["ic"].median() < -0.08


@pytest.mark.parametrize("assets", [1, 8])
def test_a_real_signal_stands_apart_from_its_noise_histories(assets):
    rng = np.random.default_rng(0)
    signal = pd.DataFrame(rng.normal(size=(600, assets)))
    check = check_signal(signal, draw_assets(rng, 600, assets) + 0.003 * signal.shift(), 1)
    noise = run_on_noise(check, histories=100, seed=3)
    assert noise.beaten == 0
    assert abs(noise.runs["ic"].mean()) < 0.02
    pd.testing.assert_frame_equal(noise.runs, run_on_noise(check, 100, seed=3).runs)
