"""Two unrelated prices, fitted as prices and as returns."""

from dataclasses import dataclass

from ...data.samples import sample
from ...methods.fit import Fit
from ...methods.fitting import fit
from .finding import Finding, fixed

FIRST, SECOND = "Share A", "Share B"
STRIKING, NEGLIGIBLE = 0.2, 0.01  # R²


@dataclass(frozen=True, eq=False)
class Walks:
    prices: Fit
    returns: Fit

    @property
    def scores(self) -> tuple[float, float]:
        return round(self.prices.goodness["r2"], 2), round(self.returns.goodness["r2"], 2)

    @property
    def finding(self) -> Finding:
        prices, returns = self.scores
        facts = (
            f"Between the prices, R² is {fixed(prices, 2)}. "
            f"Between the returns, it is {fixed(returns, 2)}."
        )
        if prices < STRIKING:
            return Finding(f"{facts} This pair drifted little in step: try a new sample.", False)
        return Finding(facts, returns <= NEGLIGIBLE)


def walks(seed: int) -> Walks:
    data = sample("walks", seed=seed)
    return Walks(*(fit(data, SECOND, [FIRST], levels=levels) for levels in (True, False)))
