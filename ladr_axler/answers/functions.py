"""Functions of numbers that working may use. None is an answer, but its chain must be true."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, comb, factorial, floor, gcd, lcm
from typing import Any

from ..exact import I, Scalar, is_real
from . import limits
from .values import Value, Work
from .verdict import NoValue

_HIGHEST_ROOT, _PLACES = 12, 30


def _natural(x: Scalar) -> int:
    if x.denominator != 1 or x < 0:
        raise NoValue("unfinished")
    limits.within(x, limits.DEGREE, "a factorial")
    return int(x)


OF_COMPLEX: dict[str, Callable[..., Any]] = {
    "re": lambda z: z.real,
    "im": lambda z: z.imag,
    "overline": lambda z: z.conjugate(),
    "bar": lambda z: z.conjugate(),
}
OF_NUMBERS: dict[str, Callable[..., Any]] = OF_COMPLEX | {
    "!": lambda n: factorial(_natural(n)),
    "%": lambda x: Fraction(x, 100),
    "binom": lambda n, k: comb(_natural(n), _natural(k)),
    "⌊": floor,
    "⌈": ceil,
    "max": max,
    "min": min,
    "gcd": gcd,
    "lcm": lcm,
}


def applied(name: str, arguments: Sequence[Scalar]) -> Value:
    if name not in OF_COMPLEX and not is_real(arguments):
        raise NoValue("unfinished")
    try:
        return Value(OF_NUMBERS[name](*arguments), work=Work.ARITHMETIC)
    except TypeError:  # Too many numbers, or too few, or the gcd of fractions.
        raise NoValue("unfinished") from None


def root(x: Scalar, n: Scalar) -> Value:
    """An irrational root is no answer, and is rounded.

    >>> root(-8, 3).x, root(-4, 2).x
    (Fraction(-2, 1), 2i)
    """
    if x.imag or n not in range(2, _HIGHEST_ROOT + 1) or (x < 0 and n in range(4, int(n) + 1, 2)):
        raise NoValue("unfinished")
    n, p, q = int(n), abs(x.numerator), x.denominator
    sign = 1 if x >= 0 else I if n == 2 else -1
    if (r := Fraction(_floor_root(p, n), _floor_root(q, n))) ** n == abs(x):
        return Value(sign * r, work=Work.ARITHMETIC)
    r = Fraction(_floor_root(p * 10 ** (n * _PLACES) // q, n), 10**_PLACES)
    return Value(sign * r, work=Work.ROUNDING)


def _floor_root(a: int, n: int) -> int:
    """By Newton's method, from above."""
    x = 1 << -(-a.bit_length() // n)
    while x and (y := ((n - 1) * x + a // x ** (n - 1)) // n) < x:
        x = y
    return x
