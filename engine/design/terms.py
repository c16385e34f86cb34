"""From predictors to the columns of the matrix: dummies for categories, and products."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from .spec import Spec
from .variables import Values

CONSTANT = "const"
MOST_TERMS = 500

Part = tuple[str, str | None]  # a predictor and, for a category, the value that it flags


@dataclass(frozen=True)
class Term:
    parts: tuple[Part, ...]  # two for an interaction

    @property
    def name(self) -> str:
        names = [name if value is None else f"{name} = {value}" for name, value in self.parts]
        if len(names) == 2 and names[0] == names[1]:
            return f"{names[0]}²"
        return " × ".join(names)

    @property
    def is_plain(self) -> bool:
        """One numeric predictor, as it is."""
        return len(self.parts) == 1 and self.parts[0][1] is None


def categories_of(inputs: Mapping[str, Values]) -> dict[str, list[str]]:
    categories = {}
    for name, values in inputs.items():
        if values.dtype != object:
            continue
        found = sorted(pd.unique(values))
        if len(found) > min(MOST_TERMS, max(len(values) // 2, 2)):
            raise InputError(
                f"`{name}` is text with {len(found):,} different values in {len(values):,} rows, "
                f"such as `{found[0]}`: too many to treat as categories. Drop it or, if it should "
                "hold numbers, correct the cells that do not."
            )
        if len(found) == 1:
            raise InputError(f"`{name}` is `{found[0]}` in every row, so it explains nothing.")
        categories[name] = found
    return categories


def list_terms(spec: Spec, categories: Mapping[str, Sequence[str]]) -> tuple[Term, ...]:
    def parts(name: str, with_baseline: bool = False) -> list[Part]:
        if name not in spec.inputs:
            raise InputError(f"`{name}` is in an interaction, so add it as a predictor too.")
        if name not in categories:
            return [(name, None)]
        return [(name, value) for value in categories[name][0 if with_baseline else 1 :]]

    # With no intercept to stand for the baseline, the first category keeps all of its values.
    whole = None if spec.intercept else next(iter(categories), None)
    terms = [Term((part,)) for name in spec.inputs for part in parts(name, name == whole)]
    for first, second in spec.interactions:
        if first == second and first in categories:
            raise InputError(f"`{first}` is a category, so it has no square.")
        terms += [Term(pair) for pair in product(parts(first), parts(second))]
    if len(terms) > MOST_TERMS:
        raise InputError(
            f"This model has {len(terms):,} terms and the limit is {MOST_TERMS}. Drop some."
        )
    names = [CONSTANT] * spec.intercept + [term.name for term in terms]
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(f"`{name}` is in the model twice. Drop or rename one of them.")
    return tuple(terms)


@np.errstate(over="ignore")  # the design refuses such a product by name
def term_matrix(terms: Sequence[Term], inputs: Mapping[str, Values]) -> Floats:
    rows = max(len(values) for values in inputs.values())
    matrix = np.empty((rows, len(terms)), order="F")  # each column contiguous, as LAPACK wants
    for column, term in zip(matrix.T, terms, strict=True):
        first, *others = (
            inputs[name] if value is None else inputs[name] == value for name, value in term.parts
        )
        column[:] = first
        for other in others:
            column *= other
    return matrix
