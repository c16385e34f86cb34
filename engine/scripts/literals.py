"""Values as Python source. Whatever a string holds, it is written as one string."""

from collections.abc import Mapping
from math import isfinite

import numpy as np

WIDTH = 100
INDENT = "    "


def assignment(name: str, value: object, comment: str = "") -> str:
    line = f"{name} = {_literal(value, '', len(name) + 3)}"
    if not comment:
        return line
    beside = f"{line}  # {comment}"
    return beside if len(beside) <= WIDTH and "\n" not in line else f"# {comment}\n{line}"


def _literal(value: object, indent: str, taken: int) -> str:
    """`taken` is how much of the first line is already used."""
    flat, inner = _flat(value), indent + INDENT
    if taken + len(flat) < WIDTH:
        return flat
    if isinstance(value, Mapping):
        starts = {f"{inner}{_flat(key)}: ": item for key, item in value.items()}
        rows = [f"{start}{_literal(item, inner, len(start))}," for start, item in starts.items()]
        return "\n".join(["{", *rows, indent + "}"])
    if isinstance(value, list):
        rows = []
        for item in map(_flat, value):
            if rows and len(rows[-1]) + len(item) + 2 <= WIDTH:
                rows[-1] += f" {item},"
            else:
                rows.append(f"{inner}{item},")
        return "\n".join(["[", *rows, indent + "]"])
    return flat


def _flat(value: object) -> str:
    if isinstance(value, np.generic):
        return _flat(value.item())
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flat(key)}: {_flat(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flat, value))}]"
    if isinstance(value, float) and not isfinite(value):
        return f'float("{value}")'
    if isinstance(value, str):
        text = repr(str(value))
        return text if '"' in text else f'"{text[1:-1]}"'
    if value is None or isinstance(value, int | float):
        return repr(value)
    raise TypeError(f"A script cannot hold a {type(value).__name__}.")
