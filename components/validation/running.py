"""Running the fits, with a bar that shows how far they have got."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import streamlit as st

from components.cache import cached
from components.validation.choices import Splits
from engine import Dataset, Spec
from engine.design.splits import in_time_order
from engine.methods.fitting import prepare
from engine.methods.registry import METHODS
from engine.validation.k_fold import k_fold_design
from engine.validation.leaderboard import Leaderboard, rival
from engine.validation.out_of_sample import OutOfSample
from engine.validation.refits import Progress
from engine.validation.schedule import Schedule, lay_out
from engine.validation.walk_forward import walk

PATIENCE = 0.25  # seconds before the bar shows, and between its moves


def validated(data: Dataset, spec: Spec, splits: Splits, *rivals: str) -> OutOfSample:
    """On a schedule that is quick for the `rivals` too, unless the user has set one."""
    method, _, design = cached(prepare, data, spec)
    if not in_time_order(design):
        return cached(_run, data, spec, splits.folds)
    return cached(
        _run, data, spec, splits.schedule(design, method, *map(METHODS.__getitem__, rivals))
    )


def ranked(result: OutOfSample, names: tuple[str, ...]) -> Leaderboard:
    entries: dict[str, OutOfSample | str] = {}
    with _bar() as (show, titles):
        for name in dict.fromkeys([result.method.name, *names]):
            titles.append(METHODS[name].title)
            entries[name] = rival(result, name, show)
    return Leaderboard(entries)


def _run(data: Dataset, spec: Spec, plan: Schedule | int) -> OutOfSample:
    method, settings, design = cached(prepare, data, spec)
    with _bar() as (show, titles):
        titles.append(method.title)
        if isinstance(plan, Schedule):
            return walk(lay_out(design, plan, design.horizon), method, settings, show)
        return k_fold_design(design, method, settings, plan, progress=show)


@contextmanager
def _bar() -> Iterator[tuple[Progress, list[str]]]:
    """Yields the callback, and a list whose last entry names the method being fitted.

    Each move of the bar is also where Streamlit can stop the work, if a control has changed.
    """
    place, due = st.empty(), monotonic() + PATIENCE
    titles: list[str] = []

    def show(done: int, fits: int) -> None:
        nonlocal due
        if monotonic() > due:
            place.progress(done / fits, f"{titles[-1]}: fit {done + 1:,} of {fits:,}")
            due = monotonic() + PATIENCE

    try:
        yield show, titles
    finally:
        place.empty()
