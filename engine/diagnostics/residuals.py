"""What all the checks of one fit share: its residuals, and one factorisation to test them on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..design.design import Design
from ..design.spec import ErrorType
from ..methods.fit import Fit
from ..solvers.least_squares import Basis, LeastSquares, factorize
from .check import Remedy


@dataclass(frozen=True, eq=False)
class Residuals:
    fit: Fit

    @cached_property
    def design(self) -> Design:
        covered = ~np.isnan(self.fit.estimate.fitted)
        return self.fit.design if covered.all() else self.fit.design.take(covered)

    @cached_property
    def solution(self) -> LeastSquares:
        """The fit's own if it is plain least squares. Otherwise, its residuals on the terms.

        The tests assume residuals that the terms cannot explain, which only least squares leaves.
        """
        own = self.fit.estimate.solution
        if own is not None and own.basis.root_weights is None:
            return own
        basis = factorize(self.design.x, self.design.terms, self.design.intercept)
        return basis.solve(self.fit.residuals[~np.isnan(self.fit.residuals)])

    @property
    def values(self) -> Floats:
        return self.solution.residuals

    @cached_property
    def fitted(self) -> Floats:
        return self.design.y - self.values

    @cached_property
    def basis(self) -> Basis:
        """With a constant, which the tests need even where the model has none."""
        if self.solution.basis.intercept:
            return self.solution.basis
        # A full set of dummies already spans the constant, so one of them makes way for it.
        whole = next(iter(self.design.categories), None)
        spare = next((i for i, t in enumerate(self.design.recipe) if t.parts[0][0] == whole), None)
        kept = [i for i in range(len(self.design.terms)) if i != spare]
        return factorize(self.design.x[:, kept], [self.design.terms[i] for i in kept])

    @property
    def errors(self) -> ErrorType:
        """The errors whose allowances the checks share: the least demanding, if there are none."""
        return self.fit.errors or ("robust" if self.design.dated else "hc3")

    def remedy(self, label: str, method: str) -> Remedy | None:
        """A switch to another method, unless that is the one in use."""
        if method == self.fit.method.name:
            return None
        return Remedy(label, replace(self.fit.spec.with_method(method), errors="auto"))
