import numpy as np
import pytest

import engine
from components import text
from components.fit.answer import headline
from engine.wording import number


def answer(app):
    return app.subheader[0].value


def tables(app):
    return " ".join(element.proto.body for element in app.get("html"))


def press(app, label):
    return next(button for button in app.button if label in button.label).click().run()


def test_the_page_opens_on_the_simple_sample_with_classical_errors_and_the_truth(open_app):
    app = open_app("fit")
    slope = engine.fit(engine.sample(), "Y", "X", errors="classical").coefficients.loc["X"]
    assert f"{number(slope['low'])} to {number(slope['high'])}" in answer(app)
    assert "Truth" in tables(app)
    assert number(slope["std_error"], 4) in tables(app)


@pytest.mark.parametrize(
    ("broken", "remedy", "choice"),
    [
        ("curvature", "Add the square", ("product", "X²")),
        ("changing_variance", "Use HC3", ("errors", "hc3")),
        ("autocorrelation", "Use robust errors", ("errors", "robust")),
        ("collinearity", "Drop", ("x", "X")),
        ("fat_tails", "Huber", ("method", "huber")),
    ],
)
def test_one_click_applies_a_remedy_and_the_address_follows(open_app, broken, remedy, choice):
    app = press(open_app("fit", broken=broken, tab="assumptions"), remedy)
    assert app.query_params[choice[0]] in (choice[1], [choice[1]])
    assert not [button for button in app.button if remedy in button.label]


def test_price_levels_are_headed_by_the_unit_root_warning(open_app):
    app = open_app("fit", sample="indices", levels=1)
    assert "random walk" in app.warning[0].value
    assert "rises by 1.18%" in answer(press(app, "Fit returns instead"))


def test_a_predictor_built_from_the_targets_prices_makes_a_prediction(open_app):
    app = open_app("fit", sample="indices", x="Nasdaq volatility 10", horizon=5)
    assert "`Nasdaq volatility 10` can predict `Nasdaq return, next 5 days`" in answer(app)


def test_the_builder_adds_a_predictor(open_app):
    app = open_app("fit", folds=["terms"], sample="indices")
    app.selectbox(key="build-kind").select("distance")
    assert "S&amp;P 500 distance from average 5" in tables(press(app, "Add to predictors"))


@pytest.mark.parametrize(
    "address",
    [
        *({key: "nonsense"} for key in ("sample", "y", "x", "method", "errors", "n", "tab")),
        *({"n": "99999999999"}, {"seed": "-1"}, {"noise": "nan"}, {"exclude": "5000"}, {"x": "Y"}),
    ],
)
def test_a_nonsense_link_names_the_value_and_the_page_still_works(open_app, address):
    app = open_app("fit", **address)
    assert f"`{next(iter(address.values()))}`" in app.warning[0].value
    assert "rises by 2.05" in answer(app)


def test_a_model_that_cannot_be_fitted_keeps_its_controls(open_app):
    app = open_app("fit", folds=["sample"], sample="multiple", n=3)
    assert app.error
    app.number_input(key="control-n").set_value(100).run()
    assert not app.error
    assert "clear link" in answer(app)


def test_changing_the_data_drops_the_model_that_was_made_for_the_old_data(open_app):
    app = open_app("fit", sample="multiple", x="X_2", exclude="3-4")
    app.selectbox(key="control-sample").select("indices").run()
    assert "Nasdaq" in answer(app)
    assert not app.warning
    assert set(app.query_params) == {"sample"}


@pytest.mark.parametrize(("tab", "charts"), [("added", 5), ("plane", 3), ("influence", 3)])
def test_with_many_predictors_each_tab_adds_its_pictures(open_app, tab, charts):
    assert len(open_app("fit", sample="portfolios", tab=tab).get("plotly_chart")) == charts


def test_classical_errors_do_not_follow_the_user_to_real_data(open_app):
    app = open_app("fit", sample="simple", errors="classical")
    app.selectbox(key="control-sample").set_value("indices").run()
    assert app.selectbox(key="control-errors").value == "robust"


@pytest.mark.parametrize("column", ["a`b", "`c`", ":smile:", "$x$", "<b>x</b>", "*a*"])
def test_a_name_in_a_sentence_stays_whole(column):
    written = text.sentence(f"When `{column}` rises, `y` falls.")
    assert written == f"When {text.name(column)} rises, `y` falls."


@pytest.mark.parametrize(("blur", "verdict"), [(1, "Looks like a leak"), (10, "Evidence")])
def test_a_predictor_that_has_seen_the_next_return_is_called_a_leak(blur, verdict):
    returns = engine.returns(engine.sample("indices")).frame["Nasdaq"]
    noise = np.random.default_rng(0).normal(0, blur * returns.std(), len(returns))
    frame = returns.to_frame().assign(tip=returns.shift(-1) + noise)
    data = engine.Dataset(frame, {"Nasdaq": "return", "tip": "level"}, "daily")
    assert headline(engine.fit(data, "Nasdaq", "tip", horizon=1)).startswith(verdict)


def test_a_thin_out_of_sample_gain_is_put_down_to_possible_luck(open_app):
    said = answer(open_app("fit", sample="indices", x="Nasdaq lag 1"))
    assert "beat the plain average" in said
    assert "luck could give" in said
