from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import InputError
from engine.solvers import window_sums

XS = ["a", "b"]
NOISE = 0.01


def table(rows=160, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(NOISE * rng.standard_t(5, (rows, 3)), columns=[*XS, "y"])
    frame["y"] += 0.002 + 1.2 * frame["a"] - 0.4 * frame["b"]
    return frame.set_axis(pd.bdate_range("2020-01-01", periods=rows))


def spiked(*columns, row=59):
    frame = table()
    frame.loc[frame.index[row], list(columns)] = 1e6
    return frame


HARD = {
    "returns": table(),
    "outlier in a predictor": spiked("a"),
    "outlier in the target": spiked("y"),
    "outlier in the first row": spiked("a", "y", row=0),
    "outlier in a predictor and the target": spiked("b", "y", row=45),
    "prices near 10,000": 10_000 + 100 * table().cumsum(),
    "nearly collinear": table().assign(b=lambda f: f["a"] + 1e-5 * f["b"]),
}


def fresh(frame):
    """By QR on centred columns, in statsmodels."""
    centre = frame.mean()
    x = frame[XS] - centre[XS]
    found = sm.OLS(frame["y"] - centre["y"], x.assign(const=1.0)).fit("qr")
    params = found.params
    params["const"] += centre["y"] - centre[XS] @ params[XS]
    # Its own errors invert R'R, which loses the digits that these tests are about.
    r = np.linalg.qr(found.model.exog, mode="r")
    bse = np.sqrt(found.scale) * np.linalg.norm(np.linalg.inv(r), axis=1)
    return SimpleNamespace(params=params, bse=pd.Series(bse, params.index), rsquared=found.rsquared)


@pytest.mark.parametrize("name", HARD)
def test_rolling_equals_a_fresh_fit_of_each_window(name):
    frame = HARD[name]
    found = engine.rolling(frame, "y", XS, window=30, errors="classical")
    assert found.coefficients.iloc[:29].isna().all().all()
    for end in range(29, len(frame), 3):
        expected = fresh(frame.iloc[end - 29 : end + 1])
        names = expected.params.index
        np.testing.assert_allclose(found.coefficients.iloc[end][names], expected.params, rtol=1e-8)
        np.testing.assert_allclose(found.std_errors.iloc[end][XS], expected.bse[XS], rtol=1e-8)
        assert found.r2.iloc[end] == pytest.approx(expected.rsquared, abs=1e-8)


@pytest.mark.parametrize("window", [None, 30])
@pytest.mark.parametrize("name", HARD)
def test_walk_forward_equals_a_fresh_fit_of_each_window(name, window):
    frame = HARD[name]
    found = engine.walk_forward(frame, "y", XS, horizon=3, min_train=20, window=window)
    assert found.predictions.first_valid_index() == frame.index[22]
    for row in range(22, len(frame), 4):
        params = fresh(frame.iloc[: row - 2].tail(window or row)).params
        expected = params["const"] + frame.iloc[row][XS] @ params[XS]
        assert found.predictions.iloc[row] == pytest.approx(expected, rel=1e-8, abs=1e-8 * NOISE)


@pytest.mark.parametrize("cells", [16, 2_000])
@pytest.mark.parametrize("keywords", [{"window": 7}, {"window": 100}, {"half_life": 12}])
def test_the_size_of_a_batch_changes_nothing(monkeypatch, cells, keywords):
    frame = table(400)
    whole = engine.rolling(frame, "y", XS, **keywords)
    growing = engine.walk_forward(frame, "y", XS, min_train=10, refit=3).predictions
    expected = whole.std_errors
    monkeypatch.setattr(window_sums, "CELLS_AT_ONCE", cells)
    monkeypatch.setattr(window_sums, "MOST_CELLS", cells)
    parts = engine.rolling(frame, "y", XS, **keywords)
    np.testing.assert_allclose(parts.coefficients, whole.coefficients, rtol=1e-9)
    np.testing.assert_allclose(parts.std_errors, expected, rtol=1e-9)
    again = engine.walk_forward(frame, "y", XS, min_train=10, refit=3).predictions
    np.testing.assert_allclose(again, growing, rtol=1e-9)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("errors", "lags"),
    [("classical", None), ("hc3", None), ("newey_west", None), ("newey_west", 9), ("auto", None)],
)
def test_every_error_type_equals_that_of_a_single_fit(errors, lags, intercept):
    frame, keywords = table(), {"errors": errors, "lags": lags, "intercept": intercept}
    found = engine.rolling(frame, "y", XS, window=40, **keywords)
    for end in (39, 40, 101, 159):
        expected = engine.fit(frame.iloc[end - 39 : end + 1], "y", XS, **keywords).coefficients
        np.testing.assert_allclose(found.std_errors.iloc[end], expected["std_error"], rtol=1e-8)
        np.testing.assert_allclose(found.low.iloc[end], expected["low"], rtol=1e-8)


