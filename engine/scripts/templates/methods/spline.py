import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline

from ..errors import least_squares_table
from ..model import Model, with_constant
from ..settings import BENT, STRAIGHT, TARGET


def estimate(rows: pd.DataFrame, knots: int) -> Model:
    """Least squares on natural cubic splines, with equally many different values in each piece."""
    places = {}
    for term in BENT:
        values = np.unique(rows[term])
        places[term] = np.quantile(values, np.linspace(0, 1, min(knots + 2, len(values))))

    def columns(new: pd.DataFrame) -> pd.DataFrame:
        curves = [spline_columns(new[term], places[term]) for term in BENT]
        return with_constant(pd.concat([*curves, new[STRAIGHT]], axis="columns"))

    table = least_squares_table(columns(rows), rows[TARGET])
    return Model(lambda new: columns(new) @ table["estimate"], table)


def spline_columns(x: pd.Series, places: np.ndarray) -> pd.DataFrame:
    """For each knot after the first, the spline that is 1 there and 0 at every other knot."""
    splines = CubicSpline(places, np.eye(len(places))[:, 1:], bc_type="natural")
    inside = x.clip(places[0], places[-1]).to_numpy()  # beyond the ends it runs straight
    values = splines(inside) + splines(inside, 1) * (x.to_numpy() - inside)[:, None]
    return pd.DataFrame(values, x.index, [f"{x.name} at {place:.12g}" for place in places[1:]])
