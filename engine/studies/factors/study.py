"""Everything about one asset, each part worked out when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from ...methods.fit import Fit
from . import alternatives, attribution, cautions, drift, sentences
from .terms import ALPHA, annualised

if TYPE_CHECKING:
    from .regression import FactorRegression


@dataclass(frozen=True, eq=False)
class AssetStudy:
    result: "FactorRegression"
    asset: str

    @property
    def fit(self) -> Fit:
        return self.result.fits[self.asset]

    @cached_property
    def figures(self) -> pd.Series:
        """Its row of the result's table."""
        return self.result.table.loc[self.asset]

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """Alpha for a year, then the loadings."""
        return annualised(self.fit.coefficients, self.result.periods_per_year)

    @property
    def loadings(self) -> pd.DataFrame:
        return self.coefficients.drop(ALPHA)

    @cached_property
    def headline(self) -> str:
        spreads = self.fit.data.frame[self.result.factors].std()
        exposures = sentences.exposures(self.asset, self.loadings, spreads)
        verdict, reach = sentences.alpha_verdict(self.figures), sentences.reach(self.figures)
        return f"{exposures} {verdict} {reach}".strip()

    @cached_property
    def preparation(self) -> str:
        return sentences.preparation(self.result, self.asset)

    @cached_property
    def cautions(self) -> list[str]:
        return cautions.cautions(self.result, self.asset)

    @cached_property
    def attribution(self) -> pd.DataFrame:
        return attribution.attribution(self.fit, self.result.periods_per_year)

    @cached_property
    def growth(self) -> pd.DataFrame:
        panel = self.result.panel
        risk_free = panel.rows(panel.assets.index(self.asset)).risk_free
        eve = self.result.began(self.figures["first"]) - pd.Timedelta(days=1)
        return attribution.growth(self.fit, risk_free, eve)

    @cached_property
    def windows(self) -> tuple[list[int], int | None]:
        """Window lengths that suit this history, and the usual one. None if it is too short."""
        return drift.window_choices(self.fit, self.result.periods_per_year)

    @property
    def half_lives(self) -> list[int]:
        """A half-life of half a window starts on the same date as that window."""
        return [length // 2 for length in self.windows[0]]

    def rolling(
        self, window: int | None = None, half_life: float | None = None, points: int = 600
    ) -> pd.DataFrame:
        """Estimates with 95% bands on at most about `points` evenly spaced dates."""
        if window is None and half_life is None:
            window = self.windows[1]
        year = self.result.periods_per_year
        return drift.moving_estimates(self.fit, year, window, half_life, points)

    @cached_property
    def stability(self) -> drift.Stability:
        return drift.stability(self.fit, self.result.periods_per_year)

    @cached_property
    def ladder(self) -> pd.DataFrame:
        return alternatives.ladder(self.result, self.asset)

    @cached_property
    def fragility(self) -> alternatives.Fragility:
        return alternatives.fragility(self.result, self.asset)
