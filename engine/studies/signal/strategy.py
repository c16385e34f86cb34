"""What trading on a signal would have earned. A sanity check, not a backtest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...errors import InputError

BASIS_POINT = 1e-4


@dataclass(frozen=True, eq=False)
class Strategy:
    name: str
    returns: pd.Series  # before costs
    traded: pd.Series  # bought plus sold to earn each return, as a multiple of the capital
    per_year: float
    held: pd.Series | None = None  # buy and hold, where that is what it must beat

    @property
    def turnover(self) -> float:
        """Times the capital traded in a year."""
        return float(self.traded.mean() * self.per_year)

    @property
    def break_even(self) -> float:
        """The cost, in basis points, at which the gain in mean return is gone; 0 with no gain."""
        gain = self.returns.mean() - (0 if self.held is None else self.held.mean())
        return float(gain / self.traded.mean() / BASIS_POINT) if gain > 0 < self.turnover else 0.0

    def growth(self, cost: float = 0.0) -> pd.DataFrame:
        """The growth of 1, paying `cost` basis points of everything traded."""
        return (1 + self._net(cost)).clip(lower=0).cumprod()

    def summary(self, cost: float = 0.0) -> pd.DataFrame:
        net = self._net(cost)
        mean, spread = net.mean() * self.per_year, net.std() * np.sqrt(self.per_year)
        return pd.DataFrame({"mean_return": mean, "volatility": spread, "sharpe": mean / spread})

    def _net(self, cost: float) -> pd.DataFrame:
        if not 0 <= cost < np.inf:
            raise InputError(f"The cost must be 0 basis points or more, not `{cost}`.")
        net = (self.returns - cost * BASIS_POINT * self.traded).to_frame(self.name)
        return net if self.held is None else net.assign(**{"Buy and hold": self.held})
