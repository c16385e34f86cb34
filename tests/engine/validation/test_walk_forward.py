import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict

import engine
from engine import Feature, InputError
from engine.methods.registry import METHODS
from engine.solvers.ranks import ranks
from engine.validation.k_fold import KFold
from engine.validation.walk_forward import WalkForward, score_out_of_sample

XS = ["a", "b"]


def table(rows=150, seed=0, dated=True):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 3)), columns=[*XS, "y"])
    frame["y"] += 0.1 + 0.6 * frame["a"]
    return frame.set_axis(pd.bdate_range("2020-01-01", periods=rows)) if dated else frame


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=4)
@given(
    row=st.integers(110, 145),
    horizon=st.integers(1, 4),
    gap=st.integers(0, 2),
    window=st.sampled_from([90, None]),
    dated=st.booleans(),
    built=st.booleans(),
)
def test_nothing_unknown_at_a_row_changes_its_prediction(
    method, row, horizon, gap, window, dated, built
):
    """`built` has the engine make the forward target. Every option is left to be tuned."""
    frame = table(dated=dated)
    changed = frame.copy()
    noise = 50 + 1_000 * table(seed=1).to_numpy()
    changed.iloc[row + 1 :, :2] = noise[row + 1 :, :2]
    first_unknown = row + 1 - gap - (0 if built else horizon)
    changed.iloc[first_unknown:, 2] = noise[first_unknown:, 2]
    # The first fit is made at this very row, so it uses every row that it may.
    min_train = row + 1 - horizon - gap
    keywords = {"ahead" if built else "horizon": horizon, "gap": gap, "window": window}

    def run(rows):
        return engine.walk_forward(rows, "y", XS, method, min_train=min_train, refit=25, **keywords)

    before, after = run(frame), run(changed)
    assert before.predictions.first_valid_index() == frame.index[row]
    assert after.predictions.iloc[row] == pytest.approx(before.predictions.iloc[row], rel=1e-10)
    assert after.mean.iloc[row] == pytest.approx(before.mean.iloc[row], rel=1e-10)
    changed.iloc[first_unknown - 1, 2] += 500
    if method not in ("ransac", "kernel", "logistic"):  # these can rightly ignore one row
        assert run(changed).predictions.iloc[row] != before.predictions.iloc[row]


@pytest.mark.parametrize("method", METHODS)
def test_each_prediction_is_that_of_a_fit_on_the_rows_known_at_the_last_refit(method):
    frame = table()
    found = engine.walk_forward(frame, "y", XS, method, min_train=100, refit=30)
    assert found.fits == 2
    for start in (100, 130):
        expected = engine.fit(frame.iloc[:start], "y", XS, method).predict(frame.iloc[start:][:30])
        np.testing.assert_allclose(found.predictions.iloc[start:][:30], expected, rtol=1e-8)


def test_the_scores_follow_their_definitions():
    frame = table()
    found = engine.walk_forward(frame, "y", XS, horizon=2, min_train=40, window=60)
    actual, predicted = frame["y"].iloc[41:], found.predictions.iloc[41:]
    mean = frame["y"].expanding().mean().shift(2).iloc[41:]
    ours, plain = (actual - predicted) ** 2, (actual - mean) ** 2
    expected = {
        "n": 109,
        "oos_r2": 1 - ours.sum() / plain.sum(),
        "adj_oos_r2": 1 - ours.sum() / plain.sum() * 108 / 106,
        "rmse": ours.mean() ** 0.5,
        "ic": stats.pearsonr(actual, predicted).statistic,
        "rank_ic": stats.spearmanr(actual, predicted).statistic,
        "hit_rate": (np.sign(actual) == np.sign(predicted)).mean(),
        "always_up": (actual > 0).mean(),
    }
    assert found.summary[list(expected)].to_dict() == pytest.approx(expected)
    np.testing.assert_allclose(found.cumulative_gain, (plain - ours).cumsum())
    whole = sm.OLS(frame["y"], sm.add_constant(frame[XS])).fit()
    in_sample = found.comparison["in_sample"]
    assert in_sample[["r2", "adj_r2"]].tolist() == pytest.approx(
        [whole.rsquared, whole.rsquared_adj]
    )


@given(st.lists(st.integers(0, 5), min_size=1, max_size=30))
def test_tied_values_share_their_average_rank(values):
    places = (ranks(np.array([values], float))[0] + 0.5) * len(values) + 0.5
    np.testing.assert_allclose(places, stats.rankdata(values))


