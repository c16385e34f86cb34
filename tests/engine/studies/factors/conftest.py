import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.calendar import infer_frequency


@pytest.fixture(scope="session")
def portfolios():
    return engine.sample("portfolios")


@pytest.fixture(scope="session")
def dataset():
    """Makes a Dataset whose columns are all of one kind."""

    def make(frame, kind):
        frame = pd.DataFrame(frame)
        kinds = dict.fromkeys(frame.columns, kind)
        return engine.Dataset(frame, kinds, infer_frequency(frame.index))

    return make


@pytest.fixture(scope="session")
def draw_factors():
    def draw(index, seed=0, names=("Mkt-RF", "SMB", "HML"), size=0.03, rate=0.002):
        rng = np.random.default_rng(seed)
        values = rng.normal(size / 10, size, (len(index), len(names)))
        rates = rate * rng.uniform(0.5, 1.5, len(index))
        return pd.DataFrame(values, index, list(names)).assign(RF=rates)

    return draw
