"""Writing the script, the report and the spreadsheets."""

import numpy as np
import pandas as pd

import engine
from benchmarks.case import EngineCase
from benchmarks.cases.least_squares import table
from components.export.content import Report
from components.export.report import report_html
from components.export.sheets import csv_files, workbook
from components.export.zipping import zipped
from components.fit.report import fit_report
from components.fit.scoring import score
from engine.scripts.export import script_files

ROWS = (100, 10_000, 100_000)


def fitted(rng: np.random.Generator, rows: int) -> engine.Fit:
    data = table(rng, rows)
    return engine.fit(data, "y", data.columns[:-1])


def reported(rng: np.random.Generator, rows: int) -> Report:
    fit = fitted(rng, rows)
    return fit_report(fit, engine.diagnose(fit), score(fit))


def regressed(rng: np.random.Generator, assets: int) -> object:
    days = pd.bdate_range("2015-01-01", periods=2500)
    factors = pd.DataFrame(rng.normal(0, 0.01, (len(days), 3)), days, ["Mkt-RF", "SMB", "HML"])
    returns = factors @ rng.normal(size=(3, assets)) + rng.normal(0, 0.01, (len(days), assets))
    return engine.factor_regression(returns.add_prefix("asset "), factors.assign(RF=1e-4))


def script_zip(result: object) -> bytes:
    return zipped(script_files(result))


ENGINE = [
    EngineCase("Export: script of a fit, 10 terms", ROWS, fitted, script_zip),
    EngineCase(
        "Export: factor script, 2,500 days", (5, 50, 500), regressed, script_zip, (), "assets"
    ),
    EngineCase("Export: report of a fit", ROWS, reported, report_html),
    EngineCase("Export: CSV tables of a fit", ROWS, reported, lambda one: zipped(csv_files(one))),
    EngineCase("Export: Excel tables of a fit", ROWS, reported, workbook),
]
