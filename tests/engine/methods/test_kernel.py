import tracemalloc

import numpy as np
import pandas as pd
import pytest
from statsmodels.nonparametric.kernel_regression import KernelReg

import engine
from engine.design.splits import cv_folds

WINDOWS = {
    "gaussian": lambda u: np.exp(-(u**2) / 2),
    "epanechnikov": lambda u: np.maximum(1 - u**2 / 5, 0),
}


def wave(rows=300, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"a": rng.normal(size=rows), "b": rng.uniform(0, 30, rows)})
    return frame.assign(y=np.sin(2 * frame["a"]) + frame["b"] / 30 + 0.3 * rng.normal(size=rows))


def by_definition(x, y, places, widths, kernel, local):
    values = []
    for place in places:
        root = np.sqrt(WINDOWS[kernel]((x - place) / widths).prod(axis=1))
        terms = np.column_stack([np.ones(len(x)), x - place])[:, : 1 if local == "constant" else 3]
        values.append(np.linalg.lstsq(terms * root[:, None], y * root)[0][0])
    return np.array(values)


@pytest.mark.parametrize(("local", "kind"), [("constant", "lc"), ("linear", "ll")])
@pytest.mark.parametrize("xs", [["a"], ["a", "b"]])
def test_the_gaussian_curve_equals_statsmodels(xs, local, kind):
    frame, widths = wave(), [0.3, 4.0][: len(xs)]
    peer = KernelReg(frame["y"], frame[xs], "c" * len(xs), kind, bw=widths, rng=0).fit()[0]
    fit = engine.fit(frame, "y", xs, "kernel", local=local, bandwidth=0.3, bandwidth_2=4.0)
    np.testing.assert_allclose(fit.estimate.fitted, peer, atol=1e-3)


@pytest.mark.parametrize("local", ["constant", "linear"])
@pytest.mark.parametrize("xs", [["a"], ["a", "b"]])
def test_the_epanechnikov_curve_equals_its_definition(xs, local):
    frame, widths = wave(), [0.4, 5.0][: len(xs)]
    options = {"kernel": "epanechnikov", "local": local, "bandwidth": 0.4, "bandwidth_2": 5.0}
    fit = engine.fit(frame, "y", xs, "kernel", **options)
    x = fit.design.x
    expected = by_definition(x, fit.design.y, x, widths, "epanechnikov", local)
    np.testing.assert_allclose(fit.estimate.fitted, expected, atol=1e-3)


@pytest.mark.parametrize("kernel", WINDOWS)
def test_there_is_no_value_where_there_is_no_data(kernel):
    frame = pd.concat([wave(), wave(seed=1).eval("a = a + 20")], ignore_index=True)
    fit = engine.fit(frame, "y", "a", "kernel", kernel=kernel, bandwidth=0.3)
    values = fit.predict(pd.DataFrame({"a": [-1e9, -6, 0, 10, 20, 26]}))
    assert values.notna().tolist() == [False, False, True, False, True, False]


def test_one_far_off_row_changes_neither_the_bandwidth_nor_the_curve_much():
    frame = wave(1000)
    wild = frame.copy()
    wild.loc[0, "a"] = 1e9
    clean, stained = (engine.fit(rows, "y", "a", "kernel") for rows in (frame, wild))
    assert stained.details.value == pytest.approx(clean.details.value, rel=0.05)
    np.testing.assert_allclose(stained.estimate.fitted[1:], clean.estimate.fitted[1:], atol=0.03)
    assert stained.estimate.fitted[0] == pytest.approx(frame["y"][0], abs=1e-4)


@pytest.mark.parametrize("dated", [False, True])
@pytest.mark.parametrize("local", ["constant", "linear"])
def test_validation_errors_equal_a_fresh_fit_of_each_fold(local, dated):
    frame = wave()
    if dated:
        frame = frame.set_axis(pd.date_range("2020-01-01", periods=300))
    fit = engine.fit(frame, "y", "b", "kernel", local=local)
    x, y, tuning = fit.design.x, fit.design.y, fit.details.tuning
    assert tuning.forward == dated
    for width, error in tuning.table["validation"].iloc[[0, 6, 11]].items():
        misses = [
            y[f.test] - by_definition(x[f.train], y[f.train], x[f.test], width, "gaussian", local)
            for f in cv_folds(fit.design)
        ]
        assert error == pytest.approx(np.sqrt(np.mean(np.concatenate(misses) ** 2)), rel=1e-3)


def test_a_very_wide_local_line_is_least_squares_with_two_parameters():
    frame = wave()
    fit = engine.fit(frame, "y", "a", "kernel", local="linear", bandwidth=1000.0)
    line = engine.fit(frame, "y", "a").estimate.fitted
    np.testing.assert_allclose(fit.estimate.fitted, line, atol=1e-3)
    assert fit.estimate.parameters == pytest.approx(2, abs=0.01)


def test_memory_grows_with_the_rows_and_not_with_their_square():
    frame = wave(50_000)
    tracemalloc.start()
    engine.fit(frame, "y", ["a", "b"], "kernel")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6  # rows by rows would be 20,000 MB


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bandwidth": 0.0}, "too narrow"),
        ({"bandwidth": 1e-6}, "spread"),
        ({"bandwidth_2": 1}, "first"),
    ],
)
def test_unusable_bandwidths_are_refused(options, message):
    with pytest.raises(engine.InputError, match=message):
        engine.fit(wave(), "y", ["a", "b"], "kernel", **options)


def test_two_predictors_with_very_long_tails_still_get_a_bandwidth():
    frame = pd.DataFrame(np.random.default_rng(0).standard_t(2, (30_000, 3)), columns=[*"aby"])
    fit = engine.fit(frame.eval("y = y / 100 + sin(3 * a)"), "y", ["a", "b"], "kernel")
    assert np.isfinite(fit.estimate.fitted).all()
    assert fit.summary["r2"] > 0.8


@pytest.mark.parametrize("kernel", WINDOWS)
def test_a_line_through_a_handful_of_rows_equals_its_definition(kernel):
    frame, options = wave(60), {"local": "linear", "bandwidth": 0.6, "bandwidth_2": 6.0}
    fit = engine.fit(frame, "y", ["a", "b"], "kernel", kernel=kernel, **options)
    new = frame.query("abs(a) < 1.2").eval("a = a + 0.1")[["a", "b"]]
    expected = by_definition(fit.design.x, fit.design.y, new.to_numpy(), [0.6, 6], kernel, "linear")
    np.testing.assert_allclose(fit.predict(new), expected, atol=1e-4)
