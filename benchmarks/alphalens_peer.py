"""alphalens-reloaded's side of the signal benchmark. It runs in an environment of its own.

Reads a signal and returns from the .npz file named, and prints its best time and its figures.
"""

import contextlib
import io
import json
import sys
import time

import numpy as np
import pandas as pd
from alphalens import performance, utils

HORIZON, QUANTILES, REPEATS = 5, 5, 2  # the first run pays for lazy imports


def analyse(factor: pd.Series, prices: pd.DataFrame) -> dict[str, float]:
    table = utils.get_clean_factor_and_forward_returns(
        factor, prices, quantiles=QUANTILES, periods=(HORIZON,), filter_zscore=None
    )
    ic = performance.factor_information_coefficient(table)
    by_quantile, _ = performance.mean_return_by_quantile(table)
    turnover = [
        performance.quantile_turnover(table["factor_quantile"], end, HORIZON)
        for end in (QUANTILES, 1)
    ]
    autocorrelation = performance.factor_rank_autocorrelation(table, HORIZON)
    return {
        "ic": ic.iloc[:, 0].mean(),
        "top_return": by_quantile.iloc[-1, 0],
        "top_turnover": turnover[0].mean(),
        "rank_autocorrelation": autocorrelation.mean(),
    }


def main() -> None:
    arrays = np.load(sys.argv[1])
    dates = pd.DatetimeIndex(arrays["dates"], freq="infer")
    factor = pd.DataFrame(arrays["signal"], dates).stack()
    prices = (1 + pd.DataFrame(arrays["returns"], dates)).cumprod()
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()):  # it reports on the rows it drops
            figures = analyse(factor, prices)
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": min(times), "figures": figures}))


if __name__ == "__main__":
    main()
