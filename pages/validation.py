"""How a model does on rows that it has not seen, and how other methods do on the same ones."""

import streamlit as st

from components.cache import cached
from components.display import show_answer, show_note
from components.export.menu import export_menu
from components.method_picker import pick_method
from components.model_picker import pick_model
from components.sources.current import current_dataset
from components.sources.samples import new_sample_button
from components.text import sentence
from components.validation import answer, choices, details
from components.validation.running import validated
from components.validation.wandering import warn_if_wandering
from engine.methods.fitting import prepare

data = current_dataset(choices.EXAMPLE)
spec = pick_method(data, pick_model(data, choices.example_model()))
method, _, design = cached(prepare, data, spec)

# The controls are drawn first, so that they stay when a choice among them cannot be used.
top, toolbar = st.container(), st.container(horizontal=True, vertical_alignment="bottom")
with toolbar:
    splits = choices.pick_splits(design, method)
    new_sample_button(data)
result = validated(data, spec, splits)
stats = answer.stats(result)

with top:
    warn_if_wandering(result.fit)
    show_answer(answer.headline(result), stats)
    for warning in answer.warnings(result):
        st.info(sentence(warning))
details.show_picture(result)
show_note(answer.basis_note(result))
board = details.show_tabs(result, splits)
with toolbar:
    export_menu(lambda: details.validation_report(result, stats, board), result)
