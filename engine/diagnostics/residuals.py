"""What all the checks of one fit share: its residuals, and one factorisation to test them on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Mask
from ..design.design import Design
from ..design.spec import ErrorType
from ..methods.fit import Fit
from ..solvers.least_squares import Basis, LeastSquares, factorize, least_squares
from .check import Remedy


@dataclass(frozen=True, eq=False)
class Residuals:
    fit: Fit
    limit: float | None = None  # misses are capped at this size, as a resistant method caps them

    @cached_property
    def precisions(self) -> Floats | None:
        """Weights that claim to even out the noise. The checks judge the weighted residuals."""
        estimate = self.fit.estimate
        return None if estimate.solution is None or estimate.weighs_relevance else estimate.weights

    @cached_property
    def rows(self) -> Mask | slice:
        counted = ~np.isnan(self.fit.estimate.fitted)
        if self.precisions is not None:
            counted &= self.precisions > 0
        return slice(None) if counted.all() else counted

    @cached_property
    def design(self) -> Design:
        return self.fit.design.take(self.rows)

    @cached_property
    def solution(self) -> LeastSquares:
        """The fit's own if it is plain least squares. Otherwise, its residuals on the terms.

        The tests assume residuals that the terms cannot explain, which only least squares leaves.
        """
        own, design = self.fit.estimate.solution, self.design
        if own is not None and own.basis.root_weights is None:
            return own
        weights = None if self.precisions is None else self.precisions[self.rows]
        return least_squares(design.x, self._misses, design.terms, design.intercept, weights)

    @property
    def values(self) -> Floats:
        return self.solution.residuals

    @cached_property
    def fitted(self) -> Floats:
        own = self.fit.estimate.fitted[self.rows]
        # A penalty can flatten the fit to nothing, so what the terms still explain is put back.
        unweighted = self.solution.basis.root_weights is None
        return own + (self._misses - self.values) if unweighted else own

    @property
    def drawn(self) -> dict[str, object]:
        """What a residual picture needs, so that it shows just what the test saw."""
        return {"design": self.design, "fitted": self.fitted, "residuals": self.values}

    @property
    def _misses(self) -> Floats:
        misses = self.fit.residuals[self.rows]
        return misses if self.limit is None else misses.clip(-self.limit, self.limit)

    @cached_property
    def basis(self) -> Basis:
        """Unweighted and with a constant, which the tests need even where the model has none."""
        own = self.solution.basis
        if own.intercept and own.root_weights is None:
            return own
        if own.intercept:
            return factorize(self.design.x, self.design.terms)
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
        """A switch from least squares. From another method it would undo what that one mends."""
        if self.fit.method.name != "ols":
            return None
        return Remedy(label, replace(self.fit.spec.with_method(method), errors="auto"))