@pytest.mark.parametrize("errors", ["hc3", "newey_west", "robust"])
def test_a_half_life_equals_weighted_least_squares_on_the_rows_so_far(errors):
    frame = table(700)
    found = engine.rolling(frame, "y", XS, half_life=6.5, errors=errors)
    assert found.coefficients.first_valid_index() == frame.index[12]
    for end in (12, 99, 100, 350, 699):
        fit = engine.fit(frame.iloc[: end + 1], "y", XS, "wls", errors, half_life=6.5)
        for ours, column in (("coefficients", "estimate"), ("std_errors", "std_error")):
            row = getattr(found, ours).iloc[end]
            np.testing.assert_allclose(row, fit.coefficients[column], rtol=1e-8)
        np.testing.assert_allclose(found.high.iloc[end], fit.coefficients["high"], rtol=1e-8)


@given(st.integers(4, 60), st.floats(-1e6, 1e6), st.floats(1e-3, 1e3), st.integers(0, 99))
def test_any_window_length_shift_and_scale_give_the_fresh_slopes(window, shift, scale, seed):
    frame = 100 * scale * table(70, seed) + shift
    found = engine.rolling(frame, "y", XS, window=window).coefficients
    for end in (window - 1, 69):
        expected = fresh(frame.iloc[end + 1 - window : end + 1]).params
        np.testing.assert_allclose(found.iloc[end][XS], expected[XS], rtol=1e-8)


def across_a_gap():
    dates = pd.to_datetime([f"{y}-{m:02d}" for y in (2015, 2020) for m in range(1, 5)])
    x = np.array([0.02, -0.01, 0.03, -0.02, 0.01, -0.03, 0.02, 0.04])
    return pd.DataFrame({"x": x, "y": x * np.repeat([2, 0.5], 4)}, dates + pd.offsets.MonthEnd())


@pytest.mark.parametrize("blank_rows", [False, True])
def test_a_window_does_not_reach_across_a_gap(blank_rows):
    frame = across_a_gap().asfreq("ME") if blank_rows else across_a_gap()
    slopes = engine.rolling(frame, "y", "x", window=4).coefficients["x"]
    assert slopes.index.equals(frame.index)
    assert slopes.dropna().to_dict() == pytest.approx(
        {pd.Timestamp("2015-04-30"): 2.0, pd.Timestamp("2020-04-30"): 0.5}
    )


def test_decaying_weights_start_afresh_after_a_gap():
    slopes = engine.rolling(across_a_gap(), "y", "x", half_life=2).coefficients["x"]
    assert slopes.dropna().tolist() == pytest.approx([2.0, 0.5])


@pytest.mark.parametrize("errors", ["classical", "robust"])
@pytest.mark.parametrize("stuck", [0.0, 0.1, "twin", "rounding"])
def test_a_singular_window_is_a_gap(stuck, errors):
    frame = table()
    rows = frame.index[50:100]
    values = {"twin": 3 * frame["a"] + 0.1, "rounding": (frame["a"] + 0.7) - frame["a"]}
    frame.loc[rows, "b"] = values.get(stuck, stuck)
    found = engine.rolling(frame, "y", XS, window=20, errors=errors)
    expected = [row < 19 or 69 <= row < 100 for row in range(160)]
    assert found.coefficients.isna().all(axis=1).tolist() == expected
    assert found.std_errors.isna().any(axis=1).tolist() == expected


def test_a_missing_row_is_skipped_and_the_window_stays_full():
    frame = table()
    frame.iloc[70, 0] = np.nan
    found = engine.rolling(frame, "y", XS, window=30).coefficients
    assert found.iloc[70].isna().all()
    expected = fresh(frame.iloc[:81].dropna().tail(30)).params
    np.testing.assert_allclose(found.iloc[80][expected.index], expected)


def test_a_prediction_is_dated_when_its_last_outcome_is_known():
    frame = table()
    found = engine.rolling(frame, "y", XS, window=30, horizon=5)
    so_far = engine.rolling(frame.iloc[:100], "y", XS, window=30, horizon=5)
    pd.testing.assert_frame_equal(found.coefficients.iloc[:100], so_far.coefficients)
    assert found.std_errors.isna().all().all()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"window": 3}, "at least 4 rows"),
        ({"window": 161}, "more than the 160"),
        ({"window": 2.5}, "whole number"),
        ({"window": 30, "half_life": 5}, "not both"),
        ({"half_life": 0}, "above 0"),
        ({"half_life": 9, "errors": "classical"}, "far too small"),
        ({"window": 30, "lags": 30}, "fewer lags"),
        ({"window": 30, "method": "huber"}, "use walk_forward"),
    ],
)
def test_an_impossible_window_is_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        engine.rolling(table(), "y", XS, **keywords)


@pytest.mark.parametrize("call", [engine.rolling, engine.walk_forward])
def test_columns_that_are_always_collinear_are_named(call):
    with pytest.raises(InputError, match="`b` is exactly collinear with `a`"):
        call(table().assign(b=lambda f: 2 * f["a"]), "y", XS, window=30)


def test_a_thinned_fit_keeps_its_values_its_last_window_and_a_break_at_each_gap():
    frame = table(600).drop(table(600).index[280:320])
    whole = engine.rolling(frame, "y", XS, window=40)
    thinned = whole.thinned(50)
    drawn = thinned.high.loc[thinned.drawn_rows]
    assert 40 <= len(drawn) <= 51
    assert drawn.index[-1] == frame.index[-1]
    assert drawn["a"].isna().sum() == 1
    pd.testing.assert_frame_equal(drawn.dropna(), whole.high.loc[drawn.dropna().index])
