"""What people pass as a signal or as returns, made into a table with a column for each asset."""

import hashlib
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...data.dataset import Dataset, as_dataset
from ...data.receipt import quoted
from ...data.returns import returns
from ...errors import InputError

_LARGEST = 1e100  # past this, squares overflow


def as_table(data: Any, role: str) -> pd.DataFrame:
    """Numbers by date and asset, oldest first. `role` names the data in messages."""
    if isinstance(data, Dataset):
        priced = role == "returns" and "price" in data.kinds.values()
        data = (returns(data, own_span=True) if priced else data).frame
    if not isinstance(data, pd.Series | pd.DataFrame):
        if np.ndim(data) not in (1, 2):
            raise InputError(f"Give the {role} as a Series, or as a table of dates by assets.")
        data = pd.Series(data) if np.ndim(data) == 1 else pd.DataFrame(data)
    if isinstance(data, pd.Series):
        data = data.to_frame(role if data.name is None else data.name)
    frame = as_dataset(_with_dates(_wide(data, role))).frame
    if frame.empty:
        raise InputError(f"There are no rows of {role}.")
    if not frame.index.is_unique:
        raise InputError(f"Two rows of the {role} share a label. Give each row its own.")
    try:
        # A copy, since parts of a result are computed later, after the caller may have edited it.
        values = frame.to_numpy(dtype=float, na_value=np.nan).copy()
    except (TypeError, ValueError):
        raise InputError(f"The {role} must be numbers, but there is text among them.") from None
    wild = (np.abs(values) > _LARGEST).any(axis=0)
    if wild.any():
        raise InputError(
            f"{quoted(frame.columns[wild.argmax()])} has an infinite or enormous value in the "
            f"{role}. Correct it, or leave the cell blank."
        )
    return pd.DataFrame(values, index=frame.index, columns=frame.columns, copy=False)


def digest(values: Floats, *labels: object) -> str:
    """Of the first six digits or so, since the last ones change whenever a file is saved again."""
    bits = np.where(np.isnan(values), np.inf, values + 0.0).view(np.int64)
    cells = ((bits + (1 << 31)) >> 32).astype(np.int32)
    return hashlib.sha256(cells.tobytes() + repr(labels).encode()).hexdigest()[:20]


def _wide(frame: pd.DataFrame, role: str) -> pd.DataFrame:
    """A long table has a date, an asset and a value in each row, as columns or as its index."""
    if frame.index.nlevels == 1:
        labels = [i for i, kind in enumerate(frame.dtypes) if kind.kind in "OM"]
        dated = isinstance(frame.index, pd.DatetimeIndex)
        if len(labels) != 2 - dated or frame.shape[1] != len(labels) + 1:
            return frame
        frame = frame.set_index(list(frame.columns[labels]), append=dated)
    if frame.index.nlevels != 2 or frame.shape[1] != 1:
        raise InputError(f"A long table of {role} needs a date, an asset and one value in a row.")
    if not frame.index.is_unique:
        twice = " and ".join(map(quoted, frame.index[frame.index.duplicated()][0]))
        raise InputError(f"{twice} appear together more than once in the {role}. Keep one row.")
    dates_last = isinstance(_dates(frame.index.levels[1]), pd.DatetimeIndex)
    return frame.iloc[:, 0].unstack(0 if dates_last else 1)


def _with_dates(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.set_axis(_dates(frame.index))


def _dates(labels: pd.Index) -> pd.Index:
    """Dates left as text, as read_csv leaves them, are taken only in the unambiguous ISO form."""
    if labels.inferred_type != "string" or not labels.str.match(r"\d{4}-\d\d-\d\d").all():
        return labels
    return pd.to_datetime(labels.str[:19], format="ISO8601", errors="coerce")
