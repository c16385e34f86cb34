"""The controls that make a Spec, and the way back from a Spec to those controls."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement

import streamlit as st

from components import controls, state
from components.glossary import explain
from engine import Dataset, Feature, InputError, Spec
from engine.data.offline import OFFLINE
from engine.design.features import FEATURE_TITLES, FeatureKind
from engine.design.own_history import uses_own_history
from engine.design.terms import Term

# What was chosen for one table, and would mislead on the next: classical errors from a textbook
# sample on real returns, a window of 126 days on months, or a holdout that was left unsealed.
MODEL_KEYS = (
    *("y", "x", "product", "mode", "horizon", "intercept", "levels", "changes", "exclude"),
    *("errors", "lags"),
    *("signal", "column", "lookback", "ahead", "delay", "scale_over", "sealed"),
)
READY_MADE: dict[FeatureKind, int] = {
    "lag": 1,
    "trailing_return": 21,
    "volatility": 21,
    "distance": 50,
}
MOST_PAIRED = 30  # predictors offered for interactions, whose pairs grow with the square
_KINDS = {title: kind for kind, title in FEATURE_TITLES.items()}
_BUILT = re.compile(rf"(.+) ({'|'.join(_KINDS)}) ([1-9][0-9]{{0,6}})")


def pick_model(data: Dataset, example: Spec | None = None) -> Spec:
    """Target, terms and timing, in the side bar. `example` is the model to open on, if it fits."""
    columns = list(data.kinds)
    if example is None or example.target not in columns:
        example = suggested_model(data)
    with st.sidebar:
        target = controls.select(
            "Target", "y", columns, example.target, help=explain("target"), resets=["exclude"]
        )
        if target != example.target:
            example = suggested_model(data, target)
        spec = _pick_inputs(data, example)
        spec = replace(spec, horizon=_pick_horizon(data, spec, example.horizon))
        with controls.fold("More terms", "terms") as is_open:
            if is_open:
                _feature_builder(data, spec)
            return _pick_details(data, spec)


def suggested_model(data: Dataset, target: str | None = None) -> Spec:
    """A model that makes a sensible first picture of any table."""
    for sample in OFFLINE.values():
        wanted = {sample.target, *sample.predictors}
        if (
            data.name == sample.title
            and wanted <= set(data.kinds)
            and target in (None, sample.target)
        ):
            return Spec(sample.target, sample.predictors)
    numeric = [name for name, kind in data.kinds.items() if kind != "category"]
    traded = list(data.instruments.values())
    if data.truth:
        target = target or data.truth.target
        return Spec(target, tuple(name for name in numeric if name != target))
    target = target or (traded[:1] or numeric[-1:] or list(data.kinds))[0]
    others = [name for name in (traded if target in traded else numeric) if name != target]
    if others:
        return Spec(target, (others[0],))
    return Spec(target, features=(Feature("lag", target, 1),))


def model_choices(spec: Spec) -> dict[str, object]:
    """The choices under which `pick_model` gives this Spec."""
    return {
        "y": spec.target,
        "x": spec.inputs,
        "product": [_pair_name(pair) for pair in spec.interactions] or None,
        "mode": "predict" if spec.horizon else "explain",
        "horizon": spec.horizon or None,
        "intercept": None if spec.intercept else False,
        "levels": spec.levels or None,
        "changes": spec.changes or None,
        "exclude": "-".join(map(str, spec.exclude)) or None,
    }


def _pick_inputs(data: Dataset, example: Spec) -> Spec:
    target, asked = example.target, state.read("x") or []
    if target in asked:
        state.refuse(
            "x", f"The link makes `{target}` both target and predictor, so it was ignored."
        )
    features = [*example.features, *filter(None, (_feature_named(name, data) for name in asked))]
    if data.kinds[target] in ("price", "return"):
        features += [Feature(kind, target, window) for kind, window in READY_MADE.items()]
    built = {feature.name: feature for feature in features if feature.name not in data.kinds}
    options = [*(name for name in data.kinds if name != target), *built]
    names = controls.multiselect(
        "Predictors", "x", options, example.inputs, help=explain("predictor")
    )
    plain = tuple(name for name in names if name not in built)
    return Spec(target, plain, tuple(built[name] for name in names if name in built))


def _feature_named(name: str, data: Dataset) -> Feature | None:
    match = _BUILT.fullmatch(name)
    if match is None or match[1] not in data.kinds:
        return None
    try:
        return Feature(_KINDS[match[2]], match[1], int(match[3]))
    except InputError:
        return None


def _pick_horizon(data: Dataset, spec: Spec, default: int) -> int:
    modes = {"explain": "Explain", "predict": "Predict"}
    if uses_own_history(data, spec):
        st.caption("A predictor comes from the target's own prices, so this is a prediction.")
    else:
        start = "predict" if default else "explain"
        mode = controls.segments(
            "Aim", "mode", modes, start, help=explain("explain"), width="stretch"
        )
        if mode == "explain":
            return 0
    return controls.number(
        "Rows ahead", "horizon", 1, 10_000, default or 1, help=explain("horizon")
    )


def _feature_builder(data: Dataset, spec: Spec) -> None:
    numeric = [name for name, kind in data.kinds.items() if kind != "category"]
    if not numeric or not (data.dated or data.instruments):
        return

    def add() -> None:
        kind, column, window = (
            st.session_state[f"build-{part}"] for part in ("kind", "of", "rows")
        )
        shortest = 1 if kind in ("lag", "trailing_return") else 2
        state.choose({"x": [*spec.inputs, Feature(kind, column, max(window, shortest)).name]})

    with st.form("build", border=False):
        st.selectbox(
            "Build a predictor",
            list(FEATURE_TITLES),
            format_func=lambda kind: FEATURE_TITLES[kind].capitalize(),
            key="build-kind",
            help="Each is worked out from the rows up to the one that it stands in.",
        )
        source, rows = st.columns([3, 2], gap="xsmall")
        source.selectbox("Of", numeric, key="build-of")
        rows.number_input("Rows", 1, 100_000, 5, key="build-rows")
        st.form_submit_button("Add to predictors", on_click=add, width="stretch")


def _pick_details(data: Dataset, spec: Spec) -> Spec:
    pairs = {
        _pair_name(pair): pair
        for pair in combinations_with_replacement(spec.inputs[:MOST_PAIRED], 2)
        if pair[0] != pair[1] or data.kinds.get(pair[0]) != "category"
    }
    products = controls.multiselect(
        "Interactions and squares", "product", list(pairs), help=explain("interaction")
    )
    kinds = set(data.kinds.values())
    return replace(
        spec,
        interactions=tuple(pairs[name] for name in products),
        intercept=controls.toggle("Intercept", "intercept", True, help=explain("intercept")),
        levels="price" in kinds
        and controls.toggle("Keep prices as levels", "levels", help=explain("levels")),
        changes="level" in kinds
        and controls.toggle("Use changes", "changes", help=explain("changes")),
        exclude=_excluded_rows(len(data.frame)),
    )


def _pair_name(pair: tuple[str, str]) -> str:
    return Term(((pair[0], None), (pair[1], None))).name


def _excluded_rows(rows: int) -> tuple[int, ...]:
    text = state.read_one("exclude")
    if text is None:
        return ()
    if re.fullmatch(r"[0-9]{1,9}(-[0-9]{1,9})*", text):
        chosen = sorted(set(map(int, text.split("-"))))
        if chosen[-1] < rows:
            return tuple(chosen)
    state.refuse("exclude", f"The link leaves out `{text[:60]}`, which are not rows of this data.")
    return ()
