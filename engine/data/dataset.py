"""A table together with what is known about its columns and its origin."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import pandas as pd

from ..errors import InputError
from .calendar import Frequency as Frequency
from .calendar import infer_frequency, last_days
from .fields import find_instruments
from .receipt import Receipt
from .truth import Truth

Kind = Literal["price", "return", "level", "category"]


@dataclass(frozen=True, eq=False)
class Dataset:
    frame: pd.DataFrame
    kinds: Mapping[str, Kind]
    frequency: Frequency | None = None  # None when the rows are not dated, or not evenly
    receipt: Receipt = field(default_factory=Receipt)
    truth: Truth | None = None
    name: str = ""

    @property
    def dated(self) -> bool:
        return isinstance(self.frame.index, pd.DatetimeIndex)

    @cached_property
    def instruments(self) -> Mapping[str, str]:
        """Each instrument's name, and the column with its price (adjusted first) or return."""
        return find_instruments(self.kinds, self.name)

    @cached_property
    def digest(self) -> str:
        """Covers every cell, unlike Streamlit's own hash, which samples large tables."""
        cells = pd.util.hash_pandas_object(self.frame).to_numpy()
        meaning = repr((list(self.frame.columns), dict(self.kinds), self.frequency, self.name))
        return hashlib.sha256(cells.tobytes() + meaning.encode()).hexdigest()


def as_dataset(data: Dataset | pd.DataFrame) -> Dataset:
    """Wrap a DataFrame as given: numbers are levels and the rest are categories."""
    if isinstance(data, Dataset):
        return data
    if isinstance(data, pd.Series):
        data = data.to_frame()
    if not isinstance(data, pd.DataFrame):
        raise InputError(
            f"The data is a {type(data).__name__}. Pass a DataFrame, or load a file with read()."
        )
    # This also gives a frame of our own, so the caller's later edits cannot reach a lazy result.
    frame = _with_plain_dates(_with_text_names(data)).infer_objects()
    kinds: dict[str, Kind] = {
        name: "level" if pd.api.types.is_numeric_dtype(dtype) else "category"
        for name, dtype in zip(frame.columns.tolist(), frame.dtypes.tolist(), strict=True)
    }
    return Dataset(frame, kinds, infer_frequency(frame.index))


def _with_text_names(frame: pd.DataFrame) -> pd.DataFrame:
    given = frame.columns.tolist()
    names = [" ".join(map(str, n)).strip() if isinstance(n, tuple) else str(n) for n in given]
    if len(set(names)) < len(names):
        repeated = pd.Index(names)[pd.Index(names).duplicated()][0]
        raise InputError(f"Two columns are named `{repeated}`. Rename or drop one of them.")
    return frame if names == given else frame.set_axis(names, axis="columns")


def _with_plain_dates(frame: pd.DataFrame) -> pd.DataFrame:
    index = frame.index
    if isinstance(index, pd.PeriodIndex):
        within_a_day = len(index) > 0 and index[0].end_time - index[0].start_time < pd.Timedelta(
            "23h"
        )
        index = index.to_timestamp() if within_a_day else last_days(index)
    elif index.dtype == object and index.inferred_type in ("date", "datetime"):
        index = pd.DatetimeIndex(
            [pd.Timestamp(d).tz_localize(None) for d in index], name=index.name
        )
    if not isinstance(index, pd.DatetimeIndex):
        return frame
    if index.tz is not None:
        index = index.tz_localize(None)  # keeps the local date, which tz_convert would shift
    if index is not frame.index:
        frame = frame.set_axis(index)
    if not index.is_monotonic_increasing:
        if index.hasnans:
            raise InputError(f"{index.isna().sum():,} rows have no date. Date them or drop them.")
        frame = frame.sort_index(kind="stable")
    if not frame.index.is_unique:
        repeated = frame.index[frame.index.duplicated()][0]
        raise InputError(
            f"The date {str(repeated).removesuffix(' 00:00:00')} appears more than once. "
            "Keep one row for each date, with a column for each instrument."
        )
    return frame
