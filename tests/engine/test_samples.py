import numpy as np
import pytest

import engine
from engine.data.samples import SYNTHETIC


def test_the_simple_sample_is_even_steps_plus_normal_noise():
    frame = engine.sample("simple", seed=4).frame
    x = np.linspace(-5, 50, 100)
    np.testing.assert_allclose(frame["X"], x)
    np.testing.assert_allclose(frame["Y"], 50 + 2 * x + np.random.default_rng(4).normal(0, 20, 100))


def test_a_large_sample_gives_back_the_chosen_coefficients_and_noise():
    data = engine.sample("multiple", n=50_000, noise=5, coefficients={"X_2": -7})
    fit = engine.fit(data, "Y", ["X_1", "X_2"])
    np.testing.assert_allclose(fit.coefficients["estimate"], [50, 1, -7], rtol=3e-3)
    assert fit.summary[["n", "rmse"]].tolist() == pytest.approx([50_000, 5], rel=0.02)


@pytest.mark.parametrize("name", SYNTHETIC)
def test_the_truth_is_the_mean_of_the_target_and_the_seed_decides_the_rest(name):
    data = engine.sample(name, n=20_000)
    misses = data.frame[data.truth.target] - data.truth.mean(data.frame)
    assert abs(misses.mean()) < 4 * misses.std() / np.sqrt(20_000)
    assert engine.sample(name).digest == engine.sample(name).digest
    assert engine.sample(name).digest != engine.sample(name, seed=1).digest


@pytest.mark.parametrize(
    "keywords",
    [{"name": "-1"}, {"n": -1}, {"seed": -1}, {"noise": -1}, {"broken": "-1"}],
)
def test_a_bad_setting_is_named(keywords):
    with pytest.raises(engine.InputError, match="`-1`"):
        engine.sample(**keywords)