@pytest.mark.parametrize("method", ["ols", "ridge"])
def test_rows_whose_outcome_is_not_yet_known_are_predicted_but_not_scored(method):
    frame = table()
    full = engine.walk_forward(table(), "y", XS, method, horizon=5, min_train=120)
    frame.iloc[-5:, 2] = np.nan
    found = engine.walk_forward(frame, "y", XS, method, horizon=5, min_train=120)
    pd.testing.assert_series_equal(found.predictions, full.predictions)
    assert found.summary["n"] == full.summary["n"] - 5


def test_a_missing_row_does_not_shorten_the_wait():
    frame = table()
    frame.iloc[97:100, 0] = np.nan
    found = engine.walk_forward(frame, "y", XS, horizon=6, min_train=50).predictions
    assert found.iloc[97:100].isna().all()
    expected = engine.fit(frame.iloc[:95], "y", XS).predict(frame.iloc[[100]])
    assert found.iloc[100] == pytest.approx(expected.iloc[0])


def test_a_lag_of_the_target_predicts_the_row_it_is_labelled_with():
    frame = table()
    found = engine.walk_forward(frame, "y", [Feature("lag", "y", 1)], min_train=50)
    by_hand = engine.walk_forward(frame.assign(lag=frame["y"].shift()), "y", "lag", min_train=50)
    pd.testing.assert_frame_equal(found.observations, by_hand.observations)
    with pytest.raises(InputError, match="would look ahead"):
        engine.walk_forward(frame, "y", [Feature("lag", "y", 1)], horizon=5)


def test_a_classifier_is_scored_on_its_chances_against_the_rate_known_at_the_time():
    frame = table()
    found = engine.walk_forward(frame, "y", XS, "logistic", min_train=100, refit=10)
    ups = (frame["y"] > 0).astype(float)
    rows = found.observations
    np.testing.assert_allclose(rows["actual"], ups.iloc[100:])
    np.testing.assert_allclose(rows["mean"], ups.expanding().mean().shift().iloc[100:])
    assert found.summary["hit_rate"] == ((rows["predicted"] > 0.5) == ups.iloc[100:]).mean()


@pytest.mark.parametrize("method", ["ols", "huber"])
def test_a_window_that_cannot_be_fitted_is_a_gap_with_its_reason(method):
    frame = table()
    frame.iloc[:60, 1] = 0.0
    found = engine.walk_forward(frame, "y", XS, method, min_train=40, refit=10)
    assert found.predictions.first_valid_index() == frame.index[70]
    assert found.summary["failed_fits"] == 3
    assert "`b` is constant" in found.refits.failure


def test_a_rolling_window_does_not_train_across_a_gap():
    frame = table(300).drop(table(300).index[100:150])
    found = engine.walk_forward(frame, "y", XS, min_train=30, window=30).predictions
    assert np.flatnonzero(found.isna()).tolist() == [*range(30), *range(101, 130)]


def test_each_window_reports_the_penalty_that_it_chose():
    frame = table()
    found = engine.walk_forward(frame, "y", XS, "lasso", min_train=100, refit=25)
    expected = [engine.path(frame.iloc[:stop], "y", XS).best for stop in (100, 125)]
    assert found.chosen["l1"].to_dict() == dict(zip(frame.index[[100, 125]], expected, strict=True))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"horizon": 0}, "1 or more"),
        ({"min_train": 150}, "none is left to predict"),
        ({"horizon": 10**9}, "none is left to predict"),
        ({"refit": 0}, "1 or more"),
        ({"gap": -1}, "0 or more"),
        ({"window": 2}, "Too few rows"),
        ({"window": 4, "method": "ridge"}, "Too few rows"),
    ],
)
def test_an_impossible_schedule_is_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        engine.walk_forward(table(), "y", XS, **keywords)


def test_a_gain_is_seldom_called_clear_on_noise_and_is_on_a_planted_slope():
    def run(seed, slope):
        frame = table(600, seed)
        frame["x"] = frame["a"].ewm(alpha=0.05).mean()
        frame["r"] = frame["b"] + slope * frame["x"].shift().fillna(0)
        return engine.walk_forward(frame, "r", "x", ahead=5)

    noise = [run(seed, 0) for seed in range(60)]
    assert sum(found.summary["oos_r2"] > 0 for found in noise) >= 5
    assert sum(found.clear_gain for found in noise) <= 1
    assert all(run(seed, 5).clear_gain for seed in range(3))


