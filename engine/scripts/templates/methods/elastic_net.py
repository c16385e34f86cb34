import pandas as pd

from ..model import Model
from ..penalised import penalised


def estimate(rows: pd.DataFrame, l1: float, l2: float) -> Model:
    """The elastic net."""
    return penalised(rows, l1, l2)
