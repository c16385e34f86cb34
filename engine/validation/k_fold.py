"""Shuffled k-fold cross-validation, for rows that have no order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..data.dataset import Dataset, as_dataset
from ..design.design import Design
from ..design.features import Feature
from ..design.spec import Spec, make_spec
from ..design.splits import FOLDS, SHUFFLE_SEED, Fold, in_time_order, shuffled_folds
from ..errors import InputError
from ..methods.fitting import prepare
from ..methods.method import Method, Settings
from .out_of_sample import OutOfSample, require_predictions
from .refits import Progress, refit_each


@dataclass(frozen=True, eq=False)
class KFold(OutOfSample):
    folds: tuple[Fold, ...]
    seed: int

    def known_mean(self, outcomes: Floats) -> Floats:
        means = np.empty(len(outcomes))
        for fold in self.folds:
            means[fold.test] = outcomes[fold.train].mean()
        return means

    def rerun(
        self, method: Method, settings: Settings, progress: Progress | None = None
    ) -> "KFold":
        return k_fold_design(self.design, method, settings, len(self.folds), self.seed, progress)

    @property
    def fit_labels(self) -> pd.Index:
        return pd.RangeIndex(1, len(self.folds) + 1, name="fold")

    @property
    def fold_of(self) -> pd.Series:
        """The fold in which each row was held out."""
        numbers = np.empty(self.design.rows, dtype=int)
        for number, fold in zip(self.fit_labels, self.folds, strict=True):
            numbers[fold.test] = number
        return pd.Series(numbers, index=self.design.index, name="fold")


def k_fold(
    data: Dataset | pd.DataFrame,
    y: str,
    xs: str | Iterable[str | Feature],
    method: str = "ols",
    folds: int = FOLDS,
    *,
    shuffle_seed: int = SHUFFLE_SEED,
    shuffle_time: bool = False,
    **keywords: Any,
) -> KFold:
    """Predict each row from the other folds. Keywords are those of `fit`.

    Rows in time order are refused unless `shuffle_time` is set, which is for showing the harm.
    """
    spec = make_spec(y, xs, method=method, **keywords)
    return k_fold_spec(as_dataset(data), spec, folds, shuffle_seed, shuffle_time)


def k_fold_spec(
    data: Dataset,
    spec: Spec,
    folds: int = FOLDS,
    seed: int = SHUFFLE_SEED,
    shuffle_time: bool = False,
    progress: Progress | None = None,
) -> KFold:
    method, settings, design = prepare(data, spec)
    if in_time_order(design) and not shuffle_time:
        raise InputError(
            "These rows are in time order, so shuffling them would let the model see the future. "
            "Use walk_forward, or pass shuffle_time=True to see how much that flatters it."
        )
    return k_fold_design(design, method, settings, folds, seed, progress)


def k_fold_design(
    design: Design,
    method: Method,
    settings: Settings,
    folds: int = FOLDS,
    seed: int = SHUFFLE_SEED,
    progress: Progress | None = None,
) -> KFold:
    parts = shuffled_folds(design.rows, folds, seed)
    splits = [(fold.train, fold.test) for fold in parts]
    refits = refit_each(design, method, settings, splits, design.x, progress)
    require_predictions(refits)
    return KFold(design, method, settings, design.positions, refits, tuple(parts), seed)
