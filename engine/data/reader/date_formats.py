"""Dates as people write them, parsed with explicit formats so that nothing is swapped silently."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..calendar import Frequency
from .cells import Cells, is_missing, matches, spread
from .options import DateOrder

ORDERS: dict[str, DateOrder] = {"Day first": "dmy", "Month first": "mdy", "Year first": "ymd"}

# The starts of month names in English, German, French, Spanish, Portuguese, Italian and Dutch.
MONTHS = {
    "Jan": "jan|ene|gen|jän",
    "Feb": "feb|f[eé]v",
    "Mar": "mar|mär|mrz|mrt|maa",
    "Apr": "apr|avr|abr",
    "May": "may|mai|mag|mei",
    "Jun": "jun|juin|giu",
    "Jul": "jul|juil|lug",
    "Aug": "aug|ao[uû]|ago",
    "Sep": "sep|set",
    "Oct": "oct|okt|out|ott",
    "Nov": "nov",
    "Dec": "d[eé]c|dez|dic",
}
_ZONE = (
    "(:[0-9]{2}(?:\\.[0-9]+)?(?: ?[AP]M)?) ?"
    "(?:Z|[A-Z]{3,4}|[A-Z][a-z]+/[A-Za-z_]+)?(?:[-+][0-9]{2}(?::?[0-9]{2})?)?$"
)
_REWRITES = (
    (_ZONE, "\\1"),  # the date stays as written; converting the zone could move it by a day
    ("^(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", ""),
    ("([0-9])(?:st|nd|rd|th)", "\\1"),
    ("([0-9])T([0-9])", "\\1 \\2"),
    ("^([0-9]{4})[Mm]([0-9])", "\\1 \\2"),
    (" de |[-/,' 年月日]+", " "),
    ("^([0-9]+)\\. ?([0-9]+|\\pL+)\\.? ?([0-9]+)\\.?( |$)", "\\1 \\2 \\3\\4"),
)
_MONTH_REWRITES = tuple(
    (f"(?i)(^|[0-9 ])(?:{starts})\\pL*\\.?", f"\\1 {month} ") for month, starts in MONTHS.items()
)
_QUARTER_REWRITES = tuple(
    (f"(?i)^(?:([0-9]{{4}})[ :]?q{quarter}|q{quarter} ([0-9]{{4}}))$", f"\\1\\2 {3 * quarter}")
    for quarter in range(1, 5)
)
_FIXED: dict[str, str] = {
    r"\d{8}": "%Y%m%d",
    r"\d{6}": "%Y%m",
    r"\d{4}": "%Y",
    r"\d{4} \d\d? \d\d?": "%Y %m %d",
    r"\d{4} \d\d?": "%Y %m",
    r"\d\d? \d{4}": "%m %Y",
    r"\d{4} [A-Z]\w\w \d\d?": "%Y %b %d",
    r"\d{4} [A-Z]\w\w": "%Y %b",
    r"\d\d? [A-Z]\w\w \d{4}": "%d %b %Y",
    r"\d\d? [A-Z]\w\w \d\d": "%d %b %y",
    r"[A-Z]\w\w \d\d? \d{4}": "%b %d %Y",
    r"[A-Z]\w\w \d\d? \d\d": "%b %d %y",
    r"[A-Z]\w\w \d{4}": "%b %Y",
    r"[A-Z]\w\w \d\d": "%b %y",
}
_ORDERED: dict[DateOrder, dict[str, str]] = {
    "dmy": {r"\d\d? \d\d? \d{4}": "%d %m %Y", r"\d\d? \d\d? \d\d": "%d %m %y"},
    "mdy": {r"\d\d? \d\d? \d{4}": "%m %d %Y", r"\d\d? \d\d? \d\d": "%m %d %y"},
    "ymd": {r"\d\d \d\d? \d\d?": "%y %m %d"},
}
_TIMES = {
    "": "",
    r" \d\d?:\d\d": " %H:%M",
    r" \d\d?:\d\d:\d\d": " %H:%M:%S",
    r" \d\d?:\d\d:\d\d\.\d+": " %H:%M:%S.%f",
    r" \d\d?:\d\d [AaPp][Mm]": " %I:%M %p",
    r" \d\d?:\d\d:\d\d [AaPp][Mm]": " %I:%M:%S %p",
    r" \d{6}": " %H%M%S",
}


@dataclass(frozen=True)
class Parsed:
    index: pd.DatetimeIndex
    failed: int | None  # the first row that is not a date in this order
    order_matters: bool
    frequency: Frequency | None


def tidy(cells: Cells) -> Cells:
    """Dates without zones and weekdays, with English months and one space between parts."""
    cells = pc.if_else(is_missing(cells), "", cells)
    rewrites = list(_REWRITES)
    if pc.any(pc.match_substring_regex(cells, "\\pL{3}")).as_py():
        rewrites += _MONTH_REWRITES
    if matches(spread(cells), ".*[Qq].*").any():
        rewrites += _QUARTER_REWRITES
    for pattern, replacement in [*rewrites, ("  +", " ")]:
        if pc.any(pc.match_substring_regex(cells, pattern)).as_py():
            cells = pc.replace_substring_regex(cells, pattern, replacement)
    return pc.utf8_trim_whitespace(cells)


def parse(texts: Cells, order: DateOrder) -> Parsed:
    """Parse with the first cell's format, then what is left with its first cell's, and so on."""
    stamps = np.full(len(texts), np.datetime64("NaT"), dtype="datetime64[us]")
    left = np.flatnonzero(pc.binary_length(texts).to_numpy())
    formats: list[str] = []
    failed = None
    while len(left):
        form = _format(texts[left[0]].as_py(), order)
        if form is None or form in formats or (formats and _span(form) != _span(formats[0])):
            failed = int(left[0])
            break
        formats.append(form)
        some = (texts if len(left) == len(texts) else texts.take(left)).to_pandas()
        dates = pd.DatetimeIndex(pd.to_datetime(some, format=form, errors="coerce", cache=False))
        if "%y" in form:  # '55' is 1955 as long as 2055 is still to come
            future = dates > pd.Timestamp.now() + pd.DateOffset(years=5)
            dates = dates.where(~future, dates - pd.DateOffset(years=100))
        stamps[left] = dates.to_numpy()
        left = left[dates.isna()]
    ordered = any(form.startswith(tuple(_ORDERED[order].values())) for form in formats)
    frequency: Frequency | None = "annual" if formats == ["%Y"] else None
    index = pd.DatetimeIndex(stamps)
    if formats and _span(formats[0]) == "months":
        quarterly = len(index.unique()) > 1 and (index.month % 3 == 0).all()
        frequency = "quarterly" if quarterly else "monthly"
    return Parsed(index, failed, ordered, frequency)


def _format(text: str, order: DateOrder) -> str | None:
    for date, date_format in (_FIXED | _ORDERED[order]).items():
        for time, time_format in _TIMES.items():
            if re.fullmatch(date + time, text):
                return date_format + time_format
    return None


def _span(form: str) -> str:
    return "years" if form == "%Y" else "days" if "%d" in form else "months"
