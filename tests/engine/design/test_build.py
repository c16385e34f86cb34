import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import Dataset, Feature, InputError, Spec
from engine.design.build import build_design
from engine.design.labels import target_label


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


@pytest.mark.parametrize(
    ("target", "other", "horizon"),
    [("A", "A Close", 1), ("A High", "A Close", 1), ("A", "B Close", 0), ("A", "B", 0)],
)
@pytest.mark.parametrize("built", [True, False])
def test_another_price_of_the_targets_instrument_makes_a_prediction(target, other, horizon, built):
    quotes = prices(seed=1)
    frame = prices().join(quotes.add_suffix(" Close")).join(prices(seed=2).add_suffix(" High"))
    xs = Feature("trailing_return", other, 5) if built else other
    assert engine.fit(priced(frame), target, xs).design.horizon == horizon


def test_a_window_on_a_price_never_explains_that_prices_own_returns():
    frame = prices().assign(gain=lambda table: table["A"].pct_change())
    data = Dataset(frame, {"A": "price", "B": "price", "gain": "return"}, "daily")
    assert engine.fit(data, "gain", Feature("trailing_return", "A", 5)).design.horizon == 1
    assert engine.fit(data, "gain", Feature("trailing_return", "B", 5)).design.horizon == 0


def test_prices_are_never_added_up_into_a_target():
    with pytest.raises(InputError, match="total of 5 prices"):
        engine.fit(priced(prices()), "A", "B", levels=True, horizon=5)


def test_a_single_price_file_is_labelled_by_its_instrument():
    data = engine.read(prices().set_axis(["Open", "Close"], axis=1).to_csv().encode(), name="SPY")
    design = engine.fit(data, "Close", Feature("lag", "Close")).design
    assert target_label(design) == "SPY return, next day"


def test_predict_never_takes_returns_for_prices():
    data = priced(prices())
    fit, returns = engine.fit(data, "A", "B"), engine.returns(data)
    np.testing.assert_allclose(fit.predict(returns), fit.observations["fitted"])
    with pytest.raises(InputError, match="`B` held prices"):
        fit.predict(returns.frame)


def test_predictions_keep_the_order_and_time_zone_of_the_new_rows():
    frame = prices().tz_localize("Asia/Tokyo")[::-1]
    fit = engine.fit(frame, "A", "B")
    const, slope = fit.coefficients["estimate"]
    pd.testing.assert_series_equal(fit.predict(frame), (const + slope * frame["B"]).rename("A"))


def test_columns_may_be_named_by_numbers():
    frame = plain().set_axis(range(4), axis=1)
    assert engine.fit(frame, 0, 1).design.terms == ["1"]
    assert engine.fit(frame, 0, Feature("lag", 1)).design.terms == ["1 lag 1"]


@pytest.mark.parametrize(
    "keywords", [{"exclude": plain()["a"] > 1}, {"exclude": ["x"]}, {"interactions": ("a", "b")}]
)
def test_a_choice_in_the_wrong_form_is_refused_by_name(keywords):
    with pytest.raises(InputError, match=next(iter(keywords))):
        engine.fit(plain(), "y", ["a", "b"], **keywords)
