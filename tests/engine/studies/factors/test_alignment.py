"""However the same history arrives, the answer is the same."""

import numpy as np
import pandas as pd
import pytest

import engine
from engine import InputError

THREE = ["Mkt-RF", "SMB", "HML"]
PLANTED = [0.003, 1.1, 0.4, -0.3]
MONTHS = pd.date_range("2015-01-31", periods=48, freq="ME")
DAYS = pd.bdate_range("2020-01-01", "2021-12-31")


def estimates(result, asset="Fund"):
    return list(result.table.loc[asset, ["alpha", *result.factors]])


def fund_of(factors, alpha=PLANTED[0]):
    return (factors["RF"] + alpha + factors[THREE] @ PLANTED[1:]).rename("Fund")


def daily_prices(monthly):
    """From mid-December to mid-January, wandering between the right month-end prices."""
    days = pd.bdate_range("2014-12-15", "2019-01-15")
    ends = pd.Series(days, days).resample("ME").last().iloc[:-1]
    closes = pd.Series(100 * np.r_[1, np.cumprod(1 + monthly)], ends.to_numpy(), name="Fund")
    known = closes.reindex(days)
    noise = np.random.default_rng(0).normal(1, 0.005, len(days))
    return known.fillna(known.interpolate(limit_direction="both") * noise), closes


FORMS = {
    "daily prices": lambda r: daily_prices(r)[0],
    "prices on last trading days": lambda r: daily_prices(r)[1],
    "prices on last days": lambda r: daily_prices(r)[1].resample("ME").last(),
    "prices on first days": lambda r: daily_prices(r)[1].resample("MS").last(),
    "prices and a month under way": lambda r: daily_prices(r)[0].pipe(
        lambda p: p.groupby(p.index.to_period("M")).tail(1)
    ),
    "returns in decimals": lambda r: r,
    "returns in percent": lambda r: 100 * r,
    "returns with percent signs": lambda r: r.map(lambda value: f"{100 * value:.12f}%"),
}


@pytest.mark.parametrize("form", FORMS)
def test_planted_alpha_and_loadings_come_back_from_any_form(draw_factors, form):
    factors = draw_factors(pd.date_range("2014-01-31", "2019-12-31", freq="ME"))
    text = FORMS[form](fund_of(factors)[MONTHS]).rename_axis("Date").to_csv()
    result = engine.factor_regression(engine.read(text.encode()), factors)
    assert result.table["n"].item() == 48
    assert estimates(result, result.assets[0]) == pytest.approx(PLANTED, abs=1e-9)


def test_daily_factors_compound_to_months_with_the_market_and_bills_apart(draw_factors, dataset):
    factors = draw_factors(DAYS, size=0.01, rate=0.0002)
    market = (1 + factors["Mkt-RF"] + factors["RF"]).cumprod().rename("Fund")
    result = engine.factor_regression(dataset(market, "price"), factors, "monthly", model="capm")
    assert result.table["n"].item() == 23
    assert estimates(result) == pytest.approx([0, 1], abs=1e-12)
    assert "daily data compounded to whole months" in result.preparation


def test_factors_compound_over_the_days_that_an_asset_was_closed(draw_factors, dataset):
    factors = draw_factors(DAYS, size=0.01, rate=0.0002)
    index = (1 + factors["Mkt-RF"] + factors["RF"]).cumprod()
    closed = np.arange(len(DAYS)) % 17 == 5
    alone = engine.factor_regression(
        dataset({"Fund": index[~closed]}, "price"), factors, model="capm"
    )
    both = dataset({"Fund": index.mask(closed), "Other": index}, "price")
    together = engine.factor_regression(both, factors, model="capm")
    assert list(together.table["n"]) == [(~closed).sum() - 1, len(DAYS) - 1]
    assert estimates(together) == pytest.approx(estimates(alone), abs=1e-12)
    assert estimates(alone) == pytest.approx([0, 1], abs=1e-4)
    assert alone.table["r2"].item() > 0.99999


def test_a_weekend_of_a_seven_day_asset_counts_in_mondays_return(draw_factors, dataset):
    factors = draw_factors(DAYS, size=0.01, rate=0.0002)
    prices = (1 + fund_of(factors, 0.0001)).cumprod().asfreq("D").fillna(5.0)
    returns = prices.pct_change()
    for assets in (dataset(prices, "price"), dataset(returns, "return"), returns):
        result = engine.factor_regression(assets, factors)
        assert estimates(result) == pytest.approx([0.0001, *PLANTED[1:]], abs=1e-10)
        assert result.periods_per_year == 252


def test_a_day_dropped_from_a_dataframe_of_returns_is_simply_left_out(draw_factors):
    factors = draw_factors(DAYS, size=0.01, rate=0.0002)
    result = engine.factor_regression(fund_of(factors)[np.arange(len(DAYS)) % 17 != 5], factors)
    assert estimates(result) == pytest.approx(PLANTED)


def test_the_first_factor_day_is_kept_when_a_price_precedes_it(draw_factors, dataset):
    factors = draw_factors(DAYS, size=0.01, rate=0.0002)
    prices = (1 + fund_of(factors)).cumprod()
    result = engine.factor_regression(dataset(prices, "price"), factors.iloc[1:])
    assert result.table["n"].item() == len(DAYS) - 1


