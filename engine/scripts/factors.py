"""The script of a factor regression."""

import numpy as np
import pandas as pd

from ..studies.factors.regression import FactorRegression
from .script import Script, headings, one_row

FIGURES = ["n", "r2", "adj_r2"]
ALPHA = ["alpha", "annual_alpha", "alpha_std_error", "alpha_t", "alpha_p", "alpha_p_adjusted"]


def factor_script(result: FactorRegression) -> Script:
    panel, count = result.panel, len(result.factors)
    names = headings([*result.factors, "RF", *result.assets])
    factors, risk_free, assets = names[:count], names[count], names[count + 1 :]
    data = _returns(result).set_axis(names, axis="columns")
    table = result.table.loc[result.assets]
    exact = table["alpha_std_error"] == 0  # as for an index tracker: the rest is only rounding
    errors = result.std_errors.loc[result.assets, result.factors]
    shown = {
        "Loadings": table[result.factors].set_axis(factors, axis="columns"),
        "Standard errors": errors.mask(exact, axis=0).set_axis(factors, axis="columns"),
        "Alpha": pd.concat([table[FIGURES], table[ALPHA].mask(exact, axis=0)], axis="columns"),
    }
    joint = (
        result.joint_test if len(assets) > 1 and data.index.is_unique and not exact.any() else None
    )
    if joint and joint.periods == len(data.dropna()) > 0:
        shown["Joint test"] = one_row({"statistic": joint.statistic, "p_value": joint.p_value})
    plain = dict(zip(panel.assets, panel.plain, strict=True))
    settings = {
        "FACTORS": factors,
        "RISK_FREE": risk_free,
        "ASSETS": assets,
        "EXCESS": [new for old, new in zip(result.assets, assets, strict=True) if not plain[old]],
        "PERIODS_PER_YEAR": result.periods_per_year,
        "ERRORS": result.errors,
        "LAGS": result.spec.lags,
        "UNITLESS": factors,  # the loadings
        "JOINT": "Joint test" in shown,
    }
    return Script("factors", data, settings, shown)


def _returns(result: FactorRegression) -> pd.DataFrame:
    """Factors, the risk-free rate and the assets, with a row for each date that is used.

    After a day without a price, an asset is set against factors compounded over both days. Such a
    return gets a row of its own, under the same date.
    """
    panel = result.panel
    column_of = {asset: column for column, asset in enumerate(result.assets)}
    groups = [
        (panel.rows(group[0]), fitted)
        for group in panel.groups()
        if (fitted := [asset for asset in group if panel.assets[asset] in column_of])
    ]
    keys = [np.column_stack([np.flatnonzero(r.keep), r.factors, r.risk_free]) for r, _ in groups]
    stacked = pd.DataFrame(np.vstack(keys))
    alike = stacked.round(13).groupby(list(stacked.columns))  # compounding one day also rounds
    places = alike.ngroup().to_numpy()
    rows = stacked.to_numpy()[np.unique(places, return_index=True)[1]]
    returns = np.full((len(rows), len(column_of)), np.nan)
    ends = np.cumsum([len(key) for key in keys])[:-1]
    for (own, fitted), place in zip(groups, np.split(places, ends), strict=True):
        columns = np.array([column_of[panel.assets[asset]] for asset in fitted])
        returns[np.ix_(place, columns)] = panel.returns[np.ix_(own.keep, np.array(fitted))]
    return pd.DataFrame(np.hstack([rows[:, 1:], returns]), panel.index[rows[:, 0].astype(int)])
