import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import engine

XS = ["X_1", "X_2"]


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("broken", ["outliers", "fat_tails", None])
def test_huber_equals_statsmodels_rlm(broken, intercept):
    frame = engine.sample("multiple", broken=broken).frame
    x = sm.add_constant(frame[XS]) if intercept else frame[XS]
    peer = sm.RLM(frame["Y"], x).fit(conv="coefs", tol=1e-12, maxiter=500)
    fit = engine.fit(frame, "Y", XS, "huber", "classical", intercept=intercept)
    np.testing.assert_allclose(fit.coefficients["estimate"], peer.params, rtol=1e-7)
    np.testing.assert_allclose(fit.coefficients["std_error"], peer.bse, rtol=1e-7)
    np.testing.assert_allclose(fit.estimate.weights, peer.weights, rtol=1e-6)
    assert fit.summary["scale"] == pytest.approx(peer.scale)
    plain = sm.OLS(frame["Y"], x).fit().params
    np.testing.assert_allclose(fit.details.comparison["least_squares"], plain)


def test_how_wild_an_outlier_is_makes_no_difference():
    frame = engine.sample("simple").frame.copy()
    slopes = []
    for wild in (1e3, 1e12):
        frame.loc[90, "Y"] = wild
        slopes.append(engine.fit(frame, "Y", "X", "huber").coefficients["estimate"]["X"])
    assert slopes[0] == pytest.approx(slopes[1], rel=1e-7)


def test_sandwich_errors_hold_their_rate_when_noise_grows_with_the_predictor():
    rng = np.random.default_rng(0)
    alarms = []
    for _ in range(400):
        x = rng.normal(size=200)
        frame = pd.DataFrame({"x": x, "y": rng.standard_t(4, 200) * (0.3 + np.abs(x))})
        alarms.append(engine.fit(frame, "y", "x", "huber").coefficients["p_value"]["x"] < 0.05)
    assert 0.02 < np.mean(alarms) < 0.085


def test_a_mostly_exact_line_is_found_and_gets_no_p_values():
    frame = engine.sample("simple", noise=0).frame.copy()
    frame.loc[::10, "Y"] += 100
    fit = engine.fit(frame, "Y", "X", "huber")
    np.testing.assert_allclose(fit.coefficients["estimate"], [50, 2])
    assert fit.coefficients["p_value"].isna().all()
    assert "Over half" in fit.absent["p_value"]
