"""Times every feature through the engine and through the page, and prints Markdown tables."""

import argparse
import importlib
import os
from collections.abc import Iterable
from itertools import chain
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("part", nargs="?", choices=["engine", "pages"], help="default: both")
    parser.add_argument("--only", default="", help="text in a case's name or its file's name")
    arguments = parser.parse_args()

    # These must be set before numpy or polars loads. The servers inherit them.
    for pool in ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "POLARS_MAX", "RAYON_NUM"):
        os.environ[f"{pool}_THREADS"] = "1"
    from benchmarks import engine_timing, page_timing

    if arguments.part != "pages":
        rows = map(engine_timing.engine_rows, cases("ENGINE", arguments.only))
        print_table(engine_timing.HEADER, chain.from_iterable(rows))
    if arguments.part != "engine":
        start = [page_timing.start_row()] if arguments.only in "start" else []
        rows = page_timing.page_rows(cases("PAGES", arguments.only))
        print_table(page_timing.HEADER, chain(start, rows))


def cases(kind: str, only: str) -> list:
    files = sorted((Path(__file__).parent / "cases").glob("*.py"))
    modules = {
        file.stem: importlib.import_module(f"benchmarks.cases.{file.stem}") for file in files
    }
    return [
        case
        for name, module in modules.items()
        for case in getattr(module, kind, ())
        if only.lower() in f"{name} {case.name}".lower()
    ]


def print_table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> None:
    for row in chain([header, ("---",) * len(header)], rows):
        print(f"| {' | '.join(row)} |", flush=True)
    print()


if __name__ == "__main__":
    main()
