"""The method, its options and the type of error. The controls come from the registry."""

from dataclasses import replace
from typing import Any

import streamlit as st

from components import controls
from components.glossary import explain
from engine import Dataset, Spec
from engine.design.spec import ErrorType, OptionValue
from engine.inference.errors import ERROR_TITLES, resolve_errors
from engine.methods.method import Method, Option
from engine.methods.registry import METHODS

# Options in the data's own units, which mean nothing for other data.
UNIT_KEYS = ("bandwidth", "bandwidth_2", "cutoff", "half_life", "weights", "l1", "l2")


def pick_method(data: Dataset, spec: Spec) -> Spec:
    titles = {name: method.title for name, method in METHODS.items()}
    with st.sidebar:
        name = controls.chosen("Method", "method", titles, "ols")
        method = METHODS[name]
        controls.select("Method", "method", titles, "ols", help=method.description)
        values = {
            option.name: _pick_option(option, data, method)
            for option in method.options
            if option.fewest_predictors <= max(len(spec.inputs), 1)
        }
    return spec.with_method(name, **{key: v for key, v in values.items() if v is not None})


def pick_errors(data: Dataset, spec: Spec) -> Spec:
    method = METHODS[spec.method]
    if spec.horizon or not method.error_types:
        return spec
    titles = {kind: ERROR_TITLES[kind] for kind in method.error_types}
    with st.sidebar:
        default = _default_errors(data, method)
        errors = controls.select(
            "Standard errors", "errors", titles, default, help=explain("errors")
        )
        if errors not in ("newey_west", "robust"):
            return replace(spec, errors=errors)
        lags = controls.optional_number("Lags", "lags", 0, 10_000, help=explain("lags"))
    return replace(spec, errors=errors, lags=lags)


def method_choices(spec: Spec) -> dict[str, object]:
    """The choices under which `pick_method` and `pick_errors` give this Spec."""
    given = dict(spec.options)
    options = {_key(option): given.get(option.name) for option in METHODS[spec.method].options}
    errors = None if spec.errors == "auto" else spec.errors
    return {"method": spec.method, "errors": errors, "lags": spec.lags, **options}


def _default_errors(data: Dataset, method: Method) -> ErrorType:
    # A textbook sample should show the textbook's numbers, and what happens when they fail.
    if data.truth and method.name == "ols":
        return "classical"
    usual = resolve_errors("auto", data.dated)
    return usual if usual in method.error_types else method.error_types[0]


def _key(option: Option) -> str:
    return "method_seed" if option.name == "seed" else option.name  # `seed` is the sample's


def _pick_option(option: Option, data: Dataset, method: Method) -> OptionValue | None:
    """None while the option is at its default, so that the Spec holds only real choices."""
    label, key = option.label, _key(option)
    rivals = set(method.alternatives) - {key} if key in method.alternatives else set()
    more: dict[str, Any] = {"help": option.help, "resets": rivals}
    value: OptionValue | None
    if option.kind == "bool":
        value = controls.toggle(label, key, bool(option.default), **more)
    elif option.kind == "choice":
        titles = {choice: choice.replace("_", " ").capitalize() for choice in option.choices}
        value = controls.select(label, key, titles, str(option.default), **more)
    elif option.kind == "column":
        numeric = {name: name for name, kind in data.kinds.items() if kind != "category"}
        value = controls.select(label, key, {"": "None"} | numeric, "", **more) or None
    else:
        low, high = float(option.low), float(option.high)
        if option.kind == "int":
            low, high = int(low), int(min(high, 1e9))
        elif high <= 10:
            more["step"] = 0.01 if high <= 1 else 0.1
        blank = "Automatic" if option.default is None else f"{option.default:g}"
        value = controls.optional_number(label, key, low, high, placeholder=blank, **more)
    return None if value == option.default else value
