import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import ElasticNet, Ridge, lasso_path
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import engine
from engine import InputError
from engine.design.splits import cv_folds
from engine.methods.fitting import fit_spec

PENALISED = ["ridge", "lasso", "elastic_net"]
EXACT = {"tol": 1e-13, "max_iter": 200_000}


def correlated(rows=120, terms=8, seed=0, dated=False):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, terms)) + rng.normal(size=(rows, 1))
    y = 3 + x[:, 0] - 0.7 * x[:, 1] + rng.normal(size=rows)
    xs = [f"x{number}" for number in range(terms)]
    frame = pd.DataFrame(x * rng.uniform(0.2, 5, terms) + 10, columns=xs).assign(y=y)
    return (frame.set_axis(pd.bdate_range("2020", periods=rows)) if dated else frame), xs


def reference(rows, l1=0.0, l2=0.0, **keywords):
    if not l1:
        return Ridge(alpha=l2, **keywords)
    alpha, l1_ratio = (l1 + 2 * l2) / (2 * rows), l1 / (l1 + 2 * l2)
    return ElasticNet(alpha=alpha, l1_ratio=l1_ratio, **EXACT, **keywords)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    ("method", "penalty"),
    [("ridge", {"l2": 30}), ("lasso", {"l1": 25}), ("elastic_net", {"l1": 15, "l2": 20})],
)
def test_a_given_penalty_equals_scikit_learn(method, penalty, standardize, intercept):
    frame, xs = correlated()
    keywords = {"standardize": standardize, "intercept": intercept} | penalty
    fit = engine.fit(frame, "y", xs, method, **keywords)
    scaler = StandardScaler(with_mean=intercept, with_std=standardize)
    model = make_pipeline(scaler, reference(120, fit_intercept=intercept, **penalty))
    model.fit(frame[xs], frame["y"])
    slopes = model[-1].coef_ / (scaler.scale_ if standardize else 1)
    np.testing.assert_allclose(fit.coefficients["estimate"][xs], slopes, atol=1e-8)
    np.testing.assert_allclose(fit.predict(frame), model.predict(frame[xs]), atol=1e-7)
    assert fit.details.kept == [name for name, slope in zip(xs, slopes, strict=True) if slope]
    assert fit.coefficients["p_value"].isna().all()
    assert "no p-values" in fit.absent["p_value"]


