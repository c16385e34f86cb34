"""Column names from one or several header rows."""

import re
from dataclasses import dataclass
from itertools import accumulate

from ..fields import distinct, split_field
from .cells import CURRENCY, looks_like, names_a_date

_UNIT = f"[(\\[].*[)\\]]|(?:in )?(?:{CURRENCY}|%|(?i:percent|pct|shares|units|points|bps?))|[-=:]+"


@dataclass(frozen=True)
class Names:
    names: list[str]
    instrument: str
    stacked: bool
    percent: frozenset[str]


def header_depth(lines: list[list[str]], used: list[int], key: int | None) -> int:
    """How many of the lines just above the rows are header, and not title."""
    values = [n for n in used if n != key] or used
    depth, names = 0, [""] * len(values)
    for line in reversed(lines):
        cells = ["" if looks_like(line[n], _UNIT) else line[n] for n in values]
        filled = sum(map(bool, cells))
        if not any(names):
            lone_title = (
                len(used) > 2 and sum(map(bool, line)) == 1 and not names_a_date(line[used[0]])
            )
            wanted = not (lone_title and line[used[0]])
        elif len(set(names)) < len(names):
            wanted = filled > 1 or (filled == 1 and len(set(names)) == 1 and line[used[0]] == "")
            wanted = wanted and not _is_prose(cells)
        else:
            labelled = line[used[0]].lower() in ("price", "ticker", "symbol", "attributes")
            wanted = filled == len(values) and (filled > 2 or labelled) and not _is_prose(cells)
        if not wanted:
            break
        depth += 1
        names = [cell + name for cell, name in zip(_filled_right(cells), names, strict=True)]
    return depth


def _is_prose(cells: list[str]) -> bool:
    return any(len(cell) > 40 for cell in cells)


def _filled_right(cells: list[str]) -> list[str]:
    """A merged cell has its text only in the first of the columns that it covers."""
    return list(accumulate(cells, lambda left, cell: cell or left, initial=""))[1:]


def column_names(header: list[list[str]], used: list[int], key: int | None) -> Names:
    values = [n for n in used if n != key]
    levels, percent = [], set()
    for line in header:
        cells = [" ".join(line[n].split()) if "\n" in line[n] else line[n] for n in values]
        if len(header) > 1 and all(not cell or looks_like(cell, _UNIT) for cell in cells):
            percent |= {n for n in values if re.search("(?i)%|percent|pct", line[n])}
        else:
            levels.append(cells)
    levels[:-1] = map(_filled_right, levels[:-1])
    instrument = ""
    for level in levels if len(levels) > 1 else ():
        if len(set(level)) == 1 and split_field(level[0])[0]:
            instrument = level[0]
            levels.remove(level)
            break
    given = {n: ticker_first([level[i] for level in levels]) for i, n in enumerate(values)}
    if key is not None:
        labels = [line[key] for line in header if line[key]]
        dated = [label for label in labels if names_a_date(label) or len(header) == 1]
        given[key] = dated[-1] if dated else "Date"
    names = distinct([given[n] or f"Column {place}" for place, n in enumerate(used, 1)])
    marked = frozenset(name for name, n in zip(names, used, strict=True) if n in percent)
    return Names(names, instrument, len(levels) > 1, marked)


def ticker_first(levels: list[str]) -> str:
    """('Close', 'AAPL') and ('AAPL', 'Close') are both 'AAPL Close'."""
    # LOW and OPEN are tickers too, so between two fields the one in capitals goes first.
    ordered = sorted(
        filter(None, levels), key=lambda t: (not split_field(t)[0]) * (2 - t.isupper())
    )
    return " ".join(ordered)
