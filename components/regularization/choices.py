"""The controls of the Regularization page."""

from dataclasses import replace

import streamlit as st

from components import controls, state
from components.glossary import explain
from components.links import open_page
from components.model_picker import READY_MADE, suggested_model
from engine import Dataset, Feature, Spec
from engine.design.spec import OptionValue
from engine.design.splits import FOLDS
from engine.methods.elastic_net import MIX_OPTION
from engine.methods.penalised import MIX, STANDARDIZE
from engine.methods.registry import METHODS
from engine.validation.path import PATH_METHODS, Path
from engine.wording import number

EXAMPLE = "factor_zoo"
MOST_SUGGESTED = 30


def wide_model(data: Dataset) -> Spec:
    """A penalty needs predictors to choose among, so open on all that there are."""
    wanted = state.read_one("y")
    spec = suggested_model(data, wanted if wanted in data.kinds else None)
    if len(spec.inputs) > 2:
        return spec
    target, traded = spec.target, list(data.instruments.values())
    if target in traded and len(traded) < 3:
        built = tuple(Feature(kind, target, window) for kind, window in READY_MADE.items())
        return replace(spec, predictors=(), features=built) if len(data.frame) > 200 else spec
    numeric = [name for name, kind in data.kinds.items() if kind != "category"]
    others = [name for name in (traded if target in traded else numeric) if name != target]
    counts = data.frame[[target, *others[: 2 * MOST_SUGGESTED]]].count()
    # A column with a short history would cut every other one down to its own rows.
    full = counts.index[counts >= 0.9 * counts[target]].drop(target)[:MOST_SUGGESTED]
    return replace(spec, predictors=tuple(full), features=()) if len(full) > 1 else spec


def pick_penalty(spec: Spec) -> tuple[Spec, int]:
    """The model with its kind of penalty, and the number of folds."""
    titles = {name: METHODS[name].title for name in PATH_METHODS}
    in_use = state.read_one("method") or ""
    options: dict[str, OptionValue] = {}
    with st.sidebar:
        default = in_use if in_use in titles else "lasso"
        method = controls.segments(
            "Kind of penalty",
            "penalty",
            titles,
            default,
            help=explain("penalty_kind"),
            width="stretch",
            resets=["step"],
        )
        if method == "elastic_net":
            low, high = MIX_OPTION.low, MIX_OPTION.high
            options["mix"] = controls.slider("Mix", "mix", low, high, MIX, help=explain("mix"))
        with controls.fold("Cross-validation", "folds"):
            folds = pick_folds()
            if not controls.toggle(STANDARDIZE.label, "standardize", True, help=STANDARDIZE.help):
                options["standardize"] = False
    return spec.with_method(method, **options), folds


def pick_folds(**more: object) -> int:
    return controls.number("Folds", "k", 2, 20, FOLDS, help=explain("folds"), **more)


def chosen_penalty(path: Path) -> float:
    """Where the slider stands: where it was put, or else where the rule in force puts it."""
    model = path.data.name, path.spec.target, path.spec.inputs, path.spec.horizon
    if st.session_state.setdefault("path-of", model) != model:
        st.session_state["path-of"] = model
        state.forget(["step"])  # a place on another model's path means nothing on this one
    rule = controls.chosen("the rule", "rule", ("best", "one_se"), "best")
    usual = path.step_of(path.best if rule == "best" else path.one_se)
    return float(path.penalties[controls.chosen("Penalty", "step", _steps(path), usual)])


def show_slider(path: Path, penalty: float) -> None:
    controls.steps("Penalty", "step", _steps(path), path.step_of(penalty), help=explain("penalty"))
    for label, rule, at in (("Best", None, path.best), ("Simplest", "one_se", path.one_se)):
        st.button(
            label,
            help=explain(f"{rule or 'best'}_penalty"),
            type="primary" if at == penalty else "secondary",
            on_click=state.choose,
            args=({"rule": rule, "step": None},),
        )


def show_ways_on(path: Path, penalty: float) -> None:
    same_data = {"sample": state.read_one("sample") or EXAMPLE}
    with st.sidebar, st.container(horizontal=True):
        hint = "See the model at this penalty, with its checks."
        if st.button("Open in Fit", help=hint, width="stretch"):
            # Fit finds the same best penalty itself, and can then score it without hindsight.
            tuned = penalty == path.best and path.search.folds == FOLDS
            open_page("fit", path.spec if tuned else path.spec_at(penalty), same_data)
        hint = "Score it out of sample, with the penalty chosen anew in each training set."
        if st.button("Validate", help=hint, width="stretch"):
            open_page("validation", path.spec, same_data)


def _steps(path: Path) -> dict[int, str]:
    return {step: number(penalty) for step, penalty in enumerate(path.penalties.tolist())}
