"""Stochastic gradient descent: walking downhill to the answer that least squares solves for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..design.design import Design
from ..solvers.descent import Path, descend
from ..solvers.least_squares import LeastSquares, least_squares, with_constant
from ..wording import counted, number, percent
from .linear import linear_estimate
from .method import SEED, Estimate, Method, Option, Settings

EPOCHS, BATCHES = 200, 16
CLOSE_ENOUGH = 0.01  # the distance to the exact solution, as a share of that solution's length
NO_P_VALUES = "Gradient descent only approaches least squares. Fit that for standard errors."


@dataclass(frozen=True, eq=False)
class Descent:
    design: Design
    exact: LeastSquares
    path: Path  # in standardised units
    to_units: Floats  # standardised coefficients -> the data's units, less `origin`
    origin: Floats

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """A row for each epoch, in the data's units. Epoch 0 is the start."""
        values = self.path.points @ self.to_units.T + self.origin
        return pd.DataFrame(values, columns=self.design.names).rename_axis("epoch")

    @cached_property
    def history(self) -> pd.DataFrame:
        """By epoch: the mean squared error, and the distance to the exact solution."""
        loss = self.loss_at(self.coefficients.to_numpy())
        return pd.DataFrame({"loss": loss, "distance": self.distances}).rename_axis("epoch")

    @cached_property
    def distances(self) -> Floats:
        """In standardised units, as a share of the exact solution's length."""
        goal = np.linalg.solve(self.to_units, self.exact.coefficients - self.origin)
        # When there is next to nothing to find, the yardstick is the sampling noise instead.
        length = max(float(np.linalg.norm(goal)), self.design.rows**-0.5)
        return np.asarray(np.linalg.norm(self.path.points - goal, axis=1) / length)

    @property
    def converged(self) -> bool:
        return bool(self.distances[-1] <= CLOSE_ENOUGH)

    @property
    def lowest_loss(self) -> float:
        return self.exact.rss / self.design.rows

    @property
    def comparison(self) -> pd.DataFrame:
        columns = {"estimate": self.coefficients.iloc[-1], "least_squares": self.exact.coefficients}
        return pd.DataFrame(columns)

    @property
    def largest_rate(self) -> float:
        """Plain gradient descent runs away at any step size above this."""
        steepest = np.linalg.norm(self.exact.basis.r @ self.to_units, 2) ** 2
        return float(2 * self.design.y.std() ** 2 * self.design.rows / steepest)

    def loss_at(self, coefficients: Floats) -> Floats:
        """The mean squared error of any coefficients, which lie along the last axis."""
        excess = (coefficients - self.exact.coefficients) @ self.exact.basis.r.T
        return np.asarray(self.lowest_loss + (excess**2).sum(axis=-1) / self.design.rows)


def gradient_descent(
    design: Design,
    learning_rate: float | None = None,
    epochs: int = EPOCHS,
    batches: int = 1,
    seed: int = 0,
    start: ArrayLike | None = None,
) -> Descent:
    """`start` is in the data's units. Left out, it is the flat line through the mean."""
    x, y, first = design.x, design.y, int(design.intercept)
    exact = least_squares(x, y, design.terms, design.intercept)
    centre, level, unit = x.mean(axis=0) * first, y.mean() * first, y.std() or 1.0
    centred = x - centre
    spread = np.sqrt(np.einsum("ij,ij->j", centred, centred) / design.rows)
    to_units = np.diag(np.append(np.ones(first), 1 / spread)) * unit
    origin = np.zeros(len(to_units))
    to_units[:first, first:], origin[:first] = -centre / spread * unit, level
    offset = np.zeros(len(origin)) if start is None else np.asarray(start, dtype=float) - origin
    scaled = with_constant(centred / spread, design.intercept)
    begin = np.linalg.solve(to_units, offset)
    path = descend(scaled, (y - level) / unit, begin, epochs, batches, learning_rate, seed)
    return Descent(design, exact, path, to_units, origin)


def estimate_sgd(design: Design, settings: Settings) -> Estimate:
    descent = gradient_descent(design, **settings)
    return linear_estimate(
        design,
        descent.to_units @ descent.path.points[-1] + descent.origin,
        chosen={"learning_rate": descent.path.rate, "seed": settings["seed"]},
        statistics={"distance": descent.distances[-1], "converged": descent.converged},
        absent=dict.fromkeys(("p_value", "f"), NO_P_VALUES),
        notes=() if descent.converged else (_why_not_converged(descent),),
        details=descent,
    )


def _why_not_converged(descent: Descent) -> str:
    epochs = counted(len(descent.distances) - 1, "epoch")
    if descent.path.diverged or descent.distances[-1] > descent.distances[0]:
        return (
            f"It has not converged: a step size of {number(descent.path.rate)} overshoots, and "
            f"after {epochs} it is further off than it began. Lower the step size."
        )
    return (
        f"It has not converged: after {epochs} it is {percent(descent.distances[-1])} away from "
        "the exact solution. Add epochs. Predictors that move together slow it down."
    )


SGD = Method(
    name="sgd",
    title="Gradient descent",
    description="Walks downhill towards the least-squares line, a batch of rows at a time.",
    estimate=estimate_sgd,
    options=(
        Option("epochs", "Epochs", "Passes over all of the rows.", "int", EPOCHS, 1, 2000),
        Option(
            "learning_rate",
            "Step size",
            "On standardised data. Too small crawls, and too large overshoots. "
            "Left out, it is one that cannot overshoot.",
            "float",
            low=1e-5,
            high=5.0,
        ),
        Option(
            "batches",
            "Batches",
            "Steps in each epoch, each on its own share of the rows. 1 is plain gradient descent.",
            "int",
            BATCHES,
            1,
            64,
        ),
        SEED,
    ),
)
