"""The lessons' heaviest sums, and their controls. Their samples have fixed sizes."""

from typing import Any

import numpy as np

from benchmarks.case import EngineCase, PageCase, click, slide
from engine.studies.lessons import flexibility, fooling, luck, one_point, twins


def fresh_seed(rng: np.random.Generator, size: int) -> tuple[int, int]:
    return int(rng.integers(10**6)), size


def lesson(name: str, run: Any, sizes: tuple[int, ...], unit: str) -> EngineCase:
    return EngineCase(name, sizes, fresh_seed, lambda inputs: run(*inputs), unit=unit)


ENGINE = [
    lesson(
        "Lesson 2: three methods before and after a move",
        lambda seed, rows: one_point.steer(seed, (0,) * (rows - 1) + (-60,)).finding,
        (one_point.PUPILS,),
        "rows",
    ),
    lesson(
        "Lesson 3: a fit and an interval for each class",
        lambda seed, count: luck.classes(seed, count).finding,
        (10, 100, 1_000),
        "classes",
    ),
    lesson(
        "Lesson 5: a ridge plane for each class",
        lambda seed, _: twins.planes(seed, 0.99, 10).outlines,
        (twins.CLASSES,),
        "classes",
    ),
    lesson(
        "Lesson 7: every degree, scored on new rows",
        lambda seed, highest: flexibility.curves(seed, flexibility.DEGREE).finding(highest),
        (15,),
        "degrees",
    ),
    lesson(
        "Lesson 12: shuffled folds and a walk forward",
        lambda seed, _: fooling.trials(seed).finding,
        (fooling.COMBINED,),
        "signals",
    ),
]

PAGES = [
    PageCase("Learn: draw another class", "/learn?lesson=3", click("Draw another class")),
    PageCase("Learn: raise the degree", "/learn?lesson=7", slide("Degree")),
    PageCase("Learn: raise lasso's penalty", "/learn?lesson=8", slide("Penalty")),
    PageCase("Learn: move the threshold", "/learn?lesson=9", slide("Threshold")),
    PageCase("Learn: a new pair of walks", "/learn?lesson=11", click("New sample")),
    PageCase("Learn: a hundred new signals", "/learn?lesson=12", click("New sample")),
]
