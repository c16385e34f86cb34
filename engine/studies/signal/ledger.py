"""Every signal and horizon tried on one set of returns, and the p-values that allow for them."""

import json
from dataclasses import asdict, dataclass, replace
from math import isnan

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...errors import InputError
from ...inference.distributions import LEVEL
from ...inference.multiple import holm
from .study import SignalCheck, Verdict

FORMAT = 1
_VERDICTS_WITH_P = ("evidence", "no_evidence")


@dataclass(frozen=True)
class Try:
    key: str
    signal: str
    horizon: int
    verdict: Verdict  # on its own
    ic: float | None
    p_value: float | None
    opened: bool = False  # whether it has been shown the last fifth of the rows

    def __post_init__(self) -> None:
        numbers = all(isinstance(value, float | None) for value in (self.ic, self.p_value))
        if not (numbers and isinstance(self.key, str) and isinstance(self.horizon, int)):
            raise TypeError("a try holds a value of the wrong type")


@dataclass(frozen=True)
class Ledger:
    tries: tuple[Try, ...] = ()

    def __len__(self) -> int:
        return len(self.tries)

    def record(self, check: SignalCheck, opened: bool = False) -> "Ledger":
        """With this check counted. One that is there already is not counted again."""
        ic, p_value = (None if isnan(value) else value for value in (check.ic, check.p_value))
        entry = Try(
            check.key, check.recipe.label, check.horizon, check.verdict, ic, p_value, opened
        )
        return self.merged(Ledger((entry,)))

    def merged(self, other: "Ledger") -> "Ledger":
        tries = {entry.key: entry for entry in self.tries}
        for entry in other.tries:
            first = tries.setdefault(entry.key, entry)
            tries[entry.key] = replace(first, opened=first.opened or entry.opened)
        return Ledger(tuple(tries.values()))

    def adjusted_p(self, check: SignalCheck) -> float:
        """By Holm's method, over every try and this one."""
        ledger = self.record(check)
        return float(ledger._adjusted()[[entry.key for entry in ledger.tries].index(check.key)])

    def verdict(self, check: SignalCheck) -> Verdict:
        return _after_adjusting(check.verdict, self.adjusted_p(check))

    def is_open(self, check: SignalCheck) -> bool:
        return any(entry.opened and entry.key == check.key for entry in self.tries)

    @property
    def openings(self) -> int:
        return sum(entry.opened for entry in self.tries)

    @property
    def table(self) -> pd.DataFrame:
        columns = ["signal", "horizon", "ic", "p_value", "verdict", "opened"]
        table = pd.DataFrame([asdict(entry) for entry in self.tries], columns=columns)
        table = table.astype({"ic": float, "p_value": float})
        table.insert(4, "adjusted_p", self._adjusted())
        table["verdict"] = list(map(_after_adjusting, table["verdict"], table["adjusted_p"]))
        return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="try"))

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "tries": [asdict(entry) for entry in self.tries]})

    @staticmethod
    def from_json(text: str) -> "Ledger":
        try:
            stored = json.loads(text)
            if stored["format"] == FORMAT:
                return Ledger(tuple(Try(**entry) for entry in stored["tries"]))
        except (ValueError, TypeError, KeyError):
            raise InputError("The stored ledger is damaged. Clear it to start again.") from None
        raise InputError(
            f"The stored ledger has format `{stored['format']}`, and this version reads format "
            f"{FORMAT}. Update Regression Lab, or clear the ledger."
        )

    def _adjusted(self) -> Floats:
        # A leak or an untestable signal was still a try, and its p-value must not help the rest.
        testable = np.array([entry.verdict in _VERDICTS_WITH_P for entry in self.tries], dtype=bool)
        p_values = np.array([entry.p_value for entry in self.tries], dtype=float)
        return np.where(testable, holm(np.where(testable, p_values, 1.0)), np.nan)


def _after_adjusting(verdict: Verdict, adjusted_p: float) -> Verdict:
    return "no_evidence" if verdict == "evidence" and adjusted_p >= LEVEL else verdict
