"""Where the reader is in the course, and the row of controls that moves them through it."""

from dataclasses import dataclass

import streamlit as st

from components import controls, state
from components.lessons.lesson import Lesson, Part
from components.lessons.registry import LESSONS

MENU = {number: f"{number}. {one.title}: {one.topic}" for number, one in LESSONS.items()}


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
    """Call it last: moving on forgets every choice that the page has read by then."""
    played = [key for key in state.address() if key not in ("lesson", "present")]

    def move(label: str, to: Place | None, icon: str, **more: object) -> None:
        where = {"lesson": to.number, "part": to.step if to.step > 1 else None} if to else {}
        changes = dict.fromkeys(played) | where
        st.button(
            label,
            key=f"lesson-{label.lower()}",
            icon=f":material/{icon}:",
            disabled=to is None,
            on_click=state.choose,
            args=(changes,),
            **more,
        )

    position, parts = COURSE.index(place), len(place.lesson.parts)
    before, after = COURSE[:position], COURSE[position + 1 :]
    step = f" :gray[:small[part {place.step} of {parts}]]" * (parts > 1)
    st.header(f"{place.number}\\. {place.lesson.title}{step}", anchor=False)
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        with st.container(width="content", key="lesson-menu"):
            titles = {title: number for number, title in MENU.items()}
            st.menu_button(
                "Lessons",
                list(titles),
                key="lesson-choice",
                icon=":material/list:",
                on_click=lambda: state.choose(
                    dict.fromkeys(played) | {"lesson": titles[st.session_state["lesson-choice"]]}
                ),
            )
        move("Reset", place, "restart_alt")
        move("Back", before[-1] if before else None, "arrow_back")
        move("Next", after[0] if after else None, "arrow_forward", type="primary")
        controls.toggle("Presenter view", "present")
