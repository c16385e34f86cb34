"""The tabs under the path, and the same content as a report."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from components import controls
from components.charts import paths
from components.display import Stat, show_chart, show_note
from components.export.content import Report, Table
from components.fit.report import spec_settings
from components.regularization.answer import basis_note, headline
from components.tables import Column, figures, show_table
from engine.validation.path import Path
from engine.wording import counted, number, percent

TABS = {"coefficients": "Coefficients", "entry": "Order of entry", "survival": "Survival in folds"}
COLUMNS = {
    "estimate": Column("Estimate", term="estimate"),
    "standardized": Column("Per standard deviation", figures, "standardized"),
    "enters_at": Column("Enters at", number, "entry"),
    "survival": Column("Folds that keep it", lambda share: percent(share, 0), "survival"),
    "agreement": Column("Folds with this sign", lambda share: percent(share, 0), "survival"),
}
CV_COLUMNS = {
    "error": Column("Mean squared error"),
    "low": Column("One standard error below"),
    "high": Column("One standard error above"),
    "kept": Column("Terms kept"),
}


def show_tabs(path: Path, penalty: float) -> None:
    name, tab = controls.tabs("along", TABS)
    with tab:
        if name == "coefficients":
            _show_coefficients(path, penalty)
        elif name == "survival":
            show_note(_survival_note(path))
            show_chart(paths.survival_chart(path, penalty), name, "Each predictor in the folds")
        elif path.selects:
            show_note("Each bar covers the penalties at which that predictor is in the model.")
            show_chart(paths.entry_chart(path, penalty), name, "When each predictor enters")
        else:
            st.info("Ridge drops nothing, so every predictor is in from the start.")


def coefficient_table(path: Path, penalty: float) -> pd.DataFrame:
    wanted = ["enters_at", "survival"] if path.selects else ["agreement"]
    table = path.at(penalty)[["estimate", "standardized", *wanted]].rename_axis("Term")
    if path.real is not None and path.data.truth:
        table.insert(1, "truth", pd.Series(path.data.truth.coefficients))
    return table


def path_report(path: Path, penalty: float, stats: Sequence[Stat]) -> Report:
    charts = {
        "Coefficient paths": paths.path_chart(path, penalty),
        "Cross-validation": paths.cv_chart(path, penalty),
        TABS["survival"]: paths.survival_chart(path, penalty),
    }
    if path.selects:
        charts[TABS["entry"]] = paths.entry_chart(path, penalty)
    whole_path = path.coefficients
    return Report(
        title=f"{path.method.title} path of {path.spec.target}",
        answer=headline(path, penalty),
        stats=stats,
        charts=charts,
        tables={
            "Coefficients": Table(coefficient_table(path, penalty), COLUMNS),
            "Cross-validation": Table(path.cv, CV_COLUMNS),
            "Path": Table(whole_path, {term: Column(term) for term in whole_path}),
        },
        settings=spec_settings(path.spec_at(penalty)) | {"Folds": str(path.search.folds)},
        data=[path.data],
        notes=[*path.notes, basis_note(path)],
    )


def _show_coefficients(path: Path, penalty: float) -> None:
    table = coefficient_table(path, penalty)
    shown = table[(table["estimate"] != 0) | table.index.isin(path.real or [])]
    if len(shown):
        show_table(shown, COLUMNS, "Term")
    intercept = f"The intercept is {number(path.intercepts[penalty], 4)}. " * path.design.intercept
    dropped = len(table) - len(shown)
    others = f"Not listed: {counted(dropped, 'predictor')} at exactly zero. " * bool(dropped)
    show_note(f"{intercept}{others}Penalised coefficients have no p-values.")


def _survival_note(path: Path) -> str:
    if path.selects:
        return "The bluer, the more folds keep it. One that comes and goes was picked by luck."
    return "Ridge keeps everything, so this is how many folds agree with all rows on the sign."
