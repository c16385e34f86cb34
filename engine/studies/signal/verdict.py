"""The answer in words, once every try has been counted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...data.receipt import quoted
from ...design.variables import row_name
from ...inference.distributions import LEVEL
from ...wording import counted, fixed, number, p_text, percent
from .history import span
from .ledger import Ledger
from .many import ManyAssets
from .noise import NoiseRun
from .study import SignalCheck, Verdict

VERDICT_TITLES: dict[Verdict, str] = {
    "evidence": "Evidence",
    "no_evidence": "No evidence",
    "too_little_data": "Too little data to tell",
    "leak": "Looks like a leak",
}


@dataclass(frozen=True, eq=False)
class Judgement:
    check: SignalCheck
    ledger: Ledger  # with the check already in it

    @cached_property
    def p_value(self) -> float:
        return self.ledger.adjusted_p(self.check)

    @cached_property
    def verdict(self) -> Verdict:
        return self.ledger.verdict(self.check)

    @property
    def tries(self) -> str:
        return f"{len(self.ledger):,} {'try' if len(self.ledger) == 1 else 'tries'}"

    @property
    def headline(self) -> str:
        check, title = self.check, VERDICT_TITLES[self.verdict]
        signal, assets = quoted(check.recipe.label, 90), check.history.assets
        if self.verdict == "leak":
            return f"{title}: {signal} seems to know returns that had not yet happened."
        link = "whether" if self.verdict == "too_little_data" else "that"
        what = (
            f"tells winners from losers among {len(assets):,} assets"
            if isinstance(check, ManyAssets)
            else f"predicts the return of {quoted(assets[0])}"
        )
        return f"{title} {link} {signal} {what} over the next {duration(check, check.horizon)}."

    @property
    def detail(self) -> str:
        check = self.check
        if check.obstacle:
            return check.obstacle
        if check.leak:
            return _leak_text(check)
        if self.verdict == "evidence":
            way = "higher" if check.direction > 0 else "lower"
            text = f"Higher values came before {way} returns, more often than luck explains"
            text += f", even allowing for {self.tries}." if len(self.ledger) > 1 else "."
        else:
            text = (
                "It is not ruled out either: a true IC under "
                f"{fixed(check.estimate.detectable)} could hide in this much data."
            )
            if check.verdict == "evidence":
                text = (
                    f"Alone it would pass ({p_text(check.p_value)}), but luck does as well too "
                    f"often in {self.tries}. It is not ruled out: fresh data could settle it."
                )
        return text + _disagreement(check)

    @property
    def survivors(self) -> str:
        left = int((self.ledger.table["verdict"] == "evidence").sum())
        return f"{self.tries} on these returns; {left or 'none'} left standing as evidence."

    @cached_property
    def holdout(self) -> SignalCheck | None:
        """The check on the sealed rows, once the ledger says that they were opened for it."""
        opened = self.check.seal is not None and self.ledger.is_open(self.check)
        return self.check.open_holdout() if opened else None

    @property
    def holdout_p(self) -> float:
        """Multiplied by the number of tries that have seen these rows (Bonferroni)."""
        if self.holdout is None or self.holdout.verdict == "leak":
            return np.nan
        return float(np.minimum(self.holdout.p_value * self.ledger.openings, 1))

    @property
    def holds_up(self) -> bool:
        same_way = self.holdout is not None and self.holdout.direction == self.check.direction
        return same_way and self.holdout_p < LEVEL

    @property
    def holdout_text(self) -> str:
        seal, later = self.check.seal, self.holdout
        if seal is None:
            return "No rows are sealed, so there is no fresh data left to confirm this on."
        rows = f"{duration(self.check, len(seal.index), True)} ({span(seal.index)})"
        others = self.ledger.openings - (later is not None)
        worn = f" They have been opened for {counted(others, 'other signal')}." if others else ""
        if later is None:
            return f"The last {rows} are sealed: nothing on this page uses them.{worn}"
        if later.obstacle:
            return f"Opened: the last {rows} cannot tell. {later.obstacle}"
        if later.leak:
            return f"Opened: in the last {rows} it looks like a leak. {_leak_text(later)}"
        if self.holds_up:
            outcome = "The link holds up there" if self.verdict == "evidence" else "It passes there"
        elif self.verdict != "evidence" and self.holdout_p >= LEVEL:
            outcome = "That is no evidence either"
        elif later.direction != self.check.direction:
            outcome = "The link points the other way there"
        else:
            outcome = (
                "It points the same way, but is not confirmed: so few rows could only show an IC "
                f"of {fixed(later.estimate.detectable)}"
            )
        return (
            f"Opened: in the last {rows} the IC is {fixed(later.ic)} "
            f"({p_text(self.holdout_p)}). {outcome}.{worn}"
            f"{' The p-value allows for that.' * bool(others)}"
        )


def judge(check: SignalCheck, ledger: Ledger | None = None) -> Judgement:
    return Judgement(check, (ledger or Ledger()).record(check))


def duration(check: SignalCheck, rows: int, count_one: bool = False) -> str:
    return check.history.unit if rows == 1 and not count_one else counted(rows, check.history.unit)


def example_row(check: SignalCheck) -> dict[str, str]:
    """One row of the test, spelled out, so that a timing mistake can be seen."""
    example = check.example
    if example is None:
        return {}
    return {
        "Asset": example.asset,
        "Signal": number(example.signal),
        "Known at the close of": row_name(example.known),
        "Position starts at the close of": row_name(example.start),
        "Ends at the close of": row_name(example.end),
        "Forward return": percent(example.outcome, 2),
    }


def basis(check: SignalCheck) -> str:
    """What the figures rest on."""
    if not check.n:
        return "No row has both a signal and a whole forward return."
    text = f"{duration(check, check.n, True)}, {span(check.history.index[check.used])}."
    if isinstance(check, ManyAssets):
        text += (
            f" On average {check.mean_assets:,.0f} of the {len(check.history.assets):,} assets "
            "have both a signal and a forward return."
        )
    if check.history.spacing > 1:
        text += (
            f" The signal changes about every {duration(check, check.history.spacing)} and is "
            "carried forward from its date. If it was published later than that, add a delay."
        )
    return text


def noise_text(check: SignalCheck, noise: NoiseRun) -> str:
    made = "built again from each" if check.recipe.built else "kept as it is"
    return (
        f"{noise.beaten:,} of {len(noise.runs):,} noise histories gave an IC as unusual as the "
        f"real {fixed(noise.real_ic)}. In each, a coin toss decides the direction of every "
        f"move, and the signal is {made} (seed {noise.seed})."
    )


def _leak_text(check: SignalCheck) -> str:
    leak = check.leak
    assert leak is not None
    when = (
        f"the return of the {duration(check, leak.step)} after its date"
        if leak.step > 1
        else f"the single return {duration(check, leak.lead, True)} later"
    )
    own = check.recipe.built is not None and check.recipe.built.of is None
    cause = (
        "It is built from past prices only, so look for stale prices or a bad quote."
        if own
        else "Look for a shifted column, a centred average, or a date before the value was known."
    )
    return (
        f"Its {'change' if leak.in_change else 'value'} has a correlation of "
        f"{number(leak.correlation, 2)} with {when}; honest signals stay under "
        f"{number(leak.limit, 2)}. {cause}"
    )


def _disagreement(check: SignalCheck) -> str:
    """With many assets the IC counts ranks, and the verdict counts money."""
    clear_ic = check.estimate.low > 0 or check.estimate.high < 0
    if clear_ic and check.verdict == "no_evidence":
        return " The ranks do line up, but the long-short return, which decides, is not clear."
    if check.verdict == "evidence" and check.ic * check.direction < 0:
        return " The rank IC points the other way: a few large returns carry the result."
    return ""
