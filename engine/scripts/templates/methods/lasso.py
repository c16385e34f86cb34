import pandas as pd

from ..model import Model
from ..penalised import penalised


def estimate(rows: pd.DataFrame, l1: float) -> Model:
    """The lasso."""
    return penalised(rows, l1=l1)
