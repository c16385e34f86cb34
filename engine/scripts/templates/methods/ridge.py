import pandas as pd

from ..model import Model
from ..penalised import penalised


def estimate(rows: pd.DataFrame, l2: float) -> Model:
    """Ridge regression."""
    return penalised(rows, l2=l2)
