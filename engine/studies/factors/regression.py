"""The way in: from assets and factors to a table, with each asset's study made on request."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ...data.calendar import Frequency, periods
from ...data.dataset import Dataset, Kind
from ...data.receipt import Receipt
from ...design.spec import ErrorType, Spec
from ...errors import InputError
from ...inference.errors import resolve_errors
from ...methods.fit import Fit
from ...methods.fitting import fit_spec
from .estimates import estimate, summary_table
from .joint import JointTest, grs_test
from .models import MODELS
from .panel import Panel, build_panel
from .sentences import overview, preparation
from .sources import Inputs
from .spec import FactorSpec, make_factor_spec
from .study import AssetStudy
from .units import as_table

Table: TypeAlias = Dataset | pd.DataFrame


@dataclass(frozen=True, eq=False)
class FactorRegression:
    inputs: Inputs
    spec: FactorSpec
    panel: Panel
    table: pd.DataFrame  # a row for each asset
    left_out: Mapping[str, str]  # the assets that could not be fitted, and why
    _studies: dict[str, AssetStudy] = field(default_factory=dict, repr=False)

    @cached_property
    def assets(self) -> list[str]:
        """Those that were fitted."""
        return [asset for asset in self.panel.assets if asset not in self.left_out]

    @property
    def factors(self) -> list[str]:
        return self.panel.factors

    @property
    def frequency(self) -> Frequency:
        return self.panel.sources.frequency

    @property
    def periods_per_year(self) -> float:
        return self.panel.periods_per_year

    @property
    def errors(self) -> ErrorType:
        return resolve_errors(self.spec.errors, dated=True)

    @property
    def title(self) -> str:
        model = self.spec.model
        return MODELS[model].title if isinstance(model, str) else "the chosen factors"

    @property
    def tables(self) -> list[Dataset]:
        """Those that the result draws on."""
        return list(dict.fromkeys(source.table for source in self.panel.sources.all))

    @cached_property
    def std_errors(self) -> pd.DataFrame:
        """Of alpha and of each loading, with a row for each asset."""
        loadings = estimate(self.panel, self.errors, self.spec.lags, slice(1, None)).std_errors
        values = np.column_stack([self.table["alpha_std_error"], *loadings])
        return pd.DataFrame(values, self.table.index, ["alpha", *self.factors])

    @cached_property
    def fits(self) -> Mapping[str, Fit]:
        """Each asset's excess return on the factors, as an ordinary Fit."""
        return _Fits(self)

    @cached_property
    def joint_test(self) -> JointTest:
        # What is left of an asset that the factors explain exactly is only rounding.
        noisy = tuple(self.table.index[self.table["residual_volatility"] > 0])
        if not noisy:
            return JointTest("There is no joint test, since every asset is fitted exactly.")
        shared = replace(self.spec, common_span=True, columns=noisy)
        try:
            panel = build_panel(self.inputs, self._pinned(shared))
        except InputError as error:
            return JointTest(f"There is no joint test. {error}")
        return grs_test(panel, np.arange(len(panel.assets)))

    @property
    def headline(self) -> str:
        return overview(self) if len(self.assets) > 1 else self.study().headline

    @property
    def preparation(self) -> str:
        return preparation(self)

    def study(self, asset: str | None = None) -> AssetStudy:
        """Attribution, rolling estimates, stability, the ladder and fragility of one asset."""
        asset = self.assets[0] if asset is None else asset
        if asset not in self.assets:
            raise InputError(self.left_out.get(asset, f"`{asset}` is not one of the assets."))
        return self._studies.setdefault(asset, AssetStudy(self, asset))

    def refit(self, asset: str, **changes: Any) -> "FactorRegression":
        """One asset under other choices, named as in FactorSpec."""
        row = self.table.loc[asset]
        spec = replace(self._pinned(self.spec), columns=(asset,))
        if spec.common_span:  # the other assets are gone, but the span that they set stays
            spec = replace(spec, start=self.began(row["first"]), end=row["last"])
        return regress(self.inputs, replace(spec, **changes))

    def began(self, date: pd.Timestamp) -> pd.Timestamp:
        """The first day of the period that ends on `date`."""
        return periods(pd.DatetimeIndex([date]), self.frequency)[0].start_time

    def _pinned(self, spec: FactorSpec) -> FactorSpec:
        """With the factors and frequency as they were settled, whichever assets are left."""
        return replace(spec, model=spec.model or tuple(self.factors), frequency=self.frequency)


@dataclass(frozen=True, eq=False)
class _Fits(Mapping[str, Fit]):
    result: FactorRegression
    built: dict[str, Fit] = field(default_factory=dict)

    def __iter__(self) -> Iterator[str]:
        return iter(self.result.assets)

    def __len__(self) -> int:
        return len(self.result.assets)

    def __getitem__(self, asset: str) -> Fit:
        if asset not in self.built:
            if asset not in self.result.assets:
                raise KeyError(self.result.left_out.get(asset, asset))
            self.built[asset] = _fit(self.result, asset)
        return self.built[asset]


def _fit(result: FactorRegression, asset: str) -> Fit:
    panel, spec = result.panel, result.spec
    number = panel.assets.index(asset)
    rows = panel.rows(number)
    subtracted = panel.sources.risk_free is not None and panel.plain[number]
    target = f"{asset} − RF" if subtracted or asset in panel.factors else asset
    values = np.hstack([panel.excess(rows, np.array([number])), rows.factors])
    frame = pd.DataFrame(values, panel.index[rows.keep].rename("Date"), [target, *panel.factors])
    kinds: dict[str, Kind] = dict.fromkeys(frame.columns, "return")
    credits = dict.fromkeys(table.receipt.credit for table in result.tables)
    receipt = Receipt(
        source=f"Excess returns of {asset} and its factors", credit="; ".join(filter(None, credits))
    )
    data = Dataset(frame, kinds, result.frequency, receipt, name=f"{asset} and its factors")
    return fit_spec(data, Spec(target, tuple(panel.factors), errors=spec.errors, lags=spec.lags))


def factor_regression(
    assets: Table,
    factors: Table | Sequence[Table],
    frequency: Frequency | None = None,
    **choices: Any,
) -> FactorRegression:
    """Regress each asset's excess return on the factors. Keywords are the fields of FactorSpec."""
    return regress(gather_inputs(assets, factors), make_factor_spec(frequency=frequency, **choices))


def gather_inputs(assets: Table, factors: Table | Sequence[Table]) -> Inputs:
    given = [assets, *(factors if isinstance(factors, list | tuple) else [factors])]
    tables = [as_table(one, "factors" if at else "assets") for at, one in enumerate(given)]
    plain = (table for table, one in zip(tables, given, strict=True) if table is not one)
    return Inputs(tables[0], tuple(_apart(t, tables[0]) for t in tables[1:]), frozenset(plain))


def _apart(factors: Dataset, assets: Dataset) -> Dataset:
    """Two price files read without their names would both go by `Adj Close`."""
    priced = [name for name, c in factors.instruments.items() if factors.kinds[c] == "price"]
    clash = factors is not assets and not factors.name and set(priced) & set(assets.instruments)
    return replace(factors, name="Factor") if clash else factors


def regress(inputs: Inputs, spec: FactorSpec) -> FactorRegression:
    panel = build_panel(inputs, spec)
    found = estimate(panel, resolve_errors(spec.errors, dated=True), spec.lags, slice(1))
    return FactorRegression(inputs, spec, panel, summary_table(panel, found), found.left_out)
