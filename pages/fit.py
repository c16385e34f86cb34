"""Pick a target, predictors and a method; see the fit and its diagnostics."""

import streamlit as st

import engine
from components.cache import cached
from components.display import show_answer, show_note
from components.export.menu import export_menu
from components.fit import answer, assumptions, classifier
from components.fit.picture import show_picture
from components.fit.report import fit_report
from components.fit.scoring import score
from components.fit.tabs import show_tabs
from components.method_picker import pick_errors, pick_method
from components.model_picker import pick_model
from components.sources.current import current_dataset
from components.sources.samples import new_sample_button
from components.text import sentence
from engine.methods.fitting import fit_spec

data = current_dataset()
spec = pick_errors(data, pick_method(data, pick_model(data)))
fit = cached(fit_spec, data, spec)
checks = cached(engine.diagnose, fit)
scoring = classifier.with_threshold(cached(score, fit))

assumptions.show_unit_root_warning(checks["unit_root"])
show_answer(answer.headline(fit, scoring), answer.stats(fit, scoring))
for note in fit.estimate.notes:
    st.info(sentence(note))
with st.container(horizontal=True, vertical_alignment="center"):
    assumptions.show_strip(checks)
    assumptions.show_restore_button(fit)
    new_sample_button(data)
    export_menu(lambda: fit_report(fit, checks, scoring), fit)
show_picture(fit, scoring)
show_note(answer.basis_note(fit, scoring))
show_tabs(fit, checks, scoring)
