"""Twelve lessons: guess, try, and read what happened."""

import streamlit as st

from components.lessons import stage
from components.lessons.navigation import current_place, is_presenting, show_navigation
from components.lessons.picture import show_picture, show_player

place, presenting = current_place(), is_presenting()
part, seed = place.part, stage.current_seed(place.part)
guess = stage.current_guess(part)

st.html(stage.STYLE + stage.PRESENTER_STYLE * presenting)
with st.container(key="lesson-heading", horizontal=True, vertical_alignment="center"):
    show_navigation(place)
with st.container(key="lesson"):
    prompt = st.container(key="lesson-prompt")
    picture = st.container(key="lesson-picture")
    with st.container(key="lesson-controls", horizontal=True, vertical_alignment="center"):
        with st.container(key="lesson-dials", horizontal=True, vertical_alignment="center"):
            scene = part.play(seed)
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            show_player(scene.picture)
            stage.show_new_sample(part, scene, seed)
    with prompt:
        stage.show_prompt(part, scene, guess)
    with picture:
        show_picture(scene.picture, place.name, presenting)
    with st.container(key="lesson-outcome"):
        stage.show_outcome(part, scene, guess)
    with st.container(key="lesson-ways-on", horizontal=True, vertical_alignment="center"):
        stage.show_ways_on(part, scene, seed)
