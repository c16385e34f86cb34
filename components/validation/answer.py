"""What an out-of-sample result amounts to, in a sentence and a few figures."""

from collections.abc import Mapping

from components.display import Stat
from engine import InputError
from engine.design.labels import is_return, target_label
from engine.design.variables import row_name
from engine.validation.k_fold import KFold
from engine.validation.out_of_sample import OutOfSample
from engine.validation.walk_forward import WalkForward
from engine.wording import counted, number, percent

TIE = 5e-5  # an R² that is written as 0.00%
SMALL = 0.0995  # below this an R² needs a second decimal


def r2_text(r2: float) -> str:
    return "below −1,000%" if r2 < -10 else percent(r2, 2 if abs(r2) < SMALL else 1)


def miss_text(result: OutOfSample, rmse: float, chances: bool = False) -> str:
    as_percent = is_return(result.design, result.spec.target) and not chances
    return percent(rmse, 3) if as_percent else number(rmse, 4)


def headline(result: OutOfSample) -> str:
    r2, title = result.scores["r2"], result.method.title
    if not result.scores["n"]:
        raise InputError("No prediction has a known outcome to be scored on. Train on fewer rows.")
    aim = "predicting" if result.design.horizon else "explaining"
    verdict = "beat" if r2 > TIE else "lost to" if r2 < -TIE else "did no better than"
    yardstick = "base rate" if result.method.classifies else "plain mean"
    target = f"`{target_label(result.design)}`"
    if result.predicts_chances:
        target = f"the {'ups and downs' if result.has_direction else 'highs and lows'} of {target}"
    luck = ", but by a margin that luck could give" * (r2 > TIE and not result.clear_gain)
    return f"{title} {verdict} the {yardstick} out of sample, {aim} {target}{luck}."


def stats(result: OutOfSample) -> list[Stat]:
    unseen = result.scores
    figures = [
        Stat("Out-of-sample R²", r2_text(unseen["r2"]), "oos_r2"),
        Stat("In-sample R²", r2_text(result.in_sample["r2"]), "r2"),
    ]
    if has_hit_rate(result):
        figures.append(Stat("Hit rate", percent(unseen["hit_rate"]), "hit_rate"))
        for key, label in yardsticks(result, unseen).items():
            figures.append(Stat(label, percent(unseen[key]), "always_up"))
    else:
        figures.append(Stat("Typical miss", miss_text(result, unseen["rmse"]), "rmse"))
        figures.append(Stat("The mean's", miss_text(result, unseen["mean_rmse"]), "mean_rmse"))
    return [*figures, Stat("Rows scored", f"{unseen['n']:,.0f}")]


def has_hit_rate(result: OutOfSample) -> bool:
    return result.has_direction or result.method.classifies


def yardsticks(result: OutOfSample, scores: Mapping[str, float]) -> dict[str, str]:
    """What a hit rate must beat, by score: always up, and always down if that does better."""
    up, down = ("yes", "no") if result.two_valued or not result.has_direction else ("up", "down")
    found = {"always_up": f"Always {up}", "always_down": f"Always {down}"}
    if scores["always_down"] <= scores["always_up"]:
        del found["always_down"]
    elif up == "yes":
        del found["always_up"]
    return found


def basis_note(result: OutOfSample) -> str:
    if isinstance(result, KFold):
        parts = [
            f"These rows have no dates, so they are shuffled into {result.fits} folds "
            f"(seed {result.seed}), and each fold is predicted from the others."
        ]
    else:
        assert isinstance(result, WalkForward)
        first, delay = row_name(result.fit_labels[0]), result.steps.delay
        parts = [
            f"The line rises while the model beats the mean. {counted(result.fits, 'fit')} from "
            f"{first} on. Training stops {counted(delay, 'row')} before the first row predicted."
        ]
        if not result.design.horizon:
            parts.append("The predictors come from the target's own row, so this is no forecast.")
    if result.spec.options:
        parts.append("An option that you set after seeing all the rows is hindsight.")
    elif result.method.options:
        parts.append("Scaling and any option left on Automatic come from the training rows alone.")
    return " ".join(parts)


def warnings(result: OutOfSample) -> list[str]:
    refits, found = result.refits, []
    if refits.failed:
        reason = refits.failure or "Their windows reach across a gap in the dates."
        found.append(
            f"{refits.failed:,} of {counted(result.fits, 'fit')} could not be made, and their rows "
            f"are not scored. {reason}"
        )
    elif skipped := len(result.outcomes) - int(result.scores["n"]):
        found.append(
            f"The method has no value for {counted(skipped, 'row')} unlike any it was trained on. "
            "They are not scored."
        )
    return found
