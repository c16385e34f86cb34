"""The top of the Signal page: the verdict, its figures and the holdout."""

import streamlit as st

from components.display import Stat, show_answer
from components.glossary import explain
from components.signal.storage import KeptLedger
from components.text import sentence
from engine.studies.signal.many import ManyAssets
from engine.studies.signal.verdict import Judgement
from engine.wording import fixed, p_number


def stats(answer: Judgement) -> list[Stat]:
    estimate, many = answer.check.estimate, isinstance(answer.check, ManyAssets)
    ic = Stat("Mean rank IC" if many else "IC", fixed(estimate.ic), "rank_ic" if many else "ic")
    tries = Stat("Tries", f"{len(answer.ledger):,}", "ledger")
    if answer.verdict in ("leak", "too_little_data"):
        return [ic, tries]
    return [
        ic,
        Stat("95% interval", f"{fixed(estimate.low)} to {fixed(estimate.high)}", "interval"),
        Stat("Adjusted p", p_number(answer.p_value), "adjusted_p"),
        Stat("Smallest detectable IC", fixed(estimate.detectable), "detectable_ic"),
        tries,
    ]


def show_verdict(answer: Judgement) -> None:
    with st.container(key=f"verdict-{answer.verdict}", gap="xsmall"):
        show_answer(answer.headline, stats(answer))
        st.markdown(sentence(answer.detail))


def show_holdout(answer: Judgement, kept: KeptLedger) -> None:
    closed = answer.check.seal is not None and answer.holdout is None
    text = sentence(answer.holdout_text)
    if not closed:
        st.markdown(f":material/lock_open: {text}", width="stretch")
        return
    st.caption(f":material/lock: {text}", width="stretch")
    st.button(
        "Open the holdout",
        icon=":material/lock_open:",
        help=explain("open_holdout"),
        on_click=kept.record,
        args=(answer.check, True),
    )
