"""Maximum likelihood for a yes-or-no outcome, by Newton's method."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .least_squares import Basis

MOST_STEPS = 60
TOLERANCE = 1e-8


@dataclass(frozen=True, eq=False)
class Logit:
    coefficients: Floats
    log_odds: Floats
    log_likelihood: float


@dataclass(frozen=True, eq=False)
class Separation:
    """Moving the coefficients along `direction` makes no row less likely, so there is no best."""

    direction: Floats


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.maximum(log_odds, -700.0))))


def logit(basis: Basis, outcome: Floats) -> Logit | Separation:
    signed = basis.q * (2 * outcome - 1)[:, None]
    effects: Floats = np.zeros(signed.shape[1])
    step = effects
    margins: Floats = np.zeros(len(outcome))  # each row's log odds in favour of what happened
    loss = _loss(margins)
    for _ in range(MOST_STEPS):
        doubt = sigmoid(-margins)
        curvature = signed.T @ (signed * (doubt * (1 - doubt))[:, None])
        try:
            step = np.linalg.solve(curvature, doubt @ signed)
        except np.linalg.LinAlgError:
            break
        move = signed @ step
        if (np.abs(move) <= TOLERANCE * (1 + np.abs(margins))).all():
            effects = effects + step
            return Logit(np.linalg.solve(basis.r, effects), basis.q @ effects, -loss)
        if move.min() >= -TOLERANCE * move.max():
            break
        share = 1.0
        while (trial := _loss(margins + share * move)) > loss * (1 + 1e-12) and share > 1e-9:
            share /= 2
        effects, margins, loss = effects + share * step, margins + share * move, trial
        if margins.min() > 0:
            step = effects
            break
    return Separation(np.linalg.solve(basis.r, step))


def _loss(margins: Floats) -> float:
    return float(np.log1p(np.exp(-np.abs(margins))).sum() - np.minimum(margins, 0).sum())
