import numpy as np
import pandas as pd
import pytest
from scipy import stats

import engine
from engine.data.teaching import QUARTET, TEACHING


def figures(x, y):
    line = stats.linregress(x, y)
    return [x.mean(), x.var(), y.mean(), y.var(), line.intercept, line.slope, line.rvalue**2]


@pytest.mark.parametrize("seed", range(10))
def test_the_four_sets_have_anscombes_figures_and_shapes(shared_data, seed):
    published = pd.read_csv(shared_data / "textbook" / "anscombe.csv").sort_values(["x", "y"])
    frame = engine.sample("quartet", seed=seed).frame
    for (x, y), (name, his) in zip(QUARTET, published.groupby("dataset"), strict=True):
        assert figures(frame[x], frame[y]) == pytest.approx(figures(his.x, his.y), abs=0.006)
        np.testing.assert_array_equal(frame[x], his.x)
        if name in ("II", "III"):  # a parabola, and a line with one stray, leave nothing to chance
            np.testing.assert_allclose(frame[y], his.y, atol=0.011)


@pytest.mark.parametrize("name", TEACHING)
def test_the_seed_decides_a_lessons_sample(name):
    assert engine.sample(name).digest == engine.sample(name).digest
    assert engine.sample(name).digest != engine.sample(name, seed=1).digest


@pytest.mark.parametrize("likeness", [0, 0.5, 0.99])
def test_twins_are_as_alike_as_asked(likeness):
    frame = engine.sample("twins", n=50_000, likeness=likeness).frame
    assert frame["Reading"].corr(frame["Practice"]) == pytest.approx(likeness, abs=0.01)
    assert frame["Practice"].std() == pytest.approx(frame["Reading"].std(), rel=0.02)


@pytest.mark.parametrize(
    ("name", "keywords", "message"),
    [
        ("twins", {"likeness": 2}, "from -1 to 1"),
        ("simple", {"likeness": 0.5}, "Only the sample `twins`"),
        ("walks", {"n": 10}, "takes a seed"),
    ],
)
def test_a_setting_that_a_sample_lacks_is_refused(name, keywords, message):
    with pytest.raises(engine.InputError, match=message):
        engine.sample(name, **keywords)
