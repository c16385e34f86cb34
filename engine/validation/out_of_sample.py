"""Predictions for rows that the model had not seen, and their scores."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask
from ..design.design import Design, Result
from ..errors import InputError
from ..inference.errors import bartlett, default_lags
from ..methods.fit import Fit
from ..methods.method import Method, Settings
from .labels import like_data, on_data_rows
from .refits import Progress, Refits
from .scores import scores


@dataclass(frozen=True, eq=False)
class OutOfSample(Result, ABC):
    design: Design
    method: Method
    settings: Settings
    positions: Ints  # of the predicted rows, in `design.variables.table`
    refits: Refits

    @abstractmethod
    def known_mean(self, outcomes: Floats) -> Floats:
        """For each predicted row, the mean of those of the design's outcomes that it may know."""

    @abstractmethod
    def rerun(
        self, method: Method, settings: Settings, progress: Progress | None = None
    ) -> "OutOfSample":
        """Another method on the same splits."""

    @property
    @abstractmethod
    def fit_labels(self) -> pd.Index: ...

    @property
    def fits(self) -> int:
        return int(self.refits.coefficients.shape[1])

    @cached_property
    def predictions(self) -> pd.Series:
        """Indexed like the data, with NaN where there is none. A classifier's are chances."""
        return self._series(self.refits.predicted, self.spec.target)

    @cached_property
    def mean(self) -> pd.Series:
        """The forecast to beat: the mean of the outcomes known at the time."""
        return self._series(self._mean, "mean")

    @cached_property
    def observations(self) -> pd.DataFrame:
        """The rows that are scored, which are those with both a prediction and an outcome."""
        columns = [self._actual, self.refits.predicted, self._mean]
        table = self._labelled(np.array(columns), ["actual", "predicted", "mean"])
        return table.dropna()

    @cached_property
    def cumulative_gain(self) -> pd.Series:
        """The mean's squared misses less the model's, added up. It rises while the model wins."""
        return self._gains.cumsum().rename("gain")

    @cached_property
    def clear_gain(self) -> bool:
        """Whether the total gain is over two of its standard errors (Diebold and Mariano's).

        It only tempers the wording: no p-value is given, since it is far too cautious for one.
        """
        gains = self._gains.to_numpy()
        lags = max(2 * self.design.horizon, default_lags(len(gains)))
        if len(gains) <= 2 * lags:
            return False
        variance = bartlett((gains - gains.mean())[:, None], lags)[0, 0]
        return bool(gains.sum() > 2 * np.sqrt(variance))

    @cached_property
    def summary(self) -> pd.Series:
        figures = self.scores
        renamed = {"r2": "oos_r2", "adj_r2": "adj_oos_r2"}
        return pd.Series(
            {renamed.get(name, name): value for name, value in figures.items()}
            | {"rmse_gain": figures["mean_rmse"] - figures["rmse"]}
            | {"fits": self.fits, "failed_fits": self.refits.failed},
            dtype=float,
        )

    @cached_property
    def scores(self) -> dict[str, float]:
        scored = ~np.isnan(self._actual + self.refits.predicted)
        actual, predicted = self._actual[scored], self.refits.predicted[scored]
        return scores(actual, predicted, self._mean[scored], self.refits.parameters, self.up)

    @cached_property
    def fit(self) -> Fit | None:
        """One fit on every row, if that is possible."""
        try:
            return Fit(self.design, self.method, self.method.estimate(self.design, self.settings))
        except InputError:
            return None

    @cached_property
    def in_sample(self) -> dict[str, float]:
        """The same scores for one fit on every row, against the mean of every row."""
        if self.fit is None:
            return scores(np.empty(0), np.empty(0), 0.0, 0.0)
        estimate = self.fit.estimate
        covered = ~np.isnan(estimate.fitted)
        actual = (self.design.y if estimate.target is None else estimate.target)[covered]
        return scores(actual, estimate.fitted[covered], actual.mean(), estimate.parameters, self.up)

    @cached_property
    def comparison(self) -> pd.DataFrame:
        return pd.DataFrame({"in_sample": self.in_sample, "out_of_sample": self.scores})

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """A row for each fit. A method whose terms change from fit to fit has no columns."""
        refits = self.refits
        return pd.DataFrame(refits.coefficients.T, index=self.fit_labels, columns=refits.names)

    @property
    def standardized(self) -> pd.DataFrame:
        """The slopes for one standard deviation of each term, over all rows, to share one axis."""
        if not self.refits.names:
            return self.coefficients
        return self.coefficients[self.design.terms] * self.design.x.std(axis=0)

    @cached_property
    def chosen(self) -> pd.DataFrame:
        """The options that each fit settled on from its own training rows."""
        table = pd.DataFrame.from_dict(dict(self.refits.chosen), orient="index")
        open_options = [name for name in table.columns if self.settings.get(name, "") is None]
        return table[open_options].reindex(range(self.fits)).set_axis(self.fit_labels)

    @cached_property
    def two_valued(self) -> bool:
        """Whether the target is 0 or 1, so that any method's prediction is a chance of 1."""
        return bool(((self.design.y == 0) | (self.design.y == 1)).all())

    @property
    def predicts_chances(self) -> bool:
        """Whether the predictions are chances although the target is not 0 or 1."""
        return self.method.classifies and not self.two_valued

    @property
    def target_up(self) -> float:
        """What the target must exceed to count as up, or as yes."""
        return 0.5 if self.two_valued else 0.0

    @property
    def up(self) -> float:
        return 0.5 if self.method.classifies else self.target_up

    @cached_property
    def has_direction(self) -> bool:
        """A hit rate says nothing about a target that is never, or always, above zero."""
        ups = self.design.y > self.target_up
        return bool(0.02 < ups.mean() < 0.98)

    @cached_property
    def has_outcome(self) -> Mask:
        return ~np.isnan(self._y)

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        """The target as it is and its known mean, on each row due a prediction that has one."""
        columns = np.array([self._y, self.known_mean(self.design.y)])
        return self._labelled(columns, ["actual", "mean"]).dropna()

    @cached_property
    def _gains(self) -> pd.Series:
        rows = self.observations
        return (rows["actual"] - rows["mean"]) ** 2 - (rows["actual"] - rows["predicted"]) ** 2

    @cached_property
    def _y(self) -> Floats:
        by_position = np.full(len(self.design.one_period), np.nan)
        by_position[self.design.positions] = self.design.y
        return by_position[self.positions]

    @cached_property
    def _actual(self) -> Floats:
        y, cutoffs = self._y, self.refits.cutoffs
        return y if cutoffs is None else np.where(np.isnan(y + cutoffs), np.nan, y > cutoffs)

    @cached_property
    def _mean(self) -> Floats:
        cutoffs = self.refits.cutoffs
        if cutoffs is None:
            return self.known_mean(self.design.y)
        rates = np.full(len(cutoffs), np.nan)
        for cutoff in np.unique(cutoffs[~np.isnan(cutoffs)]):
            rows = cutoffs == cutoff
            rates[rows] = self.known_mean((self.design.y > cutoff).astype(float))[rows]
        return rates

    def _labelled(self, values: Floats, names: list[str]) -> pd.DataFrame:
        return like_data(self.design, self._spread(values), names)

    def _series(self, values: Floats, name: str) -> pd.Series:
        return pd.Series(self._spread(values), self.data.frame.index, name=name, copy=False)

    def _spread(self, values: Floats) -> Floats:
        return on_data_rows(self.design, self.positions, values)


def require_predictions(refits: Refits) -> None:
    if np.isnan(refits.predicted).all():
        reason = refits.failure or "Each window crosses a gap, or holds nothing like the new rows."
        raise InputError(f"No training window gave a prediction. {reason}")
