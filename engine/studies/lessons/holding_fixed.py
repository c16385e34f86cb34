"""A slope that changes sign when a second predictor joins."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Mask
from ...data.samples import sample
from ...methods.fit import Fit
from ...methods.fitting import fit
from .finding import Finding, fixed

CREW, SIZE, DAMAGE = "Firefighters", "Size of fire", "Damage"
GROUPS = 5


@dataclass(frozen=True, eq=False)
class Slice:
    """Fires of about one size, and the fitted plane cut at their average size."""

    rows: Mask
    size: Floats
    crew: Floats
    damage: Floats


@dataclass(frozen=True, eq=False)
class Fires:
    alone: Fit
    together: Fit

    @property
    def slopes(self) -> tuple[float, float]:
        return self.alone.estimate.coefficients[CREW], self.together.estimate.coefficients[CREW]

    @property
    def slices(self) -> list[Slice]:
        crew, size = self.together.design.x.T
        group = size.argsort().argsort() * GROUPS // len(size)
        found = []
        for rows in (group == number for number in range(GROUPS)):
            ends = np.array([crew[rows].min(), crew[rows].max()])
            held = np.full(2, size[rows].mean())
            damage = self.together.estimate.predict(np.column_stack([ends, held]))
            found.append(Slice(rows, held, ends, damage))
        return found

    @property
    def finding(self) -> Finding:
        alone, together = self.slopes
        return Finding(
            f"Over all fires, one more firefighter goes with {_change(alone)} in damage. "
            f"Among fires of the same size, it goes with {_change(together)}.",
            bool(alone > 0 > together),
        )


def _change(slope: float) -> str:
    return f"{fixed(abs(slope))} thousand {'more' if slope > 0 else 'less'}"


def fires(seed: int) -> Fires:
    data = sample("fires", seed=seed)
    return Fires(*(fit(data, DAMAGE, xs, errors="classical") for xs in ([CREW], [CREW, SIZE])))
