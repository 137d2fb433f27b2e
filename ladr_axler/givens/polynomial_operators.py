"""Terms of an operator on polynomials: derivatives at shifted points, products and integrals.

Each gives its image of xʲ in two independent ways: as a polynomial, and point by point."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb, lcm, perm
from typing import Any

from ..answers import latex
from ..exact import Matrix, Polynomial, Scalar, ShapeError
from ..theory.polynomials import ONE
from .formulas import derivative, write_terms
from .given import Given

Factor = tuple[Callable[..., "OperatorTerm"], tuple[Any, ...]]
"""What like terms share: their class, and their fields after the multiplier."""


class OperatorTerm(Given):
    """A polynomial times a factor that is linear in p."""

    multiplier: Polynomial

    @cached_property
    def factor(self) -> Factor:
        return type(self), tuple(self.shown().values())[1:]

    def write(self) -> str:
        """The factor."""
        raise NotImplementedError

    def image(self, j: int) -> Polynomial:
        """The factor for p = xʲ."""
        raise NotImplementedError

    def value(self, j: int, x: int) -> Scalar:
        """The factor for p = xʲ, at the point x."""
        raise NotImplementedError


class SubstitutionTerm(OperatorTerm, tag="SubstitutionTerm"):
    """p⁽ᵏ⁾(ax + b), which is an evaluation if a = 0."""

    split_by = "multiplier", "k", "a", "b"

    k: int
    a: int
    b: int

    def write(self) -> str:
        return derivative(self.k, latex.linear((self.a, self.b), ("x", "")))

    def image(self, j: int) -> Polynomial:
        return _binomial(self.a, self.b, j - self.k, perm(j, self.k))

    def value(self, j: int, x: int) -> Scalar:
        return _derivative_of_power(j, self.k, self.a * x + self.b)


class ProductTerm(OperatorTerm, tag="ProductTerm"):
    """The kth derivative of q times p, for an integer polynomial q."""

    split_by = "multiplier", "k", "q"

    k: int
    q: Polynomial

    def write(self) -> str:
        d, dx = latex.power("d", self.k), latex.power("dx", self.k)
        return rf"\frac{{{d}}}{{{dx}}}\big[{write_terms([self.q], ['p(x)'])}\big]"

    def image(self, j: int) -> Polynomial:
        return (Polynomial.monomial(j) * self.q).derivative(self.k)

    def value(self, j: int, x: int) -> Scalar:
        return sum(
            comb(self.k, r)
            * _derivative_of_power(j, self.k - r, x)
            * sum(c * _derivative_of_power(i, r, x) for i, c in enumerate(self.q.numerators))
            for r in range(self.k + 1)
        )


class IntegralTerm(OperatorTerm, tag="IntegralTerm"):
    """The integral of p from ax + low to ax + high, where a is 0 or 1."""

    split_by = "multiplier", "a", "low", "high"

    a: int
    low: int
    high: int

    def write(self) -> str:
        low, high = (latex.linear((self.a, b), ("x", "")) for b in (self.low, self.high))
        return rf"\int_{{{low}}}^{{{high}}} p(t)\,dt"

    def image(self, j: int) -> Polynomial:
        return (_binomial(self.a, self.high, j + 1) - _binomial(self.a, self.low, j + 1)) / (j + 1)

    def value(self, j: int, x: int) -> Scalar:
        low, high = self.a * x + self.low, self.a * x + self.high
        return Fraction(high ** (j + 1) - low ** (j + 1), j + 1)


def matrix_of_terms(terms: Sequence[OperatorTerm], height: int, width: int) -> Matrix:
    """The matrix of their sum, which must keep the degree below `height`."""
    images = [_images(t.factor, width) for t in terms]
    d = lcm(*[e * t.multiplier.denominator for t, (_, e, _) in zip(terms, images)])
    top = max([degree + t.multiplier.degree for t, (_, _, degree) in zip(terms, images)])
    rows = [[0] * width for _ in range(max(height, top + 1))]
    for t, (entries, e, _) in zip(terms, images):
        for power, a in enumerate(t.multiplier.numerators):
            if c := a * (d // (e * t.multiplier.denominator)):
                for i, j, b in entries:
                    rows[i + power][j] += c * b
    if any(map(any, rows[height:])):
        raise ShapeError(f"the terms do not keep the degree below {height}")
    return Matrix.over(rows[:height], d)


@lru_cache(maxsize=1024)
def _images(factor: Factor, width: int) -> tuple[list[tuple[int, int, int]], int, int]:
    """Each (i, j, b) with bxⁱ/d in the factor for p = xʲ; then d, and the highest i."""
    term = factor[0](ONE, *factor[1])
    images = [term.image(j) for j in range(width)]
    d = lcm(*[p.denominator for p in images])
    entries = [
        (i, j, b) for j, p in enumerate(images) for i, b in enumerate((p * d).numerators) if b
    ]
    return entries, d, max([p.degree for p in images])


def _binomial(a: int, b: int, n: int, c: int = 1) -> Polynomial:
    """c(ax + b)ⁿ, or 0 if n < 0."""
    return Polynomial.over([c * comb(n, i) * a**i * b ** (n - i) for i in range(n + 1)])


def _derivative_of_power(j: int, k: int, x: int) -> int:
    power: int = x ** max(j - k, 0)
    return perm(j, k) * power
