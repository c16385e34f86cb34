"""Every setting that a script can hold. These values are stand-ins; the comments are kept."""

from typing import Any

TARGET: str = ""
TERMS: list[str] = []
INTERCEPT: bool = True
WEIGHTS: str | None = None
BENT: list[str] = []  # the terms that the curve may bend in
STRAIGHT: list[str] = []
CROSSED: bool = False
CUTOFF: float = 0.0  # a target above this is a yes
SIGNAL: str = ""
SIGNALS: list[str] = []
RETURNS: list[str] = []
ONE_PERIOD: str = ""  # the outcome of the period that ends on each row
HORIZON: int = 0  # rows ahead
GAPS: list[int] = []  # the rows that follow a gap in the dates
TESTED: list[str] = []  # the terms that are within the limits of the predictive test
TESTABLE: bool = True
ASSETS: list[str] = []
EXCESS: list[str] = []  # the assets that are excess returns already
FACTORS: list[str] = []  # all as excess returns
RISK_FREE: str = ""
PERIODS_PER_YEAR: float = 12
JOINT: bool = False
METHOD: str = "ols"
OPTIONS: dict[str, Any] = {}  # as they were set in the app, or as it chose them
KERNEL: str = "gaussian"
LOCAL: str = "constant"
SPLIT: str = ""  # the column that says which fit predicts each row out of sample
SHUFFLED: bool = False
DELAY: int = 1  # a fit has seen no row later than this many before it was made
WINDOW: int | None = None  # rows
FIXED: dict[str, Any] = {}  # the options of the out-of-sample fits
BY_FIT: dict[str, list[Any]] = {}  # and those that the app chose afresh for each, from its rows
CUTOFFS: list[float] = []  # for each fit: a target above this is a yes
UP: float = 0.0  # a value above this is a call for, or a move, up
ERRORS: str | None = None
LAGS: int | None = None  # of Newey-West
ADJUSTED: bool = True
EVERY_ROW: bool = True
SAMPLE: list[int] = []  # the rows at which the curve is compared
TOLERANCE: float = 1e-6  # the largest difference from the app, as a share of the number
UNITLESS: list[str] = []
SHOWN: dict[str, dict[str, list[float | None]]] = {}  # The app's numbers, row by row.
