"""A fit's coefficients as an analyst reads them: alpha a year, then the loadings."""

import pandas as pd

from ...design.terms import CONSTANT
from ...wording import fixed

ALPHA = "alpha"
IN_RETURN_UNITS = ["estimate", "std_error", "low", "high"]


def annualised(coefficients: pd.DataFrame, periods_per_year: float) -> pd.DataFrame:
    values = coefficients.to_numpy(copy=True)
    values[0, coefficients.columns.isin(IN_RETURN_UNITS)] *= periods_per_year
    names = [ALPHA if name == CONSTANT else name for name in coefficients.index]
    return pd.DataFrame(values, index=names, columns=coefficients.columns)


def loading_text(loading: float) -> str:
    return fixed(loading, 2)


def date_name(date: pd.Timestamp, frequency: str | None) -> str:
    return f"{date.day} {date:%b %Y}" if frequency in ("daily", "weekly") else f"{date:%b %Y}"
