"""The checks as a strip of badges and as cards, each with its picture and its remedy."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from components.charts.diagnostics import check_chart
from components.display import show_chart, show_note
from components.links import apply_spec
from components.text import sentence
from engine import Check, Fit
from engine.wording import counted, number

TITLES = {
    "linearity": "Linearity",
    "independence": "Independence",
    "constant_variance": "Constant variance",
    "normality": "Normality",
    "collinearity": "Collinearity",
    "stability": "Stability",
    "influence": "Influence",
    "unit_root": "Unit root",
}
HEALTHY = {
    "linearity": "If all is well: a level cloud around zero, with the line of averages flat.",
    "independence": "If all is well: nearly every bar between the dotted lines.",
    "constant_variance": "If all is well: the line of average sizes is flat.",
    "normality": "If all is well: the points follow the straight line.",
    "collinearity": "If all is well: every bar short of the dotted line.",
    "stability": "If all is well: the curve stays under the dotted line.",
    "influence": "Larger points move the fit more. Drag a box or click to select points.",
    "unit_root": "If all is well: the series keeps coming back to the same level.",
}
BADGES = {
    "fine": ("green", "check"),
    "allowed for": ("blue", "shield"),
    "doubtful": ("orange", "help"),
    "violated": ("red", "warning"),
    "not applicable": ("gray", "remove"),
}


def badge(check: Check, text: str) -> str:
    colour, icon = BADGES[check.label]
    return f":{colour}-badge[:material/{icon}: {text}]"


def show_strip(checks: Mapping[str, Check]) -> None:
    """One badge for each alarm, and a count of the rest."""
    badges = [badge(c, f"{TITLES[name]}: {c.label}") for name, c in checks.items() if c.alarm]
    for label in ("fine", "allowed for"):
        if group := [check for check in checks.values() if check.label == label]:
            badges.append(badge(group[0], f"{counted(len(group), 'check')} {label}"))
    st.markdown(" ".join(badges), width="stretch")


def show_unit_root_warning(check: Check) -> None:
    if check.alarm:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(sentence(check.meaning), icon=":material/warning:")
            _remedy_button(check, "head")
    elif check.details.get("prices"):
        st.info(sentence(f"{check.meaning} Prices seldom do, so confirm the fit on returns."))


def show_cards(fit: Fit, checks: Mapping[str, Check]) -> None:
    names = [name for name in checks if name != "influence"]
    applicable = [name for name in names if checks[name].status != "not applicable"]
    applicable.sort(key=lambda name: not checks[name].alarm)
    for start in range(0, len(applicable), 2):
        for place, name in zip(st.columns(2), applicable[start : start + 2], strict=False):
            with place.container(border=True, height="stretch", gap="xsmall"):
                _card(name, fit, checks[name])
    reasons: dict[str, list[str]] = {}
    for name in names:
        if name not in applicable:
            reasons.setdefault(checks[name].meaning, []).append(TITLES[name])
    for reason, titles in reasons.items():
        show_note(f"{', '.join(titles)}: not applicable. {reason}")


def show_influence(fit: Fit, check: Check) -> None:
    _verdict("influence", check)
    chart, chosen = check_chart("influence", fit, check), []
    if chart is not None:
        event = show_chart(chart, "influence", "Residual against leverage", on_select="rerun")
        chosen = [int(point["customdata"]) for point in event.selection.points]
        show_note(HEALTHY["influence"])
    without = replace(fit.spec, exclude=tuple(sorted({*fit.spec.exclude, *chosen})))
    with st.container(horizontal=True):
        label = f"Refit without {counted(len(chosen), 'row') if chosen else 'the selection'}"
        st.button(label, type="primary", disabled=not chosen, on_click=apply_spec, args=(without,))
        _remedy_button(check, "influence")


def show_restore_button(fit: Fit) -> None:
    if fit.spec.exclude:
        label = f"Put back {counted(len(fit.spec.exclude), 'row')}"
        whole = replace(fit.spec, exclude=())
        st.button(label, icon=":material/undo:", on_click=apply_spec, args=(whole,))


def _card(name: str, fit: Fit, check: Check) -> None:
    _verdict(name, check)
    if (chart := check_chart(name, fit, check)) is not None:
        show_chart(chart, name, HEALTHY[name])
        figure = (
            f" {check.test.partition(';')[0]}: {number(check.statistic)}." if check.test else ""
        )
        st.caption(
            sentence(HEALTHY[name] + figure),
            help=check.test.partition("; ")[2].capitalize() or None,
        )
    _remedy_button(check, name)


def _verdict(name: str, check: Check) -> None:
    st.markdown(f"**{TITLES[name]}** {badge(check, check.label)}  \n{sentence(check.meaning)}")


def _remedy_button(check: Check, key: str) -> None:
    if check.remedy is not None:
        label, spec = sentence(check.remedy.label), check.remedy.spec
        st.button(
            label, f"remedy-{key}", icon=":material/build:", on_click=apply_spec, args=(spec,)
        )