def test_k_fold_equals_scikit_learn_on_the_same_folds():
    frame = table(dated=False)
    found = engine.k_fold(frame, "y", XS, folds=4)
    splits = [(fold.train, fold.test) for fold in found.folds]
    expected = cross_val_predict(LinearRegression(), frame[XS], frame["y"], cv=splits)
    np.testing.assert_allclose(found.predictions, expected)
    others = [frame["y"][found.fold_of != fold].mean() for fold in found.fold_of]
    np.testing.assert_allclose(found.mean, others)


def test_shuffling_time_must_be_asked_for_and_then_flatters_noise():
    noise = table(600)[XS]
    frame = pd.DataFrame({"y": noise["a"], "x": noise["b"].cumsum(), "z": np.arange(600.0)})
    with pytest.raises(InputError, match="see the future"):
        engine.k_fold(frame, "y", ["x", "z"])
    shuffled = engine.k_fold(frame, "y", ["x", "z"], "kernel", horizon=40, shuffle_time=True)
    honest = engine.walk_forward(frame, "y", ["x", "z"], ahead=40)
    assert shuffled.summary["oos_r2"] > 0.1 > 0 > honest.summary["oos_r2"]


@pytest.mark.parametrize(("dated", "kind"), [(True, WalkForward), (False, KFold)])
def test_any_fit_gets_the_score_that_suits_its_rows(dated, kind):
    found = score_out_of_sample(engine.fit(table(400, dated=dated), "y", XS, "ridge"))
    assert isinstance(found, kind)
    assert found.summary["oos_r2"] == pytest.approx(0.36 / 1.36, abs=0.08)


def test_the_leaderboard_scores_every_method_on_the_same_rows_beside_the_mean():
    frame, keywords = table(), {"min_train": 90, "refit": 30}
    frame.iloc[140, 0] = 40.0  # far from any training row, where a kernel has no value
    first = engine.walk_forward(frame, "y", XS, **keywords)
    board = engine.leaderboard(first)
    found = board.table
    assert set(found.index) == {*METHODS, "mean"}
    assert found["oos_r2"].dropna().is_monotonic_decreasing
    assert found.loc["mean", ["oos_r2", "rmse"]].tolist() == [0, first.summary["mean_rmse"]]
    alone = engine.walk_forward(frame, "y", XS, "huber", **keywords)
    assert found.loc["huber", "oos_r2"] == pytest.approx(alone.summary["oos_r2"])
    np.testing.assert_allclose(board.cumulative_gains["huber"], alone.cumulative_gain)
    assert found.loc["kernel", "predicted"] < 1
    assert np.isnan(found.loc["logistic", "oos_r2"]) and found.loc["logistic", "hit_rate"] > 0.5


def test_a_method_that_does_not_apply_is_left_out_with_its_reason():
    frame = table(dated=False).assign(c=lambda f: f["a"] * f["b"])
    board = engine.leaderboard(engine.k_fold(frame, "y", [*XS, "c"]), ["kernel", "lasso"])
    assert set(board.table.index) == {"ols", "lasso", "mean"}
    assert "at most 2" in board.left_out["kernel"]


def test_the_goyal_welch_figures_are_reproduced(shared_data):
    raw = pd.read_csv(shared_data / "textbook" / "goyal_welch_annual_2005.csv", thousands=",")
    raw = raw.set_index(raw.columns[0])
    total = (raw["Index"] + raw["D12"]) / raw["Index"].shift()
    premium = np.log(total) - np.log1p(raw["Rfree"])
    frame = pd.DataFrame({"y": premium, "dp": np.log(raw["D12"] / raw["Index"]).shift()})
    found = engine.walk_forward(frame.loc[1872:2005], "y", "dp", min_train=20)
    assert found.predictions.first_valid_index() == 1892
    in_sample = found.comparison["in_sample"]
    assert in_sample[["n", "r2"]].tolist() == pytest.approx([134, 0.01236], abs=5e-6)
    assert in_sample["adj_r2"] == pytest.approx(0.0049, abs=5e-5)
    assert found.summary[["n", "oos_r2"]].tolist() == pytest.approx([114, -0.01158], abs=5e-6)
    published = found.summary[["adj_oos_r2", "rmse_gain"]].tolist()
    assert published == pytest.approx([-0.0206, -0.0011], abs=5e-5)
