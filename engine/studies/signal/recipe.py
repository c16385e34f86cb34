"""How a signal is made from a column or from prices. It never reads a later row."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...design.features import FeatureKind, window_feature
from ...design.splits import require_count
from ...design.timeline import shifted, within_stretch
from ...errors import InputError

PriceKind = Literal["momentum", "reversal", "distance", "volatility"]
Scaling = Literal["z_score", "rank"]

PRICE_TITLES: dict[PriceKind, str] = {
    "momentum": "momentum",
    "reversal": "reversal",
    "distance": "distance from average",
    "volatility": "volatility",
}
SCALING_TITLES: dict[Scaling, str] = {"z_score": "z-score", "rank": "rank"}
_FEATURES: dict[PriceKind, FeatureKind] = {
    "momentum": "trailing_return",
    "reversal": "trailing_return",
    "distance": "distance",
    "volatility": "volatility",
}


@dataclass(frozen=True, eq=False)
class PriceSignal:
    """A signal built from the asset's own returns, or from those `of` another asset."""

    kind: PriceKind
    window: int
    of: pd.Series | None = None

    def __post_init__(self) -> None:
        if self.kind not in PRICE_TITLES:
            raise InputError(
                f"`{self.kind}` cannot be built. Choose from {', '.join(PRICE_TITLES)}."
            )
        shortest = 1 if _FEATURES[self.kind] == "trailing_return" else 2
        require_count("window", self.window, shortest)

    def name(self, unit: str) -> str:
        """Such as "5-day reversal". `unit` is what one row is called."""
        title = PRICE_TITLES[self.kind]
        if self.of is None:
            return f"{self.window}-{unit} {title}"
        title = "return" if self.kind == "momentum" else title
        return f"{self.window}-{unit} {title} of {self.of.name or 'another asset'}"


@dataclass(frozen=True, eq=False)
class Recipe:
    name: str
    built: PriceSignal | None  # None for a signal that was given
    scaling: Scaling | None
    scaling_window: int
    delay: int

    def __post_init__(self) -> None:
        if self.scaling is not None and self.scaling not in SCALING_TITLES:
            raise InputError(
                f"`{self.scaling}` is not a scaling. Choose from {', '.join(SCALING_TITLES)}."
            )
        require_count("scaling_window", self.scaling_window, 3)
        require_count("delay", self.delay, 0)

    @property
    def label(self) -> str:
        scaled = self.scaling and f"{SCALING_TITLES[self.scaling]} {self.scaling_window}"
        delayed = f"delay {self.delay}" if self.delay else None
        return ", ".join(filter(None, [self.name, scaled, delayed]))

    def make(self, source: Floats, stretch: Ints) -> Floats:
        """The signal traded at each close. `source` is a given signal, or returns to build on."""
        values = source
        if self.built:
            values = window_feature(_FEATURES[self.built.kind], source, self.built.window, stretch)
            values = -values if self.built.kind == "reversal" else values
        if self.scaling:
            values = within_stretch(self._scaled(values), self.scaling_window - 1, stretch)
        return shifted(values, self.delay, stretch)

    def _scaled(self, values: Floats) -> Floats:
        table = pd.DataFrame(values, copy=False)
        # Half a window is enough, so that one blank does not cost a whole window of rows.
        past = table.rolling(self.scaling_window, min_periods=(self.scaling_window + 1) // 2)
        if self.scaling == "rank":
            scaled = (past.rank() - 0.5) / past.count()
        else:
            scaled = (table - past.mean()) / past.std().replace(0, np.inf)
        return np.asarray(scaled.to_numpy().reshape(values.shape))
