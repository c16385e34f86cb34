"""Ridge, lasso and elastic-net paths, and the penalty that cross-validation picks."""

import streamlit as st

from components.cache import cached
from components.charts.paths import cv_chart, path_chart
from components.display import show_answer, show_chart, show_note
from components.export.menu import export_menu
from components.model_picker import pick_model
from components.regularization import answer, choices
from components.regularization.details import path_report, show_tabs
from components.sources.current import current_dataset
from components.sources.samples import new_sample_button
from components.text import sentence
from components.validation.wandering import warn_if_wandering
from engine.validation.path import path_spec

data = current_dataset(choices.EXAMPLE)
spec, folds = choices.pick_penalty(pick_model(data, choices.wide_model(data)))
path = cached(path_spec, data, spec, folds)
penalty = choices.chosen_penalty(path)
stats = answer.stats(path, penalty)

warn_if_wandering(path.fit)
show_answer(answer.headline(path, penalty), stats)
for note in path.notes:
    st.info(sentence(note))
with st.container(horizontal=True, vertical_alignment="center"):
    choices.show_slider(path, penalty)
    new_sample_button(data)
    export_menu(lambda: path_report(path, penalty, stats), path)
left, right = st.columns([3, 2])
with left:
    show_chart(path_chart(path, penalty), "paths", "Each coefficient against the penalty")
with right:
    show_chart(cv_chart(path, penalty), "cv", "Cross-validated error against the penalty")
show_note(answer.basis_note(path))
show_tabs(path, penalty)
choices.show_ways_on(path, penalty)
