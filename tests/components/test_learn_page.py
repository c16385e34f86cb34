import json
import re

import pytest

import engine
from components.frame import page_path
from components.glossary import GLOSSARY
from components.lessons import stage
from components.lessons.navigation import COURSE

# For each screen, choices on the way to the lesson's point, and last the ones that make it.
TRIES = {
    (1, 1): [{"moves": "5_5"}, {"moves": "-20_22", "reveal": 1}],
    (2, 1): [{"moves": "0_" * 11 + "-2"}, {"moves": "0_" * 11 + "-60"}],
    (3, 1): [{"classes": 5}, {"classes": 100}],
    (4, 1): [{"angle": "plane"}, {"angle": "front"}],
    (5, 1): [{"alike": 0.5}, {"alike": 0.99}],
    (5, 2): [{"fine": 100}, {"fine": 3}],
    (6, 1): [{"angle": "dots"}, {"angle": "residuals"}],
    (6, 2): [{"lesson_seed": 3}],
    (7, 1): [{"bends": 3}, {"bends": 15}],
    (7, 2): [{"nearby": 0.8}, {"nearby": 0.1}],
    (8, 1): [{"fine": 700}, {"fine": 150}],
    (9, 1): [{"umbrella": 0.95}, {"umbrella": 0.2}],
    (10, 1): [{"stride": 1}, {"stride": 2.2}],
    (11, 1): [{"angle": "returns", "lesson_seed": 5}, {"angle": "returns"}],
    (12, 1): [{"angle": "forward", "lesson_seed": 0}, {"angle": "forward"}],
    (12, 2): [{"angle": "forward"}],
}
JARGON = (
    *("residual", "least squares", "outlier", "robust", "huber", "ransac", "slope", "interval"),
    *("predictor", "plane", "correlation", "collinearity", "ridge", "penalty", "r²", "assumption"),
    *("polynomial", "degree", "overfitting", "kernel", "bandwidth", "lasso", "logistic"),
    *("threshold", "gradient descent", "step size", "random walk", "return", "signal"),
    *("walk forward", "cross-validation", "noise"),
    # No lesson explains these, so none may use them.
    *("coefficient", "intercept", "p-value", "variance", "rmse", "estimate", "significan"),
)


def visit(app, **address):
    app.query_params.clear()
    app.query_params.update({key: str(value) for key, value in address.items()})
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception, app.exception[0].stack_trace


def words_on(app):
    """Everything written on the page, apart from the picture and the row of navigation."""
    buttons = [button for button in app.button if not (button.key or "").startswith("lesson-")]
    texts = [one.value for one in (*app.markdown, *app.subheader, *app.caption)]
    labels = [one.label for one in (*buttons, *app.metric, *app.select_slider)]
    options = [option for group in app.get("button_group") for option in group.options]
    return " ".join(texts + labels + options)


def words_in_pictures(app):
    specs = " ".join(chart.proto.spec for chart in app.get("plotly_chart"))
    found = re.findall(r'"(?:name|text)": ?("[^"]*")', specs)
    return " ".join(map(json.loads, found))


def test_every_screen_is_short_and_uses_no_term_before_it_is_set_in_bold(open_app):
    app, explained = open_app("learn"), set()
    for place in COURSE:
        where = {"lesson": place.number, "part": place.step}
        tries = [{"guess": 1} | choices for choices in TRIES[place.number, place.step]]
        for choices in [{}, {"guess": 1}, *tries]:
            text = words_on(visit(app, **where, **choices))
            assert not app.warning and not app.error
            assert len(text.split()) <= 120, (where, choices)
            bold = " ".join(re.findall(r"\*\*(.+?)\*\*", text)).lower()
            explained |= {term for term in JARGON if term in bold}
            everything = f"{text} {words_in_pictures(app)}".lower()
            assert {term for term in JARGON if term in everything} <= explained, (where, choices)
        assert place.part.moral in text, where


