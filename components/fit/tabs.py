"""The tabs under the picture. Only the open one is computed."""

from collections.abc import Callable, Mapping

from components import controls
from components.fit import assumptions, classifier, numbers, picture
from components.fit.scoring import Scoring
from components.frame import guarded
from engine import Check, Fit
from engine.diagnostics.views import numeric_inputs
from engine.methods.curves import Curve


def show_tabs(fit: Fit, checks: Mapping[str, Check], scoring: Scoring) -> None:
    def table() -> None:
        numbers.show_coefficients(fit)
        numbers.show_summary(fit)

    def accuracy() -> None:
        if scores is not None:
            classifier.show_accuracy(scores, scoring.threshold)

    scores, bends = scoring.chances, isinstance(fit.details, Curve)
    several, on_residuals = len(fit.spec.inputs) > 1, not fit.method.classifies
    panels: dict[str, tuple[str, bool, Callable[[], None]]] = {
        "accuracy": ("ROC and calibration", scores is not None, accuracy),
        "curves": (
            "Each predictor's curve",
            bends and several and bool(numeric_inputs(fit)),
            lambda: picture.show_curves(fit),
        ),
        "table": ("Table", True, table),
        "assumptions": ("Assumptions", True, lambda: assumptions.show_cards(fit, checks)),
        "influence": (
            "Influence",
            on_residuals,
            lambda: assumptions.show_influence(fit, checks["influence"]),
        ),
        "errors": (
            "Standard errors",
            fit.errors is not None and "p_value" not in fit.absent,
            lambda: numbers.show_error_types(fit),
        ),
        "added": (
            "Added variables",
            several and on_residuals and not bends,
            lambda: picture.show_added_variables(fit),
        ),
        "plane": (
            "Any two in 3D",
            len(fit.spec.inputs) > 2 and len(numeric_inputs(fit)) > 1,
            lambda: picture.show_plane(fit),
        ),
    }
    name, tab = controls.tabs("tab", {key: title for key, (title, on, _) in panels.items() if on})
    with tab, guarded():
        panels[name][2]()
