"""How often each test calls noise significant, and how often it finds what is there.

    python -m benchmarks.null_grid [--replications 5000] [--seed 1]

Prints the tables of docs/signal-test.md, and exits non-zero if a target is missed.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from benchmarks.null_histories import (
    SHOCKS,
    SIGNALS,
    WARM_UP,
    draw_assets,
    draw_market,
    persistent,
)
from engine import Ledger, PriceSignal, check_signal
from engine.arrays import Floats
from engine.inference.distributions import LEVEL, two_sided_p
from engine.inference.naive import naive_tests
from engine.inference.predictive import LONGEST_HORIZON, column_dot, guarded_tests, paired

ROWS, HORIZONS = (120, 500, 2500), (1, 5, 21)
MOST_FALSE_ALARMS, ORACLE_POWER, LEAST_POWER = 0.07, 0.8, 0.7
TESTS = ["Plain t-test", "Newey-West", "Hodrick", "Ours"]
_CELLS_AT_ONCE = 50_000  # few enough to stay in the processor's cache


def run_tests(signals: Floats, returns: Floats, horizon: int) -> pd.DataFrame:
    """Each test's p-value and Hodrick's statistic, for each replication."""
    step, parts = max(_CELLS_AT_ONCE // len(returns), 1), []
    for start in range(0, returns.shape[1], step):
        some = slice(start, start + step)
        pairs = paired(signals[:, some], returns[:, some], horizon)
        naive, ours = naive_tests(pairs), guarded_tests(pairs)
        hodrick = ours["hodrick"]
        parts.append([*naive.values(), two_sided_p(hodrick), ours["p_value"], hodrick])
    return pd.DataFrame(np.hstack(parts).T, columns=[*TESTS, "statistic"])


def planted(signals: Floats, returns: Floats, horizon: int, critical: float) -> Floats:
    """Returns with the slope at which an oracle passes `critical` four times in five.

    The oracle is Hodrick's test with its exact critical value. Its statistic is a ratio of
    polynomials in the slope, so every slope can be tried from one pass over the data.
    """
    effect = np.zeros_like(returns)
    effect[1:] = (signals[:-1] - signals.mean(axis=0)) / signals.std(axis=0).clip(min=1e-12)
    effect *= returns.std()
    noise, real = paired(signals, returns, horizon), paired(signals, effect, horizon)
    exposure = pd.DataFrame(noise.deviation).rolling(horizon, min_periods=1).sum().to_numpy()
    a, b = exposure * noise.surprise, exposure * real.surprise
    slopes = np.sign(critical) * np.geomspace(0.005, 5, 700)[:, None]
    squares = column_dot(a, a) + 2 * slopes * column_dot(a, b) + slopes**2 * column_dot(b, b)
    statistic = (a.sum(axis=0) + slopes * b.sum(axis=0)) / np.sqrt(squares.clip(min=1e-300))
    power = (statistic / critical > 1).mean(axis=1)
    return np.asarray(returns + slopes[np.argmax(power.clip(max=ORACLE_POWER))] * effect)


def one_asset_cells(
    rng: np.random.Generator, replications: int, rows: int, shocks: str
) -> Iterator[dict[str, object]]:
    market = draw_market(rng, shocks, rows, replications)
    returns, fifth = market.returns[WARM_UP:], slice(replications // 5)
    for name, make in SIGNALS.items():
        signals = make(market)[WARM_UP:]
        for horizon in (h for h in HORIZONS if h <= LONGEST_HORIZON * rows):
            null = run_tests(signals, returns, horizon)
            some = signals[:, fifth]
            found = pd.concat(
                run_tests(some, planted(some, returns[:, fifth], horizon, critical), horizon)
                for critical in null["statistic"].quantile([LEVEL / 2, 1 - LEVEL / 2])
            )
            for test in TESTS:
                yield {
                    "signal": name,
                    "cell": (name, shocks, rows, horizon),
                    "test": test,
                    "false_alarms": (null[test] < LEVEL).mean(),
                    "power": (found[test] < LEVEL).mean(),
                }


def many_asset_rates(
    rng: np.random.Generator, runs: int, rows: int, assets: int, horizon: int
) -> pd.DataFrame:
    found = []
    for _ in range(runs):
        returns = draw_assets(rng, rows, assets)
        signals = {
            "Unrelated AR(1), 0.99": persistent(rng.standard_normal((rows, assets)), 0.99),
            "Momentum, 21 rows": PriceSignal("momentum", 21),
            "Volatility, 21 rows": PriceSignal("volatility", 21),
        }
        for name, signal in signals.items():
            check = check_signal(signal, returns, horizon)
            alarms = [p < LEVEL for p in (*check.naive_p.values(), check.p_value)]
            misses = check.estimate.low > 0 or check.estimate.high < 0
            found.append([name, *alarms, misses])
    columns = ["signal", "Plain t-test", "Newey-West", "Ours", "IC interval misses 0"]
    return pd.DataFrame(found, columns=columns).groupby("signal", sort=False).mean()


def best_of_fifty(rng: np.random.Generator, runs: int, rows: int = 1000) -> pd.Series:
    """How often the best of 50 noise signals is called evidence, alone and through the ledger."""
    found = []
    for _ in range(runs):
        returns = draw_market(rng, "GARCH", rows, 1).returns[WARM_UP:, 0]
        unrelated = persistent(rng.standard_normal((rows, 40)), 0.9).T
        built = [PriceSignal("momentum", int(window)) for window in np.geomspace(2, 100, 10)]
        checks = [check_signal(signal, returns, 5) for signal in [*unrelated, *built]]
        ledger = Ledger()
        for check in checks:
            ledger = ledger.record(check)
        best = min(checks, key=lambda check: check.p_value)
        found.append([best.verdict == "evidence", ledger.verdict(best) == "evidence"])
    return pd.DataFrame(found, columns=["Alone", "Through the ledger"]).mean()


def leak_rates(rng: np.random.Generator, runs: int, rows: int) -> pd.Series:
    """How often each kind of signal is called a leak, at a horizon of 5."""
    market = draw_market(rng, "GARCH", rows + 10, runs)
    returns = pd.DataFrame(market.returns)
    price = (1 + returns).cumprod()
    signals = {
        "Sees one row ahead": returns.rolling(21).sum().shift(-1),
        "Its own target": returns.rolling(5).sum().shift(-5),
        "Centred average of returns": returns.rolling(21, center=True).mean(),
        "Price over its centred average": price / price.rolling(21, center=True).mean(),
    } | {name: pd.DataFrame(make(market)) for name, make in SIGNALS.items()}
    kept, rates = slice(WARM_UP, -10), {}
    for name, table in signals.items():
        pairs = zip(table.to_numpy()[kept].T, market.returns[kept].T, strict=True)
        verdicts = [check_signal(x, r, 5).verdict for x, r in pairs if np.ptp(x[:-5])]
        rates[name] = verdicts.count("leak") / len(verdicts)
    honest = max(rates.pop(name) for name in SIGNALS)
    return pd.Series(rates | {"Worst of the eleven honest signals": honest})


def show(title: str, table: pd.DataFrame) -> None:
    lines = [[title, *table.columns], ["---"] * (table.shape[1] + 1)]
    lines += [[str(name), *(f"{value:.1%}" for value in row)] for name, row in table.iterrows()]
    print("".join(f"| {' | '.join(line)} |\n" for line in lines), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replications", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, replications = np.random.default_rng(options.seed), options.replications

    grid = pd.DataFrame(
        cell
        for rows, shocks in product(ROWS, SHOCKS)
        for cell in one_asset_cells(rng, replications, rows, shocks)
    )
    summary = grid.groupby("test", sort=False).agg(
        worst=("false_alarms", "max"), median=("false_alarms", "median"), power=("power", "mean")
    )
    headings = ["Worst false alarms", "Median", "Mean power"]
    show(f"Test, over {grid['cell'].nunique()} cells", summary.set_axis(headings, axis=1))
    worst = grid.pivot_table("false_alarms", "signal", "test", aggfunc="max", sort=False)
    show("Worst cell of each signal", worst)

    shapes = [(120, 12, 1), (240, 12, 12), (500, 30, 5), (500, 30, 21)]
    many = pd.concat(
        many_asset_rates(rng, replications // 5, *shape).rename(
            lambda name, shape=shape: "{}; {} rows, {} assets, h = {}".format(name, *shape)
        )
        for shape in shapes
    )
    show("Many assets", many)
    best = best_of_fifty(rng, replications // 5)
    show("Best of 50", best.to_frame("Called evidence"))
    leaks = {f"{rows:,} rows": leak_rates(rng, replications // 10, rows) for rows in ROWS}
    show("Called a leak", pd.DataFrame(leaks))

    rates = [summary.loc["Ours", "worst"], many["Ours"].max(), best["Through the ledger"]]
    return int(max(rates) > MOST_FALSE_ALARMS or summary.loc["Ours", "power"] < LEAST_POWER)


if __name__ == "__main__":
    sys.exit(main())
