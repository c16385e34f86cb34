from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
from scipy import special

from ..errors import least_squares, std_errors, with_tests
from ..model import Model
from ..settings import BENT, CROSSED, ERRORS, INTERCEPT, STRAIGHT, TARGET, TERMS


def estimate(rows: pd.DataFrame, degree: int) -> Model:
    """Least squares on powers of the centred terms, reported as plain powers."""
    powers = exponents(rows, degree)
    centre, spread = rows[TERMS].mean() * INTERCEPT, rows[TERMS].std(ddof=0).replace(0, 1)

    def columns(new: pd.DataFrame) -> pd.DataFrame:
        scaled = ((new[TERMS] - centre) / spread).to_numpy()
        return pd.DataFrame(np.array([(scaled**p).prod(axis=1) for p in powers]).T, new.index)

    x, y = columns(rows), rows[TARGET]
    centred = least_squares(x, y)
    # By the binomial theorem, each centred power is a mix of plain ones.
    shift, size = -centre.to_numpy(), spread.to_numpy()
    mixes = (special.comb(p, powers) * shift ** (p - powers).clip(0) / size**p for p in powers)
    to_plain = np.array([mix.prod(axis=1) for mix in mixes]).T
    names = [" ".join(f"{t}^{e}" for t, e in zip(TERMS, p, strict=True) if e) for p in powers]
    table = pd.DataFrame({"estimate": to_plain @ centred}, [name or "const" for name in names])
    if ERRORS:
        table = with_tests(table, std_errors(x, y - x @ centred, to_plain), len(x) - x.shape[1])
    return Model(lambda new: columns(new) @ centred, table)


def exponents(rows: pd.DataFrame, degree: int) -> np.ndarray:
    """A row for each coefficient: the power that it raises each term to."""
    products: list[tuple[str, ...]] = [()] * INTERCEPT
    products += [(term,) for term in TERMS if term in BENT + STRAIGHT]
    for power in range(2, degree + 1):
        if CROSSED:
            products += combinations_with_replacement(BENT, power)
        else:
            products += [(term,) * power for term in BENT]
    powers = np.array([[product.count(term) for term in TERMS] for product in products])
    # A term with k different values has no use for a power above k - 1.
    return np.asarray(powers[(powers < rows[TERMS].nunique().clip(2).to_numpy()).all(axis=1)])