@pytest.mark.parametrize("place", COURSE, ids=lambda place: place.name)
def test_a_screens_terms_are_in_the_glossary_and_its_answer_among_its_guesses(place):
    assert set(place.part.terms.values()) <= set(GLOSSARY)
    assert place.part.answer in (*place.part.guesses, None)


def test_the_lab_opens_on_the_same_data_and_model_from_its_address_alone(open_app, monkeypatch):
    labs, real = [], stage._open
    monkeypatch.setattr(
        stage, "_open", lambda lab, seed: (labs.append((lab, seed)), real(lab, seed))
    )
    learner = open_app("learn")
    for place in COURSE:
        choices = TRIES[place.number, place.step][-1]
        app = learner.switch_page(str(page_path("learn")))
        visit(app, lesson=place.number, part=place.step, **choices)
        press(app, "Open in the lab")
        assert not app.warning or place.number == 11, place  # there, prices as levels are warned of
        assert not app.error, place
        lab, seed = labs[-1]
        if isinstance(lab.data, str):
            wanted = engine.sample(lab.data, **{"seed": seed, **lab.settings})
            app = open_app(lab.page, **app.query_params)
        else:
            wanted = lab.data
        calls = [key[0] for shelf in app.session_state["cache"].values() for key in shelf]
        data, spec = next(
            c[:2] for c in calls[::-1] if any(isinstance(a, engine.Spec) for a in c[1:2])
        )
        assert data.frame.equals(wanted.frame), place
        for field in ("target", "predictors", "method", "options", "horizon", "levels"):
            assert getattr(spec, field) == getattr(lab.spec, field), place


def test_a_guess_is_judged_only_once_the_picture_bears_the_answer_out(open_app):
    app = open_app("learn", lesson=7)
    press(app, "Better, then worse")
    assert "Your guess: Better, then worse" in words_on(app)
    app.select_slider(key="control-bends").set_value(4).run()
    assert "best so far" in words_on(app) and "You guessed" not in words_on(app)
    app.select_slider(key="control-bends").set_value(15).run()
    assert "You guessed right" in words_on(app)
    assert "You guessed “No different”" in words_on(visit(app, lesson=7, bends=15, guess=3))


def test_the_quiz_asks_again_for_each_new_picture(open_app):
    app = open_app("learn", lesson=6, part=2)
    press(app, "A bend")
    assert "The answer is “A funnel”" in words_on(app)
    press(app, "Next picture")
    assert "made with" not in words_on(app)
    press(app, "A bend")
    assert "You guessed right" in words_on(app)


def test_a_new_sample_keeps_the_guess_and_puts_dragged_things_back(open_app):
    app = open_app("learn", lesson=1, guess=2, moves="-9_12")
    press(app, "New sample")
    assert app.query_params == {"lesson": "1", "guess": "2", "lesson_seed": "1"}
    assert "Seed 1" in words_on(app)


def test_moving_on_or_resetting_forgets_all_but_the_presenter_view(open_app):
    app = open_app("learn", lesson=5, alike=0.9, guess=2, lesson_seed=7, present=1)
    press(app, "Reset")
    assert app.query_params == {"lesson": "5", "present": "1"}
    press(app, "Agree better")
    press(app, "Next")
    assert app.query_params == {"lesson": "5", "part": "2", "present": "1"}
    press(app, "Next")
    press(app, "Back")
    assert app.query_params == {"lesson": "5", "part": "2", "present": "1"}


@pytest.mark.parametrize(
    "address",
    [
        {"lesson": 13},
        {"lesson": 1, "part": 2},
        {"lesson": 1, "guess": 9},
        {"lesson": 1, "moves": "1_2_3"},
        {"lesson": 1, "moves": "nan_1"},
        {"lesson": 2, "moves": "far"},
        {"lesson": 3, "classes": 10**9},
        {"lesson": 4, "lesson_seed": -1},
    ],
)
def test_a_bad_link_gets_a_message_and_the_lesson_still_plays(open_app, address):
    app = open_app("learn", **address)
    assert len(app.warning) == 1 and app.subheader[0].value.endswith("?")
