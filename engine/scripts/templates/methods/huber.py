import numpy as np
import pandas as pd
import statsmodels.api as sm

from ..errors import std_errors, with_tests
from ..model import Model, linear_model, predictors
from ..settings import ERRORS, TARGET


def estimate(rows: pd.DataFrame, threshold: float) -> Model:
    """Huber's M-estimate, scaled by the median absolute residual."""
    x = predictors(rows)
    q, r = np.linalg.qr(x)  # the same fit, on columns that any solver finds easy
    huber = sm.RLM(rows[TARGET], q, M=sm.robust.norms.HuberT(threshold))
    fit = huber.fit(maxiter=500, tol=1e-10, conv="weights")
    table = pd.DataFrame({"estimate": np.linalg.solve(r, fit.params)}, x.columns)
    if ERRORS:
        # The errors of least squares for the capped residuals, widened as capped rows do not steer.
        limit, (n, k) = threshold * fit.scale, x.shape
        steering = (fit.resid.abs() <= limit).to_numpy()
        if ERRORS == "classical":
            share = steering.mean()
            widen = np.eye(k) * (1 + k / n * (1 - share) / share) / share  # Huber's H1
        else:
            inside = q[steering].T @ q[steering] + 1e-12 * np.eye(k)
            widen = np.linalg.solve(r, np.linalg.solve(inside, r))
        table = with_tests(table, std_errors(x, fit.resid.clip(-limit, limit), widen), n - k)
    return linear_model(table)
