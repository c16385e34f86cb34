"""Delimited text to a grid of cells."""

import csv
import re
from collections import Counter
from itertools import compress

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from ...errors import InputError
from .. import limits
from ..receipt import Note, quoted
from .cells import SPACES, VALUE, Grid, as_mask, matches
from .options import ENCODINGS, SEPARATORS, Options

MARGIN = 1_000  # lines of titles, headers and footers allowed on top of the row limit
# Among all code pages, a few accented letters in a sea of digits are too little to go on.
_LIKELY_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NO_SEPARATOR = "\x1f"
_PADDING = SPACES + "\t\r\n\ufeff\u200b\u200e\u200f\x1a"


def text_grid(content: bytes, options: Options, notes: list[Note]) -> Grid:
    lines = content.count(b"\n") or content.count(b"\r")
    limits.check_shape(lines, 1, MARGIN)
    text = _decode(content, options.encoding, notes)
    sample = _sample_lines(text)
    separator = _separator(sample) if options.separator is None else options.separator
    label = next(name for name, mark in SEPARATORS.items() if mark == separator).lower().rstrip("s")
    about = f"Cells are separated by {label}s." if separator else "Each line is one cell."
    notes.append(Note("assumed", about, "separator", separator, SEPARATORS))
    if separator == " ":
        text = re.sub(r"(?m)^[ \t]+|[ \t]+(?=\r?$)", "", text)
        text = re.sub(r'("[^"\n]*")|[ \t]+', lambda found: found[1] or " ", text)
    width = Counter(map(len, _split(sample, separator))).most_common(1)[0][0]
    limits.check_shape(lines, width, MARGIN)
    open_quote = '"' in text and text.count('"') % 2 == 1
    utf8 = text.encode()
    del text
    columns, widths = _parse(utf8, separator, width)
    if open_quote:
        _refuse_open_quote(columns)
    quoted_numbers = any(re.search(r'"[0-9]+\.[0-9]{3}"', line) for line in sample)
    return Grid(columns, "", separator, quoted_numbers, widths, width)


def _decode(content: bytes, encoding: str | None, notes: list[Note]) -> str:
    candidates = [encoding] if encoding else _LIKELY_ENCODINGS
    match = charset_normalizer.from_bytes(content, cp_isolation=candidates, threshold=9).best()
    text = "" if match is None else str(match)
    if match is None or "\0" in text[:10_000]:
        raise InputError(
            f"This is not a table in {encoding or 'a Unicode or Western'} text, Excel or Parquet. "
            "Save it as CSV UTF-8, or set the encoding."
        )
    if not text or text.isspace():
        raise InputError("The file is empty. Choose one with a header and rows of numbers.")
    if (
        text[:200]
        .lstrip()
        .lower()
        .startswith(("<!doctype", "<html", "<?xml", "<table", "%pdf", '{"', "[{"))
    ):
        raise InputError("This is a web page, PDF, XML or JSON. Save the table as CSV or Excel.")
    if encoding or not match.encoding.startswith(("utf", "ascii")):
        about = f"The text is read as {match.encoding}. Change it if names look garbled."
        notes.append(Note("assumed", about, "encoding", match.encoding, ENCODINGS))
    return text


