"""Columns of text to numbers: decimal marks, grouping, currency, percent and missing values."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Floats, Mask
from ...errors import InputError
from ...wording import counted
from ..receipt import Note, listed, quoted
from .cells import (
    CURRENCY,
    NUMBER,
    SPACES,
    Cells,
    Table,
    as_mask,
    is_missing,
    judge_each,
    matches,
    spread,
)
from .options import AmbiguousInput, Options, Reading

_SCALES = {"[kK]": 1e3, "M|Mio": 1e6, "B|bn|Mrd": 1e9, "T": 1e12}
_CODES = (-99.0, -99.9, -99.99, -999.0, -999.9, -999.99, -9999.0, -99999.0)
_INFINITE = "(?i:[-+]?(?:inf|infinity|∞))"
_EXPONENT = "[0-9]*[.,]?[0-9]*[eE][-+]?[0-9]+"


def _pattern(mark: str) -> str:
    group = f"[{',' if mark == '.' else '.'}'’{SPACES}]"
    western = f"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
    indian = f"[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}}"
    return f"(?:[0-9]+|{western}|{indian})(?:[{mark}][0-9]*)?|[{mark}][0-9]+|{_EXPONENT}"


@dataclass(frozen=True)
class Numbers:
    values: Floats
    unit: str = ""  # "%" or a currency, when the cells carry one


def numeric_samples(columns: dict[str, Cells], options: Options) -> dict[str, Cells]:
    """The columns that hold numbers, each with a sample of those that are written as text."""
    samples = {name: _present(cells, options) for name, cells in columns.items()}
    valid = judge_each(list(samples.values()), _is_number)
    return {n: c for (n, c), own in zip(samples.items(), valid, strict=True) if _mostly(c, own)}


def _is_number(cells: Cells) -> Mask:
    written = matches(cells, NUMBER) & written_with(bare_digits(cells), ".,")
    return written | matches(cells, _INFINITE)


def _mostly(sample: Cells, valid: Mask) -> bool:
    """A few grades such as 1, 2, 3 and '4+' are categories instead."""
    if valid.all():
        return True
    different = len(pc.unique(sample.filter(valid)))
    return bool(valid.mean() > 0.5 and different > min(10, valid.sum() / 2))


def _present(cells: Cells, options: Options) -> Cells:
    """A sample of the cells that are not missing, however few those are."""
    if cells.type != pa.string():
        return pa.chunked_array([], pa.string())
    sample = spread(cells)
    missing = is_missing(sample, tuple(options.missing))
    if missing.mean() < 0.9:
        return sample.filter(~missing)
    return spread(cells.filter(~is_missing(cells, tuple(options.missing))))


def bare_digits(cells: Cells) -> Cells:
    """The cells without sign, currency or suffix."""
    return pc.replace_substring_regex(cells, "^(?:[a-z]\\.|[^0-9.,])+|[^0-9]+$", "")


def written_with(digits: Cells, marks: str) -> Mask:
    return matches(digits, "|".join(map(_pattern, marks)))


def to_numbers(
    name: str, cells: Cells, mark: str, table: Table, options: Options, notes: list[Note]
) -> Numbers:
    values, unit = None, ""
    if cells.type != pa.string() or (mark == "." and not options.missing):
        with suppress(pa.ArrowInvalid):  # Arrow stops at the first cell that is not plain
            values = _floats(cells)
    if values is None:
        values, unit = _decorated(name, cells, mark, table, options, notes)
    if (infinite := np.isinf(values)).any():
        where = listed(table.lines[infinite], infinite.sum())
        notes.append(Note("warning", f"{quoted(name)} is infinite on line {where}: left blank."))
        values = np.where(infinite, np.nan, values)
    return Numbers(values, unit)


def _floats(cells: Cells) -> Floats:
    return np.asarray(pc.cast(cells, pa.float64()).to_numpy())


def _decorated(
    name: str, cells: Cells, mark: str, table: Table, options: Options, notes: list[Note]
) -> tuple[Floats, str]:
    values = np.full(len(cells), np.nan)
    plain = matches(cells, f"-?[0-9]+(?:[{mark}][0-9]+)?")
    missing = is_missing(cells, tuple(options.missing))
    values[plain & ~missing] = _floats(
        pc.replace_substring(cells.filter(plain & ~missing), ",", ".")
    )
    rows = np.flatnonzero(~plain & ~missing)
    cells = cells.filter(~plain & ~missing)
    if pc.any(
        pc.match_substring_regex(cells, "[０-９]")
    ).as_py():  # as typed in Chinese or Japanese
        cells = pc.utf8_normalize(cells, "NFKC")
    digits = bare_digits(cells)
    valid = matches(cells, NUMBER) & written_with(digits, mark)
    infinite = matches(cells, _INFINITE)
    values[rows[infinite]] = np.inf
    if (bad := ~valid & ~infinite).any():
        _report_unreadable(name, cells.filter(bad), table.lines[rows[bad]], mark, options, notes)
    rows, cells, digits = rows[valid], cells.filter(valid), digits.filter(valid)

    def has(pattern: str) -> Mask:
        return as_mask(pc.match_substring_regex(cells, pattern))

    ungrouped = pc.replace_substring_regex(digits, f"[^0-9{mark}]", "")
    bare = pc.if_else(pa.array(has("[0-9.,][eE][-+]?[0-9]")), digits, ungrouped)
    numbers = _floats(pc.replace_substring(bare, ",", "."))
    numbers = np.where(has("^[^0-9]*[-−–(]|-$"), -numbers, numbers)
    if has("[kKMBTb]").any():
        for suffix, scale in _SCALES.items():
            scaled = has(f"[0-9][{SPACES}]?(?:{suffix})(?:[^A-Za-zč]|$)")
            numbers = np.where(scaled, np.round(numbers * scale, 6), numbers)
    percent = has("%")
    if percent.any():
        unmarked = np.r_[numbers[~percent], values[plain & ~missing]]
        if np.any(unmarked != 0):
            raise InputError(
                f"{quoted(name)} has a % sign on line {table.lines[rows[percent][0]]:,} but not on "
                "every line, so its unit is unclear. Write the whole column one way."
            )
    values[rows] = numbers
    currency = re.search(CURRENCY, cells[0].as_py()) if len(cells) else None
    return values, "%" if percent.any() else currency[0] if currency else ""


def _report_unreadable(
    name: str, cells: Cells, lines: np.ndarray, mark: str, options: Options, notes: list[Note]
) -> None:
    """A remark among numbers is a missing value. A garbled number is the user's to decide on."""
    garbled = matches(cells, ".*[0-9].*") & ~matches(cells, ".*\\pL{5}.*")  # not "0.24 Dividend"
    if garbled.any():
        texts = pc.unique(cells.filter(garbled)).to_pylist()
        problem = (
            f"{quoted(texts[0])} in {quoted(name)}, line {lines[garbled][0]:,}, is not a number "
            f"with a decimal {'point' if mark == '.' else 'comma'}."
        )
        if len(texts) > 10:
            raise InputError(f"{problem} {garbled.sum():,} cells are like it. Write them one way.")
        blank = f"{listed(map(quoted, texts), len(texts))} left blank"
        readings = [Reading("Treat as missing", [*options.missing, *texts], blank)]
        raise AmbiguousInput(f"{problem} Mend it, or treat it as missing.", "missing", readings)
    example = quoted(cells[0].as_py())
    where = listed(lines, len(lines))
    about = f"{quoted(name)} has words such as {example} on line {where}: left blank."
    notes.append(Note("warning", about))


def without_codes(columns: dict[str, Numbers], options: Options, notes: list[Note]) -> None:
    """Blank out codes such as -99.99 where they stand far below a column's real values."""
    found: dict[float, int] = {}
    for name, column in columns.items():
        values = column.values
        codes = options.missing_codes
        if codes is None:
            low = values[values < -49]
            if not len(low):
                continue
            real = low[~np.isin(low, _CODES)]
            # Returns in percent can come close to -99.99, but never pass -100.
            codes = [c for c in _CODES if not (real < (-100 if c == -99.99 else c / 2)).any()]
            codes = codes if len(real) < len(low) else []
        for code in codes:
            if (coded := values == code).any():
                found[code] = found.get(code, 0) + int(coded.sum())
                values = np.where(coded, np.nan, values)
        columns[name] = Numbers(values, column.unit)
    if found or options.missing_codes is not None:
        cells = counted(sum(found.values()), "cell")
        about = f"{cells} of {', '.join(f'{code:g}' for code in found)} read as missing."
        choices = {"Missing values": options.missing_codes or None, "Real numbers": ()}
        about = about if found else "No number is read as a code for a missing value."
        notes.append(Note("repaired", about, "missing_codes", options.missing_codes, choices))
