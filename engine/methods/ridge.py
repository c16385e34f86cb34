"""Ridge regression: a penalty on the coefficients' squares."""

from .method import Method
from .penalised import L2, STANDARDIZE, estimate_penalised

RIDGE = Method(
    name="ridge",
    title="Ridge",
    description="Shrinks every coefficient toward zero, which steadies correlated predictors.",
    estimate=estimate_penalised,
    options=(L2, STANDARDIZE),
    allows_for=frozenset({"collinearity"}),
)
