"""Coefficients against the penalty, and what cross-validation makes of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..data.dataset import Dataset, as_dataset
from ..design.design import Design, Result
from ..design.features import Feature
from ..design.spec import Spec, make_spec
from ..design.splits import FOLDS, cv_folds
from ..errors import InputError
from ..methods.fit import Fit
from ..methods.fitting import prepare
from ..methods.method import Method
from ..methods.penalised import MIX, collinearity_notes
from ..methods.penalty_search import CrossProducts, Search, search

PATH_METHODS = ("lasso", "ridge", "elastic_net")


@dataclass(frozen=True, eq=False)
class Path(Result):
    """Tables are indexed by penalty, largest first: l2 for ridge, and otherwise l1."""

    design: Design
    method: Method
    search: Search

    @property
    def selects(self) -> bool:
        """Whether terms enter one by one. Under ridge all are in from the start."""
        return bool(self.search.l1[0])

    @cached_property
    def penalties(self) -> pd.Index:
        l1, l2 = self.search.l1, self.search.l2
        return pd.Index(l1, name="l1") if l1[0] != l1[-1] else pd.Index(l2, name="l2")

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """In the data's units."""
        slopes = self.search.products.coefficients(self.search.slopes)[1]
        return pd.DataFrame(slopes, index=self.penalties, columns=self.design.terms)

    @cached_property
    def intercepts(self) -> pd.Series:
        constants = self.search.products.coefficients(self.search.slopes)[0]
        return pd.Series(constants, index=self.penalties, name="const")

    @cached_property
    def standardized(self) -> pd.DataFrame:
        """The change in the target for one standard deviation of each term."""
        return self.coefficients * self.design.x.std(axis=0)

    @cached_property
    def cv(self) -> pd.DataFrame:
        """Mean squared error on held-out rows, one standard error either side, and terms kept."""
        errors = self.search.in_folds[1]
        mean, spread = errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(len(errors))
        columns = {"error": mean, "std_error": spread, "low": mean - spread, "high": mean + spread}
        kept = np.count_nonzero(self.search.slopes, axis=1)
        return pd.DataFrame(columns | {"kept": kept}, index=self.penalties)

    @property
    def best(self) -> float:
        return float(self.penalties[self.search.best])

    @property
    def one_se(self) -> float:
        """The largest penalty whose error is within one standard error of the best."""
        return float((self.cv["error"] <= self.cv["high"].iloc[self.search.best]).idxmax())

    @cached_property
    def entry(self) -> pd.Series:
        """The largest penalty at which each term is in, in order of entry. NaN if it never is."""
        sizes = self.standardized.abs().to_numpy()
        first = np.where(sizes.any(axis=0), (sizes > 0).argmax(axis=0), len(sizes))
        size_then = sizes[np.minimum(first, len(sizes) - 1), np.arange(sizes.shape[1])]
        entered = pd.Series(np.append(self.penalties, np.nan)[first], self.design.terms)
        return entered.iloc[np.lexsort((-size_then, first))].rename("enters_at")

    @cached_property
    def survival(self) -> pd.DataFrame:
        """The share of folds that keep each term."""
        share = (self.search.in_folds[0] != 0).mean(axis=0)
        return pd.DataFrame(share, index=self.penalties, columns=self.design.terms)

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """The share of folds that give each term the sign that it has on all rows."""
        share = (self.search.in_folds[0] * self.search.slopes > 0).mean(axis=0)
        return pd.DataFrame(share, index=self.penalties, columns=self.design.terms)

    @cached_property
    def real(self) -> list[str] | None:
        """The terms that a synthetic sample planted. None if nobody knows."""
        truth, terms = self.data.truth, self.design.terms
        if truth is None or truth.target != self.spec.target or self.design.horizon:
            return None
        if not set(terms) <= set(truth.coefficients) or self.spec.changes:
            return None
        return [term for term in terms if truth.coefficients[term]]

    @cached_property
    def notes(self) -> tuple[str, ...]:
        return collinearity_notes(self.design, self.search.products.whole.gram[0])

    @cached_property
    def fit(self) -> Fit:
        """At the best penalty."""
        settings = self.method.settings(self.spec_at(self.best))
        return Fit(self.design, self.method, self.method.estimate(self.design, settings))

    def step_of(self, penalty: float) -> int:
        """The number of the nearest penalty on the path."""
        if not 0 < penalty < np.inf:
            raise InputError(f"A penalty on the path is a number above 0, not `{penalty}`.")
        return int(np.abs(np.log(self.penalties.to_numpy() / penalty)).argmin())

    def at(self, penalty: float) -> pd.DataFrame:
        """A row for each term, in order of entry, at the nearest penalty on the path."""
        step = self.step_of(penalty)
        table = pd.DataFrame(
            {
                "estimate": self.coefficients.iloc[step],
                "standardized": self.standardized.iloc[step],
                "survival": self.survival.iloc[step],
                "agreement": self.agreement.iloc[step],
            }
        )
        return table.loc[self.entry.index].assign(enters_at=self.entry)

    def size_at(self, penalty: float) -> float:
        """The length of the scaled slopes, as a share of that at the smallest penalty."""
        lengths = np.linalg.norm(self.search.slopes[[self.step_of(penalty), -1]], axis=1)
        return float(lengths[0] / lengths[1]) if lengths[1] else np.nan

    def r2_at(self, penalty: float) -> float:
        """Cross-validated, against each fold's training mean. Choosing by it flatters it."""
        return float(1 - self.cv["error"].iloc[self.step_of(penalty)] / self.mean_error)

    @cached_property
    def mean_error(self) -> float:
        """The cross-validated error of a model with no predictors."""
        y, folds = self.design.y, cv_folds(self.design, self.search.folds)
        misses: list[Floats] = [y[fold.test] - y[fold.train].mean() for fold in folds]
        return float(np.mean([np.mean(miss**2) for miss in misses]))

    def spec_at(self, penalty: float) -> Spec:
        """The model at the nearest penalty on the path, for `fit_spec`."""
        step, names = self.step_of(penalty), [option.name for option in self.method.options]
        found = {"l1": float(self.search.l1[step]), "l2": float(self.search.l2[step])}
        options = dict(self.spec.options) | {n: value for n, value in found.items() if n in names}
        return self.spec.with_method(self.method.name, **options)


def path(
    data: Dataset | pd.DataFrame,
    y: str,
    xs: str | Iterable[str | Feature],
    method: str = "lasso",
    *,
    folds: int = FOLDS,
    **keywords: Any,
) -> Path:
    """Fit `y` on `xs` under a hundred penalties. Keywords are those of `fit`."""
    return path_spec(as_dataset(data), make_spec(y, xs, method=method, **keywords), folds)


def path_spec(data: Dataset, spec: Spec, folds: int = FOLDS) -> Path:
    if spec.method not in PATH_METHODS:
        raise InputError(f"`{spec.method}` has no penalty. Choose from {', '.join(PATH_METHODS)}.")
    method, settings, design = prepare(data, spec)
    l1, l2 = settings.get("l1", 0.0), settings.get("l2", 0.0)
    if l1 is not None and l2 is not None:
        given = " or ".join(f"`{name}`" for name in ("l1", "l2") if name in settings)
        raise InputError(f"A path tries every penalty, so leave out {given}.")
    products = CrossProducts(design, settings["standardize"])
    found = search(products, l1, l2, settings.get("mix", MIX), folds)
    _ = found.best  # too few rows for the folds is an error of this call, not of a later look
    return Path(design, method, found)
