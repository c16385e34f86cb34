import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.interpolate import CubicSpline
from sklearn.preprocessing import PolynomialFeatures

import engine
from engine.design.splits import cv_folds
from engine.diagnostics.views import curve


def test_auto_matches_the_textbook(shared_data):
    frame = pd.read_csv(shared_data / "textbook" / "Auto.csv", na_values="?")
    fit = engine.fit(frame, "mpg", "horsepower", "polynomial", degree=2)
    assert list(fit.coefficients.index) == ["const", "horsepower", "horsepower²"]
    expected = [56.9001, -0.466190, 0.00123054]
    np.testing.assert_allclose(fit.coefficients["estimate"], expected, rtol=1e-5)
    assert (fit.summary["n"], round(fit.summary["r2"], 4)) == (392, 0.6876)


@pytest.mark.parametrize("intercept", [True, False])
def test_a_cubic_surface_equals_statsmodels_on_plain_powers(intercept):
    frame = engine.sample("multiple").frame.eval("X_1 = X_1 / 10 + 3\nX_2 = X_2 / 20 - 1")
    powers = PolynomialFeatures(3, include_bias=intercept).fit_transform(frame[["X_1", "X_2"]])
    peer = sm.OLS(frame["Y"].to_numpy(), powers).fit(cov_type="HC3", use_t=True)
    fit = engine.fit(frame, "Y", ["X_1", "X_2"], "polynomial", degree=3, intercept=intercept)
    columns = [peer.params, peer.bse, peer.tvalues, peer.pvalues, peer.conf_int()]
    np.testing.assert_allclose(fit.coefficients, np.column_stack(columns), rtol=1e-7, atol=1e-50)
    assert fit.summary["f"] == pytest.approx(peer.fvalue)
    assert "X_1² × X_2" in fit.coefficients.index


@pytest.mark.parametrize("options", [("polynomial", {"degree": 9}), ("spline", {"knots": 8})])
def test_the_curve_and_its_band_are_the_same_far_from_zero(options):
    frame = engine.sample("curve").frame
    near, far = (
        curve(engine.fit(rows, "Y", "X", options[0], **options[1]), "X")
        for rows in (frame, frame.eval("X = X + 1e6"))
    )
    np.testing.assert_allclose(far.fitted, near.fitted, rtol=1e-6)
    np.testing.assert_allclose(far.confidence, near.confidence, rtol=1e-6)


@pytest.mark.parametrize("dated", [False, True])
def test_errors_by_degree_equal_a_fresh_fit_of_each_fold(dated):
    frame = engine.sample("curve").frame
    if dated:
        frame = frame.set_axis(pd.date_range("2020-01-01", periods=150))
    fit = engine.fit(frame, "Y", "X", "polynomial")
    x, y, table = fit.design.x[:, 0], fit.design.y, fit.details.tuning.table
    for degree in (1, 4, 7):
        misses = [
            y[f.test] - np.polynomial.Polynomial.fit(x[f.train], y[f.train], degree)(x[f.test])
            for f in cv_folds(fit.design)
        ]
        own = (y - np.polynomial.Polynomial.fit(x, y, degree)(x))[-sum(map(len, misses)) :]
        expected = [np.sqrt(np.mean(part**2)) for part in (own, np.concatenate(misses))]
        np.testing.assert_allclose(table.loc[degree], expected, rtol=1e-6)
    assert fit.estimate.chosen["degree"] == table["validation"].idxmin()


def test_an_exact_cubic_gets_degree_three_and_a_tuned_degree_gets_no_p_values():
    frame = engine.sample("curve").frame.eval("Y = X**3 - 9 * X**2")
    fit = engine.fit(frame, "Y", "X", "polynomial")
    np.testing.assert_allclose(fit.coefficients["estimate"], [0, 0, -9, 1], atol=1e-9)
    assert fit.coefficients["p_value"].isna().all()
    assert "chose the degree" in fit.absent["p_value"]


def test_a_predictor_with_three_values_stops_at_its_square():
    frame = engine.sample("curve").frame.assign(X=np.arange(150) % 3)
    fit = engine.fit(frame, "Y", "X", "polynomial", degree=6)
    np.testing.assert_allclose(fit.estimate.fitted, frame.groupby("X")["Y"].transform("mean"))


@pytest.mark.parametrize("count", [0, 1, 6])
def test_a_spline_equals_least_squares_on_scipys_natural_splines(count):
    frame = engine.sample("curve").frame
    knots = np.quantile(frame["X"], np.linspace(0, 1, count + 2))
    basis = CubicSpline(knots, np.eye(count + 2), bc_type="natural")
    peer = sm.OLS(frame["Y"], basis(frame["X"])).fit()
    fit = engine.fit(frame, "Y", "X", "spline", "classical", knots=count)
    np.testing.assert_allclose(fit.estimate.fitted, peer.fittedvalues)
    shape = curve(fit, "X")
    band = peer.get_prediction(basis(shape.x)).conf_int()
    np.testing.assert_allclose(np.transpose(shape.confidence), band)
    ends = knots[[0, -1]]
    straight = (basis(ends) + basis(ends, 1) * [[-5], [5]]) @ peer.params.to_numpy()
    np.testing.assert_allclose(fit.predict(pd.DataFrame({"X": np.add(ends, [-5, 5])})), straight)


@pytest.mark.parametrize("method", ["polynomial", "spline", "kernel"])
def test_the_tuned_curve_finds_the_planted_wave(method):
    data = engine.sample("curve", n=1000)
    fit = engine.fit(data, "Y", "X", method)
    assert np.std(fit.estimate.fitted - data.truth.mean(data.frame)) < 0.8  # the noise is 4


@pytest.mark.parametrize("method", ["polynomial", "spline"])
def test_twin_predictors_are_named_as_the_user_knows_them(method):
    frame = engine.sample("curve").frame.eval("Z = 2 * X")
    with pytest.raises(engine.InputError, match="`Z` is exactly collinear with `X`:"):
        engine.fit(frame, "Y", ["X", "Z"], method)


def test_a_column_named_like_a_power_is_not_silently_overwritten():
    frame = engine.sample("multiple").frame.rename(columns={"X_2": "X_1²"})
    with pytest.raises(engine.InputError, match="builds its own `X_1²`"):
        engine.fit(frame, "Y", ["X_1", "X_1²"], "polynomial", degree=2)
