"""What a method declares about itself, and what it hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Literal

from ..arrays import Floats
from ..design.design import Design
from ..design.spec import ErrorType, OptionValue, Spec
from ..errors import InputError
from ..inference.errors import Covariance
from ..solvers.least_squares import LeastSquares

Settings = Mapping[str, Any]  # every option of a method; None where the method is to choose


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    help: str
    kind: Literal["int", "float", "bool", "choice", "column"]
    default: OptionValue | None = None  # None leaves it to the method
    low: float = 0.0
    high: float = float("inf")
    choices: tuple[str, ...] = ()
    fewest_predictors: int = 1  # with fewer it has no effect, and pages leave it out

    def check(self, value: object) -> None:
        if self.kind in ("int", "float"):
            number = Integral if self.kind == "int" else Real
            valid = isinstance(value, number) and self.low <= float(value) <= self.high
            valid = valid and value not in (float("inf"), -float("inf"))
            upper = "up" if self.high == float("inf") else f"to {self.high:g}"
            limits = "" if self.low == -float("inf") else f" from {self.low:g} {upper}"
            wanted = f"a {'whole ' * (self.kind == 'int')}number{limits}"
        elif self.kind == "choice":
            valid, wanted = value in self.choices, f"one of {', '.join(self.choices)}"
        elif self.kind == "bool":
            valid, wanted = isinstance(value, bool), "True or False"
        else:
            valid, wanted = isinstance(value, str), "the name of a column"
        if not valid:
            raise InputError(f"`{self.name}` must be {wanted}, not `{str(value)[:40]}`.")


SEED = Option("seed", "Seed", "The same seed makes the same random choices.", "int", default=0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimate:
    """A method's answer on arrays. Fit labels it. Leave out whatever the method cannot give."""

    predict: Callable[[Floats], Floats]  # rows of terms -> predictions
    fitted: Floats
    parameters: float  # how many were estimated, in effect, counting the constant
    coefficients: Mapping[str, float] = field(default_factory=dict)
    covariance: Callable[[ErrorType, int | None], Covariance] | None = None  # errors, lags
    expand: Callable[[Floats], Floats] | None = None  # rows of terms -> what coefficients multiply
    link: Callable[[Floats], Floats] | None = None  # that product -> prediction, if they differ
    # When the coefficients shown are `restate @ solution.coefficients`. The covariance and `expand`
    # then stay with the solution's, which keep their digits far from zero.
    restate: Floats | None = None
    solution: LeastSquares | None = None  # when the fit is least squares on some basis
    weights: Floats | None = None  # how much each row counted
    weighs_relevance: bool = False  # not precision, so classical errors would be too small
    target: Floats | None = None  # what `fitted` estimates, when that is not the design's `y`
    classes: tuple[str, str] | None = None  # what a classifier's 0 and 1 stand for
    chosen: Mapping[str, OptionValue] = field(default_factory=dict)  # options, as settled
    statistics: Mapping[str, float] = field(default_factory=dict)  # added to the summary
    absent: Mapping[str, str] = field(default_factory=dict)  # figure -> why there is none
    notes: tuple[str, ...] = ()  # what the user must know about this fit
    allows_for: frozenset[str] | None = None  # when the options change what the Method bears
    details: object = None  # what only this method can show, as a type of its own


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    description: str
    estimate: Callable[[Design, Settings], Estimate]
    options: tuple[Option, ...] = ()
    error_types: tuple[ErrorType, ...] = ()  # none: the method has no standard errors
    alternatives: tuple[str, ...] = ()  # options of which only one may be given
    most_terms: int | None = None
    classifies: bool = False  # predicts a probability instead of a value
    allows_for: frozenset[str] = frozenset()  # the checks whose violation it is built to bear

    def settings(self, spec: Spec) -> Settings:
        options = {option.name: option for option in self.options}
        for name, value in spec.options:
            if name not in options:
                known = f"It takes {', '.join(options)}." if options else "It takes none."
                raise InputError(f"`{self.name}` has no option `{name}`. {known}")
            options[name].check(value)
        given = [name for name, _ in spec.options if name in self.alternatives]
        if len(given) > 1:
            raise InputError(f"`{given[0]}` and `{given[1]}` set the same thing. Give only one.")
        return {name: option.default for name, option in options.items()} | dict(spec.options)

    def columns(self, settings: Settings) -> list[str]:
        """The columns that its options name, which the design must carry."""
        named = (settings[option.name] for option in self.options if option.kind == "column")
        return [column for column in named if column is not None]


def require_intercept(design: Design, subject: str) -> None:
    if not design.intercept:
        raise InputError(f"{subject} finds its own level, so it needs the intercept. Turn it on.")
