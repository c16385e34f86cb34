import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.multitest import multipletests

import engine
from benchmarks.factor_false_alarms import garch
from engine import InputError

THREE = ["Mkt-RF", "SMB", "HML"]
SOME = ["Energy", "Health care", "Small value"]


def months(count):
    return pd.date_range("1990-01-31", periods=count, freq="ME")


def reference(frame, asset, errors="classical", lags=6):
    model = sm.OLS(frame[asset] - frame["RF"], sm.add_constant(frame[THREE]), missing="drop")
    if errors == "newey_west":
        options = {"maxlags": lags, "use_correction": True}
        return model.fit(cov_type="HAC", cov_kwds=options, use_t=True)
    return model.fit(cov_type="HC3", use_t=True) if errors == "hc3" else model.fit()


@pytest.mark.parametrize("errors", ["classical", "hc3", "newey_west"])
def test_loadings_and_errors_equal_statsmodels(portfolios, errors):
    result = engine.factor_regression(portfolios, portfolios, model="ff3", errors=errors)
    assert len(result.table) == 30
    for asset in SOME:
        expected, row = reference(portfolios.frame, asset, errors), result.table.loc[asset]
        assert list(row[["alpha", *THREE]]) == pytest.approx(list(expected.params), rel=1e-9)
        assert list(result.std_errors.loc[asset]) == pytest.approx(list(expected.bse), rel=1e-9)
        assert row["alpha_p"] == pytest.approx(expected.pvalues["const"], rel=1e-8)
        assert row["r2"] == pytest.approx(expected.rsquared)
        assert row["adj_r2"] == pytest.approx(expected.rsquared_adj)
        interval = row[["annual_alpha_low", "annual_alpha_high"]]
        assert list(interval) == pytest.approx(list(12 * expected.conf_int().loc["const"]))
        volatility = np.sqrt(12 * expected.scale)
        assert row["residual_volatility"] == pytest.approx(volatility)
        assert row["information_ratio"] == pytest.approx(12 * expected.params["const"] / volatility)


def test_the_default_error_is_the_larger_of_hc3_and_newey_west_on_deleted_residuals(portfolios):
    result = engine.factor_regression(portfolios, portfolios, model="ff3", columns=SOME)
    for asset in SOME:
        fit = reference(portfolios.frame, asset, "hc3")
        x, deleted = fit.model.exog, fit.get_influence().resid_press
        middle = sm.stats.sandwich_covariance.S_hac_simple(x * np.asarray(deleted)[:, None], 6)
        bread = np.linalg.inv(x.T @ x)
        expected = np.maximum(fit.bse, np.sqrt(np.diag(bread @ middle @ bread)))
        assert list(result.std_errors.loc[asset]) == pytest.approx(list(expected), rel=1e-9)


@given(
    seed=st.integers(0, 10_000),
    lags=st.integers(0, 17),
    errors=st.sampled_from(["classical", "hc3", "newey_west", "robust"]),
)
def test_the_table_agrees_with_each_assets_own_fit(draw_factors, seed, lags, errors):
    rng, factors = np.random.default_rng(seed), draw_factors(months(60), seed)
    assets = pd.DataFrame(rng.normal(0, 0.05, (60, 4)), factors.index, list("abcd"))
    assets.iloc[:, :2] = assets.iloc[:, :2].mask(rng.random((60, 2)) < 0.2)
    result = engine.factor_regression(assets, factors, errors=errors, lags=lags)
    for asset, fit in result.fits.items():
        assert result.table.loc[asset, "n"] == assets[asset].count()
        estimates = result.table.loc[asset, ["alpha", *THREE]]
        assert list(estimates) == pytest.approx(list(fit.coefficients["estimate"]))
        assert list(result.std_errors.loc[asset]) == pytest.approx(
            list(fit.coefficients["std_error"])
        )


def test_alphas_are_adjusted_by_holms_method(portfolios):
    table = engine.factor_regression(portfolios, portfolios, model="ff3").table
    expected = multipletests(table["alpha_p"], method="holm")[1]
    assert list(table["alpha_p_adjusted"]) == pytest.approx(list(expected))


