import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

import engine
from benchmarks.factor_false_alarms import garch

THREE = ["Mkt-RF", "SMB", "HML"]
MONTHS = pd.date_range("2000-01-31", periods=180, freq="ME")


@pytest.fixture(scope="module")
def health(portfolios):
    return engine.factor_regression(portfolios, portfolios, model="ff3").study("Health care")


@pytest.fixture(scope="module")
def model(portfolios):
    frame = portfolios.frame
    return frame["Health care"] - frame["RF"], sm.add_constant(frame[THREE])


def noisy(factors, loadings, alpha=0.0, seed=1):
    noise = np.random.default_rng(seed).normal(0, 0.01, len(factors))
    return (factors["RF"] + alpha + (factors[THREE] * loadings).sum(axis=1) + noise).rename("Fund")


def test_the_headline_names_the_exposures_that_matter_and_judges_alpha(draw_factors):
    factors = draw_factors(MONTHS)
    plain = engine.factor_regression(noisy(factors, [1, 0, 0.5]), factors).headline
    assert "market beta of" in plain and "leans to value (HML" in plain and "SMB" not in plain
    assert "cannot be told from zero" in plain
    skilled = engine.factor_regression(noisy(factors, [0, -0.5, 0], 0.01), factors).headline
    assert "large caps (SMB −" in skilled and "is above zero (p < 0.001)" in skilled


def test_an_alpha_that_is_significant_only_alone_is_called_possible_luck(portfolios):
    result = engine.factor_regression(portfolios, portfolios, model="ff3")
    assert "could be luck among this many assets" in result.study("Non-durables").headline


def test_dates_that_are_off_by_one_raise_a_caution(draw_factors):
    factors = draw_factors(MONTHS)
    fund = noisy(factors, [1, 0, 0])
    assert engine.factor_regression(fund, factors).study().cautions == []
    late = engine.factor_regression(fund.shift(1), factors).study()
    assert "the month before explain more" in late.cautions[0]


def test_factors_that_end_long_before_the_asset_raise_a_caution(draw_factors):
    factors = draw_factors(MONTHS)
    fund = noisy(factors, [1, 0, 0])
    assert engine.factor_regression(fund, factors[:-2]).study().cautions == []
    (caution,) = engine.factor_regression(fund, factors[:-24]).study().cautions
    assert "`Fund` runs to Dec 2014, but `Mkt-RF` ends in Dec 2012" in caution


def test_an_etf_model_without_a_risk_free_rate_says_how_much_of_it_is_in_alpha(
    draw_factors, dataset
):
    etf = draw_factors(MONTHS)["Mkt-RF"]
    prices = dataset((1 + pd.DataFrame({"Fund": 0.6 * etf, "ETF": etf})).cumprod(), "price")
    (caution,) = engine.factor_regression(prices, [], model=["ETF"]).study().cautions
    assert "40% of that rate counts as alpha" in caution


def test_an_index_without_dividends_is_not_simply_blamed_for_its_alpha(portfolios):
    result = engine.factor_regression(engine.sample("indices"), portfolios, model="ff3")
    assert -0.03 < result.table.loc["S&P 500", "annual_alpha"] < -0.01
    assert "dividend yield" in result.study("S&P 500").cautions[-1]


@given(seed=st.integers(0, 10_000), rows=st.integers(8, 180))
def test_return_and_variance_are_attributed_exactly(draw_factors, seed, rows):
    factors = draw_factors(MONTHS[:rows], seed)
    fund = noisy(factors, [1, -0.5, 0.2], 0.002, seed + 1)
    study = engine.factor_regression(fund, factors).study()
    parts = study.attribution.drop("total")
    assert parts["annual_return"].sum() == pytest.approx(12 * (fund - factors["RF"]).mean())
    assert parts["variance_share"].sum() == pytest.approx(1)
    assert parts.loc["residual", "variance_share"] == pytest.approx(1 - study.figures["r2"])
    premium = 12 * factors["SMB"].mean()
    assert parts.loc["SMB", "annual_return"] == pytest.approx(study.figures["SMB"] * premium)


def test_growth_compounds_total_returns_and_cumulative_alpha_ends_at_n_alphas(
    health, portfolios, model
):
    frame, fit = portfolios.frame, sm.OLS(*model).fit()
    replica = frame["RF"] + fit.fittedvalues - fit.params["const"]
    expected = [(1 + frame["Health care"]).prod(), (1 + replica).prod(), 819 * fit.params["const"]]
    assert list(health.growth.iloc[0]) == [1, 1, 0]
    assert list(health.growth.iloc[-1]) == pytest.approx(expected)


def test_the_last_window_is_the_fit_on_its_own_dates(health, portfolios):
    last = health.rolling(60).iloc[-1]
    alone = health.result.refit("Health care", start="2012-04").study().coefficients
    for part in ("estimate", "low", "high"):
        assert list(last[part]) == pytest.approx(list(alone[part]))


def test_a_window_longer_than_any_stretch_between_gaps_is_refused(draw_factors):
    factors = draw_factors(MONTHS)
    fund = noisy(factors, [1, 0, 0]).mask(MONTHS.month == 6)
    with pytest.raises(engine.InputError, match="fills the window"):
        engine.factor_regression(fund, factors).study().rolling(36)


