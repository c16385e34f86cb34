"""Is it a signal or is it noise? The verdict first, then the evidence."""

import streamlit as st

from components.cache import cached
from components.export.menu import export_menu
from components.signal.answer import show_holdout, show_verdict
from components.signal.picker import pick_question
from components.signal.question import run_check
from components.signal.report import signal_report
from components.signal.storage import kept_ledger, store
from components.signal.tabs import chosen_cost, show_tabs
from components.text import sentence
from engine.studies.signal.check import returns_key
from engine.studies.signal.verdict import judge

question = pick_question()
check = cached(run_check, question)
kept = kept_ledger(cached(returns_key, question.returns))
kept.record(check, opened=not question.sealed)
store(kept)
answer, cost = cached(judge, check, kept.ledger), chosen_cost()

if kept.fault:
    st.warning(sentence(f"{kept.fault} Until then, only this visit's tries are counted."))
show_verdict(answer)
with st.container(horizontal=True, vertical_alignment="center"):
    show_holdout(answer, kept)
    export_menu(lambda: signal_report(question, answer, cost), check if check.measurable else None)
show_tabs(answer, kept)
