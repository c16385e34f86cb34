"""Whether a column is a price, a return or a level, and whether returns are in percent."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...arrays import Floats
from ..dataset import Kind
from ..fields import split_field, words
from ..receipt import Note, listed, quoted
from .options import AmbiguousInput, Options, Reading, Unit

_RETURN = re.compile(
    r"\b(returns?|rets?|retx|rendite|rendement|retorno|perf|performance|rf|rfree|risk ?free"
    r"|mkt ?rf|smb|hml|rmw|cma|umd|wml)\b"
)
_LEVEL = re.compile(
    r"\b(yields?|(?<!exchange )(?<!fx )rates?|spread|vix|vixcls|signal|score|ratio|pe|eps|cap"
    r"|dividends?|splits?|count|trades|tradecount|shares|turnover|interest|unemployment|unrate"
    r"|fedfunds|baa|infl|inflation|sofr|libor|euribor|tbl|lty|log|ln|volatility|rsi|sentiment|flag|dummy|weight"
    r"|year|month|day|id|unix|(dgs|gs|dtb|tb)\d+\w*|t\d+y\w+|\d+ ?(y|yr|mo))\b|^([a-z] [a-z]|[de]12)$"
)
_PLACEHOLDER = re.compile(r"[xyz] ?\d*")
_UNITS = {"Percent: 1.5 is 1.5%": "percent", "Decimal: 0.015 is 1.5%": "decimal"}
_ROWS_JUDGED = 5_000
# Yearly volatility if the numbers are decimals. Between these, a wild coin in decimals looks
# just like a quiet bond fund in percent.
_SURELY_DECIMAL, _SURELY_PERCENT = 1.0, 2.5


def guess_kinds(frame: pd.DataFrame, signs: Mapping[str, str]) -> dict[str, Kind]:
    """By name where the name tells, and otherwise by how the numbers move; never by size alone."""
    dated = isinstance(frame.index, pd.DatetimeIndex)
    fields = {name: split_field(name) for name in frame.columns}
    closes = {owner for owner, field in fields.values() if field in ("adjusted", "close", "price")}
    quoted_alone = "" in closes and ("", "quote") in fields.values()
    kinds: dict[str, Kind] = {}
    for name, column in frame.items():
        if column.dtype == "str":
            kinds[name] = "category"
        elif not dated:
            kinds[name] = "level"
        else:
            kind = _kind(name, _recent(column), signs.get(name, ""), fields[name][0] in closes)
            # Beside one instrument's open, high and low, other series describe that instrument.
            aside = quoted_alone and fields[name][0] and kind == "price"
            kinds[name] = "level" if aside else kind
    return kinds


def _recent(column: pd.Series) -> Floats:
    values = column.to_numpy()
    return np.asarray(values[~np.isnan(values)][-_ROWS_JUDGED:])


def _kind(name: str, values: Floats, sign: str, has_close: bool) -> Kind:
    plain, (owner, field) = " ".join(words(name)), split_field(name)
    percent = sign == "%" or says_percent(name)
    if not len(values) or field == "volume":
        return "level"
    if field == "change" and (has_close or not owner):
        return "return" if percent else "level"
    swings = np.mean(values < 0) >= 0.15 and _persistence(values) < 0.6
    if field in ("adjusted", "close", "price") or (field == "quote" and has_close):
        if not percent and (not swings or _moves_like_a_price(values)):
            return "price"
    if _RETURN.search(plain) and not re.search(r"\b(log|ln|cum|cumulative)\b", plain):
        index = _moves_like_a_price(values) and np.median(values) > 20  # a total return index
        return "price" if index and not percent else "return"
    if _LEVEL.search(plain) or (values.min() == values.max() and not sign):
        return "level"
    if not percent and _moves_like_a_price(values):
        return "price"
    small = np.abs(values).max() < 0.5
    if swings and values.min() >= -100 and np.median(np.abs(values)) < 30:
        steps = len(values) > 12 and set(np.unique(values)) <= {-1, 0, 1}
        return "level" if steps or (_PLACEHOLDER.fullmatch(plain) and not small) else "return"
    if _persistence(values) < 0.6 and (
        percent or (small and (len(values) < 30 or values.min() < 0))
    ):
        return "return"
    return "level"


def says_percent(name: str) -> bool:
    return "%" in name or bool({"pct", "percent"}.intersection(words(name)))


def _moves_like_a_price(values: Floats) -> bool:
    positive = values[values > 0]
    if len(positive) < 2 or len(values) - len(positive) > max(len(values) / 20, 1):
        return False
    step = np.median(np.abs(np.diff(np.log(positive))))
    if len(positive) < len(values) and np.median(positive) < 0.2:
        return False
    return bool(step < 0.25 and (len(positive) < 30 or _persistence(positive) > 0.5))


def _persistence(values: Floats) -> float:
    """Near 1 for a series that wanders and near 0 for one that is drawn afresh each row."""
    if len(values) < 12:
        return 0.0
    ranks = values.argsort(kind="stable").argsort() - (len(values) - 1) / 2  # one typo cannot sway
    return float(ranks[1:] @ ranks[:-1] / (ranks @ ranks))


def return_units(
    returns: pd.DataFrame, marked: set[str], per_year: float, options: Options, notes: list[Note]
) -> dict[str, Unit]:
    """Each return column's unit. One that cannot tell by itself follows the rest of the table."""
    units: dict[str, Unit] = {name: "percent" for name in returns.columns if name in marked}
    units |= {name: unit for name, unit in options.units.items() if name in returns.columns}
    values = {name: _recent(returns[name]) for name in returns.columns if name not in units}
    if not values:
        return units
    own = {} if options.unit else {n: _own_unit(v, per_year) for n, v in values.items()}
    found = [unit for unit in own.values() if unit]
    if options.unit:
        unit, why = options.unit, "as chosen"
    elif found:
        factors = [u for name, u in own.items() if u and "rf" in words(name)]
        unit, why = max(factors or found, key=found.count), "to judge by their volatility"
    else:
        unit, why = _settle(values, per_year), "to judge by their size"
    about = f"Returns are in {'percent' if unit == 'percent' else 'decimals'}, {why}"
    if others := [quoted(name) for name, other in own.items() if other not in (None, unit)]:
        about += f", except {listed(others, len(others))}"
    notes.append(Note("assumed", f"{about}.", "unit", unit, _UNITS))
    return units | {name: own.get(name) or unit for name in values}


