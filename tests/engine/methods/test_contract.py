"""What every method in the registry promises."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.methods.fitting import prepare
from engine.methods.registry import METHODS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
every_method = pytest.mark.parametrize("method", METHODS)


def table(seed=0, rows=160):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"a": rng.normal(size=rows), "b": rng.uniform(-2, 2, rows)})
    frame["y"] = np.sin(frame["a"]) + 0.5 * frame["b"] + 0.7 * rng.standard_t(5, rows)
    return frame.assign(group=rng.choice(["north", "south"], rows))


def with_holes():
    frame = table()
    frame.loc[::7, "a"] = frame.loc[::11, "y"] = np.nan
    return frame


KINDS = {
    "one predictor": lambda: (engine.sample("simple"), "Y", ["X"], {}),
    "two predictors": lambda: (engine.sample("multiple"), "Y", ["X_1", "X_2"], {}),
    "many predictors": lambda: (engine.sample("factor_zoo"), "Y", [f"F0{i}" for i in "12345"], {}),
    "no noise": lambda: (engine.sample("curve", noise=0), "Y", ["X"], {}),
    "zero or one": lambda: (engine.sample("yes_no"), "Y", ["X"], {}),
    "prices": lambda: (engine.sample("indices"), "Nasdaq", ["S&P 500"], {}),
    "a prediction": lambda: (engine.sample("indices"), "Nasdaq", ["S&P 500"], {"horizon": 5}),
    "a category": lambda: (table(), "y", ["a", "group"], {}),
    "only a category": lambda: (table(), "y", ["group"], {}),
    "a text target": lambda: (table(), "group", ["a"], {}),
    "a square": lambda: (table(), "y", ["a"], {"interactions": [("a", "a")]}),
    "missing cells": lambda: (with_holes(), "y", ["a", "b"], {}),
    "few rows": lambda: (table(rows=24), "y", ["a"], {}),
    "seven rows": lambda: (table(rows=7).assign(a=[0, 3, 1, 2, 4, 6, 5]), "b", ["a"], {}),
}


@every_method
@pytest.mark.parametrize("kind", KINDS)
def test_it_runs_with_no_options_and_every_absent_figure_has_a_reason(method, kind):
    data, y, xs, keywords = KINDS[kind]()
    if len(xs) > (METHODS[method].most_terms or len(xs)):
        with pytest.raises(engine.InputError, match="at most"):
            engine.fit(data, y, xs, method, **keywords)
        return
    fit = engine.fit(data, y, xs, method, **keywords)
    rows = fit.observations
    assert np.isfinite(rows).all(axis=None)
    np.testing.assert_allclose(rows["actual"] - rows["fitted"], rows["residual"])
    assert fit.summary["rmse"] == pytest.approx(np.sqrt(np.mean(rows["residual"] ** 2)))
    np.testing.assert_allclose(fit.predict(data)[rows.index], rows["fitted"], atol=1e-9)
    assert set(fit.summary.index[fit.summary.isna()]) <= set(fit.absent)
    assert fit.coefficients["p_value"].notna().all() or fit.absent["p_value"]
    assert len(fit.coefficients) or fit.absent["estimate"]
    assert all(check.finding for check in engine.diagnose(fit).values())


@every_method
@settings(max_examples=6)
@given(
    seed=st.integers(0, 99),
    scale=st.sampled_from([1e-6, -0.01, 3.0, 1e5]),
    shift=st.sampled_from([0.0, -7.0, 1e4]),
    xs=st.sampled_from([["a"], ["a", "b"]]),
)
def test_rescaling_or_shifting_a_predictor_leaves_fitted_values_alone(
    method, seed, scale, shift, xs
):
    frame = table(seed)
    moved = frame.assign(a=(frame["a"] + shift) * scale)
    before, after = (engine.fit(rows, "y", xs, method).estimate.fitted for rows in (frame, moved))
    np.testing.assert_allclose(after, before, atol=1e-6)


@every_method
def test_an_estimate_reads_only_the_rows_of_its_design(method):
    frame = table().set_axis(pd.date_range("2020-01-01", periods=160))
    changed = frame.copy()
    changed.iloc[100:, :3] = changed.iloc[100:, :3] * -40 + 3
    fitted = []
    for rows in (frame, changed):
        fit = engine.fit(rows, "y", ["a", "b"])
        found, options, design = prepare(fit.data, fit.spec.with_method(method))
        fitted.append(found.estimate(design.take(slice(100)), options).fitted)
    np.testing.assert_array_equal(*fitted)


@every_method
@pytest.mark.parametrize("dated", [False, True])
def test_any_small_or_flat_window_gives_numbers_or_an_input_error(method, dated):
    frame = table().assign(flag=np.arange(160) // 80, count=np.arange(160) % 3)
    frame.loc[:9, "y"] = 1.0
    if dated:
        frame.index = pd.date_range("2020-01-01", periods=160)
    fitted = 0
    for xs in (["a"], ["a", "flag"], ["count", "b"]):
        fit = engine.fit(frame, "y", xs)
        found, options, design = prepare(fit.data, fit.spec.with_method(method))
        for rows in (1, 2, 3, 4, 5, 8, 13, 20, 81):
            try:
                estimate = found.estimate(design.take(slice(rows)), options)
            except engine.InputError:
                continue
            fitted += 1
            assert np.isfinite(estimate.fitted).all(), (xs, rows)
    assert fitted >= 5
