import pytest

import engine
from components.export.report import report_html
from components.export.sheets import csv_files
from components.model_picker import READY_MADE
from components.validation.answer import r2_text, stats
from components.validation.details import validation_report
from engine import Feature
from engine.methods.registry import METHODS

SIGNALS = [Feature(kind, "S&P 500", window) for kind, window in READY_MADE.items()]


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def tables(app):
    return "".join(element.proto.body for element in app.get("html"))


def test_it_opens_on_a_real_prediction_that_fails_out_of_sample(open_app):
    app = open_app("validation")
    assert "lost to the plain mean" in app.subheader[0].value
    shown = figures(app)
    assert shown["Out-of-sample R²"].startswith("−")
    assert not shown["In-sample R²"].startswith("−")
    assert {"Hit rate", "Always up"} <= set(shown)


def test_every_control_reaches_the_engine(open_app):
    choices = {"train": "rolling", "train_rows": 900, "refit": 400, "gap": 7, "horizon": 10}
    app = open_app("validation", method="ridge", **choices)
    schedule = {"min_train": 900, "window": 900, "refit": 400, "gap": 7, "ahead": 10}
    found = engine.walk_forward(engine.sample("indices"), "S&P 500", SIGNALS, "ridge", **schedule)
    assert figures(app)["Out-of-sample R²"] == r2_text(found.summary["oos_r2"])
    assert figures(app)["Rows scored"] == f"{found.summary['n']:,.0f}"


def test_a_small_gain_is_not_announced_as_a_win(open_app):
    app = open_app("validation", method="ridge", train="rolling", gap=100)
    assert "beat the plain mean" in app.subheader[0].value
    assert "luck could give" in app.subheader[0].value


def test_undated_rows_get_shuffled_folds(open_app):
    app = open_app("validation", sample="simple", k=4)
    found = engine.k_fold(engine.sample("simple"), "Y", "X", folds=4)
    assert figures(app)["Out-of-sample R²"] == r2_text(found.summary["oos_r2"])
    assert "luck" not in app.subheader[0].value
    assert "Hit rate" not in figures(app)


def test_a_hit_rate_stands_beside_the_commoner_answer(open_app):
    shown = figures(open_app("validation", sample="admissions", method="logistic"))
    assert shown["Always no"] == "68.2%"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_walks_forward_with_its_coefficients_tab(open_app, method):
    address = {"sample": "markets", "mode": "predict", "refit": 500, "check": "coefficients"}
    app = open_app("validation", method=method, **address)
    assert app.subheader[0].value.startswith(METHODS[method].title)
    assert not app.error


def test_the_leaderboard_has_the_mean_and_says_what_it_left_out(open_app):
    app = open_app("validation", check="leaderboard", rivals=["lasso", "logistic", "kernel"])
    assert all(name in tables(app) for name in ("The plain mean", "Lasso", "Least squares"))
    notes = " ".join(caption.value for caption in app.caption)
    assert "Kernel is left out" in notes
    assert "Logistic predicts a chance" in notes


def test_an_impossible_split_gets_a_message_and_keeps_its_control(open_app):
    app = open_app("validation", train_rows=99_999)
    assert "none is left to predict" in app.error[0].value
    app.number_input(key="control-train_rows").set_value(500).run()
    assert not app.error


@pytest.mark.parametrize("dated", [True, False])
def test_the_report_holds_every_table_and_keeps_names_as_text(dated):
    frame = engine.sample("factors").frame.rename(columns={"HML": "<i>v</i>"})
    call = engine.walk_forward if dated else engine.k_fold
    rows = frame if dated else frame.reset_index(drop=True)
    result = call(rows, "SMB", ["Mkt-RF", "<i>v</i>"], "ridge", **{"refit": 300} if dated else {})
    report = validation_report(result, stats(result), engine.leaderboard(result, ["ols"]))
    assert list(report.tables) == ["Scores", "Leaderboard", "Predictions", "Each fit"]
    assert len(csv_files(report)) >= 4
    assert "<i>v</i>" not in report_html(report)
