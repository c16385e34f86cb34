"""Every method, in the order that pages list them."""

from ..errors import InputError
from .huber import HUBER
from .method import Method
from .ols import OLS
from .wls import WLS

METHODS: dict[str, Method] = {
    method.name: method
    for method in (
        OLS,
        WLS,
        HUBER,
    )
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method `{name}`. Choose from {', '.join(METHODS)}.")
    return METHODS[name]
