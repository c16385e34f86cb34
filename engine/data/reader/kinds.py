"""Whether a column is a price, a return or a level, by its name and how it moves."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...arrays import Floats
from ..dataset import Kind
from ..fields import CLOSES, split_field, words

_RETURN = re.compile(
    r"\b(returns?|rets?|retx|rendite|rendement|retorno|perf|performance|r ?f|rfree|risk ?free"
    r"|mkt ?rf|smb|hml|rmw|cma|umd|wml)\b"
)
_LEVEL = re.compile(
    r"\b(spread|vix|vixcls|signal|score|zscore|ratio|pe|eps|(market|mkt) ?cap|count|trades|firms"
    r"|tradecount|turnover|open interest|log|ln|rsi|sentiment|flag|dummy|id|unix|outstanding"
    r"|bps?|pnl|aum|sales|revenue|population|temp|temperature|forecast|prediction|indicator"
    r"|(dgs|gs|dtb|tb)\d+\w*|t\d+y\w+)\b|^([a-z] [a-z]|[de]12|year|month|day|shares|weight)$"
)
# A "10 yr" column near 4 is a yield; a "High Yield" fund near 90, or swinging about 0, is not.
_RATE = re.compile(
    r"\b(yields?|(?<!exchange )(?<!fx )rates?|dividends?|splits?|interest|unemployment|unrate|baa"
    r"|infl|inflation|fedfunds|sofr|libor|euribor|tbl|lty|volatility|[a-z]*\d+ ?(y|yr|mo)"
    r"|t?bills?|cash|tnx|irx|fvx|tyx|gt\d+)\b"
)
_PLACEHOLDER = re.compile(r"[xyz] ?\d*|target|response|outcome|(feature|predictor)\w*( \w+)?")
_ROWS_JUDGED = 2_000


def guess_kinds(frame: pd.DataFrame, signs: Mapping[str, str]) -> dict[str, Kind]:
    """By name where the name tells, and otherwise by how the numbers move; never by size alone."""
    dated = isinstance(frame.index, pd.DatetimeIndex)
    fields = {name: split_field(name) for name in frame.columns}
    closes = {owner for owner, field in fields.values() if field in CLOSES}
    quoted_alone = "" in closes and ("", "quote") in fields.values()
    kinds: dict[str, Kind] = {}
    for name, column in frame.items():
        if column.dtype == "str":
            kinds[name] = "category"
        elif not dated:
            kinds[name] = "level"
        else:
            kind = _kind(name, recent(column), signs.get(name, ""), fields[name][0] in closes)
            # Beside one instrument's open, high and low, other series describe that instrument.
            aside = quoted_alone and fields[name][0] and kind == "price"
            kinds[name] = "level" if aside else kind
    return kinds


def named_a_return(name: str) -> bool:
    plain = " ".join(words(name))
    return bool(_RETURN.search(plain)) and not re.search(r"\b(log|ln|cum|cumulative|bps?)\b", plain)


def named_a_level(name: str) -> bool:
    plain = " ".join(words(name))
    return bool(_LEVEL.search(plain) or _RATE.search(plain))


def recent(column: pd.Series) -> Floats:
    values = column.to_numpy()
    return np.asarray(values[~np.isnan(values)][-_ROWS_JUDGED:])


def _kind(name: str, values: Floats, sign: str, has_close: bool) -> Kind:
    plain, (owner, field) = " ".join(words(name)), split_field(name)
    if not len(values):
        return "level"
    percent = "%" in sign + name
    persistence = _persistence(values)
    wanders = persistence >= 0.6
    swings = bool(np.mean(values < 0) >= 0.15) and not wanders
    priced = not percent and _moves_like_a_price(values, persistence)
    if field == "volume" and not swings and (has_close or not owner or "volume" in plain):
        return "level"
    if field == "change" and (has_close or not owner):
        return "return" if percent or "pct" in plain else "level"
    if (field in CLOSES or (field == "quote" and has_close)) and not percent:
        # "Close" is a price even with a few rows below zero, but "Price momentum" may not be.
        priced = priced or not swings or bool(np.median(values) > 5)
        if priced and not (owner and _RETURN.search(plain) and np.median(values) < 20):
            return "price"
    if named_a_return(name):
        an_index = priced and (np.median(values) > 20 or (wanders and "total" in plain))
        return "price" if an_index else "return"
    if _LEVEL.search(plain) or (_RATE.search(plain) and not swings and np.median(values) < 25):
        return "level"
    if priced:
        return "price"
    return "return" if _moves_like_a_return(plain, values, percent, wanders) else "level"


def _moves_like_a_return(name: str, values: Floats, percent: bool, wanders: bool) -> bool:
    small = np.abs(values).max() < 0.5
    if wanders or values.min() >= 0:  # a steady fund may lose in only one month of twenty
        return bool(not wanders and values.any() and (percent or (small and len(values) < 30)))
    positions = len(values) > 12 and set(np.unique(values)) <= {-1, 0, 1}
    if positions or (_PLACEHOLDER.fullmatch(name) and not small):
        return False
    return bool(values.min() >= -100 and np.median(np.abs(values)) < 30)


def _moves_like_a_price(values: Floats, persistence: float) -> bool:
    positive = values[values > 0]
    if len(positive) < 2 or len(values) - len(positive) > max(len(values) / 20, 1):
        return False
    step = np.median(np.abs(np.diff(np.log(positive))))
    if np.ptp(positive) == 0 or (len(positive) < len(values) and np.median(positive) < 0.2):
        return False
    # A short random walk can go nowhere by chance, so less is asked of it.
    wanders = len(positive) < 30 or persistence > min(len(positive) / 150, 0.5)
    return bool(step < 0.25 and wanders)


def _persistence(values: Floats) -> float:
    """Near 1 for a series that wanders and near 0 for one that is drawn afresh each row."""
    if len(values) < 12:
        return 0.0
    ranks = values.argsort(kind="stable").argsort() - (len(values) - 1) / 2  # one typo cannot sway
    return float(ranks[1:] @ ranks[:-1] / (ranks @ ranks))
