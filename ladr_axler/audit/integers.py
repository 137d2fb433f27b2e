"""Integers with an arithmetic of our choosing, to send through a topic's own code."""

from collections.abc import Callable
from operator import add, floordiv, mul, sub
from typing import Any

from ..exact import Gaussian, Matrix, Polynomial, Vector
from ..exact.gaussian import from_parts

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    f.__name__: f for f in (add, sub, mul, floordiv)
}


def integers_with(operate: Callable[[str, int, int], int]) -> type[int]:
    """A type that passes itself on to results. `operate` gets the operation's name and operands."""

    class Integer(int):
        def conjugate(self) -> int:
            return self

        numerator = real = property(conjugate)

        def __neg__(self) -> int:
            return Integer(-int(self))

    def define(name: str) -> None:
        def forward(a: int, b: Any) -> Any:
            return Integer(operate(name, +a, +b)) if isinstance(b, int) else NotImplemented

        def reflected(b: int, a: Any) -> Any:
            return Integer(operate(name, +a, +b)) if isinstance(a, int) else NotImplemented

        setattr(Integer, f"__{name}__", forward)
        setattr(Integer, f"__r{name}__", reflected)

    for name in OPERATIONS:
        define(name)
    return Integer


def with_integers(value: Any, integer: Callable[[int], int], *, cleared: bool = False) -> Any:
    """The value with each numerator put through `integer`; if `cleared`, over the denominator 1."""

    def each(a: Any) -> Any:
        return from_parts(integer(a.real), integer(a.imag)) if type(a) is Gaussian else integer(a)

    if type(value) is tuple:
        return tuple(with_integers(x, integer, cleared=cleared) for x in value)
    if not isinstance(value, Matrix | Vector | Polynomial):
        return value
    denominator = 1 if cleared else value.denominator
    if isinstance(value, Matrix):
        return Matrix.over([map(each, row) for row in value.numerators], denominator)
    return value.over(map(each, value.numerators), denominator)