def test_an_etf_used_as_a_factor_loses_the_risk_free_rate_and_smb_does_not(draw_factors, dataset):
    factors = draw_factors(MONTHS)
    etf = factors["RF"] + factors["Mkt-RF"]
    fund = factors["RF"] + 0.001 + 0.7 * factors["Mkt-RF"] + 0.2 * factors["SMB"]
    returns = pd.DataFrame({"Fund": fund, "ETF": etf})
    for assets in (dataset((1 + returns).cumprod(), "price"), dataset(returns, "return")):
        result = engine.factor_regression(assets, dataset(factors, "return"), model=["ETF", "SMB"])
        assert estimates(result) == pytest.approx([0.001, 0.7, 0.2])
        assert "`RF` subtracted from the asset and `ETF` only" in result.preparation


def test_a_portfolio_beside_the_standard_factors_is_a_plain_asset(portfolios):
    frame = portfolios.frame
    twin = frame[["Energy"]].set_axis(["Fund"], axis="columns")
    result = engine.factor_regression(twin, portfolios, model=["Energy"])
    assert estimates(result) == pytest.approx([0, 1], abs=1e-12)


def test_an_excess_return_never_loses_the_risk_free_rate_again(draw_factors):
    factors = draw_factors(MONTHS)
    excess = (fund_of(factors) - factors["RF"]).rename("Fund")
    told = engine.factor_regression(excess, factors, excess={"Fund": True})
    named = engine.factor_regression(excess.rename("Fund-RF"), factors)
    assert estimates(told) == pytest.approx(PLANTED)
    assert estimates(named, "Fund-RF") == pytest.approx(PLANTED)


def test_shares_named_like_factors_are_ordinary_assets(draw_factors, dataset):
    factors = draw_factors(MONTHS)
    prices = (1 + fund_of(factors)).cumprod()
    result = engine.factor_regression(dataset({"RF": prices, "HML": prices}, "price"), factors)
    for asset in ("RF", "HML"):
        assert list(result.fits[asset].coefficients["estimate"]) == pytest.approx(PLANTED)


def test_each_model_takes_smb_from_its_own_file(draw_factors):
    three = draw_factors(MONTHS)
    five = draw_factors(MONTHS, 1, [*THREE, "RMW", "CMA"])
    momentum = draw_factors(MONTHS, 2, ["WML"]).drop(columns="RF")
    for model, home in (("carhart", three), ("ff5_mom", five)):
        result = engine.factor_regression(fund_of(home), [five, momentum, three], model=model)
        assert estimates(result)[:4] == pytest.approx(PLANTED)
        assert result.factors[-1] == "WML"


def test_prices_against_the_market_need_a_risk_free_rate(draw_factors, dataset):
    factors = draw_factors(MONTHS)
    prices = dataset((1 + fund_of(factors)).cumprod(), "price")
    with pytest.raises(InputError, match="would be counted as alpha"):
        engine.factor_regression(prices, factors[THREE])


def test_weeks_that_end_on_wednesday_are_not_matched_to_fridays(draw_factors, dataset):
    factors = draw_factors(DAYS, size=0.01, rate=0.0002)
    prices = (1 + factors["Mkt-RF"] + factors["RF"]).cumprod().rename("Fund")
    fridays = engine.factor_regression(dataset(prices.asfreq("W-FRI"), "price"), factors)
    assert estimates(fridays) == pytest.approx([0, 1, 0, 0], abs=1e-12)
    with pytest.raises(InputError, match="end in midweek"):
        engine.factor_regression(dataset(prices.asfreq("W-WED"), "price"), factors)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda a, f: (100 * (1 + a).cumprod(), f), "`Fund` .* looks like prices"),
        (lambda a, f: (0.8 + a, f), "`Fund` .* looks like prices"),
        (lambda a, f: (100 * a, f), "`Fund` .* looks like percent"),
        (lambda a, f: (a, f.assign(SMB=100 * f["SMB"])), "`SMB` .* looks like percent"),
        (lambda a, f: (a, f.assign(RF=100 * f["RF"])), "`RF` .* looks like percent"),
        (lambda a, f: (a.mask(a.index == MONTHS[2], -99.99), f), "-99.99 on 2015-03-31"),
        (lambda a, f: (a.mask(a.index == MONTHS[2], np.inf), f), "infinite on 2015-03-31"),
        (lambda a, f: (a.reset_index(drop=True), f), "assets have no dates"),
        (lambda a, f: (a.shift(100, "ME"), f), "share no whole period"),
        (lambda a, f: (a.astype(str), f), "No asset is left"),
        (lambda a, f: (a, "ff3"), "Pass a DataFrame"),
    ],
)
def test_a_dataframe_that_is_not_dated_decimal_returns_is_refused(draw_factors, spoil, message):
    factors = draw_factors(MONTHS)
    with pytest.raises(InputError, match=message):
        engine.factor_regression(*spoil(fund_of(factors), factors))


def test_no_return_is_dropped_for_being_large(draw_factors):
    factors = draw_factors(MONTHS)
    fund = fund_of(factors).mask(MONTHS[7] == MONTHS, 16.25)
    assert engine.factor_regression(fund, factors).table["n"].item() == 48
