"""engine.export: a result as data.csv, and an analysis.py that redoes it."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..methods.fit import Fit
from ..studies.factors.regression import FactorRegression
from ..studies.signal.many import ManyAssets
from ..studies.signal.one import OneAsset
from ..validation.k_fold import KFold
from ..validation.path import Path as PenaltyPath
from ..validation.walk_forward import WalkForward
from .factors import factor_script
from .fit import fit_script
from .held_out import held_out_script
from .path import path_script
from .script import Script
from .signal import many_assets_script, one_asset_script

WRITERS: dict[type, Callable[[Any], Script]] = {
    Fit: fit_script,
    PenaltyPath: path_script,
    WalkForward: held_out_script,
    KFold: held_out_script,
    FactorRegression: factor_script,
    OneAsset: one_asset_script,
    ManyAssets: many_assets_script,
}


def export(result: object, folder: str | PathLike[str]) -> Path:
    """Write data.csv and analysis.py into `folder`, made if need be. Gives the script's path."""
    files = script_files(result)
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
    except OSError as error:
        raise InputError(
            f"Cannot write to `{folder}`: {error.strerror}. Choose another folder."
        ) from error
    return Path(folder, "analysis.py")


def has_script(result: object) -> bool:
    return type(result) in WRITERS


def script_files(result: object) -> dict[str, bytes]:
    if not has_script(result):
        raise InputError(
            f"There is no script for a {type(result).__name__}. Export the result of fit, path, "
            "walk_forward, factor_regression or check_signal."
        )
    return WRITERS[type(result)](result).files()
