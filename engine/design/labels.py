"""What to call the target and the terms in titles and sentences, and which are returns."""

from .design import Design

PERIODS = {
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "quarterly": "quarter",
    "annual": "year",
}


def period_name(frequency: str | None) -> str:
    return PERIODS.get(frequency or "", "row")


def target_label(design: Design) -> str:
    variables = design.variables
    label = variables.label(design.spec.target)
    if design.classes:
        label = f"{label} = {design.classes[1]}"
    if not design.horizon:
        return label
    period = period_name(variables.data.frequency)
    if design.horizon == 1:
        return f"{label}, next {period}"
    # Returns and changes over several rows are totals by nature; a level is not.
    summed = variables.data.kinds[design.spec.target] == "level" and not design.spec.changes
    return f"{label}, {'total of ' * summed}next {design.horizon} {period}s"


def term_label(design: Design, term: str) -> str:
    return design.variables.label(term) if term in design.spec.predictors else term


def is_return(design: Design, name: str) -> bool:
    """Whether the target or term called `name` is a decimal that reads best as a percentage."""
    for feature in design.spec.features:
        if feature.name == name:
            return feature.kind != "lag" or design.variables.is_return(feature.column)
    return name in design.variables.data.kinds and design.variables.is_return(name)
