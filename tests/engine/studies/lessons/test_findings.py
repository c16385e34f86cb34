"""Each sentence is read back and held against numbers worked out without the engine."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import StandardScaler

import engine
from engine.data.samples import ZOO
from engine.data.teaching import SIGNALS
from engine.studies.lessons import (
    beat_the_line,
    downhill,
    flexibility,
    fooling,
    holding_fixed,
    luck,
    one_point,
    random_walks,
    residuals,
    selection,
    twins,
    yes_or_no,
)

SEEDS = range(40)
MOVE = st.integers(-400, 400).map(lambda halves: halves / 2)


def numbers(finding):
    assert not re.search(r"\b(nan|inf)\b", finding.sentence)
    found = re.findall(r"−?\d[\d,]*(?:\.\d+)?", finding.sentence.replace("R²", ""))
    return [float(text.replace("−", "-").replace(",", "")) for text in found]


def shown(values, decimals=1):
    return pytest.approx(values, abs=0.501 * 10**-decimals)


def columns(name, seed, **settings):
    return engine.sample(name, seed=seed, **settings).frame.to_numpy().T


def smallest_total(x, y):
    return np.polyfit(x, y, 1, full=True)[1][0]


@given(st.integers(0, 10**6), MOVE, MOVE)
def test_no_line_beats_least_squares_wherever_it_is_dragged(seed, left, right):
    game = beat_the_line.contest(seed, (left, right))
    assert game.total >= game.smallest == pytest.approx(smallest_total(*columns("exams", seed)))


def test_a_line_is_called_close_or_a_tie_only_when_it_is():
    verdicts = set()
    for seed in SEEDS:
        x, y = columns("exams", seed)
        best = np.polyval(np.polyfit(x, y, 1), beat_the_line.HANDLES)
        for lift in (0, 1, 4, 12):
            game = beat_the_line.contest(seed, tuple(best + lift - beat_the_line.START))
            total = np.sum((y - np.interp(x, beat_the_line.HANDLES, game.handles)) ** 2)
            ratio, finding = total / smallest_total(x, y), game.finding(revealed=False)
            said = numbers(finding)
            assert said[0] == shown(total, 0)
            assert ("ties" in finding.sentence) == (ratio < 1.005)
            assert ("better line" in finding.sentence) == (ratio >= 1.1) != finding.bears_out
            if "more than" in finding.sentence:
                assert said[1] == shown(100 * (ratio - 1), 0)
            if "times" in finding.sentence:
                assert said[1] == shown(ratio)
            verdicts.add(finding.sentence[-8:])
    assert len(verdicts) == 3


def test_the_robust_lines_are_said_to_hold_only_when_they_moved_half_as_far_or_less():
    rng, held = np.random.default_rng(0), []
    for seed in SEEDS:
        count = rng.choice([1, 1, 2, 5, 12])
        moves = np.zeros(12)
        moves[rng.choice(12, count, replace=False)] = rng.choice([-90, -40, -3, 25, 90], count)
        pull = one_point.steer(seed, tuple(moves))
        x, before = columns("exams", seed, noise=one_point.NOISE)
        after = pull.after["ols"].actual
        change = np.polyval(np.polyfit(x, after - before, 1), [0, 13])
        np.testing.assert_allclose((after - before) @ pull.pulls, change, atol=1e-9)
        moved, plain, huber, ransac = numbers(pull.finding)
        assert (moved, plain) == (count, shown(np.abs(change).max()))
        assert pull.finding.bears_out == (plain >= 5 and max(huber, ransac) <= plain / 2)
        held.append(pull.finding.bears_out)
    assert any(held) and not all(held)


def test_the_last_dot_dragged_far_down_always_makes_the_point():
    assert all(one_point.steer(seed, (0,) * 11 + (-60,)).finding.bears_out for seed in SEEDS)


@pytest.mark.parametrize("move", [-200, 200])
def test_every_dot_dragged_to_one_edge_gets_a_way_out(move):
    assert not one_point.steer(0, (move,) * 11 + (0,)).finding.bears_out
    with pytest.raises(engine.InputError, match="Press Reset"):
        one_point.steer(0, (move,) * 12)


def test_the_intervals_that_catch_the_truth_are_counted_right():
    lines = [stats.linregress(*columns("exams", seed)) for seed in range(200)]
    slopes, errors = np.array([(line.slope, line.stderr) for line in lines]).T
    caught = np.abs(slopes - 4) <= stats.t.ppf(0.975, 10) * errors
    assert stats.t.ppf(0.975, 10) == shown(2.23, 2)  # as in the lesson's formula
    for first, count in [(seed, size) for seed in range(0, 100, 5) for size in (2, 30, 100)]:
        finding, run = luck.classes(first, count).finding, slice(first, first + count)
        catches = caught[run].sum()
        assert numbers(finding) == shown([count, slopes[run].min(), slopes[run].max(), 4, catches])
        assert finding.bears_out == (count == 100 and abs(catches - 95) <= 4)


def test_the_firefighters_slope_changes_sign_in_every_sample():
    for seed in SEEDS:
        crew, size, damage = columns("fires", seed)
        together = sm.OLS(damage, sm.add_constant(np.c_[crew, size])).fit().params[1]
        finding = holding_fixed.fires(seed).finding
        assert numbers(finding) == shown([np.polyfit(crew, damage, 1)[0], -together])
        assert finding.bears_out and re.search("more in damage.*less", finding.sentence)


def reading_slopes(seed, likeness, penalty):
    slopes = []
    for turn in range(twins.CLASSES):
        *x, y = columns("twins", seed + turn, likeness=likeness)
        scaled = StandardScaler().fit_transform(np.transpose(x))
        slopes.append(Ridge(penalty).fit(scaled, y).coef_[0] / x[0].std())
    return [min(slopes), max(slopes)]


@pytest.mark.parametrize("seed", range(0, 120, 12))
def test_twins_wobble_and_ridge_steadies_them(seed):
    apart, alike = twins.planes(seed, 0.0), twins.planes(seed, 0.99)
    plain = reading_slopes(seed, 0.99, 0)
    finding = twins.wobbling(alike, apart)
    assert finding.bears_out and numbers(finding) == shown(plain + reading_slopes(seed, 0.0, 0))
    assert not twins.wobbling(apart, apart).bears_out
    for penalty in (3, 100):
        ridge = reading_slopes(seed, 0.99, penalty)
        finding = twins.steadying(twins.planes(seed, 0.99, penalty), alike)
        assert finding.bears_out and numbers(finding)[:4] == shown(ridge + plain)
        assert ("below the true 4" in finding.sentence) == (ridge[1] < 3.9)


def test_the_four_sets_share_their_figures_in_every_sample():
    for seed in SEEDS:
        sets = residuals.quartet(seed)
        for fit in sets.fits:
            line = stats.linregress(fit.design.x[:, 0], fit.actual)
            assert numbers(sets.finding) == shown([line.slope, line.rvalue**2], 2)


def test_a_mystery_shows_the_fault_that_it_names_and_every_five_hold_each_once():
    cases = [residuals.mystery(seed) for seed in SEEDS]
    for start in range(0, len(cases), 5):
        assert {case.fault for case in cases[start : start + 5]} == set(residuals.FAULTS)
    for case in cases:
        x, misses, said = case.fit.design.x[:, 0], case.fit.residuals, case.finding.sentence
        left, right = misses[x < np.median(x)], misses[x >= np.median(x)]
        spread = stats.median_abs_deviation
        assert ("funnel" in said) <= (spread(right) > 1.5 * spread(left))
        assert ("bend" in said) <= (np.polyfit(x, misses, 2)[0] > 0.04)
        assert ("outliers" in said) == (misses.min() < -110)
        assert ("runs" in said) == (np.corrcoef(misses[1:], misses[:-1])[0, 1] > 0.35)
        if case.fault:
            assert "spot it too" in said


def by_polynomial(x, y, at, degree):
    return np.polynomial.Chebyshev.fit(x, y, degree)(at)


def by_kernel(x, y, at, bandwidth):
    weights = stats.norm.pdf(at[:, None], x, bandwidth)
    return weights @ y / weights.sum(axis=1)


@pytest.mark.parametrize(
    ("dial", "curve"), [(flexibility.DEGREE, by_polynomial), (flexibility.BANDWIDTH, by_kernel)]
)
def test_overfitting_is_called_only_when_new_dots_got_worse_and_seen_dots_better(dial, curve):
    called = 0
    for seed in SEEDS:
        (x, y), (new_x, new_y) = columns("wave", seed), columns("wave", seed + 1, n=200)
        seen, new = (
            [np.sqrt(np.mean((curve(x, y, at, value) - truth) ** 2)) for value in dial.values]
            for at, truth in ((x, y), (new_x, new_y))
        )
        tried = flexibility.curves(seed, dial)
        for place, value in enumerate(dial.values):
            finding, best = tried.finding(value), np.argmin(new[: place + 1])
            said = numbers(finding)
            assert said[:2] == pytest.approx([seen[place], new[place]], abs=0.06)
            if "best so far" in finding.sentence:
                assert new[place] < new[best] + 0.11
            else:
                assert said[1] > said[3] == pytest.approx(new[best], abs=0.06)
            if finding.bears_out:
                assert new[0] > new[best] < new[place] and seen[place] < seen[best]
        called += finding.bears_out
    assert called >= 0.8 * len(SEEDS)


def test_what_lasso_keeps_is_counted_right():
    real = np.isin(ZOO, ["F03", "F08", "F16", "F27"])
    for seed in SEEDS:
        *x, y = columns("factor_zoo", seed)
        scaled = StandardScaler().fit_transform(np.transpose(x))
        for penalty in (25, 125, 450):
            kept = Lasso(penalty / (2 * len(y)), tol=1e-12).fit(scaled, y).coef_ != 0
            finding = selection.select(seed, penalty).finding
            said = numbers(finding)
            assert (said[0], said[-1]) == (kept[real].sum(), kept[~real].sum())
            assert ("drops real ones" in finding.sentence) == (not kept[real].all())
            assert finding.bears_out == (kept[~real].sum() <= 4)
        assert finding.bears_out


def test_soakings_and_false_alarms_match_the_marked_days():
    for seed in SEEDS:
        x, rain = columns("rain", seed)
        chance = sm.Logit(rain, sm.add_constant(x)).fit(disp=False).predict()
        counts = {
            cut: [np.sum(chance[rain == 1] <= cut), np.sum(chance[rain == 0] > cut)]
            for cut in (0.05, 0.45, 0.5, 0.8)
        }
        for cut, (soakings, alarms) in counts.items():
            days = yes_or_no.forecasts(seed, cut)
            assert numbers(days.finding) == shown([100 * cut, soakings, alarms, 50, *counts[0.5]])
            assert (days.soakings.sum(), days.false_alarms.sum()) == (soakings, alarms)
            np.testing.assert_array_equal(x > days.turning_point, chance > cut)
            assert days.finding.bears_out == all(np.not_equal(counts[cut], counts[0.5]))


@pytest.mark.parametrize("size", [0.1, 0.6, 1.0, 1.4, 1.95, 2.05, 2.2])
def test_the_walk_downhill_is_described_as_the_closed_form_says(size):
    for seed in SEEDS:
        x, y = columns("exams", seed)
        bottom, start = smallest_total(x, y), np.sum((y - np.polyval(downhill.START[::-1], x)) ** 2)
        # On one standardised predictor, each step multiplies the distance left by 1 - size.
        totals = bottom + (start - bottom) * (1 - size) ** (2 * np.arange(13))
        finding = downhill.walk(seed, size).finding
        assert finding.bears_out == (size > 2) == ("climbs" in finding.sentence)
        assert ("hops" in finding.sentence) == (1 < size < 2)
        if size > 2:
            assert numbers(finding) == shown([start, totals[-1]], 0)
        elif totals[-1] <= 1.01 * bottom:
            assert numbers(finding) == [1, np.argmax(totals <= 1.01 * bottom)]
        else:
            assert numbers(finding) == shown([12, totals[-1], bottom], 0)


def test_about_half_of_all_pairs_of_walks_look_related_and_no_pair_of_returns_does():
    striking = 0
    for seed in SEEDS:
        frame = engine.sample("walks", seed=seed).frame
        scores = [table.corr().iloc[0, 1] ** 2 for table in (frame, frame.pct_change())]
        finding = random_walks.walks(seed).finding
        prices, returns = numbers(finding)
        assert [prices, returns] == shown(scores, 2) and returns < 0.03
        assert ("drifted little" in finding.sentence) == (prices < 0.2)
        striking += finding.bears_out
    assert 0.35 < striking / len(SEEDS) < 0.65


def test_the_champion_is_picked_on_the_past_and_then_ranks_anywhere():
    ranks = []
    for seed in SEEDS:
        frame = engine.sample("noise_signals", seed=seed).frame
        earned = np.sign(frame[SIGNALS].shift()).mul(frame["Share"].pct_change(), axis=0)
        past, later = earned.iloc[:501].sum(), earned.iloc[501:].sum()
        best, finding = past.idxmax(), fooling.tournament(seed).finding
        rank = later.rank(ascending=False)[best]
        gains = [100 * past[best], abs(100 * later[best])]
        assert numbers(finding) == shown([SIGNALS.index(best) + 1, *gains, rank, 100], 0)
        assert ("it lost" in finding.sentence) == (later[best] < 0)
        assert finding.bears_out == (rank > 20 and abs(later[best]) <= past[best] / 2)
        assert ("Lucky twice" in finding.sentence) <= (later[best] > 0)
        assert ("Bad luck" in finding.sentence) <= (later[best] < 0)
        ranks.append(rank)
    assert 38 < np.mean(ranks) < 63


def test_shuffling_always_flatters_noise_and_a_walk_forward_never_does():
    for seed in SEEDS:
        both = fooling.trials(seed)
        rows = [pd.DataFrame(test.observations) for test in (both.shuffled, both.forward)]
        scores = [
            1 - ((t["actual"] - t["predicted"]) ** 2).sum() / ((t["actual"] - t["mean"]) ** 2).sum()
            for t in rows
        ]
        assert numbers(both.finding) == shown(scores, 2)
        assert both.finding.bears_out and "worse than guessing" in both.finding.sentence
