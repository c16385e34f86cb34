"""The elastic net: the lasso's penalty and ridge's together."""

from .method import Method, Option
from .penalised import L1, L2, MIX, STANDARDIZE, estimate_penalised

MIX_OPTION = Option(
    "mix",
    "Mix",
    "When both penalties are left out: 1 is the lasso, and near 0 is nearly ridge.",
    "float",
    default=MIX,
    low=0.01,
    high=1.0,
)

ELASTIC_NET = Method(
    name="elastic_net",
    title="Elastic net",
    description="Picks predictors like the lasso, but tends to keep correlated ones together.",
    estimate=estimate_penalised,
    options=(L1, L2, MIX_OPTION, STANDARDIZE),
    allows_for=frozenset({"collinearity"}),
)
