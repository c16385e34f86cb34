import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from components.charts.thinning import MOST_POINTS, thin, thin_line


@given(st.integers(0, 1000), st.integers(3, 30_000))
def test_a_thinned_scatter_keeps_the_extremes_of_every_variable(seed, rows):
    x, y = np.random.default_rng(seed).standard_t(3, size=(2, rows))
    kept = thin(x, y)
    assert len(set(kept)) == len(kept) == min(rows, MOST_POINTS)
    assert {x.argmin(), x.argmax(), y.argmin(), y.argmax()} <= set(kept)


@given(st.integers(0, 1000), st.integers(10, 30_000))
def test_a_thinned_line_keeps_its_ends_its_extremes_and_its_gap(seed, rows):
    values = np.random.default_rng(seed).normal(size=rows).cumsum()
    values[rows // 2] = np.nan
    kept = thin_line(values)
    assert {0, rows - 1, rows // 2, np.nanargmin(values), np.nanargmax(values)} <= set(kept)
    assert len(kept) <= 1003
