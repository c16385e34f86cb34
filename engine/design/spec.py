"""Every choice that makes a model, as one hashable value."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from numbers import Integral
from typing import Any, Literal, get_args

from ..errors import InputError
from .features import Feature

ErrorType = Literal["auto", "classical", "hc3", "newey_west", "robust"]
ERROR_TYPES: tuple[ErrorType, ...] = get_args(ErrorType)
OptionValue = bool | int | float | str


@dataclass(frozen=True)
class Spec:
    target: str
    predictors: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()
    interactions: tuple[tuple[str, str], ...] = ()  # a name paired with itself is its square
    intercept: bool = True
    horizon: int = 0  # 0 explains the same row; h predicts the total of the next h rows
    levels: bool = False  # keep prices as they are, instead of turning them into returns
    changes: bool = False  # use the row-to-row change of each level column
    exclude: tuple[int, ...] = ()  # rows to leave out, by their position in the data
    method: str = "ols"
    options: tuple[tuple[str, OptionValue], ...] = ()
    errors: ErrorType = "auto"
    lags: int | None = None  # of Newey-West; None chooses them from the number of rows

    def __post_init__(self) -> None:
        if self.errors not in ERROR_TYPES:
            raise InputError(
                f"`{self.errors}` is not a type of standard error. "
                f"Choose from {', '.join(ERROR_TYPES)}."
            )
        for name, count in (("horizon", self.horizon), ("lags", self.lags or 0)):
            if not isinstance(count, Integral) or count < 0:
                raise InputError(f"`{name}` must be a whole number, 0 or more, not `{count}`.")

    @property
    def inputs(self) -> tuple[str, ...]:
        """The predictors by name, built ones included."""
        return self.predictors + tuple(feature.name for feature in self.features)

    def with_method(self, method: str, **options: OptionValue) -> "Spec":
        return replace(self, method=method, options=tuple(sorted(options.items())))

    def without(self, name: str) -> "Spec":
        """Drop one predictor and every interaction that it is part of."""
        return replace(
            self,
            predictors=tuple(column for column in self.predictors if column != name),
            features=tuple(feature for feature in self.features if feature.name != name),
            interactions=tuple(pair for pair in self.interactions if name not in pair),
        )


def make_spec(target: str, predictors: str | Iterable[str | Feature], **keywords: Any) -> Spec:
    """A Spec from the arguments of a public call. Other keywords are the method's options."""
    listed = _listed(predictors)
    given = {name: value for name, value in keywords.items() if value is not None}
    own = {field.name: given.pop(field.name) for field in fields(Spec) if field.name in given}
    built = [x for x in listed if isinstance(x, Feature)]
    own["features"] = (*_listed(own.get("features")), *built)
    pairs = [_listed(pair) for pair in _listed(own.get("interactions"))]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("Give `interactions` as a list of pairs, such as [('a', 'b')].")
    own["interactions"] = tuple((str(a), str(b)) for a, b in pairs)
    rows = _listed(own.get("exclude"))
    if any(isinstance(row, bool) or not isinstance(row, Integral) for row in rows):
        raise InputError("Give `exclude` as the positions of rows, such as [0, 17].")
    own["exclude"] = tuple(sorted(set(map(int, rows))))
    columns = tuple(str(x) for x in listed if not isinstance(x, Feature))
    return Spec(str(target), columns, options=tuple(sorted(given.items())), **own)


def _listed(given: Any) -> list[Any]:
    """One thing, several or none, as a list."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]
