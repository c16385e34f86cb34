import json

import pytest
import streamlit as st

import engine
from components.export.report import report_html
from components.fit.report import fit_report
from components.fit.scoring import score
from engine.methods.registry import METHODS
from engine.validation.walk_forward import score_out_of_sample
from engine.wording import number, percent

MARKS = {
    "wls": "Size: weight",
    "huber": "Down-weighted",
    "ransac": "Rejected",
    "ridge": "Least squares",
    "lasso": "Least squares",
    "elastic_net": "Least squares",
    "sgd": "Close enough",
    "logistic": "Guessing",
    "polynomial": "Unseen rows",
    "spline": "Unseen rows",
    "kernel": "Window",
}


def drawn(app):
    charts = (json.loads(chart.proto.spec) for chart in app.get("plotly_chart"))
    return {trace.get("name") for chart in charts for trace in chart["data"]}


def figures(app):
    return {metric.label.replace("`", ""): metric.value for metric in app.metric}


def switch(app, key, value):
    app.selectbox(key=f"control-{key}").select(value).run()
    assert not app.exception, app.exception[0].stack_trace
    return app


@pytest.mark.parametrize("sample", ["simple", "multiple", "portfolios"])
def test_every_method_draws_its_own_mark_with_one_two_and_many_predictors(open_app, sample):
    assert set(MARKS) == set(METHODS) - {"ols"}
    app = open_app(
        "fit", sample=sample, **({} if sample == "portfolios" else {"broken": "outliers"})
    )
    for method, mark in MARKS.items():
        switch(app, "method", method)
        if (method, sample) == ("kernel", "portfolios"):
            assert "at most 2 terms" in app.error[0].value
        else:
            assert not app.error, method
            assert mark in drawn(app), method


def test_every_method_predicts_and_is_scored_on_unseen_rows(open_app):
    app = open_app("fit", sample="portfolios", x="SMB", mode="predict")
    target = app.selectbox(key="control-y").value
    for method in METHODS:
        fit = engine.fit(engine.sample("portfolios"), target, "SMB", method, horizon=1)
        expected = percent(score_out_of_sample(fit).summary["oos_r2"], 2)
        assert figures(switch(app, "method", method))["R² out of sample"] == expected, method
        assert "unseen rows" in app.subheader[0].value, method


def test_the_threshold_moves_the_hit_rate_and_not_the_rate_to_beat(open_app):
    app = open_app("fit", sample="yes_no", method="logistic")
    rows = engine.fit(engine.sample("yes_no"), "Y", "X", "logistic").observations
    app.slider(key="control-call_above").set_value(0.9).run()
    assert figures(app)["Hit rate"] == percent(((rows["fitted"] > 0.9) == rows["actual"]).mean())
    assert figures(app)["Always Yes"] == percent(rows["actual"].mean())


def test_setting_the_decay_clears_the_half_life(open_app):
    app = open_app("fit", method="wls", half_life=10)
    app.number_input(key="control-decay").set_value(0.5).run()
    assert not app.error
    assert "half_life" not in app.query_params
    assert figures(app)["Effective rows"] == "3"  # (1 + d) / (1 - d)


def test_the_lasso_shows_its_penalty_and_what_it_kept(open_app):
    data = engine.sample("factor_zoo")
    found = engine.fit(data, "Y", data.frame.columns.drop("Y"), "lasso").details
    app = open_app("fit", sample="factor_zoo", method="lasso")
    assert figures(app)["Kept"] == f"{len(found.kept)} of 30"
    assert figures(app)["L1 penalty"] == number(found.l1)
    assert "Dropped" in drawn(app)


def test_a_step_that_is_too_large_is_the_headline(open_app):
    app = open_app("fit", method="sgd", learning_rate=3)
    assert "ran away" in app.subheader[0].value
    assert "Lower the step size" in app.info[0].value


def test_separation_is_named_and_the_controls_stay(open_app):
    app = open_app("fit", method="logistic", noise=0)
    assert "separation" in app.error[0].value
    assert not switch(app, "method", "ols").error


@pytest.mark.parametrize("method", METHODS)
def test_a_report_is_built_without_a_session_and_leaves_nothing_shared(method):
    st.session_state.clear()
    fit = engine.fit(engine.sample("indices"), "Nasdaq", "S&P 500", method, horizon=1)
    report = fit_report(fit, engine.diagnose(fit), score(fit))
    assert "unseen rows" in report.answer
    assert ("ROC curve" in report.charts) == (method == "logistic")
    assert METHODS[method].title in report_html(report)
    assert not st.session_state
