"""Every method, in the order that pages list them."""

from ..errors import InputError
from .elastic_net import ELASTIC_NET
from .huber import HUBER
from .kernel import KERNEL
from .lasso import LASSO
from .logistic import LOGISTIC
from .method import Method
from .ols import OLS
from .polynomial import POLYNOMIAL
from .ransac import RANSAC
from .ridge import RIDGE
from .sgd import SGD
from .spline import SPLINE
from .wls import WLS

METHODS: dict[str, Method] = {
    method.name: method
    for method in (
        OLS,
        WLS,
        HUBER,
        RANSAC,
        RIDGE,
        LASSO,
        ELASTIC_NET,
        SGD,
        LOGISTIC,
        POLYNOMIAL,
        SPLINE,
        KERNEL,
    )
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method `{name}`. Choose from {', '.join(METHODS)}.")
    return METHODS[name]
