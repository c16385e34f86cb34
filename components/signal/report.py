"""What the Signal page offers for export."""

from contextlib import suppress

import pandas as pd
import plotly.graph_objects as go

from components.charts import signal as charts
from components.export.content import Report, Table
from components.signal import figures
from components.signal.answer import stats
from components.signal.question import Given, Question
from components.tables import Column
from engine import InputError
from engine.studies.signal.ladder import ladder
from engine.studies.signal.many import ManyAssets
from engine.studies.signal.one import OneAsset
from engine.studies.signal.study import SignalCheck
from engine.studies.signal.verdict import Judgement, basis, duration, example_row
from engine.wording import fixed, percent

LADDER_COLUMNS = {"figure": Column("Result", str), "passes": Column("Passes", str)}
IC_COLUMNS = {"low": Column("95% from", fixed), "high": Column("95% to", fixed)}
QUANTILE_COLUMNS = {
    "mean_return": Column("Mean forward return", lambda value: percent(value, 3)),
    "count": Column("Returns", "{:,}".format),
    "signal_low": Column("Signal from"),
    "signal_high": Column("Signal to"),
}


def signal_report(question: Question, answer: Judgement, cost: float) -> Report:
    check, signal = answer.check, question.signal
    sources = [question.data, signal.table] if isinstance(signal, Given) else [question.data]
    tables = {"Ledger": Table(figures.ledger_table(answer.ledger), figures.LEDGER_COLUMNS)}
    if check.measurable:
        steps = ladder(answer).drop(columns="p_value")
        steps = steps.assign(passes=steps["passes"].map({True: "Yes", False: "No"}))
        tables["From naive to honest"] = Table(steps, LADDER_COLUMNS)
        tables["By quantile"] = Table(check.by_quantile, QUANTILE_COLUMNS)
        tables["How one row is timed"] = Table(pd.Series(example_row(check)).to_frame("Example"))
    if not check.obstacle:
        tables["IC by horizon"] = Table(check.by_horizon, IC_COLUMNS)
        tables["IC by delay"] = Table(check.by_delay, IC_COLUMNS)
        with suppress(InputError):  # the Trading tab says why there is no forecast
            tables["Trading"] = Table(check.strategy.summary(cost), figures.STRATEGY_COLUMNS)
    return Report(
        title=f"Signal check of {check.recipe.label}",
        answer=answer.headline,
        stats=stats(answer),
        charts={} if check.obstacle else _charts(check, cost),
        tables=tables,
        settings={
            "Signal": check.recipe.label,
            "Assets": ", ".join(check.history.assets),
            "Horizon": duration(check, check.horizon, True),
            "Delay": duration(check, check.recipe.delay, True),
            "Holdout": "The last fifth of the rows" if question.sealed else "None",
            "Cost": f"{cost:g} basis points",
        },
        data=list(dict.fromkeys(sources)),
        notes=[answer.detail, answer.holdout_text, basis(check)],
    )


def _charts(check: SignalCheck, cost: float) -> dict[str, go.Figure]:
    found = {"Mean forward return by quantile": charts.quantile_chart(check)}
    if isinstance(check, OneAsset):
        found["Forward return against the signal"] = charts.scatter_chart(check)
    found["IC by horizon"], found["IC by delay"] = charts.decay_charts(check)
    if check.history.dated:
        found["IC by year"] = charts.year_chart(check)
    found["Rolling IC"] = charts.rolling_chart(check)
    with suppress(InputError):
        found["Growth after costs"] = charts.growth_chart(check.strategy.growth(cost))
        if isinstance(check, OneAsset):
            found["Out-of-sample R², as it built up"] = charts.gain_chart(check.forecast.gain)
    if isinstance(check, ManyAssets):
        found["Turnover"] = charts.turnover_chart(check.rolling_turnover)
    return found
