"""'Allowed for' is said only where it is true, and a remedy leads somewhere."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

import engine
from engine.methods.fitting import fit_spec


def noise(rows, seed=0):
    values = np.random.default_rng(seed).normal(size=(rows, 2))
    return pd.DataFrame(values, pd.date_range("2020", periods=rows), ["x", "y"])


def test_the_default_lags_do_not_allow_for_a_weekly_echo():
    data = noise(1000).apply(lambda column: lfilter([1], [1, 0, 0, 0, 0, 0, 0, -0.6], column))
    fit = engine.fit(data, "y", "x")
    check = engine.diagnose(fit)["independence"]
    assert check.alarm and check.remedy.spec.lags > 21
    mended = fit_spec(fit.data, check.remedy.spec)
    assert engine.diagnose(mended)["independence"].allowed_for
    assert mended.coefficients["std_error"]["x"] > 1.2 * fit.coefficients["std_error"]["x"]


@pytest.mark.parametrize("horizon", [1, 5])
def test_the_predictive_test_does_not_allow_for_smoothed_outcomes(horizon):
    data = noise(3000)
    smooth = data.assign(y=lfilter([1], [1, -0.18], data["y"]))
    assert engine.diagnose(engine.fit(smooth, "y", "x", horizon=horizon))["independence"].alarm
    assert not engine.diagnose(engine.fit(data, "y", "x", horizon=horizon))["independence"].alarm


@pytest.mark.parametrize("method", ["ols", "huber"])
def test_huber_neither_bears_nor_mends_a_far_out_row(method):
    data = noise(100).assign(y=lambda table: table["y"] + table["x"])
    data.iloc[7] = [60, -60]
    fit = engine.fit(data, "y", "x", method=method)
    check = engine.diagnose(fit)["influence"]
    assert fit.coefficients["estimate"]["x"] < 0
    assert check.alarm and check.remedy.spec.exclude == (7,)


def test_a_remedy_never_undoes_the_method_that_the_last_one_chose():
    data = engine.sample("indices")
    for method in ("spline", "wls"):
        checks = engine.diagnose(engine.fit(data, "Nasdaq", "S&P 500", method=method))
        assert any(check.alarm for check in checks.values())
        assert {c.remedy.spec.method for c in checks.values() if c.remedy} <= {method}


def test_a_kernel_is_not_offered_more_terms_than_it_takes():
    data = engine.sample("multiple", n=100, broken="curvature")
    fit = engine.fit(data, "Y", ["X_1", "X_2"], method="kernel", bandwidth=50, bandwidth_2=50)
    check = engine.diagnose(fit)["linearity"]
    assert check.alarm and check.remedy is None


def test_a_descent_that_ran_away_passes_no_check():
    fit = engine.fit(engine.sample("simple"), "Y", "X", method="sgd", learning_rate=5)
    assert {check.status for check in engine.diagnose(fit).values()} == {"not applicable"}


def test_predicting_an_undated_random_walk_is_headed_by_the_unit_root_check():
    walk = noise(300).cumsum().reset_index(drop=True)
    check = engine.diagnose(engine.fit(walk, "y", engine.Feature("lag", "y")))["unit_root"]
    assert check.alarm and check.remedy.spec.changes
    assert engine.diagnose(engine.fit(walk, "y", "x", horizon=1))["independence"].alarm
