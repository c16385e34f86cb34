"""Columns of cells as Arrow text, and what a single cell can look like."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Ints, Mask
from ..fields import words

Cells: TypeAlias = pa.ChunkedArray  # trimmed text; an empty cell is "", never null

MISSING_WORDS = (
    *("", ".", "..", "...", "-", "--", "---", "–", "—", "?", "na", "n/a", "n.a.", "n.a", "nan"),
    *("null", "none", "nil", "nd", "n/d", "n.d.", "k.a.", "missing", "<na>", "nat", "\\n"),
    *("#n/a", "#n/a n/a", "#na", "#nv", "#n/d", "#value!", "#div/0!", "#ref!", "#num!", "#name?"),
)
SPACES = " \u00a0\u202f\u2009"
CURRENCY = (
    "(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪₿￥]|USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|HKD|INR|BRL|SEK|NOK|DKK|PLN"
    "|zł|kr\\.?|Kč|Rs\\.?|Fr\\.?|円|元)"
)
_SIGNS = f"[-+−–({SPACES}]*"
NUMBER = (
    f"{_SIGNS}{CURRENCY}?{_SIGNS}[.,]?[0-9][0-9.,'’{SPACES}]*(?:[eE][-+]?[0-9]+)?"
    f"(?:[kKMBT]|bn|Mio\\.?|Mrd\\.?)?[{SPACES}]?(?:%|{CURRENCY})?\\)?[%-]?"
)
_MONTH = "[^0-9 ,./:;|\t-]{3,10}\\.?"
YEAR = "(?:1[6-9]|2[01])[0-9]{2}"
DATE = (
    "(?:[A-Za-z]{3,9},? )?(?:"
    "[0-9]{1,4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,4}日?"
    f"|[0-9]{{1,2}}(?:st|nd|rd|th|\\.)?[-/ ]?{_MONTH}[-/ ,]*[0-9]{{2,4}}"
    f"|[0-9]{{1,2}} de {_MONTH} de {YEAR}|{YEAR}年[01]?[0-9]月"
    f"|{_MONTH}[-/ ][0-9]{{1,2}}(?:st|nd|rd|th)?[-/ ,]+[0-9]{{2,4}}"
    f"|{YEAR}[-/ ]{_MONTH}(?:[-/ ][0-9]{{1,2}})?"
    f"|{YEAR}(?:[-/Mm][01]?[0-9]|[- :]?[Qq][1-4])|(?:[01]?[0-9][-/]|[Qq][1-4][- /]){YEAR}"
    "|(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mär|mrz|mai|okt|dez)[a-z]*"
    "(?:[-/ ]| ?')[0-9]{2,4}"
    f"|{YEAR}[01][0-9][0-3][0-9][ T][0-9:]{{4,8}}"
    ")(?:,?[ T]+[0-9]{1,2}:[0-9]{2}[-+0-9:. A-Za-z/_]*)?"
)
COMPACT_DATE = f"{YEAR}(?:(?:0[1-9]|1[0-2])(?:[0-3][0-9])?)?"
VALUE = f"(?:{NUMBER}|{DATE})"
_DATE_WORDS = {
    *("date", "dates", "datetime", "time", "timestamp", "day", "week", "month", "quarter", "year"),
    *(
        "period",
        "yyyy",
        "yyyymm",
        "yyyymmdd",
        "yyyyq",
        "caldt",
        "datadate",
        "asof",
        "unix",
        "epoch",
    ),
    *("ts", "dt", "datum", "data", "fecha", "jahr", "monat", "mois", "annee", "ano", "mes"),
    *("tarih", "дата", "日付", "日期", "年月"),
}


@dataclass(frozen=True)
class Grid:
    """A sheet or a text file, cut into cells but not yet understood."""

    columns: list[Cells]
    name: str = ""
    separator: str | None = None  # None for a workbook
    quoted_numbers: bool = False
    widths: dict[int, int] = field(default_factory=dict)  # of the rows that differ from `width`
    width: int = 0

    def row(self, number: int) -> list[str]:
        return [column[number].as_py() for column in self.columns]


@dataclass(frozen=True)
class Table:
    """Named columns of cells. Parquet's floating-point columns arrive as numbers."""

    columns: dict[str, Cells]
    lines: Ints  # where each row stands in the file, from 1
    name: str = ""  # of the one instrument, when the header gives it
    headed: bool = True
    stacked: bool = False  # names were put together from a ticker and a field
    percent: frozenset[str] = frozenset()  # columns with % in a row of units
    local_style: bool = False  # something suggests that 1.234 may be a thousand


def matches(cells: Cells, pattern: str) -> Mask:
    return as_mask(pc.match_substring_regex(cells, f"^(?:{pattern})$"))


def match_each(columns: list[Cells], pattern: str) -> list[Mask]:
    return judge_each(columns, lambda cells: matches(cells, pattern))


def judge_each(columns: list[Cells], judge: Callable[[Cells], Mask]) -> list[Mask]:
    """For many short columns at once, since compiling a pattern costs more than running it."""
    joined = pa.chunked_array([chunk for c in columns for chunk in c.chunks], pa.string())
    found = judge(joined.combine_chunks())
    return np.split(found, np.cumsum([len(column) for column in columns]))[:-1]


def is_missing(cells: Cells, extra: tuple[str, ...] = ()) -> Mask:
    return as_mask(pc.is_in(pc.utf8_lower(cells), _missing_words(extra)))


@lru_cache(maxsize=8)
def _missing_words(extra: tuple[str, ...]) -> pa.Array:
    return pa.array([*MISSING_WORDS, *(word.lower() for word in extra)])


def as_mask(flags: pa.ChunkedArray) -> Mask:
    return np.array(flags.to_numpy(zero_copy_only=False), dtype=bool)


def spread(cells: Cells, count: int = 200) -> Cells:
    """Cells from the whole length of a column: enough to tell what sort it is."""
    if len(cells) <= count:
        return cells
    # Slices, because taking single rows would first join the whole column in memory.
    starts = np.linspace(0, len(cells) - count // 10, 10).astype(int)
    pieces = [chunk for start in starts for chunk in cells.slice(start, count // 10).chunks]
    return pa.chunked_array([pa.concat_arrays(pieces)])


def looks_like(text: str, pattern: str) -> bool:
    return re.fullmatch(pattern, text) is not None


def names_a_date(name: str) -> bool:
    return bool(_DATE_WORDS.intersection(words(name)))
