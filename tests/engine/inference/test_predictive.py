import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.multitest import multipletests

import engine
from engine.inference.multiple import holm


def reference_series():
    signal, returns, last = np.zeros(200), np.zeros(200), 0.0
    for t in range(200):
        returns[t] = 0.01 * np.sin(t**2) + 0.001 * last
        last = signal[t] = 0.9 * last + 0.5 * (np.cos(3 * t**2) - np.sin(t**2))
    return signal, returns


@pytest.mark.parametrize(
    ("horizon", "expected"),
    [
        (1, [0.00112074, 2.79922, -0.194746, 2.02024, 0.0433583]),
        (5, [0.00486175, 2.53227, -0.170425, 1.85057, 0.0642314]),
    ],
)
def test_the_reference_series_gives_the_reference_values(horizon, expected):
    test = engine.signal_test(*reference_series(), horizon=horizon)
    found = [test.slope, test.hodrick, test.echo, test.statistic, test.p_value]
    assert found == pytest.approx(expected, rel=5e-6)


@given(st.integers(0, 10_000), st.integers(1, 10))
def test_with_blanks_the_slope_is_least_squares_and_the_interval_agrees_with_p(seed, horizon):
    rng = np.random.default_rng(seed)
    signal, returns = rng.normal(size=(2, 200))
    returns[1:] += 0.15 * signal[:-1]
    signal[rng.integers(200, size=5)] = returns[rng.integers(200, size=5)] = np.nan
    test = engine.signal_test(signal, returns, horizon)
    forward = pd.Series(returns).rolling(horizon).sum().shift(-horizon)
    pairs = pd.DataFrame({"x": signal, "y": forward}).dropna()
    assert test.slope == pytest.approx(np.polyfit(pairs["x"], pairs["y"], 1)[0])
    assert test.ic == pytest.approx(pairs.corr().iloc[0, 1])
    assert (test.low > 0 or test.high < 0) == (test.p_value < 0.05)


def test_a_prediction_from_one_predictor_reports_the_predictive_test():
    signal, returns = reference_series()
    fit = engine.fit(pd.DataFrame({"x": signal, "r": returns}), "r", ["x"], horizon=5)
    slope = fit.coefficients.loc["x", ["estimate", "statistic", "p_value"]]
    assert slope.tolist() == pytest.approx([0.00486175, 1.85057, 0.0642314], rel=5e-6)
    assert np.isnan(fit.summary["f_p_value"])


def test_a_prediction_from_several_predictors_has_no_coefficient_p_values():
    signal, returns = reference_series()
    data = pd.DataFrame({"x": signal, "other": np.cos(np.arange(200.0) ** 3), "r": returns})
    fit = engine.fit(data, "r", ["x", "other"], horizon=1)
    assert fit.coefficients["p_value"].isna().all()
    assert "predictive test" in fit.absent["p_value"]
    assert fit.evidence.loc["x", "adjusted_p"] == pytest.approx(2 * 0.0433583, rel=5e-6)


@pytest.mark.parametrize(
    ("target", "horizon", "reason"), [("r", 21, "over a tenth"), ("walk", 1, "its own last value")]
)
def test_no_p_value_is_given_outside_the_limits_of_the_test(target, horizon, reason):
    signal, returns = reference_series()
    data = pd.DataFrame({"x": signal, "r": returns, "walk": returns.cumsum()})
    fit = engine.fit(data, target, ["x"], horizon=horizon)
    assert fit.coefficients["p_value"].isna().all()
    assert reason in fit.absent["p_value"]


@given(st.lists(st.floats(0, 1), min_size=1, max_size=8))
def test_holm_equals_statsmodels_and_ignores_blanks(p_values):
    expected = multipletests(p_values, method="holm")[1]
    np.testing.assert_allclose(holm([np.nan, *p_values]), [np.nan, *expected])
