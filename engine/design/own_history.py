"""Whether a model's predictors come from the very prices that it is scored on."""

import pandas as pd

from ..data.dataset import Dataset
from ..data.fields import split_field
from .spec import Spec
from .variables import gather

SAME_SERIES = 0.99  # returns that agree this well are one thing under two names


def uses_own_history(data: Dataset, spec: Spec) -> bool:
    """Whether a predictor is built from the target's own prices, which makes it a prediction."""
    columns = [*spec.predictors, *(feature.column for feature in spec.features)]
    windows = {feature.column for feature in spec.features if feature.kind != "lag"}
    return any(
        column == spec.target
        or _same_instrument(data, column, spec.target)
        or (column in windows and _same_series(data, column, spec.target))
        for column in columns
    )


def _same_instrument(data: Dataset, *columns: str) -> bool:
    """Such as 'AAPL High' and 'AAPL', or 'Close' and 'Change %'."""
    if any(data.kinds.get(column) not in ("price", "return") for column in columns):
        return False
    mains = data.instruments.values()
    owners = {split_field(column)[0] for column in columns}
    return len(owners) == 1 and not all(column in mains for column in columns)


def _same_series(data: Dataset, column: str, target: str) -> bool:
    """Such as a price beside a column of its returns, which no name gives away."""
    if any(data.kinds.get(name) in (None, "category") for name in (column, target)):
        return False
    variables = gather(data, Spec(target, (column,)), also=[target])
    pair = pd.DataFrame({name: variables.returns(name) for name in (column, target)})
    return bool(pair.corr().to_numpy()[0, 1] > SAME_SERIES)
