import ast
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import engine
from engine.methods.registry import METHODS
from engine.scripts.assemble import PACKAGES

OPTIONS = {
    "wls": [{"half_life": 30}, {"decay": 0.97}, {"decay": 1.0}, {"weights": "weight"}],
    "huber": [{"threshold": 2.0}],
    "ransac": [{"tolerance": 2.0, "trials": 20, "seed": 7}],
    "sgd": [{"epochs": 5, "batches": 4, "seed": 7}, {"learning_rate": 4.0, "batches": 1}],
    "logistic": [{"cutoff": 1.0}],
    "polynomial": [{"degree": 4}],
    "spline": [{"knots": 0}, {"knots": 4}],
    "kernel": [
        {"bandwidth": 0.9, "bandwidth_2": 400.0, "kernel": "epanechnikov"},
        {"local": "linear"},
    ],
    "ridge": [{"l2": 50.0, "standardize": False}, {"l2": 0.0}],
    "lasso": [{"l1": 50.0, "standardize": False}, {"l1": 1e6}],
    "elastic_net": [{"l1": 50.0, "l2": 20.0, "standardize": False}, {"mix": 0.2}],
}
SETTLED = {"polynomial": {"degree": 2}, "spline": {"knots": 2}}  # a tuned curve has no p-values


def fit(table, method, **keywords):
    predictors = ["a", "b", "group"][: METHODS[method].most_terms]
    return engine.fit(table, "y", predictors, method, **keywords)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_a_script_that_passes_and_notices_altered_data(export, table, method):
    script = export(fit(table, method))
    assert script.complaint() is None
    assert script.complaint_if_reversed("y").startswith(("Coefficients:", "Curve:", "Model:"))


@pytest.mark.parametrize("method", METHODS)
def test_every_option_has_a_case_here(method):
    tried = {name for options in OPTIONS.get(method, ()) for name in options}
    assert tried == {option.name for option in METHODS[method].options}


@pytest.mark.parametrize(("method", "options"), [(m, o) for m in OPTIONS for o in OPTIONS[m]])
def test_the_script_follows_the_options(export, table, method, options):
    assert export(fit(table, method, **options)).complaint() is None


@pytest.mark.parametrize(
    ("method", "errors"), [(name, kind) for name, m in METHODS.items() for kind in m.error_types]
)
def test_the_script_redoes_every_type_of_error(export, table, method, errors):
    lags = 7 if errors == "newey_west" else None
    script = export(fit(table, method, errors=errors, lags=lags, **SETTLED.get(method, {})))
    assert '"std_error": [' in script.source
    assert script.complaint() is None


@pytest.mark.parametrize("method", [name for name in METHODS if name not in ("spline", "kernel")])
def test_the_script_fits_without_an_intercept(export, table, method):
    assert export(fit(table, method, intercept=False)).complaint() is None


@pytest.mark.parametrize("method", METHODS)
def test_a_prediction_is_tested_and_scored_out_of_sample(export, table, method):
    script = export(engine.fit(table, "y", "a", method, horizon=3, exclude=[5, 90]))
    assert '"Predictive test": {' in script.source
    assert '"Out of sample": {' in script.source
    assert script.complaint() is None


def test_a_prediction_whose_target_is_not_what_followed_fails(export, table):
    script = export(engine.fit(table, "y", "a", horizon=3))
    assert "not the total of the rows that follow" in script.complaint_if_reversed("y")


def test_prices_and_features_built_from_them_are_exported_as_fitted(export):
    lag = engine.Feature("lag", "S&P 500", 1)
    assert (
        export(engine.fit(engine.sample("indices"), "Nasdaq", [lag], horizon=5)).complaint() is None
    )


def test_awkward_fits_pass(export, table):
    years = table.assign(a=np.linspace(1990, 2020, len(table)))
    noise = table["y"] / 3
    lone = table.assign(group=["only", *table["group"][1:]])
    for result in (
        engine.fit(table.assign(y=2 * table["a"]), "y", ["a", "b"]),  # exact
        engine.fit(table.assign(y=noise - noise.mean()), "y", "b", "lasso", l1=1e6),  # all zero
        engine.fit(lone, "y", ["a", "group"], errors="hc3"),
        engine.fit(years, "y", "a", "polynomial", degree=6),
        engine.fit(table.assign(a=table["a"] * 1e-9, b=table["b"] * 1e9), "y", ["a", "b"]),
        engine.fit(table.assign(y=np.where(table["y"] > 0, "yes", "no")), "y", "a", "logistic"),
        engine.fit(engine.sample("simple", n=20_000), "Y", "X", "kernel"),
    ):
        assert export(result).complaint() is None


@pytest.mark.parametrize("method", ["ols", "ransac", "logistic", "kernel"])
def test_a_small_change_to_one_cell_fails(export, table, method):
    script = export(fit(table, method))
    data = script.data
    data.loc[7, "y"] += 0.001
    assert "in the app" in script.complaint_with(data)


def test_a_wrong_number_from_the_app_fails(export, table):
    result = fit(table, "ols")
    script, p_value = export(result), result.coefficients.loc["const", "p_value"]
    other = result.coefficients.loc["group = v", "p_value"]
    wrong = script.source.replace(f"{other:.10g}", f"{p_value:.10g}")
    script.script.write_text(wrong, encoding="utf-8")
    assert script.complaint().startswith("Coefficients: p_value is")


def test_run_from_another_folder_the_exit_code_tells_whether_the_numbers_match(table, tmp_path):
    script = engine.export(engine.fit(table, "y", "a", "sgd"), tmp_path / "new" / "folder")
    assert sorted(file.name for file in script.parent.iterdir()) == ["analysis.py", "data.csv"]
    command, data = [sys.executable, "-I", script], script.with_name("data.csv")
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    pd.read_csv(data).iloc[:-1].to_csv(data, index=False)
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 1


@pytest.mark.parametrize("method", METHODS)
def test_a_script_is_short_and_imports_only_the_five_libraries(export, table, method):
    source = export(fit(table, method)).source
    nodes = list(ast.walk(ast.parse(source)))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
    assert {name.split(".")[0] for name in modules} <= {*PACKAGES, *sys.stdlib_module_names}
    assert len(source.splitlines()) < 200


def test_what_cannot_be_exported_is_refused_with_a_reason(table, tmp_path):
    with pytest.raises(engine.InputError, match="no script for a DataFrame"):
        engine.export(table, tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(engine.InputError, match="Cannot write"):
        engine.export(fit(table, "ols"), tmp_path / "file")