def _sample_lines(text: str) -> list[str]:
    """Lines from the start and the middle, so that a long preamble does not outvote the table."""
    size = 200_000
    lines = text[:size].splitlines()
    if len(text) > size:
        middle = (
            text[len(text) // 2 : len(text) // 2 + size].splitlines()[1:-1]
            if len(lines) > 50
            else []
        )
        lines = (lines[:-1] or lines)[:100] + middle[:100]
    lines = [line for line in lines if line.strip()]
    if len(lines) > 200:
        lines = lines[:100] + lines[len(lines) // 2 :][:100]
    return lines or [""]


def _split(lines: list[str], separator: str) -> list[list[str]]:
    try:
        mark = separator or _NO_SEPARATOR
        trimmed = (line.strip() if separator == " " else line for line in lines)
        return [
            next(csv.reader([t], delimiter=mark, skipinitialspace=True)) or [""] for t in trimmed
        ]
    except csv.Error as error:
        raise InputError(
            "A cell is longer than the limit of 131,072 characters. Check that this is a table."
        ) from error


def _separator(lines: list[str]) -> str:
    """The separator that cuts the most lines into equally many whole numbers and dates."""
    scores = {}
    for mark in filter(None, SEPARATORS.values()):
        if not any(mark in line for line in lines):
            continue
        rows = _split([line[:20_000] for line in lines], mark)
        whole = [min(len(row), 50) for row in rows]
        width, count = Counter(whole).most_common(1)[0]
        cells = [c.strip() for row in rows if min(len(row), 50) == width for c in row[:50]]
        cells = [cell for cell in cells if cell]
        values = int(matches(pa.array(cells, pa.string()), VALUE).sum())
        if width > 1 and values:
            scores[mark] = count * values / len(cells)
    if not scores:
        return ""
    # A comma or a space also turns up inside cells, so a rarer mark wins unless it is far behind.
    best = next(mark for mark, score in scores.items() if score >= 0.6 * max(scores.values()))
    if " " in scores and any(mark in line for line in lines[-2:] for mark in "\t;|"):
        best = next(iter(scores))
    words = list(compress(lines, ~matches(pa.array([line.strip() for line in lines]), VALUE)))
    one_column = 0 < len(words) < len(lines) / 2 and not any(best in line for line in words)
    return "" if one_column and best in ", " else best


def _parse(utf8: bytes, separator: str, width: int) -> tuple[list[pa.ChunkedArray], dict[int, int]]:
    ragged: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    names = [str(number) for number in range(width)]
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(utf8),
            # Rows are numbered only when they are read on one thread.
            arrow_csv.ReadOptions(
                column_names=names, use_threads=False, block_size=max(2**20, width * 2**13)
            ),
            arrow_csv.ParseOptions(
                delimiter=separator or _NO_SEPARATOR,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid as error:
        raise InputError(
            "The text cannot be cut into rows: a quotation mark is never closed, or a line is over "
            "1 MB long. Mend it, or save the table again as CSV."
        ) from error
    columns = table.columns
    del table
    rows = _split(list(ragged.values()), separator)
    if rows:
        columns = _with_rows(columns, list(ragged), rows)
    for number in range(len(columns)):  # one at a time, to keep a single copy in memory
        columns[number] = pc.utf8_trim(columns[number], _PADDING)
    return columns, dict(zip(ragged, map(len, rows), strict=True))


def _with_rows(
    columns: list[pa.ChunkedArray], places: list[int], rows: list[list[str]]
) -> list[pa.ChunkedArray]:
    """Put rows of other widths back where they stood, padding everything to the widest."""
    regular, width = len(columns[0]), max(len(columns), *map(len, rows))
    limits.check_shape(regular + len(rows), width, MARGIN)
    is_ragged = np.zeros(regular + len(rows), dtype=bool)
    is_ragged[places] = True
    order = np.argsort(np.argsort(is_ragged, kind="stable"))
    columns += [pa.chunked_array([pa.repeat("", regular)])] * (width - len(columns))
    for number in range(width):
        extra = pa.array([row[number] if number < len(row) else "" for row in rows], pa.string())
        columns[number] = pa.chunked_array([*columns[number].chunks, extra]).take(order)
    return columns


def _refuse_open_quote(columns: list[pa.ChunkedArray]) -> None:
    for cells in columns:
        for row in np.flatnonzero(as_mask(pc.match_substring(cells, "\n")))[-1:]:
            raise InputError(
                f"Line {row + 1:,} opens a quotation mark that is never closed, before "
                f"{quoted(cells[row].as_py(), 30)}. Remove it or close it."
            )
