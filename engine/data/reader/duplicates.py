"""Rows that share a date."""

import numpy as np
import pandas as pd

from ...wording import counted
from ..receipt import Note, day, listed
from .options import Options

_DUPLICATES = {"Leave the cells blank": "blank", "Keep the first": "first", "Keep the last": "last"}


def one_row_each(frame: pd.DataFrame, options: Options, notes: list[Note]) -> pd.DataFrame:
    if frame.index.is_unique:
        return frame
    repeated = frame.index.duplicated(keep=False)
    groups = frame[repeated].groupby(level=list(range(frame.index.nlevels)))
    disagree = groups.nunique() > 1
    merged = groups.last() if options.duplicates == "last" else groups.first()
    if options.duplicates == "blank":
        merged = merged.mask(disagree)
    clash = disagree.any(axis="columns").to_numpy()
    dates = merged.index.get_level_values(0)
    if not clash.all():
        where = listed(map(day, dates[~clash][:5]), np.sum(~clash))
        notes.append(Note("repaired", f"Repeated rows that agree were kept once: {where}."))
    if clash.any():
        about = (
            f"{counted(clash.sum(), 'duplicate date')} with values that disagree: "
            f"{listed(map(day, dates[clash][:5]), clash.sum())}."
        )
        notes.append(Note("warning", about, "duplicates", options.duplicates, _DUPLICATES))
    return pd.concat([frame[~repeated], merged])
