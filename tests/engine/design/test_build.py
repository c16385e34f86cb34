import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import Dataset, Feature, InputError, Spec
from engine.design.build import build_design


def prices(rows=120, seed=0):
    steps = np.random.default_rng(seed).normal(0, 0.01, (rows, 2))
    index = pd.bdate_range("2020-01-01", periods=rows)
    return pd.DataFrame(100 * np.exp(steps.cumsum(axis=0)), index=index, columns=["A", "B"])


def priced(frame):
    return Dataset(frame, dict.fromkeys(frame.columns, "price"), "daily")


def plain(rows=60):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["y", "a", "b"])
    return frame.assign(group=rng.choice(["north", "south", "west"], rows))


def test_built_predictors_equal_their_pandas_definitions():
    frame = prices()
    price, change = frame["A"], frame["A"].pct_change()
    expected = {
        Feature("lag", "A", 2): change.shift(1),
        Feature("trailing_return", "A", 5): price.pct_change(5),
        Feature("volatility", "A", 10): change.rolling(10).std(),
        Feature("distance", "A", 20): price / price.rolling(20).mean() - 1,
    }
    for feature, values in expected.items():
        design = build_design(priced(frame), Spec("A", features=(feature,), horizon=3))
        wanted = pd.concat([values, change.rolling(3).sum().shift(-3)], axis=1).dropna()
        assert design.index.equals(wanted.index)
        np.testing.assert_allclose(np.column_stack([design.x, design.y]), wanted, atol=1e-12)


@pytest.mark.parametrize("kind", ["lag", "trailing_return", "volatility", "distance"])
@given(row=st.integers(30, 110))
def test_a_predictor_from_the_targets_own_prices_never_sees_the_targets_period(kind, row):
    frame, spec = prices(), Spec("A", features=(Feature(kind, "A", 2),))
    changed = frame.copy()
    changed.iloc[row + 1 :, 0] *= 1.5
    before, after = build_design(priced(frame), spec), build_design(priced(changed), spec)
    place = before.index.get_loc(frame.index[row])
    assert before.horizon == 1
    assert after.y[place] != before.y[place]
    np.testing.assert_array_equal(after.x[: place + 1], before.x[: place + 1])


def test_a_lag_of_another_column_leaves_the_model_an_explanation():
    frame = prices()
    design = build_design(priced(frame), Spec("A", ("B",), (Feature("lag", "B", 1),)))
    assert design.horizon == 0
    np.testing.assert_allclose(design.x[:, 1], frame["B"].pct_change().shift(1).dropna())


def test_no_lag_window_or_forward_target_reaches_across_a_gap():
    index = pd.date_range("2015-01-31", periods=8, freq="ME").append(
        pd.date_range("2020-01-31", periods=8, freq="ME")
    )
    frame = pd.DataFrame({"r": np.random.default_rng(0).normal(0, 0.02, 16)}, index=index)
    spec = Spec("r", features=(Feature("trailing_return", "r", 3),), horizon=2)
    design = build_design(Dataset(frame, {"r": "return"}, "monthly"), spec)
    assert design.positions.tolist() == [2, 3, 4, 5, 10, 11, 12, 13]


def test_returns_in_a_row_cover_the_same_span_when_one_market_is_shut():
    frame = prices()
    frame.iloc[10, 1] = np.nan
    design = build_design(priced(frame), Spec("A", ("B",), exclude=(20,)))
    assert design.y[9] == pytest.approx(frame["A"].iloc[11] / frame["A"].iloc[9] - 1)
    assert sum(design.left_out.values()) == len(frame) - design.rows == 3
    assert set(range(120)) - set(design.source_rows) == {0, 10, 20}


@pytest.mark.parametrize("intercept", [True, False])
def test_dummies_and_interactions_span_the_same_model_as_a_formula(intercept):
    data = plain()
    pairs = [("a", "group"), ("a", "a")]
    fit = engine.fit(data, "y", ["a", "group"], interactions=pairs, intercept=intercept)
    peer = smf.ols("y ~ a * group + I(a**2)", data).fit()
    np.testing.assert_allclose(fit.observations["fitted"], peer.fittedvalues)
    assert {"group = south", "a × group = west", "a²"} < set(fit.coefficients.index)
    assert engine.diagnose(fit)["constant_variance"].p_value > 0


@pytest.mark.parametrize(
    ("change", "xs", "message"),
    [
        (lambda d: d.head(2), ["a"], "Too few rows: 2"),
        (lambda d: d.head(3), ["a", "b"], "Too few rows: 3"),
        (lambda d: d.head(0), ["a"], "`y` has no values"),
        (lambda d: d.assign(a=np.nan), ["a"], "`a` has no values"),
        (lambda d: d.assign(a=d["a"].astype(str)), ["a"], "`a` is text"),
        (lambda d: d.assign(y=d["group"]), ["a"], "`y` is text"),
        (lambda d: d.assign(a=d["a"].mask(d.index == 7, np.inf)), ["a"], "`a` is infinite.*row 7"),
        (lambda d: d.assign(a=3.0), ["a", "b"], "`a` is constant"),
        (lambda d: d.assign(y=0.0), ["a"], "`y` is constant"),
        (lambda d: d.assign(c=d["a"]), ["a", "b", "c"], "`c` is exactly collinear with `a`:"),
        (lambda d: d.assign(c=d["a"] + 1e6), ["a", "c"], "`c` is exactly collinear with.*`a`"),
        (lambda d: d.assign(c=2 * d["a"] - d["b"]), [*"abc"], "`c` is .* with `a`, `b`"),
        (lambda d: d, ["a", "y"], "`y` is the target"),
        (lambda d: d, ["a", "a"], "`a` is in the model twice"),
        (lambda d: d, ["z"], "no column `z`"),
        (lambda d: d, [], "at least one predictor"),
    ],
)
def test_bad_input_gets_a_message_that_names_it(change, xs, message):
    with pytest.raises(InputError, match=message):
        engine.fit(change(plain()), "y", xs)


@pytest.mark.parametrize(
    "keywords", [{"method": "magic"}, {"errors": "magic"}, {"magic": 1}, {"horizon": "magic"}]
)
def test_an_unknown_choice_is_named(keywords):
    with pytest.raises(InputError, match="magic"):
        engine.fit(plain(), "y", ["a"], **keywords)


def test_a_model_past_the_term_limit_is_refused():
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(10, 502))).add_prefix("x")
    with pytest.raises(InputError, match="limit is 500"):
        engine.fit(data, "x0", data.columns[1:])
