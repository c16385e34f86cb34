"""Factors and portfolios from Ken French's data library, kept on disk once downloaded."""

import os
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs

from ..errors import InputError
from . import limits
from .dataset import Dataset
from .join import join
from .reader import read
from .receipt import RETRY, Note, quoted

LIBRARY_URL = "https://mba.tuck.dartmouth.edu/pages/faculty/ken.french/ftp/"
CACHE_FORMAT = 1  # each file is the library's own zip, under its own name
_FRESH_SECONDS = 7 * 24 * 3600
_TIMEOUT_SECONDS = 15
_DOWNLOAD_SECONDS = 120
_NOTES_KEPT = ("table", "missing_codes")


@dataclass(frozen=True)
class FrenchSet:
    title: str
    us: str  # the monthly file's name
    us_daily: str
    regional: str | None = None  # what follows the region in the file's name


def _industries(count: int) -> FrenchSet:
    stem = f"{count}_Industry_Portfolios"
    return FrenchSet(f"{count} industries", stem, f"{stem}_daily")


FRENCH_SETS = {
    "ff3": FrenchSet(
        "Three factors", "F-F_Research_Data_Factors", "F-F_Research_Data_Factors_daily", "3_Factors"
    ),
    "ff5": FrenchSet(
        "Five factors",
        "F-F_Research_Data_5_Factors_2x3",
        "F-F_Research_Data_5_Factors_2x3_daily",
        "5_Factors",
    ),
    "momentum": FrenchSet(
        "Momentum", "F-F_Momentum_Factor", "F-F_Momentum_Factor_daily", "Mom_Factor"
    ),
    **{f"industries{count}": _industries(count) for count in (5, 10, 12, 17, 30, 48, 49)},
    "size_value6": FrenchSet(
        "6 size and value portfolios",
        "6_Portfolios_2x3",
        "6_Portfolios_2x3_daily",
        "6_Portfolios_ME_BE-ME",
    ),
    "size_value25": FrenchSet(
        "25 size and value portfolios",
        "25_Portfolios_5x5",
        "25_Portfolios_5x5_Daily",
        "25_Portfolios_ME_BE-ME",
    ),
}
WITH_MOMENTUM = {"carhart": "ff3", "ff6": "ff5"}
REGIONS = {
    "us": "US",
    "developed": "Developed",
    "developed_ex_us": "Developed ex US",
    "europe": "Europe",
    "japan": "Japan",
    "asia_pacific_ex_japan": "Asia Pacific ex Japan",
    "north_america": "North America",
    "emerging": "Emerging",
}
_EMERGING = {"ff5": "Emerging_5_Factors", "momentum": "Emerging_MOM_Factor"}


def french(
    name: str = "ff3", frequency: str = "monthly", region: str = "us", *, refresh: bool = False
) -> Dataset:
    """One of FRENCH_SETS, or "carhart" or "ff6" for three or five factors with momentum.

    A copy on disk is used for a week, and after that whenever the library cannot be reached.
    """
    if name in WITH_MOMENTUM:
        sets = (WITH_MOMENTUM[name], "momentum")
        return join([french(one, frequency, region, refresh=refresh) for one in sets])
    file = file_name(name, frequency, region)
    path = cache_folder() / file
    title = f"{FRENCH_SETS[name].title}, {REGIONS[region]}"
    fresh = path.is_file() and time.time() - path.stat().st_mtime < _FRESH_SECONDS
    if fresh and not refresh and (saved := _saved(path, title)):
        return saved
    try:
        content = _download(file)
        data = _parse(content, title)
    except InputError as error:
        if saved := _saved(path, title, problem=str(error)):
            return saved
        raise InputError(
            f"{error} Try again later, upload a copy of {quoted(file)}, or use the offline samples."
        ) from error
    try:
        _save(path, content)
    except OSError:
        return _noted(data, Note("warning", "The download could not be saved for offline use."))
    return data


def file_name(name: str, frequency: str, region: str) -> str:
    for what, value, allowed in (
        ("data set", name, [*FRENCH_SETS, *WITH_MOMENTUM]),
        ("frequency", frequency, ["monthly", "daily"]),
        ("region", region, list(REGIONS)),
    ):
        if value not in allowed:
            raise InputError(f"There is no {what} {quoted(value)}. Use {', '.join(allowed)}.")
    chosen, daily = FRENCH_SETS[name], frequency == "daily"
    if region == "us":
        return f"{chosen.us_daily if daily else chosen.us}_CSV.zip"
    if region == "emerging":
        if daily or name not in _EMERGING:
            raise InputError("For emerging markets, choose five factors or momentum, monthly.")
        return f"{_EMERGING[name]}_CSV.zip"
    if chosen.regional is None:
        raise InputError("The library has industry portfolios for the US only. Choose the US.")
    stem = f"{REGIONS[region].replace(' ', '_')}_{chosen.regional}"
    if daily:
        stem += "_daily" if "Portfolios" in stem else "_Daily"
    return f"{stem.replace('ex_Japan_Mom', 'ex_Japan_MOM')}_CSV.zip"  # as the library spells them


def cache_folder() -> Path:
    root = os.environ.get("REGRESSION_LAB_CACHE") or platformdirs.user_cache_dir("regression-lab")
    return Path(root) / f"french-v{CACHE_FORMAT}"


def _download(file: str) -> bytes:
    import requests

    content, deadline = bytearray(), time.monotonic() + _DOWNLOAD_SECONDS
    try:
        with requests.get(LIBRARY_URL + file, timeout=_TIMEOUT_SECONDS, stream=True) as reply:
            reply.raise_for_status()
            for piece in reply.iter_content(2**14):
                content += piece
                limits.check_file_size(len(content))
                if time.monotonic() > deadline:
                    raise requests.Timeout
    except requests.HTTPError as error:
        raise InputError(
            f"Ken French's library answered with error {reply.status_code}."
        ) from error
    except requests.Timeout as error:
        raise InputError("Ken French's library took too long to answer.") from error
    except requests.RequestException as error:
        raise InputError("Ken French's library cannot be reached over the network.") from error
    return bytes(content)


def _parse(content: bytes, title: str) -> Dataset:
    try:
        data = read(content, name=title, table=1, unit="percent")
    except InputError as error:
        raise InputError("Ken French's library sent something other than its data.") from error
    if not data.dated or set(data.kinds.values()) != {"return"}:
        raise InputError("Ken French's library sent something other than dated returns.")
    # The layout is known here, so none of the reader's assumptions is the user's to change.
    notes = tuple(Note(n.topic, n.text) for n in data.receipt.notes if n.keyword in _NOTES_KEPT)
    notes += (Note("assumed", "The library's returns are in percent, and are now decimals."),)
    credit = "Kenneth R. French Data Library"
    return replace(data, receipt=replace(data.receipt, credit=credit, notes=notes))


def _saved(path: Path, title: str, problem: str = "") -> Dataset | None:
    try:
        data = _parse(path.read_bytes(), title)
        when = time.strftime("%Y-%m-%d", time.localtime(path.stat().st_mtime))
    except (OSError, InputError):
        return None
    text = f"{problem} This is the copy downloaded on {when}.".strip()
    return _noted(data, Note("warning", text, RETRY) if problem else Note("assumed", text))


def _save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.write_bytes(content)
        draft.replace(path)  # all or nothing, so that a crash leaves the older copy whole


def _noted(data: Dataset, note: Note) -> Dataset:
    return replace(data, receipt=replace(data.receipt, notes=(*data.receipt.notes, note)))
