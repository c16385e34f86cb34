import pandas as pd

from ..errors import least_squares, std_errors, with_tests
from ..model import Model, linear_model, predictors
from ..settings import ERRORS, TARGET, WEIGHTS


def estimate(rows: pd.DataFrame, half_life: float = float("inf")) -> Model:
    """Weighted least squares: the plain kind, on rows scaled by the roots of their weights."""
    if WEIGHTS:
        weights = rows[WEIGHTS]
        rows = rows[weights > 0]
    else:
        weights = 0.5 ** ((rows.index[-1] - rows.index.to_series()) / half_life)
    roots = weights[rows.index] ** 0.5
    x, y = predictors(rows).mul(roots, axis=0), rows[TARGET] * roots
    table = least_squares(x, y).to_frame("estimate")
    if ERRORS:
        if WEIGHTS:
            df = len(x) - x.shape[1]
        else:
            df = max(weights.sum() ** 2 / (weights**2).sum() - x.shape[1], 1)  # by effective rows
        table = with_tests(table, std_errors(x, y - x @ table["estimate"]), df)
    return linear_model(table, weights)
