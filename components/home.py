"""The home page's doors and its example."""

from dataclasses import dataclass

import streamlit as st

import engine
from components.frame import page_path


@dataclass(frozen=True)
class Door:
    page: str
    title: str
    icon: str
    promise: str


DOORS = (
    Door(
        "factors",
        "Factors",
        "stacked_line_chart",
        "What drives a fund's returns, and is any alpha left? Loadings, attribution and drift.",
    ),
    Door(
        "learn",
        "Learn",
        "school",
        "Twelve lessons to play with, from tilting a line to fooling yourself. No code.",
    ),
    Door(
        "signal",
        "Signal",
        "sensors",
        "Is it a signal or is it noise? A verdict in a minute that counts everything you tried.",
    ),
)


def show_door(door: Door) -> None:
    with st.container(border=True, key=f"door-{door.page}", gap="xxsmall"):
        st.page_link(page_path(door.page), label=door.title, icon=f":material/{door.icon}:")
        st.markdown(door.promise)


def first_fit(seed: int) -> engine.Fit:
    return engine.fit(engine.sample("simple", seed=seed), "Y", ["X"], errors="classical")
