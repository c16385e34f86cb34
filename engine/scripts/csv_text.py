"""CSV in which users' text stays text when a spreadsheet opens it."""

import re
from collections.abc import Iterable

import pandas as pd

# Some spreadsheets skip blanks before the sign. Some split on semicolons or tabs, whatever the
# quotes say, so that a cell can also start after one of those or after a line break.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \"]*[=+\-@＝＋－＠])")


def inert(text: str) -> str:
    """An apostrophe before anything that a spreadsheet would take for a formula."""
    return _FORMULA.sub(r"\1'", text)


def distinct(names: Iterable[str], longest: int | None = None) -> list[str]:
    """The names, with a number after each one that repeats an earlier one in any case."""
    found: dict[str, str] = {}
    for name in names:
        candidate, count = name[:longest], 1
        while candidate.casefold() in found:
            count += 1
            ending = f" {count}"
            candidate = name[: longest and longest - len(ending)] + ending
        found[candidate.casefold()] = candidate
    return list(found.values())


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """Every column, at full precision, and no index."""
    cells = {number: _inert_cells(values) for number, (_, values) in enumerate(frame.items())}
    headings = [inert(str(name)) for name in frame.columns]
    # With this line ending the writer also quotes a cell that holds a lone carriage return.
    text: str = pd.DataFrame(cells).to_csv(index=False, header=headings, lineterminator="\r\n")
    # Without a byte-order mark, Excel misreads every letter beyond ASCII.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _inert_cells(values: pd.Series) -> pd.Series:
    if values.dtype.kind != "O":
        return values
    return values.astype(object).map(lambda cell: inert(cell) if isinstance(cell, str) else cell)
