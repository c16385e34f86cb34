"""Are all the alphas zero at once? The test of Gibbons, Ross and Shanken (1989)."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Ints
from ...design.labels import period_name
from ...errors import InputError
from ...inference.distributions import f_p
from ...solvers.least_squares import factorize
from ...wording import counted, number, p_text
from .panel import Panel

SPARE_PERIODS = 10


@dataclass(frozen=True)
class JointTest:
    meaning: str  # the finding, or why there is none
    statistic: float = np.nan
    p_value: float = np.nan
    periods: int = 0
    cautious_p: float = np.nan  # allowing for autocorrelation; the finding rests on this one


def grs_test(panel: Panel, assets: Ints) -> JointTest:
    """`panel` is on the common span of these assets."""
    rows = panel.rows(assets[0])
    (periods, factors), count = rows.factors.shape, len(assets)
    period, df = period_name(panel.sources.frequency), periods - count - factors
    if df < SPARE_PERIODS:
        return JointTest(
            f"The joint test of {count:,} alphas needs {count + factors + SPARE_PERIODS:,} "
            f"{period}s that all the assets share, and there are {periods:,}."
        )
    try:
        fit = factorize(rows.factors, panel.factors).solve(panel.excess(rows, assets))
        noise = factorize(fit.residuals, [panel.assets[asset] for asset in assets], intercept=False)
    except InputError as error:
        return JointTest(f"There is no joint test. {error}")
    # Each alpha in units of the residuals' joint spread, over its variance for a unit of noise.
    scaled, pull = np.linalg.solve(noise.r.T, fit.coefficients[0]), fit.basis.r_inverse[0]
    statistic = float(df / count * (scaled @ scaled) / (pull @ pull))
    p_value = f_p(statistic, count, df)
    # The test assumes independent residuals, and an autocorrelation of 0.2 triples its false
    # alarms. That of a mean grows its variance by (1 + ρ) / (1 − ρ); 1 / n is the bias of ρ.
    echo = np.clip(np.vecdot(noise.q[1:].T, noise.q[:-1].T).mean() + 1 / periods, 0, 0.99)
    cautious_p = f_p(statistic * (1 - echo) / (1 + echo), count, df)
    finding = "are not all zero" if cautious_p < 0.05 else "could all be zero"
    doubt = f" Allowing for autocorrelation, {p_text(cautious_p)}."
    return JointTest(
        f"Taken together, the alphas {finding} (GRS F = {number(statistic)}, {p_text(p_value)}, "
        f"on {counted(periods, f'shared {period}')})."
        + (doubt if p_text(cautious_p) != p_text(p_value) else ""),
        statistic,
        p_value,
        periods,
        cautious_p,
    )
