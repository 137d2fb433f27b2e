"""Numbers of ℚ(i), and lists of them held as Gaussian integers over one positive denominator."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any, Self, cast

from .gaussian import Gaussian, from_parts, squared_modulus

Scalar = int | Fraction | Gaussian
Integers = tuple[int, ...]
"""Numerators: each is an `int`, or a `Gaussian` with integer parts."""

_ORDINARY = frozenset([int])


class ShapeError(ValueError):
    """The operands do not live in the spaces that the operation needs."""


class Multiset(tuple[Fraction, ...]):
    """Numbers with multiplicity and no order. They are listed by real, then imaginary, part.

    >>> Multiset([3, 2, 3]) == Multiset([3, 3, 2]) != Multiset([2, 3])
    True
    """

    __slots__ = ()

    def __new__(cls, values: Iterable[Scalar]) -> Self:
        ordered = sorted(values, key=lambda x: (x.real, x.imag) if type(x) is Gaussian else (x,))
        return super().__new__(cls, [ratio(x.numerator, x.denominator) for x in ordered])

    def conjugate(self) -> "Multiset":
        return Multiset(x.conjugate() for x in self)


class Entrywise:
    """What vectors, matrices and polynomials do to each of their numbers alike."""

    __slots__ = ("denominator", "numerators")

    numerators: tuple[Any, ...]
    denominator: int

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, type(self))
            and self.numerators == other.numerators
            and self.denominator == other.denominator
        )

    def __hash__(self) -> int:
        return hash((self.numerators, self.denominator))

    def _all_numerators(self) -> Iterable[int]:
        raise NotImplementedError

    def _with_each_numerator(self, f: Callable[[int], int]) -> Self:
        raise NotImplementedError

    def is_real(self) -> bool:
        return Gaussian not in map(type, self._all_numerators())

    def conjugate(self) -> Self:
        return self if self.is_real() else self._with_each_numerator(lambda a: a.conjugate())

    @property
    def real(self) -> Self:
        return self._with_each_numerator(lambda a: a.real)

    @property
    def imag(self) -> Self:
        return self._with_each_numerator(lambda a: a.imag)


def is_real(value: object) -> bool:
    """Whether every number is real, in a scalar, vector, matrix, polynomial, or list of these."""
    if isinstance(value, tuple | list):
        return all(map(is_real, value))
    return value.is_real() if isinstance(value, Entrywise) else not isinstance(value, Gaussian)


def ratio(a: Any, d: Any) -> Fraction:
    """a/d, as `Fraction(a, d)` is for real numbers."""
    if type(a) is Gaussian or type(d) is Gaussian:
        a, d = a * d.conjugate(), squared_modulus(d)
        z: Fraction = from_parts(Fraction(a.real, d), Fraction(a.imag, d))
        return z
    return Fraction(a, d)


def over_one_denominator(values: Iterable[Scalar]) -> tuple[Integers, int]:
    """The numerators over the least common denominator, and that denominator."""
    values = tuple(values)
    if _ORDINARY.issuperset(map(type, values)):
        return cast(Integers, values), 1
    d = lcm(*[x.denominator for x in values])
    return tuple([x.numerator * (d // x.denominator) for x in values]), d


def lowest_terms(numerators: Iterable[int], denominator: int) -> tuple[Integers, int]:
    """The same fractions over the least positive denominator."""
    numerators = tuple(numerators)
    if denominator == 1:
        return numerators, 1
    if denominator.imag:
        c = denominator.conjugate()
        return lowest_terms([a * c for a in numerators], denominator * c)
    if not denominator:
        raise ZeroDivisionError("division by zero")
    g = content((denominator, *numerators))
    g = g if denominator > 0 else -g
    if g == 1:
        return numerators, denominator
    return tuple([a // g for a in numerators]), denominator // g


def content(numerators: Sequence[int]) -> int:
    """The greatest ordinary integer that divides them all."""
    try:
        return gcd(*numerators)
    except TypeError:  # Asking first whether they are real would slow the usual case.
        return gcd(*[a.real for a in numerators], *[a.imag for a in numerators])