@pytest.mark.parametrize("mix", [1.0, 0.99, 0.3])
@given(st.integers(12, 60), st.integers(2, 40), st.integers(0, 999), st.booleans())
def test_every_point_of_a_path_meets_the_conditions_of_an_optimum(mix, rows, terms, seed, flags):
    frame, xs = correlated(rows, terms, seed)
    if flags:  # ties, and columns that repeat
        frame[xs] = (frame[xs] > frame[xs].median()).astype(float)
        frame["y"], frame[xs[-1]] = frame["y"].round(), frame[xs[0]]
    path = engine.path(frame, "y", xs, "elastic_net", mix=mix)
    scaled = ((frame[xs] - frame[xs].mean()) / frame[xs].std(ddof=0)).to_numpy()
    slopes, l1 = path.coefficients.to_numpy(), path.penalties.to_numpy()[:, None]
    misses = frame["y"].to_numpy() - slopes @ frame[xs].to_numpy().T
    pull = 2 * (misses - path.intercepts.to_numpy()[:, None]) @ scaled / l1
    pull -= 2 * path.search.l2[:, None] * path.standardized.to_numpy() / l1
    assert np.abs(pull).max() <= 1 + 1e-6
    kept = np.abs(slopes) > 1e-10
    np.testing.assert_allclose(pull[kept], np.sign(slopes)[kept], atol=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_the_lasso_stays_optimal_on_more_near_twins_than_rows(seed):
    rng = np.random.default_rng(seed)
    own = rng.normal(size=(20, 35))
    x = 1e-3 * own + rng.normal(size=(20, 1))
    x, y = (x - x.mean(axis=0)) / x.std(axis=0), own[:, 0] + rng.normal(size=20)
    frame = pd.DataFrame(x).add_prefix("x")
    path = engine.path(frame.assign(y=y), "y", frame.columns)
    pull = 2 * (y - path.coefficients.to_numpy() @ x.T) @ x
    assert (np.abs(pull).max(axis=1) / path.penalties).to_numpy() == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize("method", PENALISED)
def test_a_path_is_a_hundred_fits_and_tuning_picks_its_best(method):
    frame, xs = correlated()
    path = engine.path(frame, "y", xs, method)
    assert path.coefficients.shape == (100, 8)
    assert np.ptp(np.diff(np.log(path.penalties))) < 1e-12
    assert path.best == path.cv["error"].idxmin()
    for penalty in path.penalties[[5, 40, 99]]:
        spec = path.spec_at(penalty)
        options = dict(spec.options)
        model = make_pipeline(StandardScaler(), reference(120, **options))
        model.fit(frame[xs], frame["y"])
        np.testing.assert_allclose(path.standardized.loc[penalty], model[-1].coef_, atol=1e-6)
    tuned = engine.fit(frame, "y", xs, method)
    assert tuned.estimate.chosen == dict(path.spec_at(path.best).options)
    again = fit_spec(path.data, path.spec_at(path.best))
    pd.testing.assert_frame_equal(tuned.coefficients, again.coefficients)


def test_ridge_is_tuned_as_a_grid_search_forward_in_time_would():
    frame, xs = correlated(dated=True)
    path = engine.path(frame, "y", xs, "ridge", horizon=4)
    tried = path.penalties[::20]
    grid = GridSearchCV(
        make_pipeline(StandardScaler(), Ridge()),
        {"ridge__alpha": list(tried)},
        cv=TimeSeriesSplit(5, gap=3),
        scoring="neg_mean_squared_error",
    ).fit(path.design.x, path.design.y)
    np.testing.assert_allclose(path.cv["error"][tried], -grid.cv_results_["mean_test_score"])


@pytest.mark.parametrize("dated", [False, True])
def test_the_lasso_curve_its_band_and_survival_come_from_folds_scaled_on_their_own(dated):
    frame, xs = correlated(dated=dated)
    path = engine.path(frame, "y", xs)
    x, y, errors, kept = frame[xs].to_numpy(), frame["y"].to_numpy(), [], []
    for fold in cv_folds(path.design):
        scaler, level = StandardScaler().fit(x[fold.train]), y[fold.train].mean()
        alphas = path.penalties.to_numpy() / (2 * 120)
        scaled = scaler.transform(x[fold.train])
        slopes = lasso_path(scaled, y[fold.train] - level, alphas=alphas, **EXACT)[1]
        misses = (y[fold.test] - level)[:, None] - scaler.transform(x[fold.test]) @ slopes
        errors.append((misses**2).mean(axis=0))
        kept.append(slopes.T != 0)
    mean, spread = np.mean(errors, axis=0), np.std(errors, axis=0, ddof=1) / np.sqrt(5)
    np.testing.assert_allclose(path.cv[["error", "std_error"]].T, [mean, spread], rtol=1e-7)
    np.testing.assert_array_equal(path.survival, np.mean(kept, axis=0))
    assert path.one_se == path.penalties[mean <= (mean + spread)[mean.argmin()]].max() > path.best


def test_the_lasso_lets_the_zoos_real_factors_in_first():
    zoo = engine.sample("factor_zoo", n=2_000)
    path = engine.path(zoo, "Y", zoo.frame.columns.drop("Y"))
    assert path.real == ["F03", "F08", "F16", "F27"]
    assert (path.coefficients.iloc[0] == 0).all()
    assert path.cv["kept"].iloc[1] > 0
    assert sorted(path.entry.index[:4]) == path.real
    assert (path.at(path.one_se).loc[path.real, "survival"] == 1).all()


@pytest.mark.parametrize(("given", "other"), [("l1", "l2"), ("l2", "l1")])
def test_an_elastic_net_tunes_only_the_penalty_left_out(given, other):
    frame, xs = correlated()
    path = engine.path(frame, "y", xs, "elastic_net", **{given: 12.0})
    fit = engine.fit(frame, "y", xs, "elastic_net", **{given: 12.0})
    assert fit.estimate.chosen == {given: 12.0, other: path.best}
    np.testing.assert_allclose(fit.coefficients["estimate"][xs], path.coefficients.loc[path.best])


@pytest.mark.parametrize("method", PENALISED)
@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_the_targets_units_do_not_change_what_is_chosen(method, unit):
    frame, xs = correlated()
    usual = engine.fit(frame, "y", xs, method).observations["fitted"]
    scaled = engine.fit(frame.assign(y=frame["y"] * unit), "y", xs, method).observations["fitted"]
    np.testing.assert_allclose(scaled / unit, usual, rtol=1e-8)


@pytest.mark.parametrize(("method", "penalty"), [("ridge", "l2"), ("lasso", "l1")])
def test_no_penalty_is_least_squares(method, penalty):
    frame, xs = correlated()
    fit = engine.fit(frame, "y", xs, method, **{penalty: 0})
    expected = engine.fit(frame, "y", xs).coefficients["estimate"]
    np.testing.assert_allclose(fit.coefficients["estimate"], expected)


@pytest.mark.parametrize("method", PENALISED)
def test_exact_twins_are_named_and_more_terms_than_rows_are_allowed(method):
    frame, xs = correlated()
    twins = engine.fit(frame.assign(twin=2 * frame["x0"]), "y", [*xs, "twin"], method)
    assert "`twin` is exactly collinear with `x0`" in twins.estimate.notes[0]
    frame, xs = correlated(30, 45)
    assert np.isfinite(engine.fit(frame, "y", xs, method).coefficients["estimate"]).all()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"method": "ols"}, "has no penalty"),
        ({"l1": 3}, "leave out `l1`"),
        ({"folds": 1}, "2 or more"),
        ({"folds": 500}, "Too few rows"),
        ({"method": "elastic_net", "mix": 0}, "from 0.01 to 1"),
    ],
)
def test_an_impossible_path_is_refused(keywords, message):
    frame, xs = correlated()
    with pytest.raises(InputError, match=message):
        engine.path(frame, "y", xs, **keywords)


