import numpy as np
import pandas as pd
import pytest

import engine
from engine.methods.registry import METHODS


@pytest.fixture
def market():
    """Daily returns of five assets, and factors with a risk-free rate."""
    rng, days = np.random.default_rng(1), pd.bdate_range("2019-01-01", periods=400)
    factors = pd.DataFrame(rng.normal(0, 0.01, (400, 3)), days, ["Mkt-RF", "SMB", "HML"])
    returns = factors @ rng.normal(size=(3, 5)) + rng.normal(0, 0.01, (400, 5))
    return returns.set_axis(list("ABCDE"), axis="columns"), factors.assign(RF=1e-4)


@pytest.mark.parametrize("errors", ["auto", "classical", "hc3", "newey_west"])
def test_the_factor_script_passes_and_notices_altered_data(export, market, errors):
    script = export(engine.factor_regression(*market, errors=errors))
    assert '"Joint test": {' in script.source
    assert script.complaint() is None
    assert script.complaint_if_reversed("C").startswith("Loadings:")


def test_the_factor_script_takes_off_the_risk_free_rate_itself(export, market):
    script = export(engine.factor_regression(*market))
    assert script.complaint_with(script.data.assign(RF=0.0)).startswith("Alpha: alpha")


@pytest.mark.parametrize(
    "choices",
    [
        {"frequency": "monthly", "lags": 2},
        {"weights": {"A": 0.6, "B": 0.4}},
        {"excess": {"A": True}, "model": "capm", "start": "2019-06-01"},
    ],
)
def test_the_factor_script_follows_the_choices(export, market, choices):
    assert export(engine.factor_regression(*market, **choices)).complaint() is None


def test_assets_with_histories_of_their_own_pass(export, market):
    returns, factors = market
    prices = 100 * (1 + returns).cumprod()
    prices.iloc[:100, 0] = prices.iloc[[50, 200, 201], 1] = prices.iloc[:-3, 2] = np.nan
    assets = engine.Dataset(prices, dict.fromkeys(prices, "price"), "daily")
    result = engine.factor_regression(assets, factors)
    script = export(result)
    assert list(result.left_out) == ["C"]
    assert script.data["date"].duplicated().sum() == 2  # B's returns over its days without a price
    assert script.complaint() is None


def test_an_asset_that_is_the_market_itself_passes(export, market):
    returns, factors = market
    tracker = factors["Mkt-RF"] + factors["RF"]
    for assets in (returns.assign(A=tracker), tracker.to_frame("A")):
        assert export(engine.factor_regression(assets, factors)).complaint() is None


@pytest.mark.parametrize(
    ("method", "keywords"),
    [("ridge", {}), ("lasso", {"horizon": 3}), ("elastic_net", {"mix": 0.3})],
)
def test_the_path_script_passes_and_notices_altered_data(export, table, method, keywords):
    rows = table if keywords else table.reset_index(drop=True)  # forward folds, or shuffled ones
    script = export(engine.path(rows, "y", ["a", "b", "group"], method, folds=2, **keywords))
    assert script.complaint() is None
    assert script.complaint_if_reversed("a").startswith("Slopes")


@pytest.mark.parametrize("method", METHODS)
def test_the_walk_forward_script_passes_and_notices_altered_data(export, table, method):
    schedule = {"min_train": 70, "window": 80, "refit": 40, "gap": 2, "horizon": 2}
    script = export(engine.walk_forward(table, "y", "a", method, **schedule))
    assert script.complaint() is None
    assert script.complaint_if_reversed("y").startswith("Out of sample:")


def test_windows_that_cross_a_gap_in_the_dates_are_skipped_as_in_the_app(export, table):
    broken = table.drop(table.index[80:100])
    assert (
        export(engine.walk_forward(broken, "y", "a", min_train=30, window=30)).complaint() is None
    )


@pytest.mark.parametrize("method", ["ols", "logistic", "lasso", "kernel"])
def test_the_k_fold_script_passes_and_notices_altered_data(export, table, method):
    script = export(engine.k_fold(table.reset_index(drop=True), "y", "a", method))
    assert script.complaint() is None
    assert script.complaint_if_reversed("y").startswith("Out of sample:")


@pytest.mark.parametrize("horizon", [1, 5, 60])  # the last is too long for a p-value
@pytest.mark.parametrize("assets", [["A"], list("ABCDE")])
def test_the_signal_script_passes_and_notices_altered_data(export, market, assets, horizon):
    returns = market[0][assets].drop(market[0].index[150:170])
    signal = returns.rolling(10).sum().round(2)
    signal.iloc[[30, 200], 0] = returns.iloc[250, -1] = np.nan
    script = export(engine.check_signal(signal, returns, horizon, delay=1))
    assert ('"p_value": [' in script.source) == (horizon < 60)
    assert script.complaint() is None
    assert script.complaint_if_reversed("A return").startswith("Signal:")


def test_a_sealed_holdout_stays_out_of_the_data(export, market):
    returns = market[0]["A"]
    check = engine.check_signal(returns.rolling(10).sum(), returns, holdout=0.2)
    script = export(check)
    assert pd.Timestamp(script.data["date"].max()) < check.seal.index[0]
    assert script.complaint() is None
    assert export(check.open_holdout()).complaint() is None
