"""The warning that heads any score of a target that wanders."""

from components.cache import cached
from components.fit.assumptions import show_unit_root_warning
from engine import Check, Fit
from engine.diagnostics.residuals import Residuals
from engine.diagnostics.unit_root import check_unit_root


def warn_if_wandering(fit: Fit | None) -> None:
    """The mean of such a target is a straw man: nearly any model beats it."""
    if fit is not None:
        show_unit_root_warning(cached(_check, fit))


def _check(fit: Fit) -> Check:
    return check_unit_root(Residuals(fit))