@pytest.mark.parametrize(
    ("keywords", "expected", "test_error"),
    [
        (
            {"method": "ols"},
            [2.4649, 0.6795, 0.2631, -0.1415, 0.2101, 0.3052, -0.2885, -0.0213, 0.2670],
            0.5213,
        ),
        (
            {"method": "ridge", "l2": 24, "standardize": False},
            [2.4642, 0.4210, 0.2388, -0.0480, 0.1623, 0.2271, -0.0001, 0.0411, 0.1324],
            0.4904,
        ),
        (
            {"method": "lasso", "l1": 0.22 * 2 * 67, "standardize": False},
            [2.4687, 0.5363, 0.1806, 0, 0, 0.0797, 0, 0, 0],
            0.4856,
        ),
    ],
)
def test_the_prostate_figures_are_reproduced(shared_data, keywords, expected, test_error):
    frame = pd.read_csv(shared_data / "textbook" / "prostate.data", sep=r"\s+")
    xs = ["lcavol", "lweight", "age", "lbph", "svi", "lcp", "gleason", "pgg45"]
    frame[xs] = (frame[xs] - frame[xs].mean()) / frame[xs].std()
    train, test = frame[frame["train"] == 1], frame[frame["train"] == 0]
    fit = engine.fit(train, "lpsa", xs, **keywords)
    np.testing.assert_allclose(fit.coefficients["estimate"], expected, atol=5e-5)
    assert ((test["lpsa"] - fit.predict(test)) ** 2).mean() == pytest.approx(test_error, abs=5e-5)
    if keywords["method"] == "ridge":
        assert fit.summary["df_model"] == pytest.approx(5, abs=0.05)
