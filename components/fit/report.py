"""What the Fit page offers for export."""

from collections.abc import Mapping

import pandas as pd

from components.charts.diagnostics import check_chart
from components.export.content import Report, Table
from components.fit import classifier
from components.fit.answer import basis_note, headline, stats
from components.fit.assumptions import TITLES
from components.fit.numbers import PREDICTIVE, coefficient_columns, coefficient_table, summary_facts
from components.fit.picture import main_charts
from components.fit.scoring import Scoring
from components.tables import Column, whole
from engine import Check, Fit, Spec
from engine.design.spec import OptionValue
from engine.inference.errors import ERROR_TITLES
from engine.methods.logistic import Odds
from engine.methods.registry import METHODS


def fit_report(fit: Fit, checks: Mapping[str, Check], scoring: Scoring) -> Report:
    threshold = scoring.threshold
    pictures = {TITLES[name]: check_chart(name, fit, check) for name, check in checks.items()}
    facts = {column: value for group in summary_facts(fit) for column, value in group.items()}
    verdicts = {
        TITLES[name]: {"Verdict": check.label, "Meaning": check.meaning, "p_value": check.p_value}
        for name, check in checks.items()
    }
    tables = {
        "Coefficients": Table(coefficient_table(fit), coefficient_columns(fit)),
        "Model": Table.of_facts(facts),
        "Checks": Table(pd.DataFrame.from_dict(verdicts, orient="index")),
        "Rows": Table(fit.observations, {key: Column(key.title()) for key in fit.observations}),
    }
    if fit.evidence is not None:
        tables["Each predictor on its own"] = Table(fit.evidence, PREDICTIVE)
    if not len(fit.coefficients):
        del tables["Coefficients"]
    if isinstance(fit.details, Odds):
        tables["Odds ratios"] = Table(classifier.odds_table(fit, fit.details), classifier.ODDS)
    if (scores := scoring.chances) is not None:
        table = classifier.confusion_table(scores.confusion(threshold))
        counts = {title: Column(title, whole) for title in table}
        tables[f"Calls at a threshold of {threshold:g}"] = Table(table, counts)
        pictures |= classifier.accuracy_charts(scores, threshold)
    return Report(
        title=f"Fit of {fit.spec.target}",
        answer=headline(fit, scoring),
        stats=stats(fit, scoring),
        charts=main_charts(fit, threshold)
        | {title: c for title, c in pictures.items() if c is not None},
        tables=tables,
        settings=spec_settings(fit.spec) | _settled(fit),
        data=[fit.data],
        notes=[*fit.estimate.notes, basis_note(fit, scoring)],
    )


def spec_settings(spec: Spec) -> dict[str, str]:
    """A Spec in words, for any page's report."""
    settings = {
        "Target": spec.target,
        "Predictors": ", ".join(spec.inputs),
        "Interactions": ", ".join(" × ".join(pair) for pair in spec.interactions),
        "Aim": f"Predict, horizon {spec.horizon}" if spec.horizon else "Explain",
        "Intercept": "Yes" if spec.intercept else "No",
        "Prices": "Kept as levels" * spec.levels,
        "Levels": "Turned into changes" * spec.changes,
        "Rows left out by hand": ", ".join(map(str, spec.exclude)),
        "Method": METHODS[spec.method].title,
    } | _in_words(spec.method, dict(spec.options))
    return {name: value for name, value in settings.items() if value}


def _settled(fit: Fit) -> dict[str, str]:
    """The choices that were left to the method, and the errors in use."""
    settled = _in_words(fit.method.name, fit.estimate.chosen)
    if fit.covariance is not None:
        settled["Standard errors"] = ERROR_TITLES[fit.covariance.kind]
        if fit.covariance.lags is not None:
            settled["Lags"] = str(fit.covariance.lags)
    return settled


def _in_words(method: str, options: Mapping[str, OptionValue]) -> dict[str, str]:
    def written(value: OptionValue) -> str:
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return f"{value:.6g}" if isinstance(value, float) else str(value)

    labels = {option.name: option.label for option in METHODS[method].options}
    return {labels.get(name, name): written(value) for name, value in options.items()}
