"""The objective that ridge, the lasso and the elastic net share."""

import numpy as np
import pandas as pd
from sklearn.linear_model import ElasticNet, Ridge

from .model import Model, linear_model
from .settings import INTERCEPT, STANDARDIZE, TARGET, TERMS


def penalised(rows: pd.DataFrame, l1: float = 0.0, l2: float = 0.0) -> Model:
    """Minimises sum(residual²) + l1·sum|b| + l2·sum(b²). The intercept is free."""
    x, y = rows[TERMS].to_numpy(), rows[TARGET].to_numpy()
    centre, level = x.mean(axis=0) * INTERCEPT, y.mean() * INTERCEPT
    spread = x.std(axis=0) if STANDARDIZE else np.ones(len(TERMS))
    spread[np.ptp(x, axis=0) == 0] = np.inf  # a constant term stays out
    solver = Ridge(l2, fit_intercept=False, solver="svd")
    if l1:
        # scikit-learn's objective is this one divided by twice the number of rows.
        alpha, ratio = (l1 + 2 * l2) / (2 * len(y)), l1 / (l1 + 2 * l2)
        solver = ElasticNet(alpha, l1_ratio=ratio, fit_intercept=False, precompute=True)
        solver.set_params(tol=1e-12, max_iter=1_000_000)
    slopes = solver.fit((x - centre) / spread, y - level).coef_ / spread
    if INTERCEPT:
        table = pd.DataFrame({"estimate": [level - centre @ slopes, *slopes]}, ["const", *TERMS])
    else:
        table = pd.DataFrame({"estimate": slopes}, TERMS)
    return linear_model(table)
