"""Where the reader is in the course, and the row of controls that moves them through it."""

from dataclasses import dataclass

import streamlit as st

from components import controls, state
from components.lessons.lesson import Lesson, Part
from components.lessons.registry import LESSONS

MENU = {f"{number}\\. {one.title} :gray[({one.topic})]": number for number, one in LESSONS.items()}


@dataclass(frozen=True)
class Place:
    number: int
    step: int

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number]

    @property
    def part(self) -> Part:
        return self.lesson.parts[self.step - 1]

    @property
    def name(self) -> str:
        return f"lesson-{self.number}-{self.step}"


COURSE = [
    Place(number, step)
    for number, lesson in LESSONS.items()
    for step in range(1, len(lesson.parts) + 1)
]


def current_place() -> Place:
    number = controls.chosen("the lesson", "lesson", list(LESSONS), 1)
    steps = [place.step for place in COURSE if place.number == number]
    return Place(number, controls.chosen("the part", "part", steps, 1))


def is_presenting() -> bool:
    return controls.chosen("the presenter view", "present", (False, True), False)


def show_navigation(place: Place) -> None:
    position, parts = COURSE.index(place), len(place.lesson.parts)
    step = f" :gray[:small[part {place.step} of {parts}]]" * (parts > 1)
    st.header(f"{place.number}\\. {place.lesson.title}{step}", anchor=False)
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        st.menu_button(
            "Lessons",
            list(MENU),
            key="lesson-menu",
            icon=":material/list:",
            on_click=lambda: _go(Place(MENU[st.session_state["lesson-menu"]], 1)),
        )
        _button("Reset", "restart_alt", position)
        _button("Back", "arrow_back", position - 1)
        _button("Next", "arrow_forward", position + 1)
        controls.toggle("Presenter view", "present")


def _button(label: str, icon: str, position: int) -> None:
    st.button(
        label,
        key=f"lesson-{label.lower()}",
        icon=f":material/{icon}:",
        type="primary" if label == "Next" else "secondary",
        disabled=not 0 <= position < len(COURSE),
        on_click=lambda: _go(COURSE[position]),
    )


def _go(place: Place) -> None:
    """Start that screen afresh: the guess, the sample and the controls are all forgotten."""
    state.forget(key for key in state.address() if key != "present")
    state.choose({"lesson": place.number, "part": place.step if place.step > 1 else None})
