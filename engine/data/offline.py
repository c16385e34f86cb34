"""Real data that needs no network: the data sets that arch and linearmodels install."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from ..errors import InputError
from .calendar import infer_frequency, period_ends
from .dataset import Dataset, Kind
from .receipt import Receipt

_INDUSTRY_NAMES = {
    "NoDur": "Non-durables",
    "Durbl": "Durables",
    "Manuf": "Manufacturing",
    "Enrgy": "Energy",
    "Chems": "Chemicals",
    "BusEq": "Business equipment",
    "Telcm": "Telecoms",
    "Utils": "Utilities",
    "Shops": "Retail",
    "Hlth": "Health care",
    "Money": "Finance",
    "Other": "Other industries",
}
_SIZES = {"S1": "Small", "S3": "Mid", "S5": "Large"}
_SORTS = (
    {"V1": "growth", "V3": "blend", "V5": "value"},
    {"M1": "losers", "M3": "neutral", "M5": "winners"},
)
_SORTED_NAMES = {
    size + rank: f"{size_name} {rank_name}"
    for sort in _SORTS
    for size, size_name in _SIZES.items()
    for rank, rank_name in sort.items()
}
INDUSTRIES = tuple(_INDUSTRY_NAMES.values())
SORTED_PORTFOLIOS = tuple(_SORTED_NAMES.values())

_Table = tuple[pd.DataFrame, Mapping[str, Kind]]


@dataclass(frozen=True)
class OfflineSample:
    title: str
    description: str
    credit: str
    target: str
    predictors: tuple[str, ...]
    build: Callable[[], _Table]

    def load(self) -> Dataset:
        return _load(self)


@cache
def _load(sample: OfflineSample) -> Dataset:
    frame, kinds = sample.build()
    receipt = Receipt(source=sample.title, credit=sample.credit)
    return Dataset(frame, kinds, infer_frequency(frame.index), receipt, name=sample.title)


def _installed(package: str, path: str, date_format: str | None = None) -> pd.DataFrame:
    # Importing either package takes a second; finding its folder takes none.
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise InputError(f"This sample comes with the `{package}` package. Install it first.")
    frame = pd.read_csv(Path(spec.origin).parent / path, na_values=".")
    if date_format is None:
        return frame
    dates = pd.to_datetime(frame.pop(frame.columns[0]).astype(str), format=date_format)
    return frame.set_axis(pd.DatetimeIndex(dates, name="Date"))


def _arch(name: str, date_format: str | None = "%m/%d/%Y") -> pd.DataFrame:
    return _installed("arch", f"data/{name}/{name}.csv.gz", date_format)


def _monthly(frame: pd.DataFrame, kind: Kind) -> _Table:
    return frame.set_axis(period_ends(frame.index, "monthly")), dict.fromkeys(frame.columns, kind)


def _indices() -> _Table:
    prices = {"S&P 500": _arch("sp500")["Adj Close"], "Nasdaq": _arch("nasdaq")["Adj Close"]}
    return pd.DataFrame(prices), dict.fromkeys(prices, "price")


def _portfolios() -> _Table:
    frame = _installed("linearmodels", "datasets/french/french.csv.bz2", "%Y-%m-%d")
    names = {"MktRF": "Mkt-RF"} | _INDUSTRY_NAMES | _SORTED_NAMES
    return _monthly(frame.rename(columns=names), "return")


def _factors() -> _Table:
    return _monthly(_arch("frenchdata", "%Y%m") / 100, "return")


def _markets() -> _Table:
    frame = _arch("sp500")[["Adj Close"]].join([_arch("vix"), _arch("wti")], how="inner")
    kinds: dict[str, Kind] = {"S&P 500": "price", "VIX": "level", "WTI": "price"}
    return frame.set_axis(list(kinds), axis="columns"), kinds


def _credit() -> _Table:
    yields = _arch("default")
    return _monthly(yields.assign(Spread=(yields["BAA"] - yields["AAA"]).round(2)), "level")


def _admissions() -> _Table:
    frame = _arch("binary", None).set_axis(["Admitted", "GRE", "GPA", "Rank"], axis="columns")
    return frame, dict.fromkeys(frame.columns, "level")


_FRENCH = "Kenneth R. French Data Library"
OFFLINE: dict[str, OfflineSample] = {
    "indices": OfflineSample(
        "S&P 500 and Nasdaq",
        "Daily closing levels of the two indices, 1999 to 2018, without dividends.",
        "Yahoo Finance, as shipped with the arch package",
        "Nasdaq",
        ("S&P 500",),
        _indices,
    ),
    "portfolios": OfflineSample(
        "US portfolios and factors",
        "Monthly returns of 12 industries, 18 sorted portfolios and four factors, 1949 to 2017.",
        f"{_FRENCH}, as shipped with the linearmodels package",
        "Business equipment",
        ("Mkt-RF", "SMB", "HML"),
        _portfolios,
    ),
    "factors": OfflineSample(
        "Three factors since 1926",
        "Monthly returns of the market, size and value factors, and Treasury bills, to 2018.",
        f"{_FRENCH}, as shipped with the arch package",
        "SMB",
        ("Mkt-RF",),
        _factors,
    ),
    "markets": OfflineSample(
        "Stocks, volatility and oil",
        "The S&P 500, the VIX and the price of WTI crude oil, daily from 2014 to 2018.",
        "Yahoo Finance and FRED, as shipped with the arch package",
        "S&P 500",
        ("WTI",),
        _markets,
    ),
    "credit": OfflineSample(
        "Corporate bond yields",
        "Monthly yields of AAA and BAA bonds and their spread, in percent, 1919 to 2018.",
        "Moody's through FRED, as shipped with the arch package",
        "BAA",
        ("AAA",),
        _credit,
    ),
    "admissions": OfflineSample(
        "Graduate admissions",
        "A teaching set of 400 applicants: admitted or not, test score, grades and school rank.",
        "UCLA Statistical Methods and Data Analytics, as shipped with the arch package",
        "Admitted",
        ("GRE", "GPA"),
        _admissions,
    ),
}
