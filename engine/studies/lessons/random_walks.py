"""Two unrelated prices, fitted as prices and as returns."""

from dataclasses import dataclass

from ...data.samples import sample
from ...methods.fit import Fit
from ...methods.fitting import fit
from ...wording import percent
from .finding import Finding

FIRST, SECOND = "Share A", "Share B"
STRIKING, NEGLIGIBLE = 0.2, 0.01  # R²


@dataclass(frozen=True, eq=False)
class Walks:
    prices: Fit
    returns: Fit

    @property
    def finding(self) -> Finding:
        prices, returns = self.prices.goodness["r2"], self.returns.goodness["r2"]
        facts = (
            f"In prices, A seems to account for {percent(prices)} of B's ups and downs. "
            f"In returns, it accounts for {percent(returns)}."
        )
        if prices < STRIKING:
            return Finding(f"{facts} This pair drifted little in step: try a new sample.", False)
        return Finding(facts, returns < NEGLIGIBLE)


def walks(seed: int) -> Walks:
    data = sample("walks", seed=seed)
    return Walks(*(fit(data, SECOND, [FIRST], levels=levels) for levels in (True, False)))
