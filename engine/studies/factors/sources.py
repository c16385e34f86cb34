"""Which column of which table is each asset, each factor and the risk-free rate."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ...data.calendar import FREQUENCIES, Frequency
from ...data.dataset import Dataset
from ...data.fields import split_field
from ...data.resample import check_coarser
from ...errors import InputError
from ...wording import listed
from .models import MARKET, MODELS, RISK_FREE, says_excess, standard_columns, standard_name
from .spec import FactorSpec

MOST_FACTORS = 500
LONG_ONLY = 0.5  # a correlation with the market that long-short factors do not reach


class LackingFactors(InputError):
    """More factors, or factors for other dates, would mend this."""


class Source(NamedTuple):
    name: str
    table: Dataset
    column: str
    plain: bool = False  # an ordinary asset's return, with the risk-free rate still in it

    @property
    def priced(self) -> bool:
        return self.table.kinds[self.column] == "price"

    @property
    def may_lack_dividends(self) -> bool:
        return self.priced and split_field(self.column)[1] != "adjusted"


@dataclass(frozen=True, eq=False)
class Inputs:
    """What was loaded, before any choice."""

    assets: Dataset
    factors: tuple[Dataset, ...]
    as_given: frozenset[Dataset] = frozenset()  # plain DataFrames, about which nothing is guessed

    @cached_property
    def standard(self) -> Mapping[Dataset, Mapping[str, str]]:
        return {table: standard_columns(table) for table in self.factors}

    @cached_property
    def models(self) -> list[str]:
        """The standard models whose factors are all at hand, smallest first."""
        return [key for key in MODELS if not self.lacking(key)]

    def lacking(self, model: str) -> list[str]:
        at_hand = {name for columns in self.standard.values() for name in columns}
        return [name for name in MODELS[model].factors if name not in at_hand]

    @cached_property
    def candidates(self) -> list[str]:
        """Every column that can be a factor: those of the factor tables, then the assets."""
        return list(dict.fromkeys([*self.factor_names, *_series(self.assets)]))

    @cached_property
    def factor_names(self) -> list[str]:
        return list(dict.fromkeys(name for table in self.factors for name in _series(table)))

    @property
    def usual_model(self) -> str | None:
        """The one that a Ken French file is named after."""
        return next((key for key in ("ff5", "ff3", "capm") if key in self.models), None)

    def explained_by(self, model: str | tuple[str, ...]) -> list[str]:
        """The assets that are not factors of the model, nor standard factors if others remain."""
        factors = MODELS[model].factors if isinstance(model, str) else model
        names = [name for name in _series(self.assets) if not _is_in(self, name, factors)]
        return [name for name in names if not _is_standard(self.assets, name)] or names

    def frequencies(self, spec: FactorSpec) -> list[Frequency]:
        """Those that the tables can be brought to under these choices."""
        possible = []
        for frequency in FREQUENCIES[1:]:
            with suppress(InputError):
                for table in {
                    s.table for s in choose_sources(self, replace(spec, frequency=frequency)).all
                }:
                    check_coarser(table.frequency, frequency)
                possible.append(frequency)
        return possible


@dataclass(frozen=True, eq=False)
class Sources:
    assets: list[Source]
    factors: list[Source]
    risk_free: Source | None
    frequency: Frequency

    @property
    def all(self) -> list[Source]:
        return [*self.assets, *self.factors, *filter(None, [self.risk_free])]


def holds_assets(table: Dataset) -> bool:
    """False for a table of nothing but standard factors."""
    return len(standard_columns(table)) < len(table.kinds)


def choose_sources(inputs: Inputs, spec: FactorSpec) -> Sources:
    tables = _ranked(inputs, spec)
    factors = _factors(inputs, spec, tables)
    # The rate that the market's excess return was made with, where there is one.
    homes = [*(factor.table for factor in factors), *tables, inputs.assets]
    rates = (Source(c, t, c) for t in homes if (c := standard_columns(t).get(RISK_FREE)))
    risk_free = next(rates, None)
    assets = _assets(inputs, spec, factors)
    told = dict(spec.excess)
    for name in told.keys() - {*inputs.candidates, *(factor.name for factor in factors)}:
        raise InputError(f"`excess` names `{name}`, and there is no such column.")
    assets, factors = (
        [one._replace(plain=not told[one.name]) if one.name in told else one for one in group]
        for group in (assets, factors)
    )
    if risk_free is None and any(standard_name(f.name) == MARKET for f in factors):
        for asset in (asset for asset in assets if asset.priced and asset.plain):
            raise LackingFactors(
                f"There is no `RF` column to take from `{asset.name}`, so the risk-free rate "
                "would be counted as alpha. Add the factor file that holds it."
            )
    used = {one.table for one in [assets[0], *factors, *filter(None, [risk_free])]}
    coarsest = FREQUENCIES[max(1, *(_coarseness(table) for table in used))]
    return Sources(assets, factors, risk_free, spec.frequency or coarsest)


def _ranked(inputs: Inputs, spec: FactorSpec) -> list[Dataset]:
    """Best first. The three- and five-factor files each have their own SMB, so the table that
    fits the model most closely wins."""
    wanted = set(MODELS[spec.model].factors if isinstance(spec.model, str) else spec.model or ())
    limit = FREQUENCIES.index(spec.frequency or "annual")

    def rank(table: Dataset) -> tuple[bool, int, int, int]:
        held = wanted & {*inputs.standard[table], *table.instruments}
        return _coarseness(table) > limit, -len(held), -_coarseness(table), len(table.kinds)

    return sorted(inputs.factors, key=rank)


def _factors(inputs: Inputs, spec: FactorSpec, tables: Sequence[Dataset]) -> list[Source]:
    if isinstance(spec.model, str):
        if lacking := inputs.lacking(spec.model):
            raise LackingFactors(
                f"{MODELS[spec.model].title} needs {listed([f'`{n}`' for n in lacking])}, which "
                "the factors lack. Add Ken French's files for it, or choose a smaller model."
            )
        return [
            next(Source(c, t, c) for t in tables if (c := inputs.standard[t].get(name)))
            for name in MODELS[spec.model].factors
        ]
    names = spec.model
    if names is None:
        chosen = {*(spec.columns or ()), *dict(spec.weights)}
        taken = chosen or _series(inputs.assets)
        names = tuple(
            name
            for name in inputs.factor_names
            if name not in taken
            or (standard_name(name) and not (chosen and _is_standard(inputs.assets, name)))
        )
    if not 0 < len(names) <= MOST_FACTORS:
        raise InputError(
            f"A model needs 1 to {MOST_FACTORS} factors, and this has {len(names):,}. "
            "Name the columns that are factors, which must differ from the assets' names."
        )
    return [_custom_factor(inputs, name, tables) for name in names]


def _custom_factor(inputs: Inputs, name: str, tables: Sequence[Dataset]) -> Source:
    for table in (*tables, inputs.assets):
        if column := _series(table).get(name):
            return Source(name, table, column, _is_plain(inputs, table, column))
    if standard_name(name) == RISK_FREE:
        raise InputError(f"`{name}` is taken from the returns, so it cannot also be a factor.")
    raise InputError(f"There is no factor `{name}`. Choose from {_some(inputs.candidates)}.")


def _is_plain(inputs: Inputs, table: Dataset, column: str) -> bool:
    if table.kinds[column] == "price":
        return True
    if says_excess(column) or (table in inputs.as_given and table in inputs.factors):
        return False
    standard = standard_columns(table)
    if not standard or column in inputs.assets.kinds:
        return True
    # A column beside the standard factors is one of their kind, unless it moves with the market.
    market = standard.get(MARKET)
    return market is not None and table.frame[column].corr(table.frame[market]) > LONG_ONLY


def _assets(inputs: Inputs, spec: FactorSpec, factors: Sequence[Source]) -> list[Source]:
    table, series = inputs.assets, _series(inputs.assets)
    model = tuple(factor.name for factor in factors)
    names = [name for name, _ in spec.weights] or spec.columns
    if names is None:
        names = inputs.explained_by(model)
    if not names:
        raise InputError(
            "No asset is left to explain. Choose a column that is not a factor, and whose kind is "
            "price or return."
        )
    for name in names:
        if name not in series:
            raise InputError(f"There is no asset `{name}`. Choose from {_some(list(series))}.")
        if _is_in(inputs, name, model) and not spec.weights:
            raise InputError(f"`{name}` is both an asset and a factor. Drop it from one of them.")
    return [
        Source(name, table, column, table.kinds[column] == "price" or not says_excess(column))
        for name, column in {name: series[name] for name in names}.items()
    ]


def _series(table: Dataset) -> dict[str, str]:
    """Name -> column, for all that can be an asset or a factor."""
    standard = standard_columns(table)
    series = {**table.instruments, **{column: column for column in standard.values()}}
    series.pop(standard.get(RISK_FREE, ""), None)
    return series


def _is_in(inputs: Inputs, asset: str, factors: Sequence[str]) -> bool:
    """The shares of Comerica, whose ticker is CMA, are not the factor CMA."""
    if not standard_name(asset):
        return asset in factors
    named = {standard_name(factor) for factor in factors}
    return _is_standard(inputs.assets, asset) and standard_name(asset) in named


def _is_standard(table: Dataset, name: str) -> bool:
    return standard_name(name) is not None and table.kinds.get(name, "price") != "price"


def _coarseness(table: Dataset) -> int:
    return FREQUENCIES.index(table.frequency or "annual")


def _some(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names[:12]) + ", and more" * (len(names) > 12)
