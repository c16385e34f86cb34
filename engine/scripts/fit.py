"""The script of a Fit."""

from contextlib import suppress

import numpy as np
import pandas as pd

from ..errors import InputError
from ..methods.fit import Fit
from ..methods.logistic import Odds
from ..validation.walk_forward import score_out_of_sample
from .held_out import with_test
from .model import model_script, script_options
from .script import Script, one_row

MOST_KERNEL_ROWS = 10_000  # the exact formula takes time with the square of the rows
KERNEL_SAMPLE = 12


def fit_script(fit: Fit) -> Script:
    # An exact fit's errors are only rounding.
    tested = fit.covariance is not None and "p_value" not in fit.absent and not fit.exact
    script = model_script("fit", fit.design)
    script = script.add(
        {
            "OPTIONS": script_options(fit.method.settings(fit.spec), fit.estimate.chosen),
            "CUTOFF": fit.details.outcome.cutoff if isinstance(fit.details, Odds) else None,
            "ERRORS": fit.errors if tested else None,
            "LAGS": fit.spec.lags,
            "TOLERANCE": max(script.settings["TOLERANCE"], _rounding(fit)),
            "EVERY_ROW": False,
            "TESTED": [],
            "SPLIT": None,
            # A fit that explains nothing may have no coefficient but rounding to set a scale.
            "UNITLESS": ["estimate"] * bool(abs(fit.goodness["r2"]) < 1e-12),
        }
    )
    if fit.method.name == "kernel":
        script = _with_curve(script, fit)
    else:
        table = fit.coefficients if tested else fit.coefficients[["estimate"]]
        script = script.add(shown={"Coefficients": table})
    script = _with_evidence(script, fit)
    if fit.method.name == "kernel" and fit.design.rows > MOST_KERNEL_ROWS:
        return script
    if fit.design.horizon:
        with suppress(InputError):  # with too few rows, the app has no such score either
            script = with_test(script, score_out_of_sample(fit))
    return _with_goodness(script, fit)


def _with_goodness(script: Script, fit: Fit) -> Script:
    adjusted = not fit.method.classifies and fit.estimate.parameters == len(fit.coefficients)
    names = ["n", "r2", *["adj_r2"] * adjusted, *["rmse"] * (not fit.exact)]
    names += ["pseudo_r2", "hit_rate"] * fit.method.classifies
    figures = one_row({name: fit.goodness[name] for name in names})
    return script.add({"EVERY_ROW": True, "ADJUSTED": adjusted}, {"Model": figures})


def _with_curve(script: Script, fit: Fit) -> Script:
    positions, y = fit.design.positions, fit.design.y
    sample = np.unique(np.linspace(0, len(positions) - 1, KERNEL_SAMPLE).astype(int))
    curve = pd.DataFrame({"standardised": (fit.estimate.fitted[sample] - y.mean()) / y.std()})
    return script.add({"SAMPLE": (positions[sample] - positions[0]).tolist()}, {"Curve": curve})


def _with_evidence(script: Script, fit: Fit) -> Script:
    if fit.evidence is None or not (found := fit.evidence["p_value"].notna()).any():
        return script
    tested = [term for term, has in zip(script.settings["TERMS"], found, strict=True) if has]
    return script.add({"TESTED": tested}, {"Predictive test": fit.evidence[found]})


def _rounding(fit: Fit) -> float:
    """What nearly collinear columns cost any solver, as a share of each number."""
    if fit.estimate.solution is None:
        return 0.0
    r = fit.estimate.solution.basis.r
    return float(f"{1e-14 * np.linalg.cond(r / np.linalg.norm(r, axis=0)):.0e}")
