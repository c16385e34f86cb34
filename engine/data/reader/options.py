"""The keywords that overrule the reader's assumptions, and the question it asks when in doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args

from ...errors import InputError
from ..calendar import FREQUENCIES, Frequency
from ..dataset import Kind
from ..receipt import quoted

Unit = Literal["percent", "decimal"]
DateOrder = Literal["dmy", "mdy", "ymd"]
Duplicates = Literal["blank", "first", "last"]
SEPARATORS = {"Tab": "\t", "Semicolon": ";", "Bar": "|", "Comma": ",", "Spaces": " ", "None": ""}
ENCODINGS = {
    "Unicode (UTF-8)": "utf_8",
    "Unicode (UTF-16)": "utf_16",
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Japanese": "cp932",
    "Chinese": "gb18030",
    "Mac": "mac_roman",
}


@dataclass(frozen=True)
class Options:
    """None leaves a choice to the reader. docs/data.md describes each keyword."""

    encoding: str | None = None
    separator: str | None = None
    table: int | None = None
    header_rows: int | None = None
    date_column: str | Literal[False] | None = None
    date_order: DateOrder | None = None
    next_day: bool | None = None
    frequency: Frequency | None = None
    keep_unfinished: bool = False
    ticker_column: str | Literal[False] | None = None
    duplicates: Duplicates = "blank"
    decimal: str | None = None
    missing: Sequence[str] = ()
    missing_codes: Sequence[float] | None = None
    unit: Unit | None = None
    units: Mapping[str, Unit] = field(default_factory=dict)
    kinds: Mapping[str, Kind] = field(default_factory=dict)


def checked_options(given: Mapping[str, Any]) -> Options:
    known = [option.name for option in fields(Options)]
    for keyword in given:
        if keyword not in known:
            raise InputError(f"{quoted(keyword)} is not a keyword. Use {', '.join(known)}.")
    options = Options(**given)
    for keyword, sort, member, example in (
        ("encoding", str | None, object, "'cp1252'"),
        ("table", int | None, object, "2"),
        ("date_column", str | bool | None, object, "'Date'"),
        ("ticker_column", str | bool | None, object, "'Ticker'"),
        ("next_day", bool | None, object, "True"),
        ("keep_unfinished", bool, object, "True"),
        ("header_rows", int | None, object, "2"),
        ("missing", list | tuple, str, "['closed']"),
        ("missing_codes", list | tuple | None, int | float, "[-99.99]"),
        ("units", Mapping, str, "{'Fund': 'percent'}"),
        ("kinds", Mapping, str, "{'Fund': 'price'}"),
    ):
        value = getattr(options, keyword)
        members = value.values() if isinstance(value, Mapping) else value
        members = members if isinstance(value, list | tuple | Mapping) else ()
        if not isinstance(value, sort) or not all(isinstance(one, member) for one in members):
            raise InputError(f"{keyword} cannot be {quoted(value)}. Write it like {example}.")
    for keyword, values, allowed in (
        ("separator", [options.separator], tuple(SEPARATORS.values())),
        ("header_rows", [options.header_rows], range(5)),
        ("date_order", [options.date_order], get_args(DateOrder)),
        ("frequency", [options.frequency], FREQUENCIES),
        ("duplicates", [options.duplicates], get_args(Duplicates)),
        ("decimal", [options.decimal], (".", ",")),
        ("unit", [options.unit, *options.units.values()], get_args(Unit)),
        ("kind", options.kinds.values(), get_args(Kind)),
    ):
        for value in values:
            if value is not None and value not in allowed:
                choices = ", ".join(map(repr, allowed))
                raise InputError(f"{keyword} cannot be {quoted(value)}. Use one of {choices}.")
    return options


@dataclass(frozen=True)
class Reading:
    label: str
    value: Any  # for the keyword
    example: str  # what the file's cells become


class AmbiguousInput(InputError):
    """The file can be read in more than one way, and only its owner knows which."""

    def __init__(self, question: str, keyword: str, readings: Sequence[Reading]) -> None:
        ways = " or ".join(f"{keyword}={r.value!r} ({r.example})" for r in readings)
        super().__init__(f"{question} Pass {ways}.")
        self.question, self.keyword, self.readings = question, keyword, tuple(readings)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.question, self.keyword, self.readings)
