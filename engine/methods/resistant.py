"""What Huber and RANSAC both show: the rows they hold back, and least squares beside them."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..arrays import Floats, Mask
from ..design.design import Design
from ..solvers.least_squares import Basis


@dataclass(frozen=True, eq=False)
class Resistance:
    design: Design
    basis: Basis
    coefficients: Floats
    weights: Floats  # 1 for a row that counts in full, 0 for one that is rejected
    limit: float  # the largest miss that counts in full, in the target's units

    @property
    def held_back(self) -> Mask:
        return self.weights < 1

    @property
    def count(self) -> int:
        return int(self.held_back.sum())

    @cached_property
    def comparison(self) -> pd.DataFrame:
        plain = self.basis.solve(self.design.y).coefficients
        columns = {"estimate": self.coefficients, "least_squares": plain}
        return pd.DataFrame(columns, index=self.design.names)
