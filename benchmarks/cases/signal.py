"""The signal check on one asset and on many, and the Signal page."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import engine
from benchmarks.case import EngineCase, PageCase, Peer, click, enter

Tables = tuple[pd.DataFrame, pd.DataFrame]  # the signal and the returns
TEN_YEARS = 2520
ALPHALENS = [
    *("uv", "run", "--quiet", "--no-project", "--isolated", "--with", "alphalens-reloaded"),
    *("python", "-P", str(Path(__file__).parents[1] / "alphalens_peer.py")),
]


def tables(rng: np.random.Generator, rows: int, assets: int = 1) -> Tables:
    dates = pd.bdate_range("1800-01-01", periods=rows, unit="s").as_unit("us")
    signal = pd.DataFrame(rng.normal(size=(rows, assets)), dates).ewm(span=20).mean()
    return signal, 0.001 * signal.shift(fill_value=0) + rng.normal(0, 0.01, (rows, assets))


def verdict(inputs: Tables) -> object:
    check = engine.check_signal(*inputs, horizon=5)
    return check.verdict, check.estimate, check.naive_p, check.by_quantile


def all_evidence(inputs: Tables) -> object:
    check = engine.check_signal(*inputs, horizon=5)
    return check.by_horizon, check.by_delay, check.by_year, check.rolling_ic, check.strategy


def on_noise(inputs: Tables) -> object:
    return engine.run_on_noise(engine.check_signal(engine.PriceSignal("momentum", 21), inputs[1]))


def ranked(inputs: Tables) -> dict[str, float]:
    """The verdict, and the figures that alphalens gives."""
    check = engine.check_signal(*inputs, horizon=5)
    return {
        "evidence": check.verdict == "evidence",
        "ic": check.ic,
        "top_return": check.by_quantile["mean_return"].iloc[-1],
        "top_turnover": check.mean_turnover["top"],
        "rank_autocorrelation": check.mean_turnover["rank_autocorrelation"],
    }


def with_alphalens(inputs: Tables) -> float:
    signal, returns = inputs
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "inputs.npz"
        np.savez(file, dates=signal.index.to_numpy(), signal=signal, returns=returns)
        run = subprocess.run([*ALPHALENS, str(file)], stdout=subprocess.PIPE, check=True)
    theirs, ours = json.loads(run.stdout), ranked(inputs)
    for name, value in theirs["figures"].items():
        # Not exactly: alphalens compounds a forward return, and we add its rows up.
        np.testing.assert_allclose(ours[name], value, rtol=0.02, err_msg=name)
    return float(theirs["seconds"])


ENGINE = [
    EngineCase("check_signal, one asset", (250, 5000, 50_000), tables, verdict),
    EngineCase("The same, with decay and walk-forward", (250, 5000, 50_000), tables, all_evidence),
    EngineCase("run_on_noise, 300 histories", (250, 5000, 50_000), tables, on_noise),
    EngineCase(
        "check_signal over 10 years, with quantiles and turnover",
        (50, 500, 5000),
        lambda rng, assets: tables(rng, TEN_YEARS, assets),
        ranked,
        (Peer("alphalens-reloaded", with_alphalens, {500: 20}, times_itself=True),),
        unit="assets",
    ),
]

WINDOW = enter("Window", lambda turn: 13 + turn)
PAGES = [
    PageCase("Signal: window, 5,030 days", "/signal", WINDOW),
    PageCase("Signal: window, with Decay open", "/signal?evidence=decay", WINDOW),
    PageCase("Signal: window, with Trading open", "/signal?evidence=trading", WINDOW),
    PageCase("Signal: New noise, 5,030 days", "/signal?evidence=noise", click("New noise")),
    PageCase("Signal: window, 12 industries", "/signal?sample=portfolios", WINDOW),
]
