"""Reading files, turning prices into returns, and the Data page."""

import io

import numpy as np
import pandas as pd

import engine
from benchmarks.case import EngineCase, PageCase, Peer, choose, click


def prices(rng: np.random.Generator, rows: int, columns: int, step: str) -> pd.DataFrame:
    walks = 100 * np.exp(rng.normal(0, 1e-3, (rows, columns)).cumsum(axis=0))
    index = pd.date_range("2000-01-03", periods=rows, freq=step, name="Date")
    return pd.DataFrame(walks.round(4), index).add_prefix("P")


ENGINE = [
    EngineCase(
        "Read a CSV of 10 columns, with its receipt",
        (100, 10_000, 100_000),
        lambda rng, rows: prices(rng, rows, 9, "h").to_csv().encode(),
        engine.read,
        (
            Peer(
                "pandas.read_csv",
                lambda text: pd.read_csv(io.BytesIO(text), index_col=0, parse_dates=True),
                {100_000: None},  # benchmarks/reading.py holds the target, at a million rows
            ),
        ),
    ),
    EngineCase(
        "Monthly returns from 5,000 daily prices",
        (5, 500, 5_000),
        lambda rng, columns: prices(rng, 5_000, columns, "B"),
        lambda frame: engine.returns(frame, "monthly", own_span=True),
        unit="assets",
    ),
]

SAMPLES = (
    "US portfolios and factors",
    "Three factors since 1926",
    "Stocks, volatility and oil",
    "Corporate bond yields",
    "S&P 500 and Nasdaq",
)
PAGES = [
    PageCase("Data: another sample", "/data", choose("Data", *SAMPLES)),
    PageCase("Data: scale of the chart", "/data", click("Values", "Growth of 1", role="radio")),
]
