"""A table together with what is known about its columns and its origin."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import pandas as pd

from .receipt import Receipt
from .truth import Truth

Kind = Literal["price", "return", "level", "category"]
Frequency = Literal["intraday", "daily", "weekly", "monthly", "quarterly", "annual"]


@dataclass(frozen=True, eq=False)
class Dataset:
    frame: pd.DataFrame
    kinds: Mapping[str, Kind]
    frequency: Frequency | None = None  # None when the rows are not dated
    receipt: Receipt = field(default_factory=Receipt)
    truth: Truth | None = None
    name: str = ""

    @property
    def dated(self) -> bool:
        return isinstance(self.frame.index, pd.DatetimeIndex)

    @cached_property
    def digest(self) -> str:
        """Covers every cell, unlike Streamlit's own hash, which samples large tables."""
        cells = pd.util.hash_pandas_object(self.frame).to_numpy()
        meaning = repr((list(self.frame.columns), dict(self.kinds), self.frequency))
        return hashlib.sha256(cells.tobytes() + meaning.encode()).hexdigest()


def as_dataset(data: Dataset | pd.DataFrame) -> Dataset:
    """Wrap a DataFrame as given: numbers are levels and the rest are categories."""
    if isinstance(data, Dataset):
        return data
    kinds: dict[str, Kind] = {
        name: "level" if pd.api.types.is_numeric_dtype(dtype) else "category"
        for name, dtype in data.dtypes.items()
    }
    return Dataset(data, kinds)
