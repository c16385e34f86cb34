"""Every choice that makes a factor regression, as one hashable value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

import pandas as pd

from ...data.calendar import FREQUENCIES, Frequency
from ...design.spec import ErrorType, Spec
from ...errors import InputError
from .models import MODELS

Rebalance = Literal["period", "annual", "never"]
REBALANCING: tuple[Rebalance, ...] = get_args(Rebalance)


@dataclass(frozen=True)
class FactorSpec:
    model: str | tuple[str, ...] | None = None  # a key of MODELS, or columns; None takes them all
    columns: tuple[str, ...] | None = None  # the assets; None takes all that are not factors
    frequency: Frequency | None = None  # None takes that of the coarsest table
    errors: ErrorType = "auto"
    lags: int | None = None
    start: str | pd.Timestamp | None = None
    end: str | pd.Timestamp | None = None
    common_span: bool = False
    weights: tuple[tuple[str, float], ...] = ()  # makes one portfolio of these assets
    rebalance: Rebalance = "period"
    excess: tuple[tuple[str, bool], ...] = ()  # whether a column is an excess return already

    def __post_init__(self) -> None:
        Spec("", errors=self.errors, lags=self.lags)  # checks both
        if isinstance(self.model, str) and self.model not in MODELS:
            raise InputError(
                f"There is no model `{self.model}`. Choose from {', '.join(MODELS)}, "
                "or give a list of columns."
            )
        for name, value, choices in (
            ("frequency", self.frequency or "daily", FREQUENCIES[1:]),
            ("rebalance", self.rebalance, REBALANCING),
        ):
            if value not in choices:
                raise InputError(f"`{name}` must be one of {', '.join(choices)}, not `{value}`.")


def make_factor_spec(
    model: str | Iterable[str] | None = None,
    columns: str | Iterable[str] | None = None,
    weights: Mapping[str, float] | None = None,
    excess: Mapping[str, bool] | None = None,
    **choices: Any,
) -> FactorSpec:
    """A FactorSpec from the arguments of a public call."""
    if unknown := set(choices) - set(FactorSpec.__dataclass_fields__):
        known = ", ".join(FactorSpec.__dataclass_fields__)
        raise InputError(f"There is no option `{min(unknown)}`. Choose from {known}.")
    if isinstance(columns, str):
        columns = [columns]
    return FactorSpec(
        model=model if model is None or isinstance(model, str) else tuple(map(str, model)),
        columns=None if columns is None else tuple(map(str, columns)),
        weights=_pairs("weights", weights),
        excess=_pairs("excess", excess),
        **choices,
    )


def _pairs(option: str, given: Mapping[str, Any] | None) -> tuple[tuple[str, Any], ...]:
    if given is not None and not hasattr(given, "items"):
        raise InputError(f"`{option}` must be a dictionary with a column's name as each key.")
    return () if given is None else tuple((str(name), value) for name, value in given.items())
