"""Fit on all rows, draw a subset: which rows a chart shows."""

import numpy as np

from engine.arrays import Floats, Ints

MOST_POINTS = 625  # each is an SVG node, and drawing them is most of a redraw
MOST_CORNERS = 1000  # of a line, which is one node
MOST_SEGMENTS = 200
EXTREMES = 3  # kept at each end of each variable


def thin(*variables: Floats, most: int = MOST_POINTS) -> Ints:
    """For a scatter: a fixed random choice of rows, and the extremes of every variable."""
    rows = len(variables[0])
    if rows <= most:
        return np.arange(rows)
    # Even steps would fall in with the period of a grid or a calendar.
    chosen = [np.random.default_rng(0).choice(rows, most, replace=False)]
    for values in variables:
        # Only rows beyond the chosen ones' own extremes can matter, which spares a full sort.
        seen = np.sort(values[chosen[0]])
        seen = seen[~np.isnan(seen)]
        if len(seen) >= EXTREMES:
            far = np.flatnonzero((values < seen[EXTREMES - 1]) | (values > seen[-EXTREMES]))
            far = far[values[far].argsort()]
            chosen += [far[:EXTREMES], far[-EXTREMES:]]
    extremes = np.unique(np.concatenate([chosen[0][:0], *chosen[1:]]))
    others = chosen[0][~np.isin(chosen[0], extremes)][: most - len(extremes)]
    return np.sort(np.concatenate([extremes, others]))


def thin_line(values: Floats, most: int = MOST_CORNERS) -> Ints:
    """For a series in order: its ends, the high and low of each stretch, and where it has gaps."""
    rows = len(values)
    if rows <= most:
        return np.arange(rows)
    width = -(-2 * rows // most)
    stretches = np.pad(values, (0, -rows % width), mode="edge").reshape(-1, width)
    blank = np.isnan(stretches)
    picks = [
        np.where(blank, np.inf, stretches).argmin(axis=1),
        np.where(blank, -np.inf, stretches).argmax(axis=1),
    ]
    starts = width * np.arange(len(stretches))
    gaps = (starts + blank.argmax(axis=1))[blank.any(axis=1)]
    kept = np.concatenate([starts + picks[0], starts + picks[1], gaps, [0, rows - 1]])
    return np.unique(kept.clip(max=rows - 1))


def thinning_note(shown: int, rows: int) -> str | None:
    return f"{shown:,} of {rows:,} rows drawn, extremes kept" if shown < rows else None
