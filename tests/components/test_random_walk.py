"""Seeded walks over every page's controls. Whatever is chosen, there is never a traceback."""

import os
import random
from itertools import product

import numpy as np
import pandas as pd
import pytest
import streamlit as st

from components import controls, state

DATA_PAGES = ["data", "fit", "regularization", "validation", "factors", "signal"]
TABLES = [None, "holed prices", "mixed", "five months"]
WALKS = [("home", None), ("learn", None), *product(DATA_PAGES, TABLES)]
# A longer hunt: WALK_STEPS=200 WALK_SEED=7 uv run pytest -k walk_over
STEPS = int(os.environ.get("WALK_STEPS", "12"))
SEED = os.environ.get("WALK_SEED", "0")


def awkward_tables():
    rng = np.random.default_rng(0)
    days = pd.bdate_range("2020-01-01", periods=400)
    prices = pd.DataFrame(100 * np.exp(rng.normal(0, 0.01, (400, 3)).cumsum(axis=0)), index=days)
    prices.columns = ["<b>x</b>", "*a* `$x$`", "=1+1"]
    holed = prices.mask(rng.random(prices.shape) < 0.1).drop(days[150:190])
    holed.iloc[20, 0] = -1.0
    mixed = pd.DataFrame(
        {
            "same": 1.0,
            "empty": np.nan,
            "a": rng.normal(size=40),
            "flag": np.arange(40) == 7,
            "text": rng.choice(["u", "v", "w"], 40),
            "const": rng.normal(size=40) * 1e12,
        }
    ).astype({"flag": float})
    mixed["twin"] = mixed["a"] * 2
    months = pd.date_range("2020-01-31", periods=5, freq="ME")
    short = pd.DataFrame(rng.normal(0, 0.03, (5, 2)), index=months, columns=["A", "B"])
    return {"holed prices": holed, "mixed": mixed, "five months": short}


def number_for(box, rng):
    low = box.min if box.min is not None and box.min > -1e9 else -5
    value = min(low + rng.choice([0, 1, 2, 7, 60, 300]), box.max if box.max is not None else 1e9)
    return int(value) if box.proto.data_type == box.proto.INT else float(value)


def value_of(widget, shown):
    """The harness lists options as shown, and wants them back as the values behind those."""
    titles = getattr(widget.format_func, "__self__", None)
    if isinstance(titles, dict):
        return next((value for value, title in titles.items() if title == shown), shown)
    return shown


def moves(app, rng, table):
    """Each is a widget and a value for it."""

    def option(widget):
        return value_of(widget, rng.choice(widget.options))

    for w in [*app.selectbox, *app.radio, *app.select_slider, *app.get("button_group")]:
        if w.options:
            many = isinstance(w.value, list)
            yield w, [option(w)] if many else option(w)
    for w in app.multiselect:
        yield w, list({option(w): 0 for _ in range(rng.choice([0, 1, 2, 4])) if w.options})
    for w in [*app.toggle, *app.checkbox]:
        yield w, not w.value
    for w in app.number_input:
        yield w, number_for(w, rng)
    for w in app.slider:
        if isinstance(w.value, int | float):
            yield w, type(w.value)(rng.choice([w.min, w.max, w.min + w.step]))
    for w in [*app.text_input, *app.text_area]:
        yield w, rng.choice(["", "<i>?", "0"])
    for w in app.button:
        if "Download" not in w.label:
            yield w, True
    for w in app.file_uploader if table else ():
        yield w, as_upload(table)


def as_upload(table):
    frame = awkward_tables()[table]
    text = frame.to_csv(index=isinstance(frame.index, pd.DatetimeIndex))
    return f"{table}.csv", text.encode(), "text/csv"


@pytest.fixture
def wandering(monkeypatch):
    """The harness cannot click tabs or folds, so tabs open at random and folds are all open."""
    rng, tabs, fold = random.Random(SEED), controls.tabs, controls.fold

    def any_tab(key, titles):
        state.choose({key: rng.choice(list(titles))})
        return tabs(key, titles)

    def open_fold(label, key, *more, **keywords):
        st.session_state[f"fold-{key}"] = True
        return fold(label, key, *more, **keywords)

    def no_network(*arguments, **keywords):
        raise AssertionError("a control reached for the network without its Download button")

    monkeypatch.setattr(controls, "tabs", any_tab)
    monkeypatch.setattr(controls, "fold", open_fold)
    monkeypatch.setattr("socket.socket.connect", no_network)
    monkeypatch.setattr("curl_cffi.requests.Session.request", no_network)


@pytest.mark.parametrize(("page", "table"), WALKS)
def test_no_walk_over_the_controls_raises(open_app, wandering, page, table):
    rng, trail = random.Random(f"{SEED} {page} {table}"), []
    app = open_app(page, sample="upload") if table else open_app(page)
    for step in range(STEPS):
        choices = [move for move in moves(app, rng, table) if not move[0].disabled]
        # The source changes seldom, or no walk would stay on its awkward table for long.
        odds = [0.2 if widget.key == "control-sample" else 1 for widget, _ in choices]
        [(widget, value)] = rng.choices(choices, odds)
        if table and step == 0:
            widget, value = app.file_uploader[0], as_upload(table)
        trail.append((widget.label, str(value)[:40]))
        widget.set_value(value).run()
        failure = app.exception and app.exception[0]
        assert not failure, (failure.value, failure.stack_trace[-2:], app.query_params, trail)
