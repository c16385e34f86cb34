"""What this is, a live fit, and three doors."""

import streamlit as st

from components.cache import cached
from components.charts.fitted import line_chart
from components.display import show_chart
from components.fit.answer import headline
from components.frame import page_path
from components.home import DOORS, first_fit, show_door
from components.links import open_page
from components.sources.current import use_sample
from components.text import sentence

st.title("Regression Lab", anchor=False)
st.markdown("Load prices or draw a sample, see the fit at once, and find out how far to trust it.")

doors, example = st.columns([2, 3], gap="large")
with doors:
    for door in DOORS:
        show_door(door)
with example:
    seed = st.session_state.setdefault("home-seed", 0)
    fit = cached(first_fit, seed)
    st.markdown(f"**{sentence(headline(fit))}**")
    show_chart(line_chart(fit, "X"), "home", "A least-squares line through a synthetic sample")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "New sample",
            icon=":material/casino:",
            on_click=st.session_state.update,
            args=({"home-seed": seed + 1},),
        )
        if st.button("Open in the lab", icon=":material/science:"):
            use_sample("simple", seed=seed)
            open_page("fit", fit.spec)
        st.page_link(page_path("data"), label="Load your own data", icon=":material/upload_file:")
