"""What the scripts of a fit, a path and an out-of-sample test share."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..design.design import Design
from ..design.labels import target_label
from ..methods.curves import bendable, straight_terms
from ..methods.method import Settings
from ..methods.polynomial import MOST_CROSSED
from .script import TOLERANCE, Script, headings

# For one term and for two. The app smooths on a grid, and the script by the exact formula.
KERNEL_TOLERANCES = (1e-4, 1e-2)
# These reach a template as settings of their own, or as the half-life or penalty they come to.
NOT_KEYWORDS = ("cutoff", "decay", "weights", "kernel", "local", "standardize", "mix")


def model_script(template: str, design: Design) -> Script:
    """Its data has a row for each period, which is blank where the model left one out."""
    spec, options = design.spec, dict(design.spec.options)
    target = target_label(design) if design.horizon or design.classes else spec.target
    extra = [*design.carried, *[design.variables.label(spec.target)] * (design.horizon > 0)]
    target, *others = headings([target, *design.terms, *extra])
    terms, extra = others[: len(design.terms)], others[len(design.terms) :]
    used = pd.DataFrame(
        np.column_stack([design.y, design.x, *design.carried.values()]),
        index=design.positions,
        columns=[target, *terms, *extra[: len(design.carried)]],
    )
    span = slice(design.positions[0], design.positions[-1] + design.horizon + 1)
    data = used.reindex(range(span.start, span.stop)).set_axis(design.variables.table.index[span])
    if design.horizon:
        data[extra[-1]] = design.one_period[span]
    settings = {
        "TARGET": target,
        "TERMS": terms,
        "INTERCEPT": design.intercept,
        "HORIZON": design.horizon,
        "ONE_PERIOD": extra[-1] if design.horizon else None,
        "WEIGHTS": extra[0] if design.carried else None,
        "METHOD": spec.method,
        "TOLERANCE": KERNEL_TOLERANCES[len(terms) - 1] if spec.method == "kernel" else TOLERANCE,
        "STANDARDIZE": options.get("standardize", True),
        "KERNEL": options.get("kernel", "gaussian"),
        "LOCAL": options.get("local", "constant"),
    }
    sizes = (used[[target, *terms]] ** 2).mean() ** 0.5
    shown = {"Data": sizes.to_frame("root_mean_square")}
    return Script(template, data, settings | _curve_settings(design, terms), shown, span.start)


def script_options(settings: Settings, chosen: Mapping[str, object]) -> dict[str, object]:
    """The keywords of a template's `estimate`, with any that were left open now settled."""
    options = {**settings, **chosen}.items()
    return {name: v for name, v in options if v is not None and name not in NOT_KEYWORDS}


def _curve_settings(design: Design, terms: list[str]) -> dict[str, object]:
    if design.spec.method not in ("polynomial", "spline"):
        return {}
    bent = list(bendable(design))
    crossed = design.spec.method == "polynomial" and len(bent) <= MOST_CROSSED
    return {
        "BENT": [terms[number] for number in bent],
        "STRAIGHT": [terms[number] for number in straight_terms(design, bent, crossed)],
        "CROSSED": crossed,
    }
