"""Terms of an operator on polynomials: derivatives at shifted points, products and integrals.

Each gives its image of xʲ in two independent ways: as a polynomial, and point by point.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import comb, perm

from ..answers import latex
from ..exact import Polynomial, Scalar
from . import calculus
from .draws import Level, Rng
from .given import Given


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class SubstitutionTerm(OperatorTerm):
    """p⁽ᵏ⁾(ax + b), which is an evaluation if a = 0."""

    k: int
    a: int
    b: int

    def write(self) -> str:
        return calculus.derivative(self.k, latex.linear((self.a, self.b), ("x", "")))

    def image(self, j: int) -> Polynomial:
        return _binomial(self.a, self.b, j - self.k, perm(j, self.k))

    def value(self, j: int, x: int) -> Scalar:
        return _derivative_of_power(j, self.k, self.a * x + self.b)


@dataclass(frozen=True)
class ProductTerm(OperatorTerm):
    """The kth derivative of q times p, for an integer polynomial q."""

    k: int
    q: Polynomial

    def write(self) -> str:
        d, dx = latex.power("d", self.k), latex.power("dx", self.k)
        return rf"\frac{{{d}}}{{{dx}}}\big[{calculus.write_terms([self.q], ['p(x)'])}\big]"

    def image(self, j: int) -> Polynomial:
        return (Polynomial.monomial(j) * self.q).derivative(self.k)

    def value(self, j: int, x: int) -> Scalar:
        return sum(
            comb(self.k, r)
            * _derivative_of_power(j, self.k - r, x)
            * sum(c * _derivative_of_power(i, r, x) for i, c in enumerate(self.q.numerators))
            for r in range(self.k + 1)
        )


@dataclass(frozen=True)
class IntegralTerm(OperatorTerm):
    """The integral of p from ax + low to ax + high, where a is 0 or 1."""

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


def draw_terms(rng: Rng, level: Level, m: int) -> tuple[OperatorTerm, ...]:
    """Terms whose sum is an operator on Pₘ(ℝ). Each level may bring a new sort."""

    def multiplier(degree: int) -> Polynomial:
        return rng.polynomial(rng.integer(0, degree), level.pick(4, 3))

    k = rng.integer(1, min(level.pick(1, 2, 2, 2, 3), m))
    terms: list[OperatorTerm] = [SubstitutionTerm(rng.polynomial(min(k, 2), 3), k, 1, 0)]
    if level >= 4 and rng.chance():
        terms = [ProductTerm(Polynomial.over([1]), k, rng.polynomial(k, 3))]
    a = rng.choice(level.pick((1,), (1,), (1,), (1, -1), (1, -1, 2)))
    b = 0 if level == 1 else rng.integer(-1, 1) if level == 2 else rng.nonzero(2)
    terms.append(SubstitutionTerm(multiplier(0), 0, a, b))
    if level >= 7:
        terms.append(SubstitutionTerm(multiplier(1), 1, rng.nonzero(1), rng.nonzero(2)))
    if level >= 5 and rng.chance(level.between(0, 4), 4):
        a, (low, high) = rng.integer(0, 1), sorted(rng.distinct(2, 1))
        terms.append(IntegralTerm(multiplier(0 if a else 1), a, low, high))
    terms.append(SubstitutionTerm(multiplier(2), rng.integer(0, 1), 0, rng.integer(-2, 2)))
    return tuple(terms)


def _binomial(a: int, b: int, n: int, c: int = 1) -> Polynomial:
    """c(ax + b)ⁿ, or 0 if n < 0."""
    return Polynomial.over([c * comb(n, i) * a**i * b ** (n - i) for i in range(n + 1)])


def _derivative_of_power(j: int, k: int, x: int) -> int:
    power: int = x ** max(j - k, 0)
    return perm(j, k) * power
