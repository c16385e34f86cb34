"""Noise around zero looks just like returns in percent, so the rest of its table decides."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..dataset import Kind
from ..fields import words
from .kinds import named_a_level, named_a_return, recent
from .units import own_unit, surely_decimal

_HOLDINGS = {"fund", "fonds", "portfolio", "benchmark", "market", "mkt", "strategy", "etf"}
_TOGETHER = 0.5  # a correlation with the same row's return that a signal does not reach


def signals(
    frame: pd.DataFrame, kinds: Mapping[str, Kind], signs: Mapping[str, str], per_year: float
) -> list[str]:
    """The columns that move like returns in percent, in a table that speaks against it."""
    returns = [name for name, kind in kinds.items() if kind == "return"]
    unmarked = [name for name in returns if "%" not in signs.get(name, "") + name]
    units = {name: own_unit(name, recent(frame[name]), per_year) for name in unmarked}
    if any(unit == "percent" and named_a_return(name) for name, unit in units.items()):
        return []
    # Beside decimals, a column that fits both units is a decimal too, and so stays as written.
    safe = ("decimal", None) if "decimal" in units.values() else ("decimal",)
    doubtful = [n for n, unit in units.items() if unit not in safe and not _names_a_holding(n)]
    if not doubtful:
        return []
    prices = [name for name, kind in kinds.items() if kind == "price"]
    sure = [n for n in returns if n not in units or surely_decimal(recent(frame[n]), per_year)]
    if not prices and not sure:
        others = [n for n, kind in kinds.items() if kind == "level" and not named_a_level(n)]
        return doubtful if len(others) >= len(doubtful) or "y" in others else []
    moves = np.hstack([frame[prices].pct_change(fill_method=None), frame[sure]])
    together = np.abs(_standardized(frame[doubtful].to_numpy()).T @ _standardized(moves))
    return [name for name, row in zip(doubtful, together, strict=True) if row.max() < _TOGETHER]


def _names_a_holding(name: str) -> bool:
    return named_a_return(name) or bool(_HOLDINGS.intersection(words(name)))


def _standardized(values: np.ndarray) -> np.ndarray:
    """Columns whose products are their correlations. A blank cell counts as the mean."""
    known = np.ma.masked_invalid(values)
    centred = np.ma.filled(known - known.mean(axis=0), 0.0)
    return np.asarray(centred / np.linalg.norm(centred, axis=0).clip(min=1e-300))
