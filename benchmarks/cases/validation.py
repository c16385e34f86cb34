"""Rolling and walk-forward fits, penalty paths, and the Regularization and Validation pages."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import engine
from benchmarks.case import EngineCase, PageCase, Peer, choose, click, enter, slide
from engine.design.splits import cv_folds
from engine.methods.penalty_search import RIDGE_BOTTOM, RIDGE_TOP, STEPS

WINDOW, MIN_TRAIN = 252, 250
RIDGE_FITS = 4  # a grid search takes over a second for each
PATH_ROWS = 2_000


def returns(rng: np.random.Generator, rows: int, terms: int = 3) -> pd.DataFrame:
    x = 0.01 * rng.normal(size=(rows, terms))
    frame = pd.DataFrame(x, index=pd.date_range("1700-01-01", periods=rows)).add_prefix("x")
    return frame.assign(y=x @ rng.normal(size=terms) + 0.01 * rng.normal(size=rows))


def zoo(rng: np.random.Generator, terms: int, shared: float = 1.0) -> pd.DataFrame:
    """Predictors that correlate 0.5 if they share their part, of which one in ten is real."""
    x = rng.normal(size=(PATH_ROWS, terms)) + shared * rng.normal(size=(PATH_ROWS, 1))
    slopes = rng.normal(size=terms) * (np.arange(terms) % 10 == 0)
    frame = pd.DataFrame((x - x.mean(axis=0)) / x.std(axis=0)).add_prefix("x")
    return frame.assign(y=x @ slopes + 3 * rng.normal(size=PATH_ROWS))


def call(function: Any, data: pd.DataFrame, **keywords: Any) -> Any:
    return function(data, "y", data.columns.tolist()[:-1], **keywords)


def rolling_with_errors(data: pd.DataFrame, errors: str = "classical", **span: int) -> object:
    found = call(engine.rolling, data, errors=errors, **(span or {"window": WINDOW}))
    return found.coefficients, found.std_errors


def statsmodels_rolling(data: pd.DataFrame) -> object:
    import statsmodels.api as sm
    from statsmodels.regression.rolling import RollingOLS

    found = RollingOLS(data["y"], sm.add_constant(data.iloc[:, :-1]), window=WINDOW).fit()
    return found.params, found.bse


def statsmodels_loop(data: pd.DataFrame) -> object:
    import statsmodels.api as sm

    x, y = sm.add_constant(data.iloc[:, :-1].to_numpy()), data["y"].to_numpy()
    return [sm.OLS(y[:row], x[:row]).fit().params @ x[row] for row in range(MIN_TRAIN, len(y))]


def to_polars(data: pd.DataFrame) -> Any:
    import polars as pl

    return pl.from_pandas(data)


def polars_rolling(data: Any) -> object:
    from polars_ds import rolling_lin_reg

    xs = data.columns[:-1]
    return data.select(rolling_lin_reg(*xs, target="y", window_size=WINDOW, add_bias=True))


def polars_recursive(data: Any) -> object:
    from polars_ds import recursive_lin_reg

    xs = data.columns[:-1]
    return data.select(recursive_lin_reg(*xs, target="y", start_with=MIN_TRAIN, add_bias=True))


def ridge_refit(data: pd.DataFrame) -> int:
    return -(-(len(data) - MIN_TRAIN) // RIDGE_FITS)


def grid_search_loop(data: pd.DataFrame) -> object:
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    x, y, refit = data.iloc[:, :-1].to_numpy(), data["y"].to_numpy(), ridge_refit(data)
    predictions = []
    for row in range(MIN_TRAIN, len(y), refit):
        search = GridSearchCV(
            make_pipeline(StandardScaler(), Ridge()),
            {"ridge__alpha": row * RIDGE_TOP * (RIDGE_BOTTOM / RIDGE_TOP) ** STEPS},
            cv=TimeSeriesSplit(5),
            scoring="neg_mean_squared_error",
        )
        predictions.append(search.fit(x[:row], y[:row]).predict(x[row : row + refit]))
    return predictions


def path_parts(data: pd.DataFrame, method: str = "lasso") -> object:
    found = call(engine.path, data, method=method)
    return found.coefficients, found.cv, found.best


def same_grid_and_folds(data: pd.DataFrame) -> tuple[Any, ...]:
    found = call(engine.path, data)
    folds = [(fold.train, fold.test) for fold in cv_folds(found.design)]
    return found.design.x, found.design.y, found.penalties.to_numpy() / (2 * len(data)), folds


def lasso_cv(inputs: tuple[Any, ...], order: str) -> object:
    from sklearn.linear_model import LassoCV

    x, y, alphas, folds = inputs
    search = LassoCV(alphas=alphas, cv=folds, precompute=True, selection=order, random_state=0)
    return search.fit(x, y)


SIZES = (500, 5_000, 100_000)

ENGINE = [
    EngineCase(
        "Rolling fit with classical errors, 3 terms",
        SIZES,
        returns,
        rolling_with_errors,
        (Peer("statsmodels RollingOLS", statsmodels_rolling, {5_000: 50, 100_000: 50}),),
    ),
    EngineCase(
        "Rolling coefficients, 3 terms",
        SIZES,
        returns,
        lambda data: call(engine.rolling, data, window=WINDOW).coefficients,
        (Peer("polars-ds", polars_rolling, {5_000: 2, 100_000: 2}, to_polars),),
    ),
    EngineCase(
        "Rolling fit with robust errors, 3 terms",
        (500, 5_000, 50_000),
        returns,
        lambda data: rolling_with_errors(data, "robust"),
    ),
    EngineCase(
        "Half-life of 63 rows with robust errors, 3 terms",
        (500, 5_000, 50_000),
        returns,
        lambda data: rolling_with_errors(data, "robust", half_life=63),
    ),
    EngineCase(
        "Walk-forward least squares, refit at each row, 3 terms",
        SIZES,
        returns,
        lambda data: call(engine.walk_forward, data).predictions,
        (
            Peer("a statsmodels loop", statsmodels_loop, {5_000: 400}),
            Peer("polars-ds", polars_recursive, {5_000: None, 100_000: 2}, to_polars),
        ),
    ),
    EngineCase(
        f"Walk-forward ridge, tuned in each of {RIDGE_FITS} windows, 10 terms",
        (500, 2_000, 20_000),
        lambda rng, rows: returns(rng, rows, 10),
        lambda data: (
            call(engine.walk_forward, data, method="ridge", refit=ridge_refit(data)).predictions
        ),
        (Peer("GridSearchCV in a loop", grid_search_loop, {2_000: 800}),),
    ),
    *(
        EngineCase(
            f"Lasso path with cross-validation, {PATH_ROWS:,} rows, {kind} predictors",
            (5, 50, 200),
            partial(zoo, shared=shared),
            path_parts,
            (
                Peer(
                    "LassoCV", partial(lasso_cv, order=order), {50: 2, 200: 2}, same_grid_and_folds
                ),
            ),
            unit="predictors",
        )
        # With the order of coordinates in which LassoCV is quickest on each.
        for kind, shared, order in (("correlated", 1.0, "random"), ("independent", 0.0, "cyclic"))
    ),
    *(
        EngineCase(
            f"{title} path with cross-validation, {PATH_ROWS:,} rows",
            (5, 50, 200),
            zoo,
            partial(path_parts, method=method),
            unit="predictors",
        )
        for method, title in (("ridge", "Ridge"), ("elastic_net", "Elastic-net"))
    ),
    EngineCase(
        "Leaderboard of every method, 12 fits each, 2 terms",
        (500, 5_000, 50_000),
        lambda rng, rows: returns(rng, rows, 2),
        lambda data: (
            engine.leaderboard(call(engine.walk_forward, data, refit=len(data) // 12)).table
        ),
    ),
]

ZOO = "/regularization?sample=factor_zoo&n=5000"
PAGES = [
    PageCase("Regularization: New sample, 30 terms, 5,000 rows", ZOO, click("New sample")),
    PageCase("Regularization: along the path, 30 terms, 5,000 rows", ZOO, slide("Penalty")),
    PageCase(
        "Regularization: New sample, elastic net, 5,000 rows",
        f"{ZOO}&penalty=elastic_net",
        click("New sample"),
    ),
    PageCase(
        "Validation: rows ahead, 5,030 days",
        "/validation?sample=indices&mode=predict",
        enter("Rows ahead", lambda turn: 2 + turn),
    ),
    PageCase(
        "Validation: method, 5,030 days",
        "/validation?sample=indices&mode=predict",
        choose("Method", "Ridge", "Huber", "Lasso", "Polynomial", "Least squares"),
    ),
    PageCase(
        "Validation: rows ahead with the leaderboard open, 5,030 days",
        "/validation?sample=indices&mode=predict&check=leaderboard",
        enter("Rows ahead", lambda turn: 2 + turn),
    ),
]
