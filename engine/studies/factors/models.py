"""The standard factors, under the names that publishers give them, and the models made of them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ...data.dataset import Dataset
from ...data.fields import words

MARKET, RISK_FREE = "Mkt-RF", "RF"


@dataclass(frozen=True)
class Model:
    title: str
    factors: tuple[str, ...]


MODELS: dict[str, Model] = {
    "capm": Model("CAPM", (MARKET,)),
    "ff3": Model("Fama-French 3", (MARKET, "SMB", "HML")),
    "carhart": Model("Carhart 4", (MARKET, "SMB", "HML", "Mom")),
    "ff5": Model("Fama-French 5", (MARKET, "SMB", "HML", "RMW", "CMA")),
    "ff5_mom": Model("Fama-French 5 + momentum", (MARKET, "SMB", "HML", "RMW", "CMA", "Mom")),
}


@dataclass(frozen=True)
class Style:
    theme: str
    positive: str  # what an asset with a positive loading leans towards
    negative: str


STYLES: dict[str, Style] = {
    MARKET: Style("market", "the market", "the market"),
    "SMB": Style("size", "small caps", "large caps"),
    "HML": Style("value", "value", "growth"),
    "RMW": Style("profitability", "profitable firms", "unprofitable firms"),
    "CMA": Style("investment", "firms that invest little", "firms that invest heavily"),
    "Mom": Style("momentum", "recent winners", "recent losers"),
}

_SPELLINGS = {
    MARKET: "mktrf rmrf marketrf mktexcess marketexcess excessmarket",
    RISK_FREE: "rf rfree riskfree riskfreerate riskfreereturn rfrate",
    "SMB": "smb",
    "HML": "hml",
    "RMW": "rmw",
    "CMA": "cma",
    "Mom": "mom umd wml momentumfactor",
}
_STANDARD = {spelling: name for name, text in _SPELLINGS.items() for spelling in text.split()}
_LONG_SHORT = re.compile(r"\b(excess|minus|spread|long short|qmj|bab|[sl]t rev|hml|\w+ rf)\b")


@lru_cache(maxsize=20_000)
def standard_name(column: str) -> str | None:
    """'MktRF' is 'Mkt-RF' and 'WML' is 'Mom'. A column that is no standard factor has none."""
    return _STANDARD.get("".join(words(column)))


@lru_cache(maxsize=20_000)
def says_excess(column: str) -> bool:
    """Whether the name of a column of returns says that the risk-free rate is already out."""
    return standard_name(column) is not None or bool(_LONG_SHORT.search(" ".join(words(column))))


def standard_columns(table: Dataset) -> dict[str, str]:
    """Standard name -> column. RF and CMA are also tickers, so a price is never one of them."""
    found = {
        name: column
        for column, kind in reversed(list(table.kinds.items()))
        if (name := standard_name(column)) and kind in ("return", "level")
    }
    return dict(reversed(found.items()))


def described(factor: str) -> str:
    """'HML (value)' for a standard factor, and the name as it is for any other."""
    style = STYLES.get(standard_name(factor) or "")
    return f"{factor} ({style.theme})" if style else factor
