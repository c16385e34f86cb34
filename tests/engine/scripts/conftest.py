import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine

# One process runs every script, since loading statsmodels takes longer than most of them do.
RUNNER = """
import contextlib, importlib.util, io, json, runpy, sys, warnings
assert importlib.util.find_spec("engine") is None
warnings.simplefilter("error")
for path in sys.stdin:
    complaint = None
    try:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            runpy.run_path(path.strip(), run_name="__main__")
    except SystemExit as stop:
        complaint = str(stop)
    except Exception as error:
        complaint = f"crashed: {error!r}"
    print(json.dumps([complaint, printed.getvalue()]), flush=True)
"""


@dataclass
class Exported:
    script: Path
    runner: subprocess.Popen

    @property
    def source(self):
        return self.script.read_text(encoding="utf-8")

    @property
    def data(self):
        return pd.read_csv(self.script.with_name("data.csv"))

    def complaint(self):
        """What the script exits with. None if it passes."""
        print(self.script, file=self.runner.stdin, flush=True)
        complaint, printed = json.loads(self.runner.stdout.readline())
        assert complaint or printed.endswith("Every number matches the app's.\n")
        return complaint

    def complaint_with(self, data):
        data.to_csv(self.script.with_name("data.csv"), index=False)
        return self.complaint() or ""

    def complaint_if_reversed(self, column):
        """The column keeps its values in another order, which only a refit can notice."""
        data = self.data
        filled = data[column].dropna()
        data.loc[filled.index, column] = filled.to_numpy()[::-1]
        return self.complaint_with(data)


@pytest.fixture(scope="session")
def runner(tmp_path_factory):
    """A Python that cannot import this repository."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-I", "-c", RUNNER]
    with subprocess.Popen(command, cwd=tmp_path_factory.mktemp("elsewhere"), **pipes) as process:
        yield process


@pytest.fixture
def export(runner, tmp_path):
    return lambda result: Exported(engine.export(result, tmp_path), runner)


@pytest.fixture
def table():
    """Dated rows with a bend, fat tails, a category, a blank, and units far apart."""
    rng, rows = np.random.default_rng(0), 160
    a, b = rng.normal(size=(2, rows))
    columns = {
        "y": a - b + np.sin(2 * a) + rng.standard_t(3, rows),
        "a": a,
        "b": 2000 + 500 * b,
        "group": rng.choice(["u", "v", "w"], rows),
        "weight": rng.random(rows).round(1),
    }
    frame = pd.DataFrame(columns, pd.bdate_range("2020-01-01", periods=rows))
    frame.iloc[40, 1] = np.nan
    return frame
