"""Coefficients and validation error against the penalty, which falls from left to right."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from components.charts.base import Trace, axis, band, figure, line, points, rule, strokes
from components.charts.coefficients import named_rows
from components.charts.line_ends import line_ends, padded_range
from components.charts.palette import DATA, FIT, FLAGGED, REFERENCE, SERIES, TRUTH, faded
from components.text import plotly_text
from engine.arrays import Mask
from engine.design.labels import is_return
from engine.validation.path import Path

HEIGHT = 330
KEPT = "Noise, kept"
MOST_LINES, MOST_ROWS = 60, 40
MOST_NAMED = len(SERIES)


def path_chart(path: Path, penalty: float) -> go.Figure:
    """Real terms are green and false finds pink, where the truth is known."""
    table, now = path.standardized, path.at(penalty)["standardized"]
    drawn = leading_terms(path, MOST_LINES)
    if path.real is None:
        colours = dict(zip(drawn, SERIES, strict=False))
        groups: list[tuple[str | None, str, list[str]]] = [
            (None, colour, [term]) for term, colour in colours.items()
        ]
        rest = drawn[MOST_NAMED:]
        groups += [(f"{len(rest)} others", REFERENCE, rest)]
    else:
        noise = [term for term in drawn if term not in path.real]
        kept = [term for term in noise if now[term] and path.selects]
        groups = [
            ("Real", TRUTH, path.real),
            (KEPT, FLAGGED, kept),
            ("Noise", REFERENCE, [term for term in noise if term not in kept]),
        ]
        named = [(term, colour) for _, colour, terms in groups for term in terms]
        colours = dict(named[:MOST_NAMED])
    traces = [_lines(path, *group) for group in reversed(groups) if group[2]]
    low, high = padded_range(table[drawn])
    ends = {term: (table[term].iloc[-1], colour) for term, colour in colours.items()}
    percent = is_return(path.design, path.spec.target)
    return figure(
        traces,
        penalty_axis(path),
        axis("Effect of one standard deviation", percent, range=[low, high]),
        HEIGHT,
        _cut_note(path, len(drawn)),
        shapes=[rule(x=penalty, colour=FIT, dash="solid")],
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "traceorder": "reversed"},
        **line_ends(ends, low, high, HEIGHT),
    )


def cv_chart(path: Path, penalty: float) -> go.Figure:
    cv, x = path.cv, path.penalties
    hover = {
        "customdata": cv["kept"].to_numpy(),
        "hovertemplate": "Penalty %{x}: error %{y}, %{customdata} kept<extra></extra>",
    }
    simplest = "Simplest (one standard error)"
    marks = (("Best", path.best, "circle"), (simplest, path.one_se, "diamond-open"))
    traces = [
        band(x, cv["low"], cv["high"], colour=DATA),
        line(x, cv["error"], colour=DATA, **hover),
        *(
            points([at], [cv["error"][at]], name, FIT, marker=_mark(symbol), cliponaxis=False)
            for name, at, symbol in marks
        ),
    ]
    least, most, spread = cv["error"].min(), cv["error"].max(), cv["std_error"][path.best]
    span, note = None, None
    if cv["high"].max() > 2 * cv["high"].iloc[0]:  # a few wild misses would flatten the rest
        span = [0.9 * max(cv["low"].min(), 0), 2 * cv["high"].iloc[0]]
    elif spread > 3 * (most - least) > 0:  # so would calm and stormy years
        span = [least - (most - least) / 2, most + (most - least) / 2]
        note = "The band runs off the chart: the penalty hardly matters"
    return figure(
        traces,
        penalty_axis(path),
        axis("Held-out mean squared error", exponentformat="power", range=span),
        HEIGHT,
        note,
        shapes=[rule(x=penalty, colour=FIT, dash="solid")],
    )


def entry_chart(path: Path, penalty: float) -> go.Figure:
    """A bar for each term, over the penalties at which it is in."""
    terms = leading_terms(path, MOST_ROWS)
    x, inside = path.penalties.to_numpy(), path.coefficients[terms].to_numpy().T != 0
    rows, edges = np.nonzero(np.diff(inside.astype(int), prepend=0, append=0))
    starts, stops = x[edges[::2]], x[edges[1::2].clip(max=len(x) - 1)]
    real, places = np.isin(terms, path.real or [])[rows[::2]], rows[::2].astype(float)
    kinds: list[tuple[str | None, str, Mask]] = [(None, DATA, ~real)]
    if path.real is not None:
        kinds = [("Real", TRUTH, real), ("Noise", REFERENCE, ~real)]
    traces = [
        line(strokes(starts[on], stops[on]), strokes(places[on], places[on]), name, colour, width=8)
        | {"hovertemplate": "Penalty %{x}<extra></extra>"}
        for name, colour, on in kinds
    ]
    return _by_term(traces, path, terms, penalty)


def survival_chart(path: Path, penalty: float) -> go.Figure:
    """How many folds keep each term or, under ridge, agree on its sign."""
    terms, folds = leading_terms(path, MOST_ROWS), path.search.folds
    shares = (path.survival if path.selects else path.agreement)[terms].to_numpy().T
    verb = "keep it" if path.selects else "agree on its sign"
    shades = {
        "type": "heatmap",
        "x": path.penalties.to_numpy(),
        "z": shares,
        "zmin": 0,
        "zmax": 1,
        "ygap": 2,
        "colorscale": [[0, faded(DATA, 0.04)], [1, DATA]],
        "colorbar": {"thickness": 10, "tickformat": ".0%", "len": 160, "lenmode": "pixels"},
        "hovertemplate": f"Penalty %{{x}}: %{{z:.0%}} of {folds} folds {verb}<extra></extra>",
    }
    return _by_term([shades], path, terms, penalty)


def penalty_axis(path: Path) -> dict[str, Any]:
    ends = np.log10(path.penalties[[0, -1]]).tolist()
    title = f"{str(path.penalties.name).upper()} penalty, heavy to light"
    plain = ends[0] < 5 and ends[1] > -4
    digits: dict[str, Any] = {"tickformat": ",~g"} if plain else {"exponentformat": "power"}
    return axis(title, type="log", range=ends, dtick=1, **digits)


def leading_terms(path: Path, most: int) -> list[str]:
    return list(path.entry.index[:most])


def _by_term(traces: list[Trace], path: Path, terms: list[str], penalty: float) -> go.Figure:
    names = [f"{term} (real)" if term in (path.real or []) else term for term in terms]
    return figure(
        traces,
        penalty_axis(path),
        named_rows(names) | {"showgrid": False},
        max(110 + 17 * len(terms), 240),
        _cut_note(path, len(terms)),
        shapes=[rule(x=penalty, colour=FIT, dash="solid")],
    )


def _lines(path: Path, name: str | None, colour: str, terms: list[str]) -> Trace:
    """Many lines as one trace, which draws much faster."""
    x = np.append(path.penalties, np.nan)
    y = np.vstack([path.standardized[terms], np.full(len(terms), np.nan)]).T.ravel()
    width, opacity = (1.0, 0.55) if colour == REFERENCE else (1.3 if name == KEPT else 2.5, 1.0)
    text = np.repeat([plotly_text(term) for term in terms], len(x)).tolist()
    hover = {"text": text, "hovertemplate": "%{text}: %{y}<extra></extra>", "opacity": opacity}
    return line(np.tile(x, len(terms)), y, name, colour, width) | hover


def _mark(symbol: str) -> dict[str, Any]:
    return {"symbol": symbol, "size": 11, "opacity": 1, "line": {"width": 2, "color": FIT}}


def _cut_note(path: Path, shown: int) -> str | None:
    terms = len(path.design.terms)
    return f"The first {shown} of {terms} terms to enter" if shown < terms else None
