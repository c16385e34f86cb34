import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import RANSACRegressor

import engine


def steep_line(wild=30, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 100, 200)
    frame = pd.DataFrame({"x": x, "y": 5 + 20 * x + rng.uniform(-1, 1, 200)})
    frame.loc[: wild - 1, "y"] += rng.uniform(30, 90, wild)
    return frame


@pytest.mark.parametrize("wild", [0, 30, 85])
def test_exactly_the_planted_outliers_are_rejected_as_scikit_learn_does_at_the_same_limit(wild):
    frame = steep_line(wild)
    fit = engine.fit(frame, "y", "x", "ransac")
    peer = RANSACRegressor(residual_threshold=fit.details.limit, random_state=0, stop_probability=1)
    line = peer.fit(frame[["x"]], frame["y"]).estimator_
    assert np.flatnonzero(fit.details.held_back).tolist() == list(range(wild))
    np.testing.assert_allclose(fit.coefficients["estimate"], [line.intercept_, *line.coef_])


def test_a_cluster_of_far_off_rows_does_not_capture_the_line():
    frame = steep_line(0)
    frame.loc[:39, "x"] += 1000
    assert engine.fit(frame, "y", "x", "ransac").coefficients["estimate"]["x"] == pytest.approx(
        20, abs=0.01
    )


@pytest.mark.parametrize("method", ["huber", "ransac"])
@pytest.mark.parametrize("unit", [1e-8, 1e8])
def test_the_slope_is_the_same_in_any_units(method, unit):
    frame = engine.sample("simple", broken="outliers").frame
    slopes = [
        engine.fit(rows, "Y", "X", method).coefficients["estimate"]["X"]
        for rows in (frame, frame * unit)
    ]
    assert slopes[0] == pytest.approx(slopes[1], rel=1e-8)


@pytest.mark.parametrize("rows", [15, 100])
def test_clean_rows_are_seldom_rejected(rows):
    samples = (engine.sample("simple", n=rows, seed=seed) for seed in range(100))
    shares = [engine.fit(data, "Y", "X", "ransac").details.held_back.mean() for data in samples]
    assert np.mean(shares) < 0.03
