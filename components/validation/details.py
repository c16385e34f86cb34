"""The picture and the tabs of the Validation page, and the same content as a report."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from components import controls
from components.charts import validation as charts
from components.display import Stat, show_chart, show_note
from components.export.content import Report, Table
from components.fit.report import spec_settings
from components.tables import Column, show_table, whole
from components.validation import answer
from components.validation.choices import Splits
from components.validation.leaderboard import board_table, show_leaderboard
from engine.validation.k_fold import KFold
from engine.validation.leaderboard import Leaderboard
from engine.validation.out_of_sample import OutOfSample
from engine.validation.walk_forward import WalkForward
from engine.wording import fixed, percent

ROW_COLUMNS = {"actual": Column("Actual"), "predicted": Column("Predicted"), "mean": Column("Mean")}


def show_picture(result: OutOfSample) -> None:
    _side_by_side(main_charts(result))


def main_charts(result: OutOfSample) -> dict[str, go.Figure]:
    if isinstance(result, WalkForward):
        return {
            "Gain over the mean": charts.gain_chart(result),
            "Splits": charts.splits_chart(result),
        }
    assert isinstance(result, KFold)
    return {
        "Predictions for unseen rows": charts.held_out_chart(result),
        "Folds": charts.folds_chart(result),
    }


def show_tabs(result: OutOfSample, splits: Splits) -> Leaderboard | None:
    """Returns the leaderboard, if it is showing."""
    titles = {
        "scores": "Scores",
        "leaderboard": "Leaderboard",
        "coefficients": _drift_title(result),
    }
    if isinstance(result, WalkForward):
        titles["predictions"] = "Predictions"
    name, tab = controls.tabs("check", titles)
    with tab:
        if name == "leaderboard":
            return show_leaderboard(result, splits)
        if name == "scores":
            _show_scores(result)
        elif name == "coefficients":
            _show_drift(result)
        else:
            show_chart(charts.held_out_chart(result), "unseen", "Outcomes against predictions")
    return None


def score_table(result: OutOfSample) -> Table:
    """In sample, then out of sample."""

    def miss(rmse: float) -> str:
        return answer.miss_text(result, rmse, result.method.classifies)

    columns = {
        "r2": Column("R²", answer.r2_text, "oos_r2"),
        "adj_r2": Column("Adjusted R²", answer.r2_text, "adj_r2"),
        "rmse": Column("RMSE", miss, "rmse"),
        "mean_rmse": Column("Mean's RMSE", miss, "mean_rmse"),
        "ic": Column("IC", fixed, "prediction_ic"),
        "rank_ic": Column("Rank IC", fixed, "prediction_rank_ic"),
    }
    if answer.has_hit_rate(result):
        columns["hit_rate"] = Column("Hit rate", percent, "hit_rate")
        for key, label in answer.yardsticks(result, result.scores).items():
            columns[key] = Column(label, percent, "always_up")
    columns["n"] = Column("Rows", whole)
    frame = result.comparison.T[list(columns)].set_axis(["In sample", "Out of sample"])
    return Table(frame.rename_axis("Sample"), columns)


def validation_report(
    result: OutOfSample, stats: Sequence[Stat], board: Leaderboard | None
) -> Report:
    pictures = main_charts(result) | {"Predictions for unseen rows": charts.held_out_chart(result)}
    tables = {"Scores": score_table(result)}
    if board is not None:
        tables["Leaderboard"] = board_table(result, board)
    tables["Predictions"] = Table(_all_predictions(result), ROW_COLUMNS)
    by_fit = result.coefficients.join(result.chosen.add_prefix("Chosen: "))
    if not by_fit.empty:
        tables["Each fit"] = Table(by_fit, {name: Column(name) for name in by_fit})
    return Report(
        title=f"Validation of {result.spec.target}",
        answer=answer.headline(result),
        stats=stats,
        charts=pictures | _drift_charts(result),
        tables=tables,
        settings=spec_settings(result.spec) | _split_settings(result),
        data=[result.data],
        notes=[*answer.warnings(result), answer.basis_note(result)],
    )


def _show_scores(result: OutOfSample) -> None:
    table = score_table(result)
    show_table(table.frame, table.columns)
    note = "In sample is one fit on every row, scored on those same rows."
    if result.design.horizon:
        note += (
            " Go by the out-of-sample R²: on pure noise the IC of such predictions tends to fall "
            "below zero. It is a score, not a test, and a small gain can be luck."
        )
    if result.method.classifies:
        note += " R² and RMSE are those of the predicted chances, against outcomes of 0 or 1."
    show_note(note)


def _show_drift(result: OutOfSample) -> None:
    found = _drift_charts(result)
    if result.standardized.empty:
        show_note(f"{result.method.title} has no coefficients that mean the same from fit to fit.")
    if found:
        _side_by_side(found)


def _side_by_side(pictures: dict[str, go.Figure]) -> None:
    columns = st.columns([3, 2][: len(pictures)])
    for column, (title, chart) in zip(columns, pictures.items(), strict=True):
        with column:
            show_chart(chart, title.split()[0].lower(), title)


def _drift_charts(result: OutOfSample) -> dict[str, go.Figure]:
    found = {}
    if (chart := charts.coefficients_chart(result)) is not None:
        found[_drift_title(result)] = chart
    for name in result.chosen.columns[:1]:
        found["Choice of each fit"] = charts.option_chart(result, name)
    return found


def _drift_title(result: OutOfSample) -> str:
    return f"Coefficients {'through time' if isinstance(result, WalkForward) else 'by fold'}"


def _all_predictions(result: OutOfSample) -> pd.DataFrame:
    """With the latest, whose outcomes are not yet known."""
    table = pd.DataFrame({"predicted": result.predictions, "mean": result.mean}).dropna()
    return table.assign(actual=result.observations["actual"])[list(ROW_COLUMNS)]


def _split_settings(result: OutOfSample) -> dict[str, str]:
    if isinstance(result, KFold):
        return {"Splits": f"{result.fits} shuffled folds, seed {result.seed}"}
    assert isinstance(result, WalkForward)
    schedule = result.steps.schedule
    return {
        "Window": f"Rolling, {schedule.window:,} rows" if schedule.window else "Expanding",
        "First training rows": f"{result.steps.stops[0] - result.steps.starts[0]:,}",
        "Refit every": f"{schedule.refit:,}",
        "Extra gap": f"{schedule.gap:,}",
    }
