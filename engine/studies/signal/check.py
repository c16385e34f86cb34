"""check_signal: from what the user has to a check of one asset or of many."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ...data.dataset import Dataset
from ...data.receipt import quoted
from ...design.splits import require_count
from ...errors import InputError
from ...wording import counted
from .history import History, line_up, span
from .many import FEWEST_ASSETS, ManyAssets
from .one import OneAsset
from .recipe import PriceSignal, Recipe, Scaling
from .study import Seal, SignalCheck
from .tables import as_table, digest

HOLDOUT = 0.2  # the share of the rows that the page seals


def check_signal(
    signal: Any,
    returns: Any,
    horizon: int = 5,
    *,
    delay: int = 0,
    scaling: Scaling | None = None,
    scaling_window: int = 252,
    holdout: float | None = None,
    quantiles: int = 5,
    name: str | None = None,
) -> SignalCheck:
    """Does signal[t], known at the close of t, predict returns[t+1] + ... + returns[t+horizon]?

    Give two Series, or two tables of dates by assets. The signal may also be a PriceSignal.
    `holdout` is the share of the last rows to seal.
    """
    require_count("horizon", horizon, 1)
    require_count("quantiles", quantiles, 2)
    if not isinstance(signal, PriceSignal):
        signal, returns = _labelled(signal, returns), _labelled(returns, signal)
    table = as_table(returns, "returns")
    built = signal if isinstance(signal, PriceSignal) else None
    source = built or _given(signal, table)

    seen = _rows_seen(len(table), holdout)
    history = line_up(source, table.iloc[:seen])
    if isinstance(source, PriceSignal):
        title = source.name(history.unit)
    else:
        title = source.columns[0] if source.shape[1] == 1 else "signal"
    recipe = Recipe(name or title, built, scaling, scaling_window, delay)
    seal = Seal(table.index[seen:], lambda: line_up(source, table)) if seen < len(table) else None
    _require_overlap(history, source, many=table.shape[1] > 1, sealed=seal is not None)
    check: SignalCheck
    if table.shape[1] == 1:
        check = OneAsset(history, recipe, int(horizon), quantiles, seal)
    else:
        check = ManyAssets(history, recipe, int(horizon), min(quantiles, len(history.assets)), seal)
    _require_variation(check)
    return check


def returns_key(returns: Any) -> str:
    """Names a ledger. It never covers the last fifth, so sealed or not, the tries stay together."""
    values = as_table(returns, "returns").sort_index(axis="columns").to_numpy()
    return digest(values[: _rows_seen(len(values), HOLDOUT)])


def _rows_seen(rows: int, holdout: float | None) -> int:
    share = holdout or 0.0
    if not isinstance(share, Real) or not 0 <= share < 1:
        raise InputError(f"The holdout is a share of the rows, such as 0.2, not `{holdout}`.")
    return rows - int(rows * share)


def _given(signal: Any, returns: pd.DataFrame) -> pd.DataFrame:
    table = as_table(signal, "signal")
    if (table.shape[1] == 1) != (returns.shape[1] == 1):
        raise InputError(
            f"The signal has {counted(table.shape[1], 'column')} and the returns "
            f"{returns.shape[1]:,}. Give one column of each, or a signal for each asset under the "
            "asset's name."
        )
    return table


def _labelled(values: Any, other: Any) -> Any:
    """A bare array has no labels, so it must match the other cell for cell, as that was given."""
    if isinstance(values, pd.Series | pd.DataFrame | Dataset) or np.ndim(values) not in (1, 2):
        return values
    other = other.frame if isinstance(other, Dataset) else other
    table, like = pd.DataFrame(values), pd.DataFrame(other if np.ndim(other) in (1, 2) else values)
    if table.shape != like.shape:
        raise InputError(
            f"The signal and the returns differ in shape: {table.shape} and {like.shape}. "
            "Give one value of each for every row."
        )
    table = table.set_axis(like.index).set_axis(like.columns, axis="columns")
    return table.iloc[:, 0].rename(None) if table.shape[1] == 1 else table


def _require_overlap(
    history: History, source: pd.DataFrame | PriceSignal, many: bool, sealed: bool
) -> None:
    given = isinstance(source, pd.DataFrame)
    if np.isnan(history.source).all() and (history.source.size or not many):
        filled = source.dropna(how="all").index if isinstance(source, pd.DataFrame) else []
        covers = f" Its values run from {span(filled)}." if len(filled) else ""
        raise InputError(
            f"The signal has no value on the {'unsealed ' * sealed}returns, which run from "
            f"{span(history.index)}.{covers} Use data that overlaps."
        )
    if many and len(history.assets) < FEWEST_ASSETS:
        raise InputError(
            f"Ranking needs {FEWEST_ASSETS} assets with both a signal and returns, and there are "
            f"{len(history.assets)}. "
            + ("Name each asset the same way in both, on the same dates." if given else "Add more.")
        )


def _require_variation(check: SignalCheck) -> None:
    one = isinstance(check, OneAsset)
    for what, table, remedy in (
        (quoted(check.recipe.label), check.signal, "If a blank stands for no event, put 0 in it."),
        ("The forward return", check.target, "Choose returns that vary."),
    ):
        values = np.where(check.complete, table, np.nan)
        values = values.T if one else values
        low, high = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
        # A few units in the last place are rounding, as in the returns of a fixed-rate account.
        if (
            check.complete.sum() > 2 * values.shape[0]
            and not (high - low > 1e-12 * abs(high)).any()
        ):
            raise InputError(
                f"{what} is the same {'in every row' if one else 'for every asset'}, so there is "
                f"nothing to test. {remedy}"
            )
