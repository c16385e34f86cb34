"""Names at the right-hand ends of lines, in place of a legend."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from components.charts.coefficients import shortened
from components.text import plotly_text

LINE_HEIGHT = 14  # pixels, as are the rest
LETTER_WIDTH = 6.8
ABOVE, BELOW = 34, 58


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
    edge = {"x": 1, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "middle"}
    labels = [
        edge
        | {"y": place, "text": plotly_text(shortened(name)), "showarrow": False, "xshift": 2}
        | {"font": {"size": 12, "color": ends[name][1]}}
        for name, place in zip(names, places.tolist(), strict=True)
    ]
    longest = max((len(shortened(name)) for name in names), default=0)
    margin = {"l": 66, "r": 16 + int(LETTER_WIDTH * longest), "t": ABOVE, "b": BELOW}
    return {"annotations": labels, "margin": margin}


def padded_range(values: Any) -> list[float]:
    """Of these values and zero."""
    low, high = min(float(np.nanmin(values)), 0.0), max(float(np.nanmax(values)), 0.0)
    room = 0.05 * (high - low) or 1.0
    return [low - room, high + room]
