"""Redoes a signal check from Regression Lab: does the signal predict the returns that follow?

The p-value is for this signal alone. The app's verdict also allows for every other try in its
ledger, and looks for leaks.
"""

import pandas as pd

from .checking import check, read_data
from .predictive import forward_total, predictive_test
from .settings import ONE_PERIOD, SIGNAL, TESTABLE


def main() -> None:
    data = read_data()
    signal = data[SIGNAL]  # known at the close of its row, and blank in the rows that are not used
    if TESTABLE:
        figures = predictive_test(signal, data[ONE_PERIOD])
    else:
        # This data is outside the limits of the predictive test, so there is no p-value.
        target = forward_total(data[ONE_PERIOD])
        figures = {"slope": signal.cov(target) / signal.var(), "ic": signal.corr(target)}
    check("Signal", pd.DataFrame({"n": signal.count()} | figures, index=[""]))
    print("Every number matches the app's.")
