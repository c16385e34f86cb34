"""The tabs under the picture. Only the open one is computed."""

from collections.abc import Callable, Mapping

from components import controls
from components.fit import assumptions, numbers, picture
from components.frame import guarded
from engine import Check, Fit
from engine.diagnostics.views import numeric_inputs


def show_tabs(fit: Fit, checks: Mapping[str, Check]) -> None:
    def table() -> None:
        numbers.show_coefficients(fit)
        numbers.show_summary(fit)

    several = len(fit.spec.inputs) > 1
    panels: dict[str, tuple[str, bool, Callable[[], None]]] = {
        "table": ("Table", True, table),
        "assumptions": ("Assumptions", True, lambda: assumptions.show_cards(fit, checks)),
        "influence": (
            "Influence",
            True,
            lambda: assumptions.show_influence(fit, checks["influence"]),
        ),
        "errors": (
            "Standard errors",
            fit.errors is not None,
            lambda: numbers.show_error_types(fit),
        ),
        "added": ("Added variables", several, lambda: picture.show_added_variables(fit)),
        "plane": (
            "Any two in 3D",
            len(fit.spec.inputs) > 2 and len(numeric_inputs(fit)) > 1,
            lambda: picture.show_plane(fit),
        ),
    }
    name, tab = controls.tabs("tab", {key: title for key, (title, on, _) in panels.items() if on})
    with tab, guarded():
        panels[name][2]()
