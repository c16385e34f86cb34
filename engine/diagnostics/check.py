"""The verdict on one assumption."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from ..design.spec import Spec

Status = Literal["fine", "doubtful", "violated", "not applicable"]


@dataclass(frozen=True)
class Remedy:
    label: str
    spec: Spec


@dataclass(frozen=True, eq=False)
class Check:
    status: Status
    finding: str
    test: str = ""  # what the statistic and the p-value are
    statistic: float = np.nan
    p_value: float = np.nan
    consequence: str = ""
    allowed_for: bool = False  # the fault is there, and the chosen errors or method bear it
    remedy: Remedy | None = None
    details: Mapping[str, Any] = field(default_factory=dict)  # what its picture is drawn from

    @property
    def meaning(self) -> str:
        return f"{self.finding} {self.consequence}".strip()

    @property
    def alarm(self) -> bool:
        return self.status in ("doubtful", "violated") and not self.allowed_for

    @property
    def label(self) -> str:
        return "allowed for" if self.allowed_for else self.status


def status_of(p_value: float) -> Status:
    if p_value < 0.01:
        return "violated"
    return "doubtful" if p_value < 0.05 else "fine"


def not_applicable(reason: str) -> Check:
    return Check("not applicable", reason)


def borne(check: Check, how: str) -> Check:
    """The same finding, with the reason that it does no harm here in place of a remedy."""
    return replace(check, consequence=how, allowed_for=True, remedy=None)


def harmful(check: Check, harm: str, remedy: Remedy | None) -> Check:
    return replace(check, consequence=harm, remedy=remedy)
