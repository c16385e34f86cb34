"""The script of a signal check. A sealed holdout is not in its history, so it stays sealed."""

import numpy as np
import pandas as pd

from ..errors import InputError
from ..studies.signal.many import ManyAssets
from ..studies.signal.one import OneAsset
from ..studies.signal.study import SignalCheck
from .script import Script, headings, one_row


def one_asset_script(check: OneAsset) -> Script:
    signal, returns = headings([check.recipe.label, f"{check.history.assets[0]} return"])
    columns = {
        signal: np.where(check.used, check.signal[:, 0], np.nan),
        returns: check.history.returns[:, 0],
    }
    figures = _figures(check)
    data = pd.DataFrame(columns, check.history.index).iloc[check.used.argmax() :]
    settings = {"SIGNAL": signal, "ONE_PERIOD": returns, "HORIZON": check.horizon}
    return Script("one_asset", data, settings | {"TESTABLE": not check.obstacle}, figures)


def many_assets_script(check: ManyAssets) -> Script:
    history = check.history
    names = headings(f"{asset} {part}" for part in ("signal", "return") for asset in history.assets)
    data = pd.DataFrame(np.hstack([check.signal, history.returns]), history.index, names)
    settings = {
        "SIGNALS": names[: len(history.assets)],
        "RETURNS": names[len(history.assets) :],
        "HORIZON": check.horizon,
        "GAPS": (np.flatnonzero(np.diff(history.stretch)) + 1).tolist(),
        "TESTABLE": not check.obstacle,
    }
    return Script("many_assets", data, settings, _figures(check))


def _figures(check: SignalCheck) -> dict[str, pd.DataFrame]:
    if not check.measurable:
        raise InputError("Too few rows have a signal and a forward return for a script to redo.")
    figures = {"n": check.n, "slope": check.slope, "ic": check.ic, "p_value": check.p_value}
    return {"Signal": one_row(figures)}
