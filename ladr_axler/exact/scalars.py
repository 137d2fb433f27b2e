"""Rational numbers, and lists of them held as integers over one denominator."""

from collections.abc import Iterable
from fractions import Fraction
from math import gcd, lcm
from typing import Self

Scalar = int | Fraction
Integers = tuple[int, ...]


class ShapeError(ValueError):
    """The operands do not live in the spaces that the operation needs."""


class Multiset(tuple[Fraction, ...]):
    """Numbers with multiplicity and no order.

    >>> Multiset([3, 2, 3]) == Multiset([3, 3, 2]) != Multiset([2, 3])
    True
    """

    __slots__ = ()

    def __new__(cls, values: Iterable[Scalar]) -> Self:
        return super().__new__(cls, map(Fraction, sorted(values)))


def over_one_denominator(values: Iterable[Scalar]) -> tuple[Integers, int]:
    """The numerators over the least common denominator, and that denominator."""
    values = tuple(values)
    d = lcm(*[x.denominator for x in values])
    return tuple([x.numerator * (d // x.denominator) for x in values]), d


def lowest_terms(numerators: Iterable[int], denominator: int) -> tuple[Integers, int]:
    """The same fractions over the least positive denominator."""
    numerators = tuple(numerators)
    if denominator == 1:
        return numerators, 1
    g = common_factor(numerators, denominator)
    return tuple([a // g for a in numerators]), denominator // g


def common_factor(numerators: Iterable[int], denominator: int) -> int:
    """What to cancel from the fractions so that the denominator is least and positive."""
    if not denominator:
        raise ZeroDivisionError("division by zero")
    g = gcd(denominator, *numerators)
    return g if denominator > 0 else -g
