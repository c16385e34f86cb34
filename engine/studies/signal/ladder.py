"""From naive to honest: one signal under ever stricter tests."""

from contextlib import suppress

import numpy as np
import pandas as pd

from ...errors import InputError
from ...inference.distributions import LEVEL
from ...wording import p_text, percent
from .many import ManyAssets
from .noise import TESTS
from .one import OneAsset
from .study import SignalCheck
from .verdict import Judgement

OUT_OF_SAMPLE = "Out of sample"


def ladder(answer: Judgement) -> pd.DataFrame:
    """A row for each test: its p-value, its figure in words, and whether the signal passes.

    `passes` is None where the test gives no answer, and for a leak, which passes any test.
    """
    check = answer.check
    p_values = {TESTS[name]: p for name, p in (check.naive_p | {"ours": check.p_value}).items()}
    p_values[f"After {answer.tries}"] = answer.p_value
    steps = {name: _tested(p_value) for name, p_value in p_values.items()}
    steps[OUT_OF_SAMPLE] = (np.nan, *_out_of_sample(check))
    if answer.holdout is not None:
        p_value, figure, passes = _tested(answer.holdout_p)
        steps["Holdout"] = (p_value, figure, passes and answer.holds_up)
    elif check.seal is not None:
        steps["Holdout"] = (np.nan, "sealed", None)
    table = pd.DataFrame.from_dict(steps, orient="index", columns=["p_value", "figure", "passes"])
    return table.assign(passes=None) if answer.verdict == "leak" else table


def _tested(p_value: float) -> tuple[float, str, bool | None]:
    if np.isnan(p_value):
        return p_value, "no p-value", None
    return p_value, p_text(p_value), p_value < LEVEL


def _out_of_sample(check: SignalCheck) -> tuple[str, bool | None]:
    """A score, not a test: no p-value for it has passed the null grid."""
    if isinstance(check, ManyAssets) and not check.obstacle:
        gain = check.walk_forward_return
        return f"{percent(gain)} a {check.history.year}", gain > 0
    if isinstance(check, OneAsset) and not check.obstacle:
        with suppress(InputError):  # as when a flag is first raised in the last few rows
            return f"R² {percent(check.forecast.r2, 2)}", check.forecast.r2 > 0
    return "too few rows", None
