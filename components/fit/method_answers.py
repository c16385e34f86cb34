"""What only one method can say about its fit: a sentence, and a figure or two."""

from components.display import Stat
from components.tables import whole
from engine import Fit
from engine.design.labels import is_return
from engine.methods.classification import Classification
from engine.methods.curves import Curve
from engine.methods.kernel import Smoothing
from engine.methods.logistic import Odds
from engine.methods.resistant import Resistance
from engine.methods.sgd import Descent
from engine.methods.wls import Weighting
from engine.wording import counted, number, percent


def own_headline(fit: Fit, threshold: float) -> str | None:
    """For a method whose point is not its coefficients."""
    target = f"`{fit.spec.target}`"
    match fit.details:
        case Odds() as odds:
            return f"{_odds(fit, odds)} {calls(odds, threshold)}"
        case Curve() as curve:
            share = percent(fit.goodness["r2"], 0)
            return f"{_shape(fit, curve)} accounts for {share} of the variation in {target}."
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
        case Resistance() as resistance if len(fit.design.terms) == 1:
            plain = resistance.comparison["least_squares"].iloc[-1]
            return f" Least squares gives a slope of {number(plain)}."
        case Descent() as descent:
            return f" Gradient descent got within {_distance(descent)} of least squares."
    return ""


def calls(scores: Classification, threshold: float) -> str:
    hits, base = percent(scores.confusion(threshold).hit_rate), percent(scores.base_rate)
    return f"It calls {hits} of rows right, and always guessing `{scores.commoner}` gets {base}."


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
                [Stat("Half-life", f"{number(half_life, 2)} rows", "half_life")] if half_life else []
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
        case Smoothing() as smoothing:
            return [Stat("Bandwidth", _bandwidths(smoothing), "bandwidth")]
        case Curve(option=option, value=value):
            return [Stat(option.capitalize(), whole(value), option)]
    return []


def own_note(fit: Fit) -> str:
    """How the method's own choices were made."""
    if isinstance(fit.details, Curve) and fit.details.tuned:
        folds = "forward in time" if fit.details.tuning.forward else "on shuffled rows, seed 0"
        return f"Cross-validation, {folds}, chose the {fit.details.option}."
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
