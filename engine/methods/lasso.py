"""The lasso: a penalty on the coefficients' sizes."""

from .method import Method
from .penalised import L1, STANDARDIZE, estimate_penalised

LASSO = Method(
    name="lasso",
    title="Lasso",
    description="Shrinks the coefficients and sets the weakest to zero, so it picks predictors.",
    estimate=estimate_penalised,
    options=(L1, STANDARDIZE),
)