def test_the_joint_test_equals_wilks_test_of_the_intercepts(portfolios):
    from statsmodels.multivariate.manova import MANOVA

    frame = portfolios.frame.copy()
    frame.loc[:"1960", "Energy"] = np.nan
    found = engine.factor_regression(frame[SOME], frame[[*THREE, "RF"]]).joint_test
    frame = frame.dropna()
    model = MANOVA(frame[SOME].sub(frame["RF"], axis=0), sm.add_constant(frame[THREE]))
    expected = model.mv_test([("alpha", np.eye(4)[:1])])["alpha"]["stat"].iloc[0]
    assert found.periods == len(frame)
    assert found.statistic == pytest.approx(expected["F Value"], rel=1e-8)
    assert found.p_value == pytest.approx(expected["Pr > F"], rel=1e-6)


def test_smoothed_returns_fool_plain_grs_but_not_the_joint_finding():
    rng, dates = np.random.default_rng(0), pd.date_range(end="2024-12-31", periods=240, freq="ME")
    factors, found = pd.DataFrame({"Mkt-RF": rng.normal(0.005, 0.04, 240)}, dates), []
    for noise in rng.normal(0, 0.01, (100, 241, 8)):
        assets = pd.DataFrame(noise[1:] + 0.5 * noise[:-1], dates)
        found.append(engine.factor_regression(assets, factors).joint_test)
    assert sum(test.p_value < 0.05 for test in found) > 20
    assert sum("are not all zero" in test.meaning for test in found) <= 7
    assert all("Allowing for" in t.meaning for t in found if t.p_value < 0.05 < t.cautious_p)


def test_the_joint_test_leaves_out_an_asset_that_is_fitted_exactly(portfolios):
    frame = portfolios.frame
    tracked = frame[SOME].assign(Tracker=frame["Mkt-RF"] + frame["RF"])
    without, beside = (
        engine.factor_regression(assets, portfolios, model="ff3").joint_test
        for assets in (frame[SOME], tracked)
    )
    assert beside.statistic == pytest.approx(without.statistic)


def test_the_joint_test_says_why_it_cannot_run(portfolios):
    short = engine.factor_regression(portfolios, portfolios, model="ff3", start="2015")
    assert np.isnan(short.joint_test.p_value)
    assert "needs 43 months" in short.joint_test.meaning
    twins = portfolios.frame[SOME].assign(Twin=portfolios.frame["Energy"])
    found = engine.factor_regression(twins, portfolios, model="ff3").joint_test
    assert "`Twin` is exactly collinear with `Energy`" in found.meaning


@pytest.mark.parametrize("rows", [36, 120, 600])
@pytest.mark.parametrize("echo", [0.0, 0.1])
def test_no_alpha_is_called_significant_at_most_7_percent_of_the_time(rows, echo):
    rng, called = np.random.default_rng(rows), []
    for _ in range(12):
        factors = pd.DataFrame(0.005 + 0.03 * garch(rng, rows, 3), months(rows), THREE)
        noise = (
            0.02 * garch(rng, rows, 300) * np.sqrt(0.5 + (factors[["Mkt-RF"]].values / 0.04) ** 2)
        )
        noise[1:] += echo * noise[:-1].copy()
        assets = pd.DataFrame(
            factors.values @ rng.normal(0.5, 0.4, (3, 300)) + noise, factors.index
        )
        called.append(engine.factor_regression(assets, factors).table["alpha_p"] < 0.05)
    assert 0.02 < np.mean(called) <= 0.07


def test_the_smallest_detectable_alpha_is_found_four_times_in_five(draw_factors):
    factors = draw_factors(months(120)).drop(columns="RF")
    noise = pd.DataFrame(np.random.default_rng(1).normal(0, 0.02, (120, 2000)), factors.index)
    smallest = engine.factor_regression(noise, factors).table["detectable_alpha"].mean()
    found = engine.factor_regression(noise + smallest / 12, factors).table["alpha_p"] < 0.05
    assert found.mean() == pytest.approx(0.8, abs=0.035)


