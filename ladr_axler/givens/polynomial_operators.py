"""Terms of an operator on polynomials: derivatives at shifted points, products and integrals.

Each gives its image of xʲ in two independent ways: as a polynomial, and point by point."""

from fractions import Fraction
from math import comb, perm

from ..answers import latex
from ..exact import Polynomial, Scalar
from .formulas import derivative, write_terms
from .given import Given


class OperatorTerm(Given):
    """A polynomial times a factor that is linear in p."""

    multiplier: Polynomial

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


def _binomial(a: int, b: int, n: int, c: int = 1) -> Polynomial:
    """c(ax + b)ⁿ, or 0 if n < 0."""
    return Polynomial.over([c * comb(n, i) * a**i * b ** (n - i) for i in range(n + 1)])


def _derivative_of_power(j: int, k: int, x: int) -> int:
    power: int = x ** max(j - k, 0)
    return perm(j, k) * power
