"""Lesson 12: the best of a hundred noise signals, and shuffled tests, against a walk forward."""

import numpy as np
import plotly.graph_objects as go

from components import controls
from components.cache import cached
from components.charts.base import Trace, axis, figure, line, rule
from components.charts.palette import DATA, FIT, FLAGGED, REFERENCE, faded
from components.display import Stat
from components.lessons.lesson import Chart, Lab, Lesson, Part, Scene
from components.lessons.picture import animated, many_lines
from engine.studies.lessons.finding import fixed
from engine.studies.lessons.fooling import COMBINED, HORIZON, PAST, Tournament, tournament, trials
from engine.validation.out_of_sample import OutOfSample
from engine.wording import percent

STAGES = {"past": "Pick the best", "forward": "Walk forward"}
TESTS = {"shuffled": "Shuffled", "forward": "Walk forward"}
FIELD_STEP, WINNER_STEP, FRAME_STEP = 20, 4, 20  # days between the points that are drawn
SECONDS = 3


def play_best(seed: int) -> Scene:
    stage = controls.segments("Stage", "angle", STAGES, "past", label_visibility="collapsed")
    race, forward = cached(tournament, seed), stage == "forward"
    chart = Chart(race_chart(race, forward), "What a hundred noise signals earned, and the best")
    stats = [
        Stat("When picked", percent(race.past_gain, 0), "summed_gain"),
        Stat("On new days", percent(race.later_gain, 0), "walk_forward"),
    ]
    return Scene([chart], Lab("noise_signals", race.spec), race.finding if forward else None, stats)


def race_chart(race: Tournament, forward: bool) -> go.Figure:
    last = len(race.gains) - 1

    def winner(start: int, stop: int, name: str, colour: str) -> Trace:
        days = np.arange(start, stop + 1, WINNER_STEP)
        return line(days, race.gains[days, race.winner], name, colour, 3.5)

    def onwards(stop: int) -> Trace:
        return winner(PAST, stop, "On new days", FIT)

    days = np.arange(0, (last if forward else PAST) + 1, FIELD_STEP)
    x, y = many_lines(days, race.gains[days].T)
    field = line(x, y, "All 100", faded(REFERENCE, 0.35), 1, zorder=-1)
    traces = [onwards(last)] * forward + [winner(0, PAST, "The best", FLAGGED), field]
    axes = axis("Day", range=[0, last]), axis("Gain, added up", percent=True, range=race.gain_range)
    chart = figure(traces, *axes, shapes=[rule(x=PAST), rule(y=0)], hovermode=False)
    chart.layout["legend"]["traceorder"] = "reversed"
    frames = [[onwards(stop)] for stop in range(PAST, last + 1, FRAME_STEP)]
    return animated(chart, frames, SECONDS) if forward else chart


def play_shuffled(seed: int) -> Scene:
    test = controls.segments("Test", "angle", TESTS, "shuffled", label_visibility="collapsed")
    both, forward = cached(trials, seed), test == "forward"
    shown = both.forward if forward else both.shuffled
    chart = Chart(forecast_chart(shown), "Forecasts for hidden days, and what happened")
    scores = zip(("Shuffled R²", "Walk-forward R²"), both.scores, strict=True)
    stats = [Stat(name, fixed(score, 2), "oos_r2") for name, score in scores]
    schedule = {"train": None, "train_rows": PAST, "refit": HORIZON, "gap": None}
    lab = Lab("noise_signals", shown.spec, page="validation", choices=schedule)
    return Scene([chart], lab, both.finding if forward else None, stats)


def forecast_chart(test: OutOfSample) -> go.Figure:
    design, score = test.design, fixed(test.summary["oos_r2"], 2)
    forecasts = test.predictions.reindex(design.index)
    traces = [
        line(design.positions, design.y, "What happened", DATA, 2),
        line(design.positions, forecasts, f"Forecast for a hidden day: R² {score}", FIT, 2),
    ]
    up = axis(f"Return over the next {HORIZON} days", percent=True)
    return figure(traces, axis("Day"), up, shapes=[rule(y=0)], hovermode=False)


LESSON = Lesson(
    "Fooling yourself",
    "backtests",
    (
        Part(
            setup="A **signal** says each day whether to bet on a share rising or falling. We made "
            "100 from pure noise, and picked the best over 500 days. To **walk forward** is to try "
            "it on days that come later.",
            question="How will our champion do on the next 500 days?",
            guesses=("It keeps winning", "Like any other signal", "It loses it all back"),
            answer="Like any other signal",
            task="Walk forward. Then try new samples.",
            moral="Like any other: it may win or lose. The best of 100 always looks brilliant, so "
            "count your tries, and judge on days that had no say in the choice.",
            play=play_best,
            terms={"Signal": "signal", "Walk forward": "walk_forward"},
            formula=r"1 - 0.95^{100} \approx 99.4\%",
            symbols="If one noise signal has a 5% chance of looking real, this is the chance that "
            "at least one of 100 unrelated ones does.",
            seed=24,  # a typical champion, which goes on to rank near the middle
        ),
        Part(
            setup=f"Now {COMBINED} noise signals together forecast the next {HORIZON} days. We "
            "test them by shuffled **cross-validation**: hide some days at random, learn from the "
            "rest, and forecast the hidden ones. It looks like real skill!",
            question="Will it last if we learn only from earlier days?",
            guesses=("Yes, all of it", "About half of it", "None of it"),
            answer="None of it",
            task="Switch the test to a walk forward.",
            moral="None of it. A hidden day shares nearly all its future with its neighbours, so "
            "shuffling leaks the answers. With dates, always test forward in time.",
            play=play_shuffled,
            terms={"Cross-validation": "cross_validation", "Walk forward": "walk_forward"},
            formula=r"R^2 = 1 - \frac{\text{total of squares of the forecasts}}"
            r"{\text{total of squares of guessing the average}}",
            symbols="On hidden days it can fall below zero: the plain average then did better.",
        ),
    ),
)
