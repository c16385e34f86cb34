"""How much data the lab takes. Anything larger is refused before the work starts."""

from ..errors import InputError

MEGABYTE = 1024**2
FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 1024 * MEGABYTE
ROWS = 2_000_000
COLUMNS = 5_000
CELLS = 50_000_000


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"The file is over the limit of {FILE_BYTES // MEGABYTE} MB. "
            "Keep fewer rows or columns, or save it as Parquet."
        )


def check_unpacked_size(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise InputError("The file unpacks to over the limit of 1 GB. Keep fewer rows or columns.")


def check_shape(rows: int, columns: int, margin: int = 0) -> None:
    """`margin` allows for titles, headers and a date column that have not yet been told apart."""
    rows, columns = max(rows - margin, 0), columns - bool(margin)
    for count, limit, what in (
        (rows, ROWS, "rows"),
        (columns, COLUMNS, "columns"),
        (rows * columns, CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(
                f"The table is over the limit of {limit:,} {what}. Keep a part of it and try again."
            )


def check_cells(cells: int) -> None:
    """For the sheets of a workbook together."""
    if cells > CELLS:
        raise InputError(
            f"The workbook is over the limit of {CELLS:,} cells, blank ones included. "
            "Copy the table alone to a new workbook."
        )
