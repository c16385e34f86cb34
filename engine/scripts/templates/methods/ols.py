import pandas as pd

from ..errors import least_squares_table
from ..model import Model, linear_model, predictors
from ..settings import TARGET


def estimate(rows: pd.DataFrame) -> Model:
    """Ordinary least squares."""
    return linear_model(least_squares_table(predictors(rows), rows[TARGET]))
