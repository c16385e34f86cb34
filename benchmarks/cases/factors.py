"""Factor regressions of many assets and of one in depth, and the Factors page."""

from typing import Any

import numpy as np
import pandas as pd

import engine
from benchmarks.case import EngineCase, PageCase, Peer, choose, click

FACTORS = ["Mkt-RF", "SMB", "HML"]
DAYS, LAGS = 5_000, 9
Tables = tuple[pd.DataFrame, pd.DataFrame]


def market(rng: np.random.Generator, assets: int, days: int = DAYS) -> Tables:
    dates = pd.bdate_range(end="2024-12-31", periods=days, name="Date")
    factors = pd.DataFrame(rng.normal(0.0002, 0.01, (days, 3)), dates, FACTORS)
    values = factors.to_numpy() @ rng.normal(0.4, 0.4, (3, assets))
    values += rng.normal(0.0001, 0.01, values.shape)
    return pd.DataFrame(values, dates).add_prefix("Fund "), factors.assign(RF=0.0001)


def ragged(rng: np.random.Generator, assets: int) -> Tables:
    returns, factors = market(rng, assets)
    return returns.mask(np.arange(DAYS)[:, None] < rng.integers(0, DAYS // 2, assets)), factors


def regress(tables: Tables) -> Any:
    return engine.factor_regression(*tables, errors="newey_west", lags=LAGS)


def every_error(tables: Tables) -> object:
    result = regress(tables)
    return result.table, result.std_errors


def with_statsmodels(tables: Tables) -> object:
    import statsmodels.api as sm

    returns, factors = tables
    x, rows = sm.add_constant(factors[FACTORS]), []
    for _, asset in returns.items():
        missing = "drop" if asset.hasnans else "none"
        fit = sm.OLS(asset - factors["RF"], x, missing=missing).fit(
            cov_type="HAC", cov_kwds={"maxlags": LAGS, "use_correction": True}, use_t=True
        )
        rows.append((fit.params, fit.bse, fit.pvalues, fit.rsquared))
    return rows


def in_depth(tables: Tables) -> object:
    study = engine.factor_regression(*tables, model="ff3").study()
    parts = ("headline", "attribution", "growth", "stability", "ladder", "fragility")
    return [getattr(study, part) for part in parts], study.rolling()


def _loop(targets: dict[int, float | None]) -> tuple[Peer, ...]:
    return (Peer("a statsmodels loop", with_statsmodels, targets),)


ENGINE = [
    EngineCase(
        "Factor regression, 5,000 days, Newey-West",
        (5, 500, 5_000),
        market,
        lambda tables: regress(tables).table,
        _loop({5: None, 500: 15}),
        "assets",
    ),
    EngineCase(
        "The same, with every loading's error",
        (500,),
        market,
        every_error,
        _loop({500: 15}),
        "assets",
    ),
    EngineCase(
        "The same, each asset starting on its own day",
        (500,),
        ragged,
        lambda tables: regress(tables).table,
        _loop({500: None}),
        "assets",
    ),
    EngineCase(
        "One asset's attribution, rolling betas, stability, ladder and fragility",
        (250, 5_000, 50_000),
        lambda rng, days: market(rng, 1, days),
        in_depth,
        unit="days",
    ),
]


def upload_days(visitor: Any) -> None:
    tables = market(np.random.default_rng(), 8)
    for name, table in zip(("funds", "factors"), tables, strict=True):
        content = table.to_csv().encode()
        visitor.upload({"name": f"{name}.csv", "mimeType": "text/csv", "buffer": content})


def _daily(name: str, act: Any, address: str = "") -> PageCase:
    return PageCase(f"Factors: {name}, 5,000 days", f"/factors{address}", act, prepare=upload_days)


FUNDS = choose("Asset", *(f"Fund {number}" for number in range(1, 8)))
WINDOWS = (f"Rolling {days} days" for days in (63, 126, 252, 756))
PAGES = [
    PageCase(
        "Factors: asset, 819 months",
        "/factors",
        choose("Asset", "Energy", "Retail", "Finance", "Telecoms", "Utilities"),
    ),
    PageCase("Factors: 30 assets and back", "/factors", click("Compare", "One", role="radio")),
    _daily("asset", FUNDS),
    _daily("window", choose("Window", *WINDOWS)),
    _daily("asset with fragility open", FUNDS, "?factors_tab=fragility"),
]
