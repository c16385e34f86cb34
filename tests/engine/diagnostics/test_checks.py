import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.stats import diagnostic
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson, jarque_bera

import engine
from engine.methods.fitting import fit_spec

OWN_CARD = {
    "curvature": "linearity",
    "outliers": "influence",
    "fat_tails": "normality",
    "changing_variance": "constant_variance",
    "autocorrelation": "independence",
    "collinearity": "collinearity",
    "drifting_slope": "stability",
}


def fitted(name, errors="classical", **keywords):
    data = engine.sample(name, **keywords)
    return engine.fit(data, "Y", data.frame.columns.drop("Y"), errors=errors)


@pytest.mark.parametrize("intercept", [True, False])
def test_every_statistic_equals_statsmodels(intercept):
    frame = engine.sample("factor_zoo", broken="changing_variance").frame
    x, with_constant = frame.iloc[:, :4], sm.add_constant(frame.iloc[:, :4])
    peer = sm.OLS(frame["Y"], with_constant if intercept else x).fit()
    checks = engine.diagnose(engine.fit(frame, "Y", x.columns, intercept=intercept))
    reset = diagnostic.linear_reset(peer, use_f=True)
    godfrey = diagnostic.acorr_breusch_godfrey(peer, result_object=True)
    influence = peer.get_influence()
    expected = {
        "linearity": (reset.fvalue, reset.pvalue),
        "independence": (durbin_watson(peer.resid), godfrey.lmpval),
        "constant_variance": diagnostic.het_breuschpagan(peer.resid, with_constant)[:2],
        "normality": jarque_bera(peer.resid)[:2],
        "influence": (influence.cooks_distance[0].max(), peer.outlier_test()["bonf(p)"].min()),
    }
    for name, pair in expected.items():
        assert (checks[name].statistic, checks[name].p_value) == pytest.approx(pair, rel=1e-8), name
    inflation = [variance_inflation_factor(x.to_numpy(), column) for column in range(4)]
    np.testing.assert_allclose(checks["collinearity"].details["vif"], inflation, rtol=1e-8)
    np.testing.assert_allclose(checks["influence"].details["leverage"], influence.hat_matrix_diag)
    echoes = checks["independence"].details["autocorrelations"]
    np.testing.assert_allclose(echoes, sm.tsa.acf(peer.resid, nlags=10)[1:], atol=1e-12)


@pytest.mark.parametrize(("name", "errors"), [("simple", "classical"), ("multiple", "hc3")])
def test_on_clean_samples_each_test_fires_about_one_time_in_twenty(name, errors):
    runs = (engine.diagnose(fitted(name, errors, seed=seed)) for seed in range(400))
    p_values = pd.DataFrame([{key: c.p_value for key, c in run.items()} for run in runs])
    rates = (p_values.dropna(axis=1) < 0.05).mean()
    assert len(rates) == 6
    assert rates.between(0.017, 0.083).all(), rates  # three standard errors either side of 5%


@pytest.mark.parametrize("name", ["simple", "multiple"])
@pytest.mark.parametrize(("broken", "card"), OWN_CARD.items())
def test_each_switch_trips_its_own_card_and_the_remedy_clears_it(name, broken, card):
    cleared = 0
    for seed in range(10):
        fit = fitted(name, seed=seed, broken=broken)
        check = engine.diagnose(fit)[card]
        assert check.alarm, seed
        cleared += not engine.diagnose(fit_spec(fit.data, check.remedy.spec))[card].alarm
    assert cleared >= 9  # the mended model is clean, and a clean one fails one time in twenty


def test_a_violation_that_the_errors_allow_for_raises_no_alarm():
    check = engine.diagnose(fitted("simple", "hc3", broken="changing_variance"))[
        "constant_variance"
    ]
    assert (check.status, check.label, check.alarm) == ("violated", "allowed for", False)


def test_robust_errors_are_not_said_to_allow_for_an_echo_longer_than_their_lags():
    fit = engine.fit(engine.sample("credit"), "BAA", ["AAA"], errors="robust")
    assert engine.diagnose(fit)["independence"].alarm


def test_collinearity_is_not_judged_by_units_or_by_a_square():
    frame = engine.sample("multiple").frame.eval("X_1 = X_1 * 1e6 + 1e9")
    fit = engine.fit(frame, "Y", ["X_1", "X_2"], interactions=[("X_1", "X_1")])
    assert fit.summary["condition_number"] > 1e9
    assert engine.diagnose(fit)["collinearity"].status == "fine"


def test_the_likeliest_break_is_the_split_with_the_least_squared_error():
    rng = np.random.default_rng(3)
    x = rng.normal(size=400)
    y = np.where(np.arange(400) < 257, 1, 2.5) * x + rng.normal(size=400)
    misses = {
        cut: sum(np.polyfit(x[s], y[s], 1, full=True)[1] for s in (slice(cut), slice(cut, None)))
        for cut in range(60, 341)
    }
    check = engine.diagnose(engine.fit(pd.DataFrame({"x": x, "y": y}), "y", "x"))["stability"]
    assert check.status == "violated"
    assert check.details["where"] == min(misses, key=misses.get)


def test_price_levels_fail_the_unit_root_check_and_the_remedy_is_returns():
    data = engine.sample("indices")
    check = engine.diagnose(engine.fit(data, "Nasdaq", ["S&P 500"], levels=True))["unit_root"]
    peer = sm.tsa.adfuller(data.frame["Nasdaq"], maxlag=9, autolag=None, result_object=True)
    assert (check.status, check.p_value) == ("violated", pytest.approx(peer.pvalue))
    assert not check.remedy.spec.levels


def test_an_exact_fit_has_no_residuals_to_check():
    checks = engine.diagnose(fitted("multiple", noise=0))
    assert {name for name, c in checks.items() if c.status != "not applicable"} == {"collinearity"}


def test_the_right_precision_weights_even_out_the_noise():
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 10, 300)
    data = pd.DataFrame({"x": x, "y": x + x * rng.normal(size=300), "w": x**-2 * (x < 9.9)})
    plain = engine.diagnose(engine.fit(data, "y", "x", errors="classical"))
    weighted = engine.diagnose(engine.fit(data, "y", "x", "wls", "classical", weights="w"))
    assert plain["constant_variance"].alarm
    assert weighted["constant_variance"].status == "fine"
    counted = data.query("w > 0")
    peer = sm.WLS(counted["y"], sm.add_constant(counted["x"]), counted["w"]).fit()
    assert weighted["normality"].statistic == pytest.approx(jarque_bera(peer.wresid)[0])


def test_outliers_that_huber_holds_back_trip_no_other_check():
    data = engine.sample("multiple", broken="outliers")
    checks = engine.diagnose(engine.fit(data, "Y", ["X_1", "X_2"], "huber"))
    assert [name for name, check in checks.items() if check.alarm] == []
    assert checks["influence"].label == "allowed for"


def test_a_beta_that_shifts_in_ten_years_of_months_is_usually_found_and_a_steady_one_is_not():
    def share_found(shift):
        found = 0
        for seed in range(100):
            x, noise = np.random.default_rng(seed).standard_t(5, size=(2, 120))
            data = pd.DataFrame({"x": x, "y": (1 + shift * (np.arange(120) >= 60)) * x + noise})
            found += engine.diagnose(engine.fit(data, "y", "x", errors="robust"))["stability"].alarm
        return found / 100

    assert share_found(0) <= 0.1
    assert share_found(1) >= 0.7
