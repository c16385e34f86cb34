"""Choose a source; see its receipt, its series and what is missing."""

import streamlit as st

from components import state
from components.display import show_answer
from components.links import open_page
from components.sources import overview
from components.sources.current import current_dataset
from components.sources.samples import new_sample_button
from components.text import sentence

EXAMPLE = "indices"

overview.show_doors(state.read_one("sample") or EXAMPLE)
data = current_dataset(EXAMPLE, receipt=False)
source = state.read_one("sample") or EXAMPLE

show_answer(overview.headline(data), overview.stats(data))
for note in data.receipt.warnings[:1]:
    st.warning(sentence(note.text), icon=":material/warning:")
overview.show_series(data, *overview.pick_series(data))
with st.sidebar:
    new_sample_button(data)
    if st.button("Fit a model to this", icon=":material/arrow_forward:", width="stretch"):
        open_page("fit", choices={"sample": source})
overview.show_tabs(data, source)
