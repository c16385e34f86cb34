import numpy as np
import pandas as pd
import pytest

import engine

MOVES, OTHER, NOISE = np.random.default_rng(2).normal(size=(3, 250)).round(4)
PRICE = (100 * np.cumprod(1 + MOVES / 100)).round(4)


def read(columns, step="B", **keywords):
    dates = pd.date_range("2004-01-01", periods=250, freq=step, name="Date")
    return engine.read(pd.DataFrame(columns, dates).to_csv(), **keywords)


@pytest.mark.parametrize("scale", [0.1, 1, 10])
@pytest.mark.parametrize(
    "beside",
    [
        {"SPY": PRICE},
        {"Open": PRICE, "Close": PRICE},
        {"SPY": MOVES / 100},
        {"SPY": [f"{move}%" for move in MOVES]},
        {"y": MOVES, "b": OTHER},
        {"Visitors": 200 + 20 * MOVES},
    ],
)
def test_noise_beside_other_data_keeps_its_numbers(beside, scale):
    data = read(beside | {"mine": scale * NOISE})
    assert data.frame["mine"].tolist() == pytest.approx(scale * NOISE)


def test_the_receipt_names_a_column_taken_for_a_signal_and_its_kind_can_be_changed():
    columns = {"SPY": PRICE, "mine": NOISE}
    assert "like a signal: `mine`" in str(read(columns).receipt)
    for keywords in ({"kinds": {"mine": "return"}}, {"unit": "percent"}):
        assert read(columns, **keywords).frame["mine"].tolist() == pytest.approx(NOISE / 100)


@pytest.mark.parametrize(
    "beside",
    [
        {},
        {"Other": OTHER},
        {"VIX": 20 + OTHER},
        {"NAV": PRICE},
        {"SPY": (MOVES + NOISE) / 100},
        {"Mkt-RF": OTHER, "Gold": 100 * np.cumprod(1 + NOISE / 100)},
        {"T-Bill": np.linspace(0.01, 0.02, 250)},
    ],
)
def test_percent_returns_are_converted_among_their_like_or_beside_what_they_move_with(beside):
    data = read({"ACME": MOVES} | beside)
    assert data.frame["ACME"].tolist() == pytest.approx(MOVES / 100)


def test_a_quiet_fund_quoted_to_two_places_is_never_taken_for_decimals():
    quiet = (OTHER / 20).round(2)
    assert read({"Bonds": quiet, "Stocks": MOVES}).receipt.units["Bonds"] == "percent"
    with pytest.raises(engine.AmbiguousInput, match="percent or in decimals"):
        read({"Bonds": quiet})


def test_a_fund_that_seldom_loses_is_a_return():
    steady = (0.9 + 0.6 * MOVES).round(2)
    assert read({"ACME": steady}, "ME").frame["ACME"].tolist() == pytest.approx(steady / 100)


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("US10Y", PRICE / 25, "level"),
        ("^TNX", PRICE / 25, "level"),
        ("Return (bps)", 100 * MOVES, "level"),
        ("feature_a", NOISE, "level"),
        ("Total Return", PRICE / 100, "price"),
    ],
)
def test_yields_basis_points_and_the_growth_of_one_are_not_returns(name, cells, kind):
    data = read({name: cells})
    assert data.kinds[name] == kind
    assert data.frame[name].tolist() == pytest.approx(cells)


def test_three_years_of_monthly_prices_are_prices_however_little_they_trend():
    walks = 100 * np.cumprod(np.random.default_rng(0).normal(1, 0.04, (36, 100)), axis=0)
    months = pd.date_range("2020-01-31", periods=36, freq="ME", name="Date")
    data = engine.read(pd.DataFrame(walks, months).add_prefix("Class ").to_csv())
    assert set(data.kinds.values()) == {"price"}


def test_a_crash_in_monthly_prices_is_not_taken_for_a_split():
    prices = 100 * np.cumprod(1 + np.r_[MOVES[:100] / 20, -1 / 3, MOVES[101:] / 20])
    assert not read({"Close": prices}, "ME").receipt.warnings


def test_a_dataframe_of_returns_is_not_taken_for_prices():
    with pytest.raises(engine.InputError, match="`Fund` is often below zero"):
        engine.returns(pd.DataFrame({"Fund": MOVES / 100}))
