import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import special

from ..errors import std_errors, with_tests
from ..model import Model, predictors
from ..settings import ERRORS, TARGET


def estimate(rows: pd.DataFrame) -> Model:
    """Logistic regression, by maximum likelihood."""
    x, y = predictors(rows), rows[TARGET]
    q, r = np.linalg.qr(x)  # the same fit, on columns that any solver finds easy
    fit = sm.Logit(y.to_numpy(), q).fit(disp=False, maxiter=100)
    estimates = np.linalg.solve(r, fit.params)
    table = pd.DataFrame({"estimate": estimates}, x.columns)
    if ERRORS:
        if ERRORS == "classical":
            errors = np.linalg.norm(
                np.linalg.solve(r, np.linalg.cholesky(fit.cov_params())), axis=1
            )
        else:
            # Those of the weighted least squares that the last step of the fit solves.
            log_odds, signs = fit.fittedvalues.clip(-200, 200), 2 * y - 1
            roots = np.sqrt(special.expit(log_odds) * special.expit(-log_odds))
            errors = std_errors(x.mul(roots, axis=0), signs * np.exp(-signs * log_odds / 2))
        table = with_tests(table, errors, df=np.inf)
    return Model(lambda new: special.expit(predictors(new) @ estimates), table)
