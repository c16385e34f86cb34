"""Several methods on the same splits and the same rows, with the plain mean among them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError
from ..methods.fitting import prepare
from ..methods.registry import METHODS, method_named
from .out_of_sample import OutOfSample
from .refits import Progress
from .scores import scores

MEAN = "mean"
COLUMNS = ["oos_r2", "in_sample_r2", "rmse", "ic", "rank_ic", "hit_rate", "predicted"]


@dataclass(frozen=True, eq=False)
class Leaderboard:
    entries: Mapping[str, OutOfSample | str]  # by method: its result, or why it has none

    @cached_property
    def results(self) -> dict[str, OutOfSample]:
        found = {name: entry for name, entry in self.entries.items() if not isinstance(entry, str)}
        if not found:
            raise InputError(
                " ".join(["No method could be scored.", *map(str, self.left_out.values())])
            )
        return found

    @property
    def left_out(self) -> dict[str, str]:
        return {name: entry for name, entry in self.entries.items() if isinstance(entry, str)}

    @cached_property
    def table(self) -> pd.DataFrame:
        """Best first. `predicted` is the share of the rows for which the method had a value.

        On the others it is given the mean's, so that no method gains by skipping hard rows.
        """
        actual, mean = self._outcomes.to_numpy().T
        up = self._reference.target_up
        # The mean's drift correlates with outcomes only through how the rows were split.
        no_ic = {"ic": np.nan, "rank_ic": np.nan}
        rows = {MEAN: self.mean_scores | no_ic | {"in_sample_r2": 0.0, "predicted": 1.0}}
        for name, result in self.results.items():
            given = self._predictions[name].to_numpy()
            missing = np.isnan(given)
            if result.predicts_chances:
                figures = scores(actual[~missing], given[~missing], 0.0, 1)
                cutoffs = result.refits.cutoffs
                same_question = cutoffs is not None and not np.nanmax(np.abs(cutoffs - up))
                hit_rate = result.scores["hit_rate"] if same_question else np.nan
                figures |= {"r2": np.nan, "rmse": np.nan, "hit_rate": hit_rate}
            else:
                figures = scores(actual, np.where(missing, mean, given), mean, 1, up)
                figures["in_sample_r2"] = result.in_sample["r2"]
            rows[name] = figures | {"predicted": 1 - missing.mean()}
        table = pd.DataFrame(rows).T.rename(columns={"r2": "oos_r2"}).reindex(columns=COLUMNS)
        return table.sort_values("oos_r2", ascending=False, kind="stable")

    @cached_property
    def cumulative_gains(self) -> pd.DataFrame:
        """The mean's squared misses less each method's, added up, best method first."""
        actual, mean = self._outcomes["actual"], self._outcomes["mean"]
        ranked = self.table["oos_r2"].dropna().index.drop(MEAN)
        misses = self._predictions[ranked].sub(actual, axis=0) ** 2
        return misses.rsub((actual - mean) ** 2, axis=0).fillna(0.0).cumsum()

    @property
    def rows(self) -> int:
        return len(self._outcomes)

    @cached_property
    def mean_scores(self) -> dict[str, float]:
        actual, mean = self._outcomes.to_numpy().T
        return scores(actual, mean, mean, 1, self._reference.target_up)

    @property
    def _reference(self) -> OutOfSample:
        return next(iter(self.results.values()))

    @cached_property
    def _outcomes(self) -> pd.DataFrame:
        return self._reference.outcomes

    @cached_property
    def _predictions(self) -> pd.DataFrame:
        known = self._reference.has_outcome
        columns = {name: result.refits.predicted[known] for name, result in self.results.items()}
        return pd.DataFrame(columns, index=self._outcomes.index)


def leaderboard(result: OutOfSample, methods: Iterable[str] | None = None) -> Leaderboard:
    """Run `methods` (all, if left out) on the splits of a `walk_forward` or `k_fold` result."""
    names = METHODS if methods is None else [methods] if isinstance(methods, str) else methods
    return Leaderboard({name: rival(result, name) for name in [result.method.name, *names]})


def rival(result: OutOfSample, name: str, progress: Progress | None = None) -> OutOfSample | str:
    """The method with its options left to it, or the reason that it does not apply."""
    if method_named(name) is result.method:
        return result
    try:
        spec = replace(result.spec.with_method(name), errors="auto")
        method, settings, _ = prepare(result.data, spec)
        return result.rerun(method, settings, progress)
    except InputError as error:
        return str(error)
