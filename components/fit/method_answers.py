"""What only one method can say about its fit: a sentence, and a figure or two."""

from components.display import Stat
from components.tables import whole
from engine import Fit
from engine.design.labels import is_return
from engine.design.splits import SHUFFLE_SEED, in_time_order
from engine.diagnostics.views import least_squares_beside
from engine.methods.classification import Classification
from engine.methods.curves import Curve
from engine.methods.kernel import Smoothing
from engine.methods.logistic import Odds
from engine.methods.penalised import Shrinkage
from engine.methods.resistant import Resistance
from engine.methods.sgd import Descent
from engine.methods.wls import Weighting
from engine.wording import counted, listed, number, percent

MOST_NAMED = 4


def own_headline(fit: Fit, threshold: float) -> str | None:
    """For a method whose point is not its coefficients."""
    target = f"`{fit.spec.target}`"
    match fit.details:
        case Odds() as odds:
            return f"{_odds(fit, odds)} {calls(odds, threshold)}"
        case Curve() as curve:
            share = percent(fit.goodness["r2"], 0)
            return f"{_shape(fit, curve)} accounts for {share} of the variation in {target}."
        case Shrinkage() as shrinkage if len(fit.design.terms) > 1 or shrinkage.dropped:
            return _shrinkage(fit, shrinkage)
        case Descent() as descent:
            epochs = counted(len(descent.distances) - 1, "epoch")
            if descent.path.diverged:
                return f"Gradient descent ran away after {epochs}, so this is no fit of {target}."
            if not descent.converged:
                return f"Gradient descent has not reached the fit of {target} after {epochs}."
    return None


def afterword(fit: Fit) -> str:
    """What to add to a sentence about the coefficients."""
    match fit.details:
        case Resistance() | Shrinkage() if len(fit.design.terms) == 1:
            plain = least_squares_beside(fit)
            return (
                ""
                if plain is None
                else f" Least squares gives a slope of {number(plain.iloc[-1])}."
            )
        case Descent() as descent:
            return f" Gradient descent got within {_distance(descent)} of least squares."
    return ""


def calls(scores: Classification, threshold: float, rows: str = "rows") -> str:
    hits, base = percent(scores.confusion(threshold).hit_rate), percent(scores.base_rate)
    return f"It calls {hits} of {rows} right, and always guessing `{scores.commoner}` gets {base}."


def call_stats(scores: Classification, threshold: float) -> list[Stat]:
    return [
        Stat("Hit rate", percent(scores.confusion(threshold).hit_rate), "called_right"),
        Stat(f"Always `{scores.commoner}`", percent(scores.base_rate), "base_rate"),
        Stat("Area under ROC", f"{scores.auc:.3f}".replace("nan", "–"), "auc"),
    ]


def own_stats(fit: Fit) -> list[Stat]:
    match fit.details:
        case Weighting(effective_rows=rows, half_life=half_life):
            fading = (
                [Stat("Half-life", f"{number(half_life, 2)} rows", "half_life")]
                if half_life
                else []
            )
            return [*fading, Stat("Effective rows", whole(round(rows)), "effective_n")]
        case Resistance() as resistance:
            term = "rejected" if "rejected" in fit.goodness else "down_weighted"
            return [Stat(term.replace("_", "-").capitalize(), whole(resistance.count), term)]
        case Descent() as descent:
            return [
                Stat("Step size", number(descent.path.rate, 2), "step_size"),
                Stat("Distance to exact", _distance(descent), "distance"),
            ]
        case Shrinkage() as shrinkage:
            penalties = fit.estimate.chosen.items()
            kept = Stat("Kept", f"{len(shrinkage.kept)} of {len(fit.design.terms)}")
            sizes = (
                Stat(f"{k.upper()} penalty", number(float(v)), "penalty") for k, v in penalties
            )
            return [kept] * ("l1" in fit.estimate.chosen) + list(sizes)
        case Smoothing() as smoothing:
            return [Stat("Bandwidth", _bandwidths(smoothing), "bandwidth")]
        case Curve(option=option, value=value):
            return [Stat(option.capitalize(), whole(value), option)]
    return []


def own_note(fit: Fit) -> str:
    """How the method's own choices were made."""
    if isinstance(fit.details, Curve | Shrinkage) and fit.details.tuned:
        folds = "forward in time" if in_time_order(fit.design) else f"shuffle seed {SHUFFLE_SEED}"
        choice = fit.details.option if isinstance(fit.details, Curve) else "penalty"
        return f"Cross-validation ({folds}) chose the {choice}."
    if isinstance(fit.details, Odds) and fit.details.classes == ("Down", "Up"):
        return "No change counts as down." * fit.details.outcome.derived
    if "seed" in fit.estimate.chosen:
        return f"Method seed {fit.estimate.chosen['seed']}."
    return ""


def _odds(fit: Fit, odds: Odds) -> str:
    event, design = f"`{odds.outcome.event}`", fit.design
    if len(design.terms) > 1:
        return f"This is the chance that {event}."
    term = design.terms[0]
    ratio, low, high, rise = odds.odds_ratios(fit.coefficients, typical=True).loc[term]
    if low <= 1 <= high:
        return f"No clear link between `{term}` and the chance that {event}."
    cause = f"`{term}`"
    if design.recipe[0].is_plain:
        step = percent(rise, 2) if is_return(design, term) else number(rise)
        cause = f"A rise of {step} in `{term}`"
    return f"{cause} multiplies the odds that {event} by {number(ratio)}."


def _shrinkage(fit: Fit, shrinkage: Shrinkage) -> str:
    title, target, kept = fit.method.title, f"`{fit.spec.target}`", shrinkage.kept
    if not kept:
        return f"{title} keeps no term: at this penalty, none is worth its price for {target}."
    share = f"accounts for {percent(fit.goodness['r2'], 0)} of the variation in {target}"
    if not shrinkage.dropped:
        return f"{title} shrinks the slopes, keeps every term, and {share}."
    strongest = shrinkage.standardized[kept].abs().sort_values(ascending=False).index
    return f"{title} keeps {named(list(strongest))}, and {share}."


def _shape(fit: Fit, curve: Curve) -> str:
    if isinstance(curve, Smoothing):
        return f"A local {'line' if dict(fit.spec.options).get('local') == 'linear' else 'average'}"
    if curve.value == (curve.option == "degree"):  # degree 1, or no knots
        return "Bending does not help: a straight fit" if curve.tuned else "A straight fit"
    if curve.option == "degree":
        return f"A polynomial of degree {curve.value}"
    return f"A spline with {counted(int(curve.value), 'knot')}"


def _bandwidths(smoothing: Smoothing) -> str:
    """As plain numbers even for returns, since that is how the control takes them."""
    return " and ".join(number(width, 2) for width in smoothing.bandwidths)


def _distance(descent: Descent) -> str:
    distance = descent.distances[-1]
    return "over 100%" if distance > 1 else percent(max(distance, 1e-4), 2)


def named(names: list[str]) -> str:
    shown = [f"`{name}`" for name in names]
    if len(shown) > MOST_NAMED:
        shown = [*shown[: MOST_NAMED - 1], f"{len(shown) - MOST_NAMED + 1} more"]
    return listed(shown)
