"""How often the factor regression finds an alpha or a break that is not there.

Run with `python -m benchmarks.factor_false_alarms`.
"""

import numpy as np
import pandas as pd

import engine

HISTORIES, ASSETS, TESTED_FOR_BREAKS = 400, 10, 2


def garch(rng: np.random.Generator, rows: int, columns: int) -> np.ndarray:
    """Fat tails and clustered volatility, with a variance of one."""
    shocks = rng.standard_t(5, (rows + 100, columns)) / np.sqrt(5 / 3)
    variance = np.ones(columns)
    for shock in shocks:
        shock *= np.sqrt(variance)
        variance = 0.05 + 0.1 * shock**2 + 0.85 * variance
    return shocks[100:]


def rates(rng: np.random.Generator, months: int, echo: float) -> np.ndarray:
    dates, found = pd.date_range(end="2024-12-31", periods=months, freq="ME"), []
    for _ in range(HISTORIES):
        shocks = garch(rng, months, 3 + ASSETS)
        factors = pd.DataFrame(0.005 + 0.03 * shocks[:, :3], dates, ["Mkt-RF", "SMB", "HML"])
        noise = 0.015 * shocks[:, 3:] * np.sqrt(0.5 + 0.5 * shocks[:, :1] ** 2)
        noise[1:] += echo * noise[:-1].copy()
        assets = pd.DataFrame(noise, dates).add(factors["Mkt-RF"], axis="index")
        result = engine.factor_regression(assets, factors)
        classical = engine.factor_regression(assets, factors, errors="classical")
        breaks = [result.study(asset).stability for asset in result.assets[:TESTED_FOR_BREAKS]]
        tests = [result.table["alpha_p"], classical.table["alpha_p"]]
        tests += [[result.joint_test.p_value], [result.joint_test.cautious_p]]
        tests += [[one.p_value for one in breaks], [one.terms["p_value"].min() for one in breaks]]
        found.append([np.mean(np.less(p_values, 0.05)) for p_values in tests])
    return np.mean(found, axis=0)


if __name__ == "__main__":
    tests = "Alpha | Alpha, classical | GRS | GRS, cautious | Break | Any one term"
    print(f"| Months | Autocorrelation | {tests} |")
    print("|---" * 8 + "|")
    for months in (36, 120, 600):
        for echo in (0.0, 0.2):
            cells = (f"{rate:.1%}" for rate in rates(np.random.default_rng(months), months, echo))
            print(f"| {months} | {echo:g} | {' | '.join(cells)} |")
