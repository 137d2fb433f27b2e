"""Vectors in ℚ(i)ⁿ."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from operator import add, sub
from typing import Self

from .gaussian import UNITS, gaussian_gcd
from .kernels import image, product, times
from .scalars import (
    Entrywise,
    Integers,
    Scalar,
    ShapeError,
    content,
    lowest_terms,
    over_one_denominator,
    ratio,
)


class Vector(Entrywise):
    """A list of numbers, held as Gaussian integers over one denominator.

    >>> Vector([1, 2]) - Vector([3, 1]) / 2
    Vector([-1/2, 3/2])
    """

    __slots__ = ()

    numerators: Integers

    def __init__(self, entries: Iterable[Scalar]) -> None:
        self.numerators, self.denominator = over_one_denominator(entries)

    @classmethod
    def over(cls, numerators: Iterable[int], denominator: int = 1) -> Self:
        v = cls.__new__(cls)
        v.numerators, v.denominator = lowest_terms(numerators, denominator)
        return v

    @classmethod
    def zero(cls, n: int) -> Self:
        return cls.over([0] * n)

    @classmethod
    def unit(cls, n: int, k: int) -> Self:
        """The standard basis vector with its 1 in slot k, counted from 0."""
        return cls.over([int(j == k) for j in range(n)])

    def _all_numerators(self) -> Iterable[int]:
        return self.numerators

    def _with_each_numerator(self, f: Callable[[int], int]) -> Self:
        return self.over(map(f, self.numerators), self.denominator)

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, k: int) -> Fraction:
        return ratio(self.numerators[k], self.denominator)

    def __iter__(self) -> Iterator[Fraction]:
        return iter([ratio(a, self.denominator) for a in self.numerators])

    def __bool__(self) -> bool:
        """Whether this is not the zero vector."""
        return any(self.numerators)

    def __repr__(self) -> str:
        return f"Vector([{', '.join(map(str, self))}])"

    def __add__(self, other: "Vector") -> "Vector":
        return self._entrywise(add, other)

    def _entrywise(self, f: Callable[[int, int], int], other: "Vector") -> "Vector":
        same_length(self, other)
        d, e = self.denominator, other.denominator
        return Vector.over(map(f, times(e, self.numerators), times(d, other.numerators)), d * e)

    def __neg__(self) -> "Vector":
        return self * -1

    def __sub__(self, other: "Vector") -> "Vector":
        return self._entrywise(sub, other)

    def __mul__(self, c: Scalar) -> "Vector":
        return Vector.over(times(c.numerator, self.numerators), self.denominator * c.denominator)

    __rmul__ = __mul__

    def __truediv__(self, c: Scalar) -> "Vector":
        return self * ratio(c.denominator, c.numerator)

    def dot(self, other: "Vector") -> Fraction:
        """Σ aₖbₖ, with no conjugate: a functional's value, and over ℂ no inner product."""
        same_length(self, other)
        (total,) = image([self.numerators], other.numerators)
        return ratio(total, self.denominator * other.denominator)

    def primitive(self) -> "Vector":
        """The positive multiple whose real and imaginary parts are coprime integers."""
        g = content(self.numerators)
        return Vector.over([a // g for a in self.numerators] if g > 1 else self.numerators)

    def shortest(self) -> "Vector":
        """A shortest nonzero multiple in ℤ[i]ⁿ. Over ℂ it may be shorter than `primitive`.

        >>> from ladr_axler.exact import I
        >>> Vector([1 + I, 2]).shortest()
        Vector([1, 1 - i])
        """
        v = Vector.over(self.numerators, gaussian_gcd(*self.numerators) or 1)
        # Of its four multiples by units, take the one that starts in the first quadrant.
        first = next(filter(None, v.numerators), 1)
        return v * next(u for u in UNITS if (u * first).real > 0 <= (u * first).imag)


def same_length(*vectors: Vector) -> None:
    for v in vectors:
        if len(v.numerators) != len(vectors[0].numerators):
            raise ShapeError("the vectors differ in length")


def combination(coefficients: Iterable[Scalar], vectors: Sequence[Vector]) -> Vector:
    """a₁v₁ + ⋯ + aₘvₘ, for m ≥ 1."""
    weights, d = over_one_denominator(coefficients)
    if len(weights) != len(vectors) or not vectors:
        raise ShapeError("a combination needs one coefficient for each vector")
    same_length(*vectors)
    e = lcm(*[v.denominator for v in vectors])
    scaled = [a * (e // v.denominator) for a, v in zip(weights, vectors)]
    (total,) = product([scaled], [v.numerators for v in vectors])
    return Vector.over(total, d * e)
