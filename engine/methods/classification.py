"""How good a set of probabilities is, on the rows it was fitted to or on any others."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from ..inference.distributions import critical_t

MOST_ROC_POINTS = 400


@dataclass(frozen=True)
class Confusion:
    """The counts when every probability above `threshold` is called a yes."""

    threshold: float
    classes: tuple[str, str]
    true_no: int
    false_no: int
    false_yes: int
    true_yes: int

    @property
    def rows(self) -> int:
        return self.true_no + self.false_no + self.false_yes + self.true_yes

    @property
    def hit_rate(self) -> float:
        return (self.true_no + self.true_yes) / self.rows

    @property
    def caught(self) -> float:
        """The share of the yeses that are called: sensitivity, or recall."""
        return _share(self.true_yes, self.false_no)

    @property
    def false_alarms(self) -> float:
        """The share of the noes that are called yes: one less the specificity."""
        return _share(self.false_yes, self.true_no)

    @property
    def precision(self) -> float:
        return _share(self.true_yes, self.false_yes)

    @property
    def table(self) -> pd.DataFrame:
        counts = [[self.true_no, self.false_no], [self.false_yes, self.true_yes]]
        called, actual = (pd.Index(self.classes, name=name) for name in ("called", "actual"))
        return pd.DataFrame(counts, index=called, columns=actual)


@dataclass(frozen=True, eq=False)
class Classification:
    actual: Floats  # 0 or 1
    probability: Floats
    classes: tuple[str, str] = ("0", "1")

    @property
    def commoner(self) -> str:
        return self.classes[int(self.actual.mean() >= 0.5)]

    @property
    def base_rate(self) -> float:
        """The hit rate of always guessing the commoner class."""
        share = float(self.actual.mean())
        return max(share, 1 - share)

    def confusion(self, threshold: float = 0.5) -> Confusion:
        if not 0 <= threshold <= 1:
            raise InputError(f"The threshold must be from 0 to 1, not `{threshold}`.")
        cells = 2 * (self.probability > threshold) + (self.actual == 1)
        return Confusion(threshold, self.classes, *np.bincount(cells, minlength=4).tolist())

    @cached_property
    def auc(self) -> float:
        """The chance that a random yes got a higher probability than a random no."""
        return float(np.trapezoid(self._curve["caught"], self._curve["false_alarms"]))

    @property
    def roc(self) -> pd.DataFrame:
        """Threshold, false alarms and yeses caught, thinned for drawing."""
        kept = np.linspace(0, len(self._curve) - 1, MOST_ROC_POINTS).round().astype(int)
        return self._curve.iloc[np.unique(kept)]

    def calibration(self, groups: int = 10) -> pd.DataFrame:
        """Rows grouped by probability: what was promised, what happened, and Wilson's interval."""
        groups = max(min(groups, len(self.actual) // 10), 2)
        edges = np.quantile(self.probability, np.arange(1, groups) / groups)
        group = np.searchsorted(edges, self.probability)
        filled = np.bincount(group) > 0
        rows, promised, happened = (
            np.bincount(group, values)[filled] for values in (None, self.probability, self.actual)
        )
        share, prior = happened / rows, critical_t() ** 2 / rows
        centre = (share + prior / 2) / (1 + prior)
        reach = np.sqrt(prior * share * (1 - share) + prior**2 / 4) / (1 + prior)
        columns = {"predicted": promised / rows, "observed": share, "rows": rows}
        return pd.DataFrame(columns | {"low": centre - reach, "high": centre + reach})

    @cached_property
    def _curve(self) -> pd.DataFrame:
        levels, level_of = np.unique(-self.probability, return_inverse=True)
        columns = {"threshold": np.append(-levels, 0.0)}
        for name, rows in (("false_alarms", 1 - self.actual), ("caught", self.actual)):
            called = np.append(0.0, np.bincount(level_of, rows).cumsum())
            columns[name] = called / (called[-1] or np.nan)
        return pd.DataFrame(columns)


def _share(part: int, rest: int) -> float:
    return part / (part + rest) if part + rest else np.nan
