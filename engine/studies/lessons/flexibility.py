"""Curves of rising flexibility, scored on the rows they saw and on new ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...data.samples import sample
from ...methods.fit import Fit
from ...methods.fitting import fit
from .finding import Finding, fixed

NEW_ROWS = 200
CLEARLY_WORSE = 1.1  # times the best miss on new rows


@dataclass(frozen=True)
class Dial:
    method: str
    option: str
    values: tuple[float, ...]  # from stiff to supple


DEGREE = Dial("polynomial", "degree", tuple(range(1, 16)))
BANDWIDTH = Dial("kernel", "bandwidth", (3, 2, 1.2, 0.8, 0.5, 0.3, 0.2, 0.15, 0.1))


@dataclass(frozen=True, eq=False)
class Curves:
    dial: Dial
    fits: Mapping[float, Fit]
    new: pd.DataFrame  # fresh rows from the same truth
    new_seed: int
    seen_misses: Floats  # root mean square, for each value of the dial
    new_misses: Floats

    def shape(self, value: float) -> tuple[Floats, Floats]:
        """Finely enough for the sharpest turns."""
        model = self.fits[value]
        x = np.linspace(model.design.x.min(), model.design.x.max(), 500)
        return x, model.estimate.predict(x[:, None])

    def finding(self, value: float) -> Finding:
        """It speaks only of the values up to this one, which are all that the chart shows."""
        place = self.dial.values.index(value)
        seen, new = self.seen_misses.round(1), self.new_misses[: place + 1].round(1)
        facts = (
            f"It misses the dots it has seen by {fixed(seen[place])}, "
            f"and new dots by {fixed(new[place])}."
        )
        best = int(new.argmin())
        if new[place] == new[best]:
            return Finding(f"{facts} On new dots, that is the best so far.", False)
        rival = f"{self.dial.option.capitalize()} {self.dial.values[best]:g}"
        overfits = new[place] >= CLEARLY_WORSE * new[best] and seen[place] < seen[best]
        # Before the wave is caught at all, a stumble is not overfitting.
        overfits &= new[best] < 0.85 * new[0]
        return Finding(f"{facts} {rival} did better, at {fixed(new[best])}.", bool(overfits))


def curves(seed: int, dial: Dial) -> Curves:
    data, new = sample("wave", seed=seed), sample("wave", NEW_ROWS, seed + 1).frame
    fits = {}
    for value in dial.values:
        option: dict[str, Any] = {dial.option: value}
        fits[value] = fit(data, "Y", ["X"], dial.method, **option)
    new_x, new_y = new[["X"]].to_numpy(), new["Y"].to_numpy()
    guesses = np.array([one.estimate.predict(new_x) for one in fits.values()])
    new_misses = np.sqrt(np.mean((guesses - new_y) ** 2, axis=1))
    seen_misses = np.array([one.goodness["rmse"] for one in fits.values()])
    return Curves(dial, fits, new, seed + 1, seen_misses, new_misses)
