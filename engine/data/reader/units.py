"""Whether returns are in percent or in decimals, which their volatility nearly always shows."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ...arrays import Floats
from ..fields import words
from ..receipt import Note, listed, quoted
from .kinds import recent
from .options import AmbiguousInput, Options, Reading, Unit

_UNITS = {"Percent: 1.5 is 1.5%": "percent", "Decimal: 0.015 is 1.5%": "decimal"}
# Yearly volatility if the numbers are decimals. Between these, a wild coin in decimals looks
# just like a quiet bond fund in percent.
_SURELY_DECIMAL, _SURELY_PERCENT = 1.0, 2.5
_ROUNDED_DECIMAL = 0.4
_DECIMAL_AGAINST_ODDS = 0.6  # enough to overrule a % in the header, or neighbours in percent


def return_units(
    returns: pd.DataFrame,
    signs: Mapping[str, str],
    per_year: float,
    options: Options,
    notes: list[Note],
) -> dict[str, Unit]:
    """Each return column's unit. One that cannot tell by itself follows the rest of the table."""
    units: dict[str, Unit] = {}
    values: dict[str, Floats] = {}
    for name in returns.columns:
        column, sign = recent(returns[name]), signs.get(name, "")
        if name in options.units or sign == "%":
            units[name] = options.units.get(name, "percent")
        elif "%" in sign + name and not options.unit:
            # A spreadsheet shows 0.012 as 1.2% under such a header, and stores the decimal.
            units[name] = "decimal" if surely_decimal(column, per_year) else "percent"
        else:
            values[name] = column
    if not values:
        return units
    own = {} if options.unit else {n: own_unit(n, v, per_year) for n, v in values.items()}
    found = [unit for unit in own.values() if unit]
    if options.unit:
        unit, why = options.unit, "as chosen"
    elif found:
        factors = [u for name, u in own.items() if u and "rf" in words(name)]
        unit, why = max(factors or found, key=found.count), "to judge by their volatility"
    else:
        unit, why = _settle(values, per_year), "to judge by their size"
    others = [name for name, other in own.items() if other not in (None, unit)]
    for name in others if unit == "percent" else ():
        if (size := _volatility(values[name], per_year)) > _DECIMAL_AGAINST_ODDS:
            answers = [{**options.units, name: one} for one in _UNITS.values()]
            raise _question(name, "has a volatility of", size, "units", answers)
    about = f"Returns are in {'percent' if unit == 'percent' else 'decimals'}, {why}"
    if others:
        about += f", except {listed(map(quoted, others), len(others))}"
    notes.append(Note("warning" if others else "assumed", f"{about}.", "unit", unit, _UNITS))
    return units | {name: own.get(name) or unit for name in values}


def surely_decimal(values: Floats, per_year: float) -> bool:
    return not _is_cash(values) and _volatility(values, per_year) < _DECIMAL_AGAINST_ODDS


def _volatility(values: Floats, per_year: float) -> float:
    moves = np.abs(values[values != 0])
    return float(1.48 * np.median(moves) * np.sqrt(per_year)) if len(moves) else 0.0


def _is_cash(values: Floats) -> bool:
    return not len(values) or bool(np.mean(values < 0) < 0.1)


def own_unit(name: str, values: Floats, per_year: float) -> Unit | None:
    """The unit that a column shows by itself, if it shows one."""
    if _is_cash(values):  # no cash account pays 50% a year, but it may well pay 0.01% a month
        most = 0.5 if "rf" in words(name) else max(1, per_year / 50)
        return "percent" if len(values) and np.median(values) * per_year > most else None
    volatility = _volatility(values, per_year)
    if volatility > _SURELY_PERCENT or np.mean(values < -1) > 0.01:
        return "percent"
    # Percent is quoted to two places, whereas decimals cut to two would be whole percents.
    two_places = len(values) >= 30 and np.allclose(values, values.round(2), rtol=0)
    return "decimal" if volatility < (_ROUNDED_DECIMAL if two_places else _SURELY_DECIMAL) else None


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
        raise _question(name, measure, size, "unit", list(_UNITS.values()))
    return "decimal"


def _question(
    name: str, measure: str, size: float, keyword: str, answers: Sequence[object]
) -> AmbiguousInput:
    return AmbiguousInput(
        f"The returns in {quoted(name)} could be in percent or in decimals.",
        keyword,
        [
            Reading("Percent", answers[0], f"it {measure} {size:.1f}% a year"),
            Reading("Decimal", answers[1], f"it {measure} {size:.0%} a year"),
        ],
    )
