"""Out-of-sample results: the gain over the mean, the splits, and what each fit found."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from components.charts.base import Trace, axis, figure, index_axis, line, points, rule, strokes
from components.charts.line_ends import ABOVE, BELOW, LEFT, line_ends, padded_range
from components.charts.palette import DATA, FIT, REFERENCE, SERIES, series_colour
from components.charts.thinning import thin, thin_line, thinning_note
from engine.design.labels import is_return, target_label
from engine.methods.registry import METHODS
from engine.validation.k_fold import KFold
from engine.validation.leaderboard import Leaderboard
from engine.validation.out_of_sample import OutOfSample
from engine.validation.walk_forward import WalkForward

HEIGHT = 320
MOST_FITS_DRAWN, MOST_ROWS_DRAWN = 12, 40
MARGIN = {"l": LEFT, "r": 12, "t": ABOVE, "b": BELOW}
GAIN = "Squared error saved, added up"


def gain_chart(result: WalkForward) -> go.Figure:
    gain = result.cumulative_gain
    zero = line(gain.index[[0, -1]], [0, 0], "The mean known at the time", REFERENCE, 1.5, "dot")
    trace = _thinned(gain, result.method.title, FIT)
    note = thinning_note(len(trace["x"]), len(gain))
    return figure([trace, zero], index_axis(gain.index), axis(GAIN), HEIGHT, note, margin=MARGIN)


def gains_chart(board: Leaderboard) -> go.Figure:
    gains = board.cumulative_gains.iloc[:, : len(SERIES)]
    # In the order asked for, so that a change of rank does not change a method's colour.
    named = gains[[name for name in board.entries if name in gains]].rename(
        columns=lambda name: METHODS[name].title
    )
    return _named_lines(named, index_axis(gains.index), GAIN)


def splits_chart(result: WalkForward) -> go.Figure:
    table = result.steps.table(MOST_FITS_DRAWN)
    places = np.arange(len(table), dtype=float)

    def bar(first: str, last: str, name: str, colour: str, texts: list[str]) -> Trace:
        x = np.column_stack([table[first], table[last], table[last]]).ravel()
        hover = {"text": np.repeat(texts, 3), "hovertemplate": "%{text}<extra></extra>"}
        return line(x, strokes(places, places), name, colour, width=10) | hover

    sizes = {part: [f"Rows: {n:,}" for n in table[f"{part}_rows"]] for part in ("train", "test")}
    # A single row is too narrow to see as a bar, so each end has a tick too.
    mark = {"symbol": "line-ns-open", "size": 7, "color": FIT, "line": {"width": 2.5}}
    tick = {"mode": "lines+markers", "marker": mark}
    traces = [
        bar("train_from", "train_to", "Learns from", DATA, sizes["train"]),
        bar("test_from", "test_to", "Predicts", FIT, sizes["test"]) | tick,
    ]
    if result.steps.delay > 1:
        waits = [f"Rows: {result.steps.delay - 1:,}"] * len(table)
        traces.insert(1, bar("train_to", "test_from", "Gap", REFERENCE, waits))
    note = f"{len(table)} of {result.fits:,} fits drawn" if len(table) < result.fits else None
    upright = _numbered("Fit", table.index.tolist())
    return figure(traces, index_axis(result.design.index), upright, HEIGHT, note, margin=MARGIN)


def folds_chart(result: KFold) -> go.Figure:
    fold_of, folds = result.fold_of.to_numpy()[:MOST_ROWS_DRAWN], result.fit_labels.tolist()
    held_out = fold_of == np.array(folds)[:, None]
    square = {"symbol": "square", "size": 6, "opacity": 1}
    traces = [
        points(rows + 1, places, name, colour, marker=square, hoverinfo="skip")
        for name, colour, cells in (("Learns from", DATA, ~held_out), ("Predicts", FIT, held_out))
        for places, rows in [np.nonzero(cells)]
    ]
    rows = result.design.rows
    title = f"The first {len(fold_of)} of {rows:,} rows" if len(fold_of) < rows else "Row"
    return figure(traces, axis(title, showgrid=False), _numbered("Fold", folds), HEIGHT)


def held_out_chart(result: OutOfSample) -> go.Figure:
    """What happened against what was predicted for it."""
    rows = result.observations
    predicted, actual = rows["predicted"].to_numpy(), rows["actual"].to_numpy()
    drawn, ends = thin(predicted, actual), [predicted.min(), predicted.max()]
    traces = [
        points(predicted[drawn], actual[drawn], "Unseen rows"),
        line(ends, ends, "Outcome equals prediction", REFERENCE, 1.5, "dot"),
    ]
    chances = result.method.classifies
    percent = is_return(result.design, result.spec.target) and not chances
    return figure(
        traces,
        axis("Predicted chance" if chances else "Predicted", percent or chances),
        axis("Outcome (1 is yes)" if chances else target_label(result.design), percent),
        HEIGHT,
        thinning_note(len(drawn), len(rows)),
    )


def coefficients_chart(result: OutOfSample) -> go.Figure | None:
    table = result.standardized
    if table.empty:
        return None
    largest = table.abs().mean().nlargest(len(SERIES)).index
    percent = is_return(result.design, result.spec.target) and not result.method.classifies
    note = f"The largest {len(largest)} of {table.shape[1]} terms"
    return _named_lines(
        _held_to_the_end(result, table[largest]),
        _fit_axis(result),
        "Effect of one standard deviation",
        percent,
        note if len(largest) < table.shape[1] else None,
        **_stepping(result),
    )


def option_chart(result: OutOfSample, name: str) -> go.Figure:
    """An option that each fit chose for itself."""
    label = next(option.label for option in result.method.options if option.name == name)
    values = _held_to_the_end(result, result.chosen[[name]])[name].astype(float)
    wide = values.min() > 0 and values.max() > 30 * values.min()
    scale: dict[str, Any] = {"type": "log", "dtick": 1} if wide else {"rangemode": "tozero"}
    trace = _thinned(values, None, FIT, **_stepping(result))
    return figure([trace], _fit_axis(result), axis(f"{label} chosen", **scale), HEIGHT)


def _named_lines(
    table: pd.DataFrame,
    across: dict[str, Any],
    title: str,
    percent: bool = False,
    note: str | None = None,
    **style: Any,
) -> go.Figure:
    colours = {name: series_colour(number) for number, name in enumerate(table)}
    traces: list[Trace] = [
        _thinned(table[name], name, colour, **style) | {"showlegend": False}
        for name, colour in colours.items()
    ]
    low, high = padded_range(table)
    last = table.ffill().iloc[-1]
    ends = line_ends({name: (last[name], colours[name]) for name in table}, low, high, HEIGHT)
    upright = axis(title, percent, range=[low, high])
    note = note or thinning_note(len(traces[0]["x"]), len(table))
    return figure(traces, across, upright, HEIGHT, note, shapes=[rule(y=0)], **ends)


def _thinned(
    values: pd.Series, name: str | None, colour: str, shape: str = "linear", **more: Any
) -> Trace:
    drawn = values.iloc[thin_line(values.to_numpy(), most=800)]
    trace = line(drawn.index, drawn, name, colour, width=2, **more)
    return trace | {"line": trace["line"] | {"shape": shape}}


def _stepping(result: OutOfSample) -> dict[str, Any]:
    """A fit stays in force until the next, and folds have no order."""
    return {"shape": "hv"} if isinstance(result, WalkForward) else {"mode": "lines+markers"}


def _held_to_the_end(result: OutOfSample, by_fit: pd.DataFrame) -> pd.DataFrame:
    if not isinstance(result, WalkForward):
        return by_fit
    end = result.design.variables.table.index[result.positions[-1:]]
    return pd.concat([by_fit, by_fit.iloc[-1:].set_axis(end)])


def _fit_axis(result: OutOfSample) -> dict[str, Any]:
    return (
        index_axis(result.fit_labels) if isinstance(result, WalkForward) else axis("Fold", dtick=1)
    )


def _numbered(title: str, numbers: list[int]) -> dict[str, Any]:
    ticks = {"tickvals": list(range(len(numbers))), "ticktext": [f"{n:,}" for n in numbers]}
    return axis(title, range=[len(numbers) - 0.4, -0.6], showgrid=False) | ticks
