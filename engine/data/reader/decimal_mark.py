"""Whether 1.234 is about one or about a thousand, settled once for the whole table."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from ...arrays import Mask
from ..fields import split_field
from ..receipt import Note, listed, quoted
from .cells import Cells, Table, judge_each, matches
from .numbers import bare_digits, written_with
from .options import AmbiguousInput, Options, Reading

_MARKS = {"Point: 1,234.5": ".", "Comma: 1.234,5": ","}


def decimal_marks(
    samples: dict[str, Cells], table: Table, options: Options, notes: list[Note]
) -> dict[str, str]:
    """Each column's decimal mark. One that cannot tell by itself follows the rest of the table."""
    marks: dict[str, str] = {}
    doubtful: dict[str, str] = {}
    for thorough in (False, True) if options.decimal is None else ():
        batches = [{n: table.columns[n]} for n in doubtful] if thorough else [samples]
        for name, cells, point, comma, either in chain.from_iterable(map(_readings, batches)):
            if (point != comma).any():
                marks[name] = "." if point.sum() >= comma.sum() else ","
                doubtful.pop(name, None)
            elif either.any():
                doubtful[name] = cells[int(either.argmax())].as_py()
        if len(set(marks.values())) == 1:
            break
    found = set(marks.values())
    if options.decimal or len(found) == 1:
        mark = options.decimal or found.pop()
    else:
        mark = _settle(doubtful, table.local_style or bool(found))
    if marks or doubtful or options.decimal:
        about = f"The decimal mark is a {'point' if mark == '.' else 'comma'}"
        if others := [quoted(name) for name in marks if marks[name] != mark]:
            about += f", except in {listed(others, len(others))}"
        notes.append(Note("assumed", f"{about}.", "decimal", mark, _MARKS))
    return {name: marks.get(name, mark) for name in samples}


def _readings(columns: dict[str, Cells]) -> Iterator[tuple[str, Cells, Mask, Mask, Mask]]:
    """For each column, the cells that read with a point, with a comma, and with either."""

    def judge(cells: Cells) -> Mask:
        digits = bare_digits(cells)
        point, comma = written_with(digits, "."), written_with(digits, ",")
        return np.column_stack([point, comma, point & matches(digits, "[0-9]+[.,][0-9]{3}")])

    for name, found in zip(columns, judge_each(list(columns.values()), judge), strict=True):
        yield name, columns[name], found[:, 0], found[:, 1], found[:, 2]


def _settle(doubtful: dict[str, str], local_style: bool) -> str:
    """The mark when every number that has one, such as 1.234, reads both ways."""
    for name, cell in doubtful.items():
        if split_field(name)[1] == "volume" and cell[-1].isdigit() and "," in cell:
            return "."
    for name, cell in doubtful.items():
        if cell.lstrip("-(")[0] in "$£" or ("." in cell and not local_style):
            continue
        digits = re.sub("[^0-9.,]", "", cell).strip(".")
        small, large = digits.replace(",", "."), re.sub("[.,]", "", digits)
        point, comma = (small, large) if "." in digits else (large, small)
        raise AmbiguousInput(
            f"{quoted(cell)} in {quoted(name)} reads two ways, and no other number in the table "
            "shows whether the decimal mark is a point or a comma.",
            "decimal",
            [
                Reading("Decimal point", ".", f"{digits} is {point}"),
                Reading("Decimal comma", ",", f"{digits} is {comma}"),
            ],
        )
    return "."
