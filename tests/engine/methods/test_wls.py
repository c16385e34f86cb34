import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import engine

XS = ["X_1", "X_2"]


@pytest.fixture
def frame():
    frame = engine.sample("multiple", n=200).frame
    return frame.assign(w=np.random.default_rng(1).uniform(0.1, 5, 200))


@pytest.mark.parametrize(("errors", "cov_type"), [("classical", "nonrobust"), ("hc3", "HC3")])
def test_a_weight_column_equals_statsmodels(frame, errors, cov_type):
    peer = sm.WLS(frame["Y"], sm.add_constant(frame[XS]), frame["w"]).fit(
        cov_type=cov_type, use_t=True
    )
    fit = engine.fit(frame, "Y", XS, "wls", errors, weights="w")
    columns = [peer.params, peer.bse, peer.tvalues, peer.pvalues, peer.conf_int()]
    np.testing.assert_allclose(fit.coefficients, np.column_stack(columns), rtol=1e-8)
    figures = fit.summary[["r2", "adj_r2", "f", "log_likelihood", "aic"]]
    expected = [peer.rsquared, peer.rsquared_adj, peer.fvalue, peer.llf, peer.aic]
    np.testing.assert_allclose(figures, expected, rtol=1e-8)


@pytest.mark.parametrize(
    ("options", "decay"),
    [({"decay": 0.97}, 0.97), ({"half_life": 20}, 0.5 ** (1 / 20)), ({}, 0.5 ** (1 / 50))],
)
def test_decay_equals_statsmodels_with_the_newest_row_weighing_one(frame, options, decay):
    weights = decay ** np.arange(200)[::-1]
    peer = sm.WLS(frame["Y"], sm.add_constant(frame[XS]), weights).fit(cov_type="HC3")
    fit = engine.fit(frame, "Y", XS, "wls", **options)
    np.testing.assert_allclose(fit.estimate.weights, weights)
    np.testing.assert_allclose(fit.coefficients["estimate"], peer.params, rtol=1e-8)
    np.testing.assert_allclose(fit.coefficients["std_error"], peer.bse, rtol=1e-8)
    assert fit.summary["effective_n"] == pytest.approx(weights.sum() ** 2 / (weights**2).sum())


def test_a_row_of_no_weight_is_as_good_as_left_out(frame):
    frame.loc[::3, "w"] = 0
    with_zeros, without = (
        engine.fit(rows, "Y", XS, "wls", "classical", weights="w")
        for rows in (frame, frame.query("w > 0"))
    )
    np.testing.assert_allclose(with_zeros.coefficients, without.coefficients, rtol=1e-8)
    np.testing.assert_allclose(with_zeros.summary.drop("rmse"), without.summary.drop("rmse"))


def test_decay_calls_noise_real_about_one_time_in_twenty_even_if_classical_errors_are_asked_for():
    rng = np.random.default_rng(0)
    frames = (pd.DataFrame(rng.normal(size=(400, 2)), columns=["x", "y"]) for _ in range(500))
    fits = [engine.fit(frame, "y", "x", "wls", "classical", half_life=10) for frame in frames]
    assert fits[0].errors == "hc3"
    assert 0.02 < np.mean([fit.coefficients["p_value"]["x"] < 0.05 for fit in fits]) < 0.08


def test_weights_that_fade_to_nothing_still_give_every_figure():
    fit = engine.fit(engine.sample("curve", n=20_000), "Y", "X", "wls", half_life=8)
    assert np.isfinite(fit.coefficients).all(axis=None)
    assert fit.summary["n"] == 20_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decay": 0.9, "half_life": 5}, "Give only one"),
        ({"weights": "X_1"}, "`X_1` is negative"),
        ({"half_life": 0.5}, "too few for 3 coefficients"),
        ({"decay": 1.5}, "must be a number"),
    ],
)
def test_unusable_weights_are_refused_with_the_cause(frame, options, message):
    with pytest.raises(engine.InputError, match=message):
        engine.fit(frame, "Y", XS, "wls", **options)
