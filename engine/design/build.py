"""Dataset + Spec -> Design, with a reason for every row that is left out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Mask
from ..data.dataset import Dataset
from ..errors import InputError
from .design import Design
from .own_history import uses_own_history
from .spec import Spec
from .terms import categories_of, list_terms, term_matrix
from .timeline import forward_total
from .variables import Variables, gather, require_values

FEWEST_ROWS = 3


def build_design(data: Dataset, spec: Spec, carry: Sequence[str] = ()) -> Design:
    """`carry` names numeric columns that travel with the rows without being terms."""
    if not spec.inputs:
        raise InputError(f"Pick at least one predictor for `{spec.target}`.")
    if spec.target in spec.predictors:
        raise InputError(
            f"`{spec.target}` is the target, so it cannot also be a predictor. "
            "To predict it from its own past, add a lag of it."
        )
    if spec.horizon == 0 and uses_own_history(data, spec):
        spec = replace(spec, horizon=1)
    variables = gather(data, spec, also=[spec.target, *carry])
    _require_sound_timing(data, spec)
    one_period, classes = _target(variables)
    y = forward_total(one_period, spec.horizon, variables.stretch) if spec.horizon else one_period
    carried = {name: variables.numbers(name) for name in carry}

    keep, left_out = _usable_rows(variables, y, carried)
    rows = slice(None) if keep.all() else keep  # a slice copies nothing
    inputs = {name: values[rows] for name, values in variables.inputs.items()}
    categories = categories_of(inputs)
    recipe = list_terms(spec, categories)
    design = Design(
        x=term_matrix(recipe, inputs),
        y=y[rows],
        index=variables.table.index[rows],
        positions=np.flatnonzero(keep),
        carried={name: values[rows] for name, values in carried.items()},
        variables=variables,
        recipe=recipe,
        categories=categories,
        classes=classes,
        one_period=one_period,
        left_out=left_out,
        horizon=spec.horizon,
    )
    _require_variation(design)
    return design


def _require_sound_timing(data: Dataset, spec: Spec) -> None:
    if spec.horizon > 1 and spec.levels and data.kinds[spec.target] == "price":
        raise InputError(
            f"A total of {spec.horizon:,} prices of `{spec.target}` means nothing. "
            "Predict 1 row ahead, or predict returns in place of levels."
        )
    for feature in spec.features if spec.horizon else ():
        if (feature.kind, feature.window) == ("lag", 1) and feature.column in spec.predictors:
            raise InputError(
                f"In a prediction `{feature.column}` already comes one row before the target, so "
                f"`{feature.name}` repeats it. Drop one of them, or use a lag of 2."
            )


def _target(variables: Variables) -> tuple[Floats, tuple[str, str] | None]:
    name, horizon = variables.spec.target, variables.spec.horizon
    values = variables.values(name)
    if horizon >= len(values) > 0:
        raise InputError(f"A horizon of {horizon:,} is past the end of {len(values):,} rows.")
    if values.dtype != object:
        return values, None
    missing = pd.isna(values)
    found = sorted(pd.unique(values[~missing]), key=str.casefold)
    require_values(name, len(found))
    if len(found) != 2:
        raise InputError(
            f"`{name}` is text with {len(found):,} different values, such as `{found[-1]}`. "
            "A target needs numbers, or exactly two values such as yes and no."
        )
    if horizon > 1:
        raise InputError(f"`{name}` is two-valued and has no total. Use a horizon of 1.")
    return np.where(missing, np.nan, values == found[1]), (found[0], found[1])


def _usable_rows(
    variables: Variables, y: Floats, carried: Mapping[str, Floats]
) -> tuple[Mask, dict[str, int]]:
    spec, table, frame = variables.spec, variables.table, variables.data.frame
    keep = np.ones(len(table), dtype=bool)
    left_out = {"a price is missing": len(frame) - len(table)}
    built = {feature.name for feature in spec.features}
    counts = {}
    for name, values in {spec.target: y, **variables.inputs, **carried}.items():
        missing = pd.isna(values)
        counts[name] = len(values) - int(np.count_nonzero(missing))
        require_values(name, counts[name])
        if name == spec.target and spec.horizon:
            reason = f"the outcome for `{name}` is not known"
        elif name in built:
            reason = f"`{name}` needs more history"
        else:
            reason = f"`{name}` has no {'return' if variables.is_return(name) else 'value'}"
        left_out[reason] = int(np.count_nonzero(missing & keep))
        keep &= ~missing
    if spec.exclude:
        if not 0 <= min(spec.exclude) <= max(spec.exclude) < len(frame):
            raise InputError(f"The rows to leave out must lie between 0 and {len(frame) - 1:,}.")
        chosen = np.zeros(len(frame), dtype=bool)
        chosen[list(spec.exclude)] = True
        if len(table) != len(frame):
            chosen = chosen[frame.index.get_indexer(table.index)]
        left_out["you left them out"] = int(np.count_nonzero(chosen & keep))
        keep &= ~chosen
    if keep.sum() < FEWEST_ROWS:
        scarcest = min(counts, key=counts.__getitem__)
        raise InputError(
            f"Too few rows: {keep.sum()} have every value, and a fit needs at least {FEWEST_ROWS}. "
            f"`{scarcest}` has the fewest values ({counts[scarcest]:,}). Add rows or drop a column."
        )
    return keep, {reason: count for reason, count in left_out.items() if count}


def _require_variation(design: Design) -> None:
    columns = zip([design.spec.target, *design.terms], [design.y, *design.x.T], strict=True)
    for name, values in columns:
        low, high = values.min(), values.max()
        if max(-low, high) > 1e100:
            raise InputError(f"`{name}` has values too large to square. Divide it by a constant.")
        # A few units in the last place are rounding, as in the returns of a fixed-rate account.
        if high - low <= max(1e-14 * abs(high), 1e-100):
            raise InputError(
                f"`{name}` is constant: it is {high:g} in all {design.rows:,} rows used. "
                "Choose a column that varies."
            )
