"""The tables and figures of a signal check, as the page and the report both show them."""

from html import escape

import pandas as pd

from components.display import Stat
from components.tables import Column, decimals
from engine import Ledger
from engine.studies.signal.forecast import Forecast
from engine.studies.signal.ladder import OUT_OF_SAMPLE
from engine.studies.signal.many import ManyAssets
from engine.studies.signal.strategy import Strategy
from engine.studies.signal.study import SignalCheck
from engine.studies.signal.verdict import VERDICT_TITLES
from engine.wording import fixed, number, percent

LEDGER_COLUMNS = {
    "signal": Column("Signal", str),
    "horizon": Column("Horizon", "{:,}".format),
    "verdict": Column("Verdict", str),
    "opened": Column("Holdout", str),
}
STRATEGY_COLUMNS = {
    "mean_return": Column("Return", percent),
    "volatility": Column("Volatility", percent),
    "sharpe": Column("Ratio", decimals, "return_ratio"),
}
_MARKS = {True: ("passes", "✓ Passes"), False: ("fails", "✕ Fails"), None: ("silent", "")}
_SCORES = {True: ("silent", "Gains"), False: ("silent", "Loses")}  # noise gains often, too


def ladder_html(steps: pd.DataFrame) -> str:
    rows = []
    for name, figure, passes in steps[["figure", "passes"]].itertuples():
        style, word = (_MARKS | _SCORES if name == OUT_OF_SAMPLE else _MARKS)[passes]
        cells = f'<td>{escape(figure)}</td><td><span class="{style}">{word}</span></td>'
        rows.append(f"<tr><th>{escape(name)}</th>{cells}</tr>")
    return f'<div class="lab-table lab-ladder"><table><tbody>{"".join(rows)}</tbody></table></div>'


def ledger_table(ledger: Ledger) -> pd.DataFrame:
    table = ledger.table
    opened = table["opened"].map({True: "Opened", False: "Sealed"})
    return table.assign(verdict=table["verdict"].map(VERDICT_TITLES), opened=opened)


def forecast_stats(forecast: Forecast) -> list[Stat]:
    return [
        Stat("Out-of-sample R²", percent(forecast.r2, 2), "oos_r2"),
        Stat("Hit rate", percent(forecast.hit_rate), "hit_rate"),
        Stat("Always guessing up", percent(forecast.always_up)),
    ]


def strategy_stats(check: SignalCheck, strategy: Strategy) -> list[Stat]:
    gone = f"{number(strategy.break_even, 2)} bp" if strategy.break_even else "No gain to lose"
    return [
        Stat(f"Turnover a {check.history.year}", f"{number(strategy.turnover, 2)}×", "turnover"),
        Stat("Cost at which the gain is gone", gone, "break_even"),
    ]


def spread_stats(check: ManyAssets) -> list[Stat]:
    return [
        Stat("Mean rank IC", fixed(check.ic), "rank_ic"),
        Stat("Its standard deviation", fixed(check.ic_spread)),
        Stat("Dates above zero", percent(check.ic_positive, 0)),
    ]


def turnover_stats(check: ManyAssets) -> list[Stat]:
    mean = check.mean_turnover
    return [
        Stat("New at the top", percent(mean["top"], 0), "quantile_turnover"),
        Stat("New at the bottom", percent(mean["bottom"], 0), "quantile_turnover"),
        Stat(
            "Rank autocorrelation", decimals(mean["rank_autocorrelation"]), "rank_autocorrelation"
        ),
    ]
