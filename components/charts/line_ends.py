"""Names at the right-hand ends of lines, in place of a legend."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from components.charts.coefficients import shortened
from components.text import plotly_text

LONG_NAME = 16  # letters
LINE_HEIGHT = 14  # pixels, as are the rest
LETTER_WIDTH = 6.8
LEFT, ABOVE, BELOW = 76, 34, 58


def line_ends(
    ends: Mapping[str, tuple[float, str]], low: float, high: float, height: int
) -> dict[str, Any]:
    """Layout for `figure`. `ends` gives each name's last value and colour, on this y range."""
    names = sorted(ends, key=lambda name: ends[name][0])
    wanted = np.array([(ends[name][0] - low) / (high - low) for name in names])
    apart = np.arange(len(names)) * LINE_HEIGHT / (height - ABOVE - BELOW)
    # Pushing crowded names up and pushing them down both keep them apart, and so does the average.
    upward = np.maximum.accumulate(wanted - apart)
    downward = np.minimum.accumulate((wanted - apart)[::-1])[::-1]
    places = ((upward + downward) / 2).clip(0, 1 - apart.max(initial=0)) + apart
    texts = _brief(names)
    edge = {"x": 1, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "middle"}
    labels = [
        edge
        | {"y": place, "text": plotly_text(text), "showarrow": False, "xshift": 2}
        | {"font": {"size": 12, "color": ends[name][1]}}
        for name, text, place in zip(names, texts, places.tolist(), strict=True)
    ]
    longest = max(map(len, texts), default=0)
    margin = {"l": LEFT, "r": 16 + int(LETTER_WIDTH * longest), "t": ABOVE, "b": BELOW}
    return {"annotations": labels, "margin": margin}


def _brief(names: list[str]) -> list[str]:
    """Long names lose the words that they all start with, such as the column they are built on."""
    words = [name.split(" ") for name in names]
    crowded = len(names) > 1 and max(map(len, names)) > LONG_NAME
    shared = 0
    while crowded and min(map(len, words)) > shared + 1 and len({w[shared] for w in words}) == 1:
        shared += 1
    return [shortened(" ".join(name[shared:])) for name in words]


def padded_range(values: Any) -> list[float]:
    """Of these values and zero."""
    low, high = min(float(np.nanmin(values)), 0.0), max(float(np.nanmax(values)), 0.0)
    room = 0.05 * (high - low) or 1.0
    return [low - room, high + room]
