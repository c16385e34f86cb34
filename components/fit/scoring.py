"""What a fit is judged on: its own rows when it explains, and unseen rows when it predicts."""

from dataclasses import dataclass

from engine import Fit, InputError
from engine.methods.classification import Classification
from engine.methods.logistic import Odds
from engine.validation.out_of_sample import OutOfSample
from engine.validation.walk_forward import score_out_of_sample
from engine.wording import counted


@dataclass(frozen=True, eq=False)
class Scoring:
    unseen: OutOfSample | None = None
    note: str = ""
    chances: Classification | None = None  # of a yes-or-no model
    threshold: float = 0.5  # the chance above which it calls yes


def score(fit: Fit) -> Scoring:
    odds = fit.details if isinstance(fit.details, Odds) else None
    if not fit.design.horizon:
        return Scoring(chances=odds)
    try:
        unseen = score_out_of_sample(fit)
    except InputError as error:
        return Scoring(note=f"There is no out-of-sample score. {error}")
    rows = unseen.observations
    if rows.empty:
        return Scoring(note="There is no out-of-sample score: no predicted row has an outcome.")
    note = (
        "The picture is of one fit to all rows. "
        f"The score is of {counted(len(rows), 'row')}, each predicted from earlier ones."
    )
    if odds is None:
        return Scoring(unseen, note)
    actual, predicted = rows["actual"].to_numpy(), rows["predicted"].to_numpy()
    return Scoring(unseen, note, Classification(actual, predicted, odds.classes))
