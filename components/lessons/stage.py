"""The frame that every lesson plays in: guess, try, and then what happened."""

from pathlib import Path

import streamlit as st

from components import controls, state
from components.glossary import explain
from components.lessons.lesson import Lab, Part, Scene
from components.links import open_page
from components.sources.current import use_dataset, use_sample
from components.text import sentence

HERE = Path(__file__).parent
STYLE, PRESENTER_STYLE = (
    f"<style>{(HERE / name).read_text(encoding='utf-8')}</style>"
    for name in ("stage.css", "presenter.css")
)
LARGEST_SEED = 10**6


def current_seed(part: Part) -> int:
    seed = controls.chosen_number("the seed", "lesson_seed", 0, LARGEST_SEED)
    return part.seed if seed is None else seed


def current_guess(part: Part) -> str | None:
    numbered = dict(enumerate(part.guesses, start=1))
    return numbered.get(controls.chosen("the guess", "guess", list(numbered), 0))


def show_prompt(part: Part, scene: Scene, guess: str | None) -> None:
    """What to think about or to do. A reader who tries before guessing is not held back."""
    if _is_asking(part, scene, guess):
        st.markdown(part.setup)
        st.subheader(part.question, anchor=False)
        with st.container(key="lesson-guesses", gap="xsmall"):
            for number, option in enumerate(part.guesses, start=1):
                st.button(option, on_click=state.choose, args=({"guess": number},), width="stretch")
    elif scene.finding is None:
        st.markdown(part.setup)
        st.caption(f"Your guess: {guess}")
        st.subheader(part.task, anchor=False)
    else:
        st.markdown(part.question if scene.finding.bears_out else part.task)


def show_outcome(part: Part, scene: Scene, guess: str | None) -> None:
    if scene.finding is None or _is_asking(part, scene, guess):
        return
    st.subheader(sentence(scene.finding.sentence), anchor=False)
    with st.container(horizontal=True, gap="medium", key="stats"):
        for stat in scene.stats:
            hint = explain(stat.term) if stat.term else None
            st.metric(stat.label, stat.value, help=hint, width="content")
    if scene.finding.bears_out:
        right = guess == (part.answer or scene.answer)
        verdict = "**You guessed right.**" if right else f"**You guessed “{guess}”.**"
        if scene.answer and not right:
            verdict += f" The answer is “{scene.answer}”."
        with st.container(key=f"lesson-moral{'-right' * right}"):
            st.markdown(f"{verdict} {part.moral}" if guess else part.moral)


def show_new_sample(part: Part, scene: Scene, seed: int) -> None:
    last = seed if scene.last_seed is None else scene.last_seed
    afresh = ["moves"] if part.answer else ["guess"]
    changes = {"lesson_seed": (last + 1) % LARGEST_SEED} | dict.fromkeys(afresh)
    label = "New sample" if part.answer else "Next picture"
    st.button(label, icon=":material/casino:", on_click=state.choose, args=(changes,))
    seeds = f"Seed {seed}" if last == seed else f"Seeds {seed} to {last}"
    st.caption(seeds, help=explain("seed"), width="content")


def show_ways_on(part: Part, scene: Scene, seed: int) -> None:
    if st.button("Open in the lab", icon=":material/science:"):
        _open(scene.lab, seed)
    fold = st.popover("Words and formula", type="tertiary", key="lesson-fold", on_change="rerun")
    if not fold.open:
        return
    with fold:
        for word, term in part.terms.items():
            st.markdown(f"**{word}.** {explain(term)}")
        st.latex(part.formula)
        st.caption(part.symbols)


def _is_asking(part: Part, scene: Scene, guess: str | None) -> bool:
    return guess is None and (scene.finding is None or part.answer is None)


def _open(lab: Lab, seed: int) -> None:
    if isinstance(lab.data, str):
        use_sample(lab.data, **{"seed": seed, **lab.settings})
    else:
        use_dataset(lab.data)
    open_page(lab.page, lab.spec, lab.choices)
