import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.sandwich_covariance import S_hac_simple
from statsmodels.stats.stattools import durbin_watson, jarque_bera, omni_normtest

import engine

STATSMODELS_ERRORS = {
    "classical": {},
    "hc3": {"cov_type": "HC3"},
    "newey_west": {"cov_type": "HAC", "cov_kwds": {"maxlags": 4, "use_correction": True}},
}


def table(seed=0, rows=150):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        rng.normal(size=(rows, 3)) * [1, 50, 0.01] + [0, 1000, 0], columns=[*"abc"]
    )
    noise = rng.standard_t(5, rows) * (1 + frame["a"].abs())
    return frame.assign(y=1 + frame["a"] - 0.01 * frame["b"] + noise)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("errors", STATSMODELS_ERRORS)
def test_both_tables_equal_statsmodels(errors, intercept):
    data = table()
    x = sm.add_constant(data[[*"abc"]]) if intercept else data[[*"abc"]]
    peer = sm.OLS(data["y"], x).fit(use_t=True, **STATSMODELS_ERRORS[errors])
    fit = engine.fit(data, "y", [*"abc"], errors=errors, intercept=intercept)
    columns = [peer.params, peer.bse, peer.tvalues, peer.pvalues, peer.conf_int()]
    assert list(fit.coefficients.index) == list(x.columns)
    np.testing.assert_allclose(fit.coefficients, np.column_stack(columns), rtol=1e-8)
    expected = [
        *(peer.nobs, peer.df_model, peer.df_resid, peer.rsquared, peer.rsquared_adj),
        *(np.sqrt(peer.ssr / peer.nobs), np.sqrt(peer.scale), peer.fvalue, peer.f_pvalue),
        *(peer.llf, peer.aic, peer.bic, *omni_normtest(peer.resid), durbin_watson(peer.resid)),
        *(*jarque_bera(peer.resid), peer.condition_number),
    ]
    # A p-value of 1e-100 magnifies the last digits of its statistic a hundredfold.
    np.testing.assert_allclose(fit.summary, expected, rtol=1e-8, atol=1e-50)
    np.testing.assert_allclose(fit.observations["residual"], peer.resid, atol=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_robust_is_the_larger_of_hc3_and_leverage_corrected_newey_west(seed):
    data = table(seed)
    x = sm.add_constant(data[[*"abc"]]).to_numpy()
    peer = sm.OLS(data["y"], x).fit()
    deleted = peer.resid.to_numpy() / (1 - peer.get_influence().hat_matrix_diag)
    bread = np.linalg.inv(x.T @ x)
    serial = np.sqrt(np.diag(bread @ S_hac_simple(x * deleted[:, None], nlags=4) @ bread))
    fit = engine.fit(data, "y", [*"abc"], errors="robust")
    expected = np.maximum(serial, peer.HC3_se)
    np.testing.assert_allclose(fit.coefficients["std_error"], expected, rtol=1e-8)


def test_automatic_errors_are_robust_on_dated_rows_and_hc3_otherwise():
    data = table()
    dated = data.set_axis(pd.bdate_range("2020-01-01", periods=len(data)))
    assert engine.fit(data, "y", "a").errors == "hc3"
    assert engine.fit(dated, "y", "a").errors == "robust"


@pytest.mark.parametrize(
    ("name", "xs", "condition", "df"),
    [("simple", ["X"], 47.6, 98), ("multiple", ["X_1", "X_2"], 30.0, 622)],
)
def test_the_fixed_samples_have_their_known_geometry(name, xs, condition, df):
    summary = engine.fit(engine.sample(name), "Y", xs).summary
    assert (round(summary["condition_number"], 1), summary["df_resid"]) == (condition, df)


NIST_DIGITS = {"Longley": 10, "Filip": 6, "Norris": 10, "Pontius": 10, "NoInt1": 12, "NoInt2": 12}
NIST_DIGITS |= {"Wampler1": 8, "Wampler2": 10, "Wampler3": 8, "Wampler4": 7, "Wampler5": 5}


@pytest.mark.parametrize(("name", "digits"), NIST_DIGITS.items())
def test_nist_certified_values_come_from_raw_power_columns(shared_data, name, digits):
    path = shared_data / "nist" / f"{name}.dat"
    lines = re.findall(r"^\s+B(\d+)\s+(\S+)\s+(\S+)", path.read_text(), flags=re.MULTILINE)
    powers, estimates, errors = np.array(lines, dtype=float).T
    y, *xs = np.loadtxt(path, skiprows=60).T
    columns = xs if len(xs) > 1 else [xs[0] ** power for power in powers if power]
    data = pd.DataFrame({f"x{i}": column for i, column in enumerate(columns)})
    fit = engine.fit(data.assign(y=y), "y", data.columns, "ols", "classical", intercept=0 in powers)
    np.testing.assert_allclose(fit.coefficients["estimate"], estimates, rtol=10.0**-digits)
    np.testing.assert_allclose(fit.coefficients["std_error"], errors, rtol=1e-6, atol=1e-8)
    assert fit.summary["n"] == len(y)
    assert engine.diagnose(fit)


def test_the_textbook_advertising_fit_is_reproduced(shared_data):
    data = pd.read_csv(shared_data / "textbook" / "Advertising.csv")
    fit = engine.fit(data, "Sales", ["TV", "Radio", "Newspaper"], errors="classical")
    published = [2.9389, 0.045765, 0.188530, -0.001037]
    np.testing.assert_allclose(fit.coefficients["estimate"], published, rtol=5e-4)
    assert fit.summary[["r2", "f", "residual_std"]].tolist() == pytest.approx(
        [0.8972, 570.27, 1.6855], rel=1e-4
    )


@given(st.integers(0, 10_000), st.floats(-6, 6), st.floats(-1e4, 1e4))
def test_the_units_of_a_predictor_change_neither_the_fit_nor_its_t(seed, log_scale, shift):
    data = table(seed, rows=40)
    moved = data.assign(a=(data["a"] + shift) * 10**log_scale)
    before, after = (engine.fit(d, "y", [*"abc"], errors="robust") for d in (data, moved))
    np.testing.assert_allclose(after.observations, before.observations, atol=1e-8)
    statistics = [fit.coefficients["statistic"].iloc[1:] for fit in (before, after)]
    np.testing.assert_allclose(*statistics, atol=1e-7)


def test_a_category_with_one_member_gets_a_wide_interval_not_a_certain_one():
    data = table().assign(group=["lone"] + ["rest", "other"] * 74 + ["rest"])
    fit = engine.fit(data, "y", ["a", "group"], errors="hc3")
    assert fit.coefficients.loc["group = rest", "std_error"] > 0.9 * fit.summary["residual_std"]


def test_predict_matches_the_fitted_values_and_skips_rows_with_a_blank():
    data = table()
    fit = engine.fit(data, "y", ["a", "b"], interactions=[("a", "b")])
    predictions = fit.predict(data.assign(a=data["a"].mask(data.index == 3)))
    assert np.isnan(predictions[3])
    np.testing.assert_allclose(predictions.drop(3), fit.observations["fitted"].drop(3))


def test_predict_turns_prices_into_returns_as_the_fit_did():
    data = engine.sample("indices")
    fit = engine.fit(data, "Nasdaq", ["S&P 500"])
    np.testing.assert_allclose(fit.predict(data.frame).iloc[1:], fit.observations["fitted"])
