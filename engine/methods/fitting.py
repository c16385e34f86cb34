"""The way in: from data and choices to a Fit."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from ..data.dataset import Dataset, as_dataset
from ..design.build import build_design
from ..design.design import Design
from ..design.features import Feature
from ..design.spec import ErrorType, Spec, make_spec
from ..errors import InputError
from .fit import Fit
from .method import Method, Settings
from .registry import method_named


def fit(
    data: Dataset | pd.DataFrame,
    y: str,
    xs: str | Iterable[str | Feature],
    method: str = "ols",
    errors: ErrorType = "auto",
    **keywords: Any,
) -> Fit:
    """Fit `y` on `xs`. Keywords are the fields of `Spec` and the options of the method."""
    return fit_spec(as_dataset(data), make_spec(y, xs, method=method, errors=errors, **keywords))


def fit_spec(data: Dataset, spec: Spec) -> Fit:
    method, settings, design = prepare(data, spec)
    return Fit(design, method, method.estimate(design, settings))


def prepare(data: Dataset, spec: Spec) -> tuple[Method, Settings, Design]:
    method = method_named(spec.method)
    settings = method.settings(spec)
    design = build_design(data, spec, carry=method.columns(settings))
    if method.error_types and spec.errors not in ("auto", *method.error_types):
        raise InputError(
            f"`{spec.errors}` errors would be wrong for {method.name}. "
            f"Choose from auto, {', '.join(method.error_types)}."
        )
    if method.most_terms is not None and len(design.terms) > method.most_terms:
        raise InputError(
            f"{method.title} takes at most {method.most_terms} terms, and this model has "
            f"{len(design.terms)}: with more, hardly any rows are near one another. "
            "Drop predictors, or use a spline."
        )
    return method, settings, design
