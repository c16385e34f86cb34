"""The fit in one sentence and a few figures."""

import numpy as np

from components.display import Stat
from components.fit.method_answers import (
    afterword,
    call_stats,
    calls,
    named,
    own_headline,
    own_note,
    own_stats,
)
from components.fit.scoring import Scoring, score
from engine import Fit
from engine.design.labels import is_return, target_label
from engine.inference.distributions import LEVEL
from engine.inference.errors import ERROR_TITLES
from engine.inference.multiple import holm
from engine.studies.signal.leak import term_leaks
from engine.wording import counted, fixed, number, p_number, p_text, percent


def headline(fit: Fit, scoring: Scoring | None = None) -> str:
    scoring = scoring or score(fit)
    if fit.design.horizon:
        return f"{_prediction(fit)} {_out_of_sample(scoring)}".strip()
    return own_headline(fit, scoring.threshold) or _coefficients(fit) + afterword(fit)


def stats(fit: Fit, scoring: Scoring) -> list[Stat]:
    figures, rows = fit.goodness, Stat("Rows", f"{fit.design.rows:,}", "n")
    scores = scoring.chances
    calling = [] if scores is None else call_stats(scores, scoring.threshold)
    if fit.design.horizon:
        return [*_prediction_stats(fit, scoring), *(calling[:2] or own_stats(fit)[-1:]), rows]
    if calling:
        return [*calling, Stat("Pseudo R²", _share(figures["pseudo_r2"]), "pseudo_r2"), rows]
    in_percent = is_return(fit.design, fit.spec.target)
    miss = percent(figures["rmse"], 2) if in_percent else number(figures["rmse"])
    own = own_stats(fit)
    adjusted = [] if len(own) > 1 else [Stat("Adjusted R²", _share(figures["adj_r2"]), "adj_r2")]
    r2 = Stat("R²", _share(figures["r2"]), "r2")
    return [r2, *adjusted, Stat("Typical miss", miss, "rmse"), *own, rows]


def basis_note(fit: Fit, scoring: Scoring) -> str:
    """What the numbers rest on: the errors, the rows left out and the seed."""
    parts = [scoring.note, own_note(fit)]
    if fit.covariance is not None:
        lags = fit.covariance.lags
        with_lags = "" if lags is None else f", {counted(lags, 'lag')}"
        parts.append(f"{ERROR_TITLES[fit.covariance.kind]} standard errors{with_lags}.")
    elif fit.design.horizon:  # otherwise the table says why there are no p-values
        parts.append(fit.absent["p_value"])
    parts += [
        f"{counted(count, 'row')} left out because {reason}."
        for reason, count in fit.design.left_out.items()
    ]
    if not fit.design.intercept:
        parts.append("With no intercept, R² is measured against zero instead of the mean.")
    if fit.data.truth:
        parts.append(f"Synthetic sample, seed {fit.data.truth.seed}.")
    elif fit.data.receipt.credit:
        parts.append(f"Data: {fit.data.receipt.credit}.")
    return " ".join(filter(None, parts))


def _share(value: float) -> str:
    return fixed(value) if abs(value) < 10 else number(value)


def _prediction_stats(fit: Fit, scoring: Scoring) -> list[Stat]:
    unseen = scoring.unseen
    found = [
        Stat("R² out of sample", percent(unseen.scores["r2"] if unseen else np.nan, 2), "oos_r2")
    ]
    if fit.evidence is None:
        return found
    best = fit.evidence.sort_values("p_value").iloc[0]
    several = len(fit.evidence) > 1
    label = "Best adjusted p" if several else "p"
    found.append(Stat(label, p_number(best["adjusted_p"]), "predictive_test"))
    if several or fit.method.classifies:
        return found
    return [*found, Stat("IC", number(best["ic"], 2), "ic")]


def _out_of_sample(scoring: Scoring) -> str:
    if scoring.chances is not None:
        return calls(scoring.chances, scoring.threshold, "unseen rows")
    unseen = scoring.unseen
    if unseen is None or np.isnan(r2 := unseen.scores["r2"]):
        return ""
    verdict = "beat" if r2 > 0 else "lost to"
    luck = ", but by a margin that luck could give" * (r2 > 0 and not unseen.clear_gain)
    return f"On unseen rows the fit {verdict} the plain average (R² {percent(r2, 2)}){luck}."


def _coefficients(fit: Fit) -> str:
    target, terms = fit.spec.target, fit.design.terms
    if fit.exact:
        return f"The fit is exact: `{target}` follows from {named(list(fit.spec.inputs))}."
    table = fit.coefficients.drop("const", errors="ignore")
    on_terms = list(table.index) == terms
    if on_terms and len(terms) == 1:
        return _one_slope(fit)
    share = f"The fit accounts for {percent(fit.goodness['r2'], 0)} of the variation in `{target}`"
    if not on_terms or table["p_value"].isna().any():
        return f"{share}, on the rows it has seen."
    # Among many terms a few pass the 5% test by luck, so the sentence allows for their number.
    clear = list(table.index[holm(table["p_value"]) < LEVEL])
    if not clear:
        return f"{share}, and no single term has a clear link to it."
    return f"{share}, with a clear link to {named(clear)}."


def _one_slope(fit: Fit) -> str:
    design, target = fit.design, fit.spec.target
    term = design.terms[0]
    slope, low, high = fit.coefficients.loc[term, ["estimate", "low", "high"]]
    if low <= 0 <= high:
        span = f"{number(low)} to {number(high)}"
        return f"No clear link between `{term}` and `{target}`: the slope could be from {span}."
    unit = "%" if is_return(design, term) and is_return(design, target) else ""
    ends = sorted([abs(low), abs(high)])
    span = "" if np.isnan(low) else f" (95% interval {number(ends[0])} to {number(ends[1])})"
    size = f"{number(abs(slope))}{unit}"
    if not design.recipe[0].is_plain:
        return f"With `{term}`, `{target}` is {size} {'higher' if slope > 0 else 'lower'}{span}."
    move = "rises" if slope > 0 else "falls"
    return f"When `{term}` rises by 1{unit}, `{target}` {move} by {size} on average{span}."


def _prediction(fit: Fit) -> str:
    target, evidence = f"`{target_label(fit.design)}`", fit.evidence
    if evidence is None:
        return f"These rows cannot show whether {named(fit.design.terms)} can predict {target}."
    tested = evidence.dropna(subset="p_value")
    if tested.empty:
        return f"Too few events to tell whether {named(fit.design.terms)} can predict {target}."
    found, best = list(tested.index[tested["adjusted_p"] < LEVEL]), tested["adjusted_p"].min()
    if leaks := [term for term in found if term_leaks(fit.design, term)]:
        return f"Looks like a leak: {named(leaks)} may hold returns that had not yet happened."
    if found:
        return f"Evidence that {named(found)} can predict {target} ({p_text(best)})."
    names = named(list(tested.index)) if len(tested) == 1 else "any one predictor"
    return f"No evidence that {names} can predict {target} ({p_text(best)})."
