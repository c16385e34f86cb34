"""engine.read against pandas.read_csv: `python -m benchmarks.reading`.

Each read runs in a fresh process, so that its peak memory is its own. Times are processor times,
the best of three.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa
import pyarrow.csv

import engine

TIME_TARGET, MEMORY_TARGET = 2.0, 5.0
SHAPES = [(100_000, 10, 4), (1_000_000, 10, 4), (1_000_000, 10, 2), (5_000, 500, 4)]
READERS = {
    "engine": engine.read,
    "pandas": lambda path: pd.read_csv(path, index_col=0, parse_dates=True),
}


def write_prices(path: Path, rows: int, columns: int, digits: int) -> None:
    steps = np.random.default_rng(rows).normal(0, 3e-4, (columns - 1, rows))
    prices = np.round(100 * np.exp(steps.cumsum(axis=1)), digits)
    dates = pd.date_range(
        "2000-01-03", periods=rows, freq="min" if rows > 10_000 else "B", unit="s"
    )
    table = {"Date": dates} | {f"P{number}": column for number, column in enumerate(prices)}
    pyarrow.csv.write_csv(pa.table(table), path)


def measure_here(reader: str, path: str) -> None:
    before = psutil.Process().memory_info().rss
    start = time.process_time()
    READERS[reader](path)
    seconds = time.process_time() - start
    status = Path("/proc/self/status").read_text()
    peak = 1024 * int(status.split("VmHWM:")[1].split()[0])
    print(json.dumps([seconds, peak - before]))


def measure(reader: str, path: Path) -> tuple[float, float]:
    command = [sys.executable, "-m", "benchmarks.reading", reader, str(path)]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(3)]
    return min(run[0] for run in runs), max(run[1] for run in runs)


def main() -> None:
    print(f"Targets at 1,000,000 x 10: {TIME_TARGET}x pandas' time, {MEMORY_TARGET}x the file")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "prices.csv"
        for rows, columns, digits in SHAPES:
            write_prices(path, rows, columns, digits)
            size = path.stat().st_size
            (ours, memory), (theirs, _) = measure("engine", path), measure("pandas", path)
            print(
                f"{rows:>9,} x {columns:<3} {size / 1e6:4.0f} MB: {ours:5.2f} s, "
                f"{ours / theirs:.2f}x pandas; extra memory {memory / size:.1f}x the file"
            )


if __name__ == "__main__":
    measure_here(*sys.argv[1:]) if sys.argv[1:] else main()