def test_each_asset_keeps_its_own_span_unless_the_common_one_is_asked_for(portfolios):
    assets = portfolios.frame[SOME].copy()
    assets.loc[:"1999", "Energy"] = np.nan
    own = engine.factor_regression(assets, portfolios, model="ff3")
    common = engine.factor_regression(assets, portfolios, model="ff3", common_span=True)
    assert list(own.table["n"]) == [207, 819, 819]
    assert list(common.table["n"]) == [207] * 3
    assert "207 to 819 months" in own.preparation
    assert set(common.study("Health care").ladder["n"]) == {207}


def test_an_asset_that_cannot_be_fitted_does_not_sink_the_others(portfolios):
    frame = portfolios.frame
    assets = frame[["Energy"]].assign(New=frame["Retail"].tail(3), Bills=frame["RF"], Blank=np.nan)
    result = engine.factor_regression(assets, portfolios, model="ff3")
    assert list(result.fits) == ["Energy"]
    assert "`New` has 3 months in common" in result.left_out["New"]
    assert "never changes" in result.left_out["Bills"]
    assert result.table.loc["Energy", "alpha_p_adjusted"] == result.table.loc["Energy", "alpha_p"]
    with pytest.raises(InputError, match="needs at least 5"):
        engine.factor_regression(assets[["New"]], portfolios, model="ff3")


@pytest.mark.parametrize("weights", [(60, 40), (0.6, 0.4), (3000, 2000)])
def test_a_portfolio_is_the_weighted_mean_of_its_holdings(portfolios, weights):
    frame = portfolios.frame
    mix = dict(zip(["Energy", "Retail"], weights, strict=True))
    result = engine.factor_regression(portfolios, portfolios, model="ff3", weights=mix)
    expected = reference(frame.assign(Mix=0.6 * frame["Energy"] + 0.4 * frame["Retail"]), "Mix")
    found = result.table.loc["Portfolio", ["alpha", *THREE]]
    assert list(found) == pytest.approx(list(expected.params))
    assert "60% `Energy` and 40% `Retail`, rebalanced each month" in result.preparation


@pytest.mark.parametrize("rebalance", ["annual", "never"])
def test_weights_drift_between_rebalancings(portfolios, rebalance):
    mix = {"Energy": 0.6, "Retail": 0.4}
    result = engine.factor_regression(
        portfolios, portfolios, model="capm", weights=mix, rebalance=rebalance, start="2010"
    )
    grown = 1 + portfolios.frame.loc["2010":, list(mix)]
    held = grown.groupby(grown.index.year if rebalance == "annual" else [0] * len(grown)).prod()
    assert result.study().growth["asset"].iloc[-1] == pytest.approx((held @ pd.Series(mix)).prod())


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"model": "ff5"}, "needs `RMW` and `CMA`"),
        ({"model": "ff9"}, "no model `ff9`"),
        ({"model": ["Gold"]}, "no factor `Gold`"),
        ({"model": ["Mkt-RF", "RF"]}, "cannot also be a factor"),
        ({"model": []}, "needs 1 to 500 factors"),
        ({"model": ["Energy"], "columns": ["Energy"]}, "both an asset and a factor"),
        ({"columns": ["Gold"]}, "no asset `Gold`"),
        ({"frequency": "daily"}, "monthly, so it cannot be made daily"),
        ({"frequency": "hourly"}, "`frequency` must be one of"),
        ({"start": "2030"}, "No period lies between"),
        ({"start": "soon"}, "must be dates"),
        ({"weights": {"Energy": 1, "Retail": -1}}, "more than zero"),
        ({"weights": {"Energy": "half"}}, "must be a number"),
        ({"weights": [1, 2]}, "must be a dictionary"),
        ({"excess": {"Gold": True}}, "no such column"),
        ({"errors": "white"}, "not a type of standard error"),
        ({"lags": 5000}, "lags do not fit"),
        ({"window": 36}, "no option `window`"),
    ],
)
def test_a_bad_choice_is_named(portfolios, choices, message):
    with pytest.raises(InputError, match=message):
        engine.factor_regression(portfolios, portfolios, **{"model": "ff3"} | choices)
