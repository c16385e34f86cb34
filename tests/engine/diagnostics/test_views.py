import numpy as np
import pytest
import statsmodels.api as sm

import engine
from engine.diagnostics import views
from engine.diagnostics.cross_checks import by_hand, t_by_error_type


def test_both_bands_equal_statsmodels():
    data = engine.sample("simple")
    curve = views.curve(engine.fit(data, "Y", "X", errors="classical"), "X")
    peer = sm.OLS(data.frame["Y"], sm.add_constant(data.frame["X"])).fit()
    bands = peer.get_prediction(sm.add_constant(curve.x)).summary_frame().iloc[:, 2:]
    np.testing.assert_allclose(np.column_stack([*curve.confidence, *curve.prediction]), bands)
    np.testing.assert_allclose(curve.truth, 50 + 2 * curve.x)


def test_an_added_variable_plot_shows_two_sets_of_residuals():
    frame = engine.sample("factor_zoo").frame
    x, y, slope = views.added_variable(engine.fit(frame, "Y", ["F01", "F02", "F03"]), "F02")
    others = sm.add_constant(frame[["F01", "F03"]])
    np.testing.assert_allclose(x, sm.OLS(frame["F02"], others).fit().resid, atol=1e-10)
    np.testing.assert_allclose(y, sm.OLS(frame["Y"], others).fit().resid, atol=1e-10)
    assert slope == pytest.approx(np.polyfit(x, y, 1)[0])


def test_a_surface_holds_the_other_predictors_at_their_means():
    frame = engine.sample("factor_zoo").frame
    fit = engine.fit(frame, "Y", ["F01", "F02", "F03"])
    surface = views.surface(fit, "F01", "F03")
    corner = [1, surface.x[-1], frame["F02"].mean(), surface.y[0]]
    assert surface.fitted[0, -1] == pytest.approx(fit.coefficients["estimate"] @ corner)


def test_the_textbook_formulas_and_the_other_errors_agree_with_their_own_fits():
    data = engine.sample("simple", broken="changing_variance")
    fit = engine.fit(data, "Y", "X")
    slope, constant = np.polyfit(data.frame["X"], data.frame["Y"], 1)
    np.testing.assert_allclose(by_hand(fit).iloc[:, :3].T, [[constant, slope]] * 3)
    for kind, values in t_by_error_type(fit).items():
        expected = engine.fit(data, "Y", "X", errors=kind).coefficients["statistic"]
        np.testing.assert_allclose(values, expected)
