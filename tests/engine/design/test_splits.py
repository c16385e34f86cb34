import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import TimeSeriesSplit

from engine import InputError
from engine.data.dataset import as_dataset
from engine.design.build import build_design
from engine.design.spec import make_spec
from engine.design.splits import cv_folds, known_rows


def design_of(rows, dated=True, **keywords):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 2)), columns=["x", "y"])
    if dated:
        frame.index = pd.bdate_range("2020-01-01", periods=rows)
    return build_design(as_dataset(frame), make_spec("y", "x", **keywords))


@pytest.mark.parametrize(("dated", "horizon"), [(True, 0), (True, 1), (True, 7), (False, 3)])
def test_forward_folds_equal_scikit_learns_with_a_gap(dated, horizon):
    design = design_of(203, dated, horizon=horizon)
    rows = np.arange(design.rows)
    expected = TimeSeriesSplit(5, gap=max(horizon - 1, 0)).split(rows)
    for fold, (train, test) in zip(cv_folds(design), expected, strict=True):
        assert rows[fold.train].tolist() == train.tolist()
        assert rows[fold.test].tolist() == test.tolist()


def test_undated_rows_are_shuffled_and_each_is_held_out_once():
    folds = cv_folds(design_of(53, dated=False))
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(53))
    assert all(sorted([*fold.train, *fold.test]) == list(range(53)) for fold in folds)
    assert np.diff(folds[0].test).max() > 5


@given(st.sets(st.integers(0, 60), min_size=1), st.integers(1, 80))
def test_a_row_is_known_once_its_delay_has_passed(positions, delay):
    positions = np.array(sorted(positions))
    expected = [(positions <= now - delay).sum() for now in positions]
    assert known_rows(positions, delay, positions).tolist() == expected


@pytest.mark.parametrize(
    ("rows", "dated", "horizon"), [(4, False, 0), (5, True, 0), (60, True, 15)]
)
def test_too_few_rows_for_the_folds_are_refused(rows, dated, horizon):
    with pytest.raises(InputError, match="Too few rows"):
        cv_folds(design_of(rows, dated, horizon=horizon))
