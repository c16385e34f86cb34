"""Assets and factors on shared rows, and the rows that each asset can be fitted on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Mask
from ...data.calendar import periods_per_year
from ...data.resample import compound
from ...design.variables import row_name
from ...errors import InputError
from .align import aligned
from .portfolio import PORTFOLIO, portfolio_returns, shares
from .sources import Inputs, Sources, choose_sources
from .spec import FactorSpec


@dataclass(frozen=True, eq=False)
class Rows:
    """The periods that one or more assets have a return for."""

    keep: Mask
    factors: Floats  # excess returns
    risk_free: Floats


@dataclass(frozen=True, eq=False)
class Panel:
    sources: Sources
    index: pd.DatetimeIndex
    assets: list[str]
    returns: Floats  # periods by assets
    plain: Floats  # for each asset, how much of the risk-free rate is in its return: 1 or 0
    explaining: Floats  # the factors as they came, then the risk-free rate
    usable: Mask  # inside the chosen dates, with every factor present
    skipped: Mask | None  # days without a price, which the asset's next return covers

    @property
    def factors(self) -> list[str]:
        return [source.name for source in self.sources.factors]

    @cached_property
    def periods_per_year(self) -> float:
        return periods_per_year(self.index, self.sources.frequency)

    def groups(self) -> list[Ints]:
        """The assets by number, grouped so that those with the same rows share one solution."""
        marks = ~np.isfinite(self.returns.T)
        if self.skipped is not None:
            marks = np.hstack([marks, self.skipped.T])
        groups: dict[bytes, list[int]] = {}
        for asset, pattern in enumerate(np.packbits(marks, axis=1)):
            groups.setdefault(pattern.tobytes(), []).append(asset)
        return [np.array(group) for group in groups.values()]

    def rows(self, asset: int) -> Rows:
        own, explaining = self.returns[:, asset], self.explaining
        for row in np.flatnonzero(np.isinf(own))[:1]:
            raise _infinite(self.assets[asset], self.index[row])
        keep = self.usable & ~np.isnan(own)
        if self.skipped is not None and (self.skipped[:-1, asset] & keep[1:]).any():
            priced = np.flatnonzero(~self.skipped[:, asset])
            explaining = np.full_like(explaining, np.nan)
            covered = self.explaining[: priced[-1] + 1]
            explaining[priced] = compound(covered, np.r_[0, priced[:-1] + 1])
            keep &= ~np.isnan(explaining).any(axis=1)
        kept = explaining.compress(keep, axis=0)
        plain = [source.plain for source in self.sources.factors]
        return Rows(keep, kept[:, :-1] - kept[:, -1:] * plain, kept[:, -1])

    def excess(self, rows: Rows, assets: Ints) -> Floats:
        """The excess returns of some assets that share these rows, with a column for each."""
        values = self.returns.T[assets]
        if not rows.keep.all():
            values = values.compress(rows.keep, axis=1)
        plain = self.plain[assets, None]
        values -= rows.risk_free if (plain == 1).all() else plain * rows.risk_free
        return values.T


def build_panel(inputs: Inputs, spec: FactorSpec) -> Panel:
    sources = choose_sources(inputs, spec)
    common = spec.common_span or bool(spec.weights)
    assets, factors, skipped = aligned(inputs, sources, common)
    index = assets.index
    returns = assets.to_numpy(dtype=float, na_value=np.nan)
    explaining = factors.to_numpy(dtype=float, na_value=np.nan)
    for row, column in np.argwhere(np.isinf(explaining))[:1]:
        raise _infinite(factors.columns[column], index[row])
    if sources.risk_free is None:
        explaining = np.column_stack([explaining, np.zeros(len(index))])
    usable = _between(index, spec) & ~np.isnan(explaining).any(axis=1)
    names = [source.name for source in sources.assets]
    plain = np.array([source.plain for source in sources.assets], dtype=float)
    if spec.weights:
        total = returns + np.outer(explaining[:, -1], 1 - plain)
        total[~usable] = np.nan  # so that it holds the given weights on the first chosen date
        mixed = portfolio_returns(total, index, shares(spec.weights), spec.rebalance)
        names, returns, plain, skipped = [PORTFOLIO], mixed[:, None], np.ones(1), None
    elif common:
        usable &= ~np.isnan(returns).any(axis=1)
    return Panel(sources, index, names, returns, plain, explaining, usable, skipped)


def _between(index: pd.DatetimeIndex, spec: FactorSpec) -> Mask:
    inside = np.zeros(len(index), dtype=bool)
    try:
        inside[index.slice_indexer(spec.start, spec.end)] = True
    except (TypeError, ValueError, KeyError):
        raise InputError(
            f"`start` and `end` must be dates such as 2010-01-31, not `{spec.start}` and "
            f"`{spec.end}`."
        ) from None
    if not inside.any():
        raise InputError(
            f"No period lies between the chosen dates. The data runs from {index[0]:%Y-%m-%d} "
            f"to {index[-1]:%Y-%m-%d}."
        )
    return inside


def _infinite(name: str, date: pd.Timestamp) -> InputError:
    return InputError(f"`{name}` is infinite on {row_name(date)}. Correct or blank that cell.")
