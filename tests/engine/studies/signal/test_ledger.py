import json

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.multitest import multipletests

from engine import InputError, Ledger, PriceSignal, check_signal, run_on_noise
from engine.studies.signal.check import returns_key
from engine.studies.signal.verdict import judge

RNG = np.random.default_rng(0)
DAYS = pd.bdate_range("2010-01-04", periods=2000)
SIGNAL = pd.Series(RNG.normal(size=2000), DAYS, name="score")
NOISE = pd.Series(RNG.normal(0, 0.01, 2000), DAYS, name="Fund")
RETURNS = NOISE + 0.002 * SIGNAL.shift(fill_value=0)


def ledger_of(checks):
    ledger = Ledger()
    for check in checks:
        ledger = ledger.record(check)
    return ledger


def test_each_signal_and_horizon_counts_once_whatever_it_is_called():
    same = [check_signal(SIGNAL, RETURNS), check_signal(SIGNAL.rename("copy"), RETURNS)]
    assert len(same[0].by_horizon) > 1
    assert len(ledger_of(same)) == 1
    others = [check_signal(SIGNAL, RETURNS, 1), check_signal(SIGNAL, RETURNS, delay=1)]
    assert len(ledger_of(same + others + same)) == 3


def test_adjusted_p_values_are_holm_s_and_an_untestable_try_still_counts():
    checks = [check_signal(SIGNAL, RETURNS, horizon) for horizon in (1, 10, 21, 63)]
    failed = [check_signal(RETURNS.shift(-1), RETURNS), check_signal(SIGNAL, RETURNS, 500)]
    table = ledger_of(checks + failed).table
    expected = multipletests([check.p_value for check in checks] + [1, 1], method="holm")[1]
    np.testing.assert_allclose(table["adjusted_p"], [*expected[:4], np.nan, np.nan])
    assert table["verdict"].tolist()[-2:] == ["leak", "too_little_data"]


def test_a_narrow_pass_is_withdrawn_after_more_tries():
    passes = (check_signal(SIGNAL, RETURNS, horizon) for horizon in range(5, 60))
    check = next(check for check in passes if 0.01 < check.p_value < 0.05)
    others = [check_signal(PriceSignal("momentum", window), RETURNS) for window in range(2, 8)]
    answer = judge(check, ledger_of(others))
    assert (judge(check).verdict, answer.verdict) == ("evidence", "no_evidence")
    assert "Alone it would pass" in answer.detail and "7 tries" in answer.detail


def test_a_ledger_survives_being_stored():
    checks = [check_signal(SIGNAL, RETURNS, horizon) for horizon in (1, 500)]
    ledger = ledger_of(checks).record(checks[0], opened=True).record(checks[0])
    assert Ledger.from_json(ledger.to_json()) == ledger
    assert json.loads(ledger.to_json())["format"] == 1
    assert ledger.is_open(checks[0]) and not ledger.is_open(checks[1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"format": 1, "tries": [{"key": 1}]}', "damaged"),
        ('{"format": 2, "tries": []}', "format `2`"),
    ],
)
def test_a_stored_ledger_that_cannot_be_read_is_named_as_such(text, message):
    with pytest.raises(InputError, match=message):
        Ledger.from_json(text)


@pytest.mark.parametrize("assets", [1, 6])
@pytest.mark.parametrize("built", [True, False])
def test_changing_the_sealed_rows_changes_nothing_until_they_are_opened(assets, built):
    rng = np.random.default_rng(1)
    signal, returns = (pd.DataFrame(rng.normal(0, 0.01, (500, assets)), DAYS[:500]) for _ in "ab")

    def shown(signal, returns):
        given = PriceSignal("distance", 10) if built else signal
        check = check_signal(given, returns, 5, scaling="z_score", scaling_window=20, holdout=0.2)
        parts = [check.by_horizon, check.by_delay, check.by_year, check.rolling_ic]
        parts += [check.by_quantile, check.strategy.growth(), run_on_noise(check, 3).runs]
        text = repr([check.estimate, check.example, check.key, judge(check).holdout_text])
        return [returns_key(returns), text, *(part.to_csv() for part in parts)], check

    before, original = shown(signal, returns)
    signal.iloc[400:], returns.iloc[400:] = -signal.iloc[400:], 5 * returns.iloc[400:] + 0.01
    after, altered = shown(signal, returns)
    assert before == after
    assert original.example.end == DAYS[399]
    assert original.open_holdout().ic != altered.open_holdout().ic


def test_the_holdout_is_tested_on_the_sealed_returns_alone():
    later = check_signal(SIGNAL, RETURNS, 5, holdout=0.2).open_holdout()
    alone = check_signal(SIGNAL[1599:], RETURNS[1599:], 5)
    assert (later.n, later.ic, later.p_value) == pytest.approx((alone.n, alone.ic, alone.p_value))


def test_the_holdout_opens_for_one_signal_and_wears_with_each_opening():
    first, second = (check_signal(SIGNAL, RETURNS, horizon, holdout=0.2) for horizon in (1, 2))
    once = Ledger().record(first, opened=True)
    assert judge(first, once).holds_up
    assert judge(second, once).holdout is None
    assert "opened for 1 other signal" in judge(second, once).holdout_text
    twice = once.record(second, opened=True)
    assert judge(first, twice).holdout_p == 2 * judge(first, once).holdout_p


def test_a_signal_that_turns_round_in_the_sealed_rows_does_not_hold_up():
    turned = SIGNAL.where(np.arange(2000) < 1599, -SIGNAL)
    check = check_signal(turned, RETURNS, 1, holdout=0.2)
    answer = judge(check, Ledger().record(check, opened=True))
    assert not answer.holds_up and "the other way" in answer.holdout_text
