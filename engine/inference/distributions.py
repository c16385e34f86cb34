"""Tail areas and critical values. scipy.special loads several times faster than scipy.stats."""

from typing import Any

import numpy as np

from ..arrays import Floats

LEVEL = 0.05


def two_sided_p(statistic: Any, df: Any = np.inf) -> Floats:
    """From Student's t; with infinite degrees of freedom, from the normal distribution."""
    from scipy.special import stdtr

    return np.asarray(2 * stdtr(df, -np.abs(statistic)))


def critical_t(df: Any = np.inf, level: float = LEVEL) -> Floats:
    from scipy.special import stdtrit

    return np.asarray(stdtrit(df, 1 - level / 2))


def chi_square_p(statistic: float, df: float) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(df, max(statistic, 0.0)))


def f_p(statistic: float, df_tested: float, df_resid: float) -> float:
    from scipy.special import fdtrc

    return float(fdtrc(df_tested, df_resid, max(statistic, 0.0)))


def normal_quantiles(shares: Floats) -> Floats:
    from scipy.special import ndtri

    return np.asarray(ndtri(shares))
