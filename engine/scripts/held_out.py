"""The script of a walk-forward or k-fold test, which a prediction's script also holds."""

import numpy as np

from ..arrays import Floats, Ints
from ..validation.k_fold import KFold
from ..validation.out_of_sample import OutOfSample
from ..validation.walk_forward import WalkForward
from .model import model_script, script_options
from .script import Script, one_row

SCORES = ["n", "oos_r2", "rmse", "mean_rmse", "ic", "hit_rate"]


def held_out_script(test: OutOfSample) -> Script:
    return with_test(model_script("held_out", test.design), test).add({"ERRORS": None})


def with_test(script: Script, test: OutOfSample) -> Script:
    """Adds a column that says which fit predicts each row, and is blank if none does."""
    design, refits = test.design, test.refits
    title, fits, marks = _splits(test)
    made = np.isin(fits, fits[~np.isnan(refits.predicted)])  # the other fits failed
    scored = made & np.isin(test.positions, design.positions)
    used, first_rows = np.unique(fits[scored], return_index=True)
    options = [script_options(test.settings, refits.chosen.get(fit, {})) for fit in used.tolist()]
    by_fit = {name: [one[name] for one in options] for name in (options[0] if options else ())}
    fixed = {name: values[0] for name, values in by_fit.items() if len(set(values)) == 1}
    settings: dict[str, object] = {
        "SHUFFLED": isinstance(test, KFold),
        "UP": test.up,
        "FIXED": fixed,
        "BY_FIT": {name: values for name, values in by_fit.items() if name not in fixed},
    }
    if refits.cutoffs is not None:
        settings["CUTOFFS"] = refits.cutoffs[scored][first_rows].tolist()
    if isinstance(test, WalkForward):
        settings |= {"DELAY": test.steps.delay, "WINDOW": test.steps.schedule.window}
    shown = {"Out of sample": one_row(test.summary[SCORES].to_dict())}
    return script.with_split(title, test.positions[scored], marks[scored]).add(settings, shown)


def _splits(test: OutOfSample) -> tuple[str, Ints, Floats]:
    """The column's name and, for each predicted row, the number of its fit and its value there."""
    if isinstance(test, KFold):
        folds = test.fold_of.to_numpy()
        return "fold", folds - 1, folds
    assert isinstance(test, WalkForward)
    steps = test.steps
    fits = np.repeat(np.arange(len(steps.firsts)), steps.lasts - steps.firsts)
    return "rows since refit", fits, (test.positions - test.positions[steps.firsts][fits]) * 1.0