def test_decaying_weights_equal_weighted_least_squares(health, model):
    expected = sm.WLS(*model, weights=0.5 ** (np.arange(819)[::-1] / 24)).fit().params
    found = health.rolling(half_life=24)["estimate"].iloc[-1]
    assert list(found) == pytest.approx(list(expected * [12, 1, 1, 1]))


def test_a_planted_change_of_tilt_is_dated_and_pinned_on_its_factor(draw_factors):
    factors = draw_factors(MONTHS)
    loadings = np.where(np.arange(180)[:, None] < 108, [1, 0.2, 0.6], [1, 0.2, -0.1])
    found = engine.factor_regression(noisy(factors, loadings), factors).study().stability
    assert found.p_value < 0.01
    assert abs(found.date - MONTHS[108]).days < 100
    assert list(found.terms.index[found.terms["changed"]]) == ["HML"]
    assert list(found.terms.loc["HML", ["before", "after"]]) == pytest.approx([0.6, -0.1], abs=0.1)
    assert "`HML (value)` went from" in found.meaning


def test_fat_tails_and_clustered_volatility_do_not_pass_for_a_break():
    rng, alarms = np.random.default_rng(3), []
    for _ in range(20):
        factors = pd.DataFrame(0.03 * garch(rng, 180, 3), MONTHS, THREE)
        assets = pd.DataFrame(0.02 * garch(rng, 180, 10), MONTHS).add(factors["Mkt-RF"], axis=0)
        result = engine.factor_regression(assets, factors, errors="classical")
        found = [result.study(asset).stability for asset in result.assets]
        alarms += [(one.p_value < 0.05, one.terms["changed"].any()) for one in found]
    assert np.mean(alarms, axis=0).max() <= 0.08


def test_the_ladder_fits_every_model_on_the_same_rows(portfolios):
    frame = portfolios.frame
    momentum = frame.loc["1980":, ["Mom"]]
    result = engine.factor_regression(
        frame["Energy"], [frame[[*THREE, "RF"]], momentum], model="ff3"
    )
    ladder, recent = result.study().ladder, frame.loc["1980":]
    assert list(ladder.index) == ["CAPM", "Fama-French 3", "Carhart 4"]
    assert list(ladder["chosen"]) == [False, True, False]
    for (_, rung), size in zip(ladder.iterrows(), (1, 3, 4), strict=True):
        x = sm.add_constant(recent[[*THREE, "Mom"][:size]])
        fit = sm.OLS(recent["Energy"] - recent["RF"], x).fit()
        expected = [12 * fit.params["const"], fit.rsquared_adj, len(recent)]
        assert list(rung[["estimate", "adj_r2", "n"]]) == pytest.approx(expected)


def test_a_ladder_of_other_factors_adds_them_one_at_a_time(portfolios):
    result = engine.factor_regression(portfolios, portfolios, model=["Energy", "HML"])
    assert list(result.study("Retail").ladder.index) == ["Energy", "+ HML"]


def test_each_fragility_row_is_the_fit_that_it_names(health, model, portfolios):
    y, x = model
    calm = sm.OLS(y, x).fit().get_influence().cooks_distance[0]
    calm = np.argsort(np.asarray(calm))[:-5]
    quarters = (1 + portfolios.frame.eval("Market = `Mkt-RF` + RF")).resample("QE").prod() - 1
    quarters["Mkt-RF"] = quarters["Market"] - quarters["RF"]
    by_quarter = sm.OLS(quarters["Health care"] - quarters["RF"], sm.add_constant(quarters[THREE]))
    expected = {
        "First half": (sm.OLS(y[:410], x[:410]), 12),
        "Second half": (sm.OLS(y[410:], x[410:]), 12),
        "Without the 5 most influential": (sm.OLS(y.iloc[calm], x.iloc[calm]), 12),
        "Huber": (sm.RLM(y, x), 12),
        "Quarterly returns": (by_quarter, 4),
        "CAPM": (sm.OLS(y, x.iloc[:, :2]), 12),
    }
    for choice, (other, year) in expected.items():
        params = other.fit().params.to_numpy()
        found = health.fragility.table.loc[choice, "estimate"]
        assert list(found) == pytest.approx([year * params[0], *params[1:]], rel=1e-5), choice
    assert "survives every one" in health.fragility.meaning


def test_an_alpha_earned_in_one_half_is_called_fragile(draw_factors):
    factors = draw_factors(MONTHS)
    fund = noisy(factors, [1, 0, 0], np.repeat([0.012, 0.0], 90))
    meaning = engine.factor_regression(fund, factors).study().fragility.meaning
    assert "does not survive `Second half`" in meaning


@pytest.mark.parametrize("rows", [5, 6, 9, 15, 21, 30])
def test_a_short_history_gives_what_it_can_and_says_so(draw_factors, rows):
    factors = draw_factors(MONTHS[:rows])
    study = engine.factor_regression(noisy(factors, [1, 0, 0]), factors, model="ff3").study()
    assert f"only {rows} months" in study.cautions[0]
    assert set(study.ladder["n"]) == {rows}
    assert "alpha runs from" in study.fragility.meaning
    assert ("too few" in study.stability.meaning) == (rows < 20)