def _volatility(values: Floats, per_year: float) -> float:
    moves = np.abs(values[values != 0])
    return float(1.48 * np.median(moves) * np.sqrt(per_year)) if len(moves) else 0.0


def _is_cash(values: Floats) -> bool:
    return not len(values) or bool(np.mean(values < 0) < 0.1)


def _own_unit(values: Floats, per_year: float) -> Unit | None:
    if _is_cash(values):  # no cash account pays 100% a year, but it may well pay 0.01% a month
        return (
            "percent"
            if len(values) and np.median(values) * per_year > max(1, per_year / 50)
            else None
        )
    volatility = _volatility(values, per_year)
    if volatility > _SURELY_PERCENT or np.mean(values < -1) > 0.01:
        return "percent"
    return "decimal" if volatility < _SURELY_DECIMAL else None


def _settle(values: dict[str, Floats], per_year: float) -> Unit:
    for name, column in values.items():
        if not len(column):
            continue
        if _is_cash(column):
            steady = np.std(column) < np.mean(column) / 2
            size, measure = float(np.median(column)) * per_year, "earns"
            if size < 0.25 or not (steady or "rf" in words(name)):
                continue
        else:
            size, measure = _volatility(column, per_year), "has a volatility of"
        raise AmbiguousInput(
            f"The returns in {quoted(name)} could be in percent or in decimals.",
            "unit",
            [
                Reading("Percent", "percent", f"it {measure} {size:.1f}% a year"),
                Reading("Decimal", "decimal", f"it {measure} {size:.0%} a year"),
            ],
        )
    return "decimal"
