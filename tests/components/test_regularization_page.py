import numpy as np
import pytest

import engine
from components.charts.line_ends import LINE_HEIGHT, line_ends
from components.charts.paths import path_chart
from components.export.report import report_html
from components.regularization.answer import stats
from components.regularization.details import path_report
from engine.wording import number

ZOO = engine.sample("factor_zoo")
XS = list(ZOO.frame.columns.drop("Y"))


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def test_it_opens_on_the_zoo_at_the_best_penalty_and_says_what_is_real(open_app):
    app, path = open_app("regularization"), engine.path(ZOO, "Y", XS)
    kept = path.cv["kept"][path.best]
    assert (
        f"keeps {kept} of 30 predictors: all 4 real ones, and {kept - 4}" in app.subheader[0].value
    )
    assert figures(app)["L1 penalty"] == number(path.best)
    assert len(app.get("plotly_chart")) == 2


def test_the_slider_and_its_buttons_move_along_the_path(open_app):
    app, path = open_app("regularization"), engine.path(ZOO, "Y", XS)
    app.select_slider(key="control-step").set_value(0).run()
    assert "keeps no predictor" in app.subheader[0].value
    assert figures(press(app, "Simplest"))["L1 penalty"] == number(path.one_se)
    assert figures(press(app, "Best"))["L1 penalty"] == number(path.best)


def test_a_place_on_the_path_survives_a_new_sample_but_not_new_data(open_app):
    app = open_app("regularization", step=80)
    assert press(app, "New sample").select_slider(key="control-step").value == 80
    app.selectbox(key="control-sample").set_value("portfolios").run()
    assert app.subheader[0].value.startswith("At the best penalty")


def test_the_mix_reaches_the_engine(open_app):
    app = open_app("regularization", penalty="elastic_net", mix=0.2)
    chosen = engine.fit(ZOO, "Y", XS, "elastic_net", mix=0.2).estimate.chosen
    assert figures(app)["L2 penalty"] == number(chosen["l2"])


@pytest.mark.parametrize(
    "address",
    [
        {"penalty": "ridge", "along": "survival"},
        {"penalty": "ridge", "along": "entry"},
        {"sample": "simple", "along": "entry"},
        {"sample": "indices", "along": "entry", "step": 0},
        {"sample": "admissions", "along": "survival", "standardize": 0},
        {"n": 20, "k": 3, "intercept": 0},
    ],
)
def test_every_kind_of_data_and_tab_gives_an_answer(open_app, address):
    app = open_app("regularization", **address)
    assert app.subheader[0].value.startswith("At th")
    assert not app.error


def test_too_few_rows_get_a_message_and_keep_the_controls(open_app):
    app = open_app("regularization", n=4)
    assert "Too few rows" in app.error[0].value
    assert app.multiselect(key="control-x").value == XS


def test_a_target_that_wanders_is_flagged(open_app):
    assert "wanders" in open_app("regularization", sample="credit").warning[0].value


def test_names_stay_text_in_the_chart_and_the_report():
    frame = ZOO.frame.rename(columns={"F03": "<b>x</b>"})
    path = engine.path(frame, "Y", frame.columns.drop("Y"))
    labels = [note.text for note in path_chart(path, path.best).layout.annotations]
    assert "&lt;b&gt;x&lt;/b&gt;" in labels
    assert "<b>x</b>" not in report_html(path_report(path, path.best, stats(path, path.best)))


def test_names_at_the_ends_of_lines_keep_their_order_and_do_not_overlap():
    ends = {"a": 0.0, "b": 0.001, "c": 0.002, "d": 0.99, "e": 1.0}
    labels = line_ends({name: (y, "#000") for name, y in ends.items()}, 0, 1, 292)["annotations"]
    places = np.array([label["y"] for label in labels])
    assert [label["text"] for label in labels] == list(ends)
    assert np.diff(places).min() * 200 >= LINE_HEIGHT - 1e-9
    assert places.min() >= 0 and places.max() <= 1


@pytest.mark.parametrize(("address", "fixed"), [({}, False), ({"step": 10}, True)])
def test_the_best_penalty_goes_to_fit_as_one_to_be_tuned(open_app, address, fixed):
    app = press(open_app("regularization", **address), "Open in Fit")
    assert app.selectbox(key="control-method").value == "lasso"
    assert (app.number_input(key="control-l1").value is not None) == fixed
