"""Several methods on the same splits."""

from components import controls
from components.cache import cached
from components.charts.validation import gains_chart
from components.display import show_chart, show_note
from components.export.content import Table
from components.tables import Column, show_table
from components.validation import answer
from components.validation.choices import Splits
from components.validation.running import ranked, validated
from engine.methods.registry import METHODS
from engine.validation.leaderboard import MEAN, Leaderboard
from engine.validation.out_of_sample import OutOfSample
from engine.validation.walk_forward import WalkForward
from engine.wording import counted, fixed, percent

USUAL_RIVALS = ("ols", "wls", "huber", "ridge", "lasso")
TITLES = {name: method.title for name, method in METHODS.items()}


def show_leaderboard(result: OutOfSample, splits: Splits) -> Leaderboard:
    # Fading weights need an order, and a chance is what a yes-or-no target calls for.
    usual = [name for name in USUAL_RIVALS if name != "wls" or isinstance(result, WalkForward)]
    usual += ["logistic"] * result.two_valued
    names = controls.multiselect("Methods to compare", "rivals", TITLES, usual)
    shared = validated(result.data, result.spec, splits, *names)
    board = cached(ranked, shared, tuple(names))
    table = board_table(result, board)
    show_table(table.frame, table.columns, "Method")
    show_note(_basis_note(shared, board, as_above=shared.fits == result.fits))
    for name, reason in board.left_out.items():
        show_note(f"{TITLES[name]} is left out. {reason}")
    if isinstance(result, WalkForward) and not board.cumulative_gains.empty:
        show_chart(gains_chart(board), "gains", "Each method's gain over the mean, through time")
    return board


def board_table(result: OutOfSample, board: Leaderboard) -> Table:
    columns = {
        "oos_r2": Column("Out-of-sample R²", answer.r2_text, "oos_r2"),
        "in_sample_r2": Column("In-sample R²", answer.r2_text, "r2"),
        "rmse": Column("RMSE", lambda rmse: answer.miss_text(result, rmse), "rmse"),
        "ic": Column("IC", fixed, "prediction_ic"),
        "rank_ic": Column("Rank IC", fixed, "prediction_rank_ic"),
    }
    if result.has_direction:
        columns["hit_rate"] = Column("Hit rate", percent, "hit_rate")
    if (board.table["predicted"] < 1).any():
        columns["predicted"] = Column("Rows predicted", percent, "rows_predicted")
    frame = board.table[list(columns)].rename(index=TITLES | {MEAN: "The plain mean"})
    return Table(frame.rename_axis("Method"), columns)


def _basis_note(result: OutOfSample, board: Leaderboard, as_above: bool) -> str:
    note = f"All are scored on the same {counted(board.rows, 'row')}"
    if isinstance(result, WalkForward):
        note += f", and refitted every {counted(result.steps.schedule.refit, 'row')}"
    note += "." if as_above else ": less often than above, for the slower methods' sake."
    if result.has_direction:
        for key, label in answer.yardsticks(result, board.mean_scores).items():
            note += f" {label} hits {percent(board.mean_scores[key])}."
    if any(entry.predicts_chances for entry in board.results.values()):
        note += " Logistic predicts a chance, not a value, so it has no R² or RMSE here."
    return f"{note} The best of several is flattered by having been picked."
