"""A prediction is scored only on rows that the model had not seen."""

from components.cache import cached
from engine import Fit, InputError
from engine.validation.out_of_sample import OutOfSample
from engine.validation.walk_forward import score_out_of_sample
from engine.wording import counted


def unseen_rows(fit: Fit) -> OutOfSample | None:
    """None when the fit explains instead of predicting, or no earlier rows could be fitted."""
    found = cached(_attempt, fit) if fit.design.horizon else None
    return found if isinstance(found, OutOfSample) else None


def unseen_note(fit: Fit) -> str:
    found = cached(_attempt, fit)
    if isinstance(found, str):
        return f"There is no out-of-sample score. {found}"
    rows = counted(int(found.scores["n"]), "row")
    return f"The picture is of one fit to all rows. The score is of {rows}, each from earlier ones."


def _attempt(fit: Fit) -> OutOfSample | str:
    try:
        found = score_out_of_sample(fit)
    except InputError as error:
        return str(error)
    return found if found.scores["n"] else "No predicted row has a known outcome."
