"""Operators on complex spaces, known by their invariants and never by a matrix."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from math import comb, factorial
from typing import Literal

from ..answers import latex
from ..exact import Matrix, Polynomial, Scalar
from ..theory import jordan_types
from ..theory.jordan_types import Blocks
from ..theory.polynomials import ONE, linear_factor
from ..theory.power_sums import power_sums, with_power_sums
from .given import Given
from .polynomials import ProductOfPowers


def shifted_power(T: str, λ: int, k: int) -> str:
    """(T − λI)ᵏ, in a form that can follow "null" or "range"."""
    return latex.power(f"({latex.linear([1, -λ], [T, 'I'])})" if λ else T, k)


def listed(phrases: Iterable[str]) -> str:
    *first, last = phrases
    return f"{', '.join(first)} and {last}" if first else last


def block_counts(sizes: Iterable[tuple[int, int]]) -> str:
    """Such as "2 blocks of size 5 and 1 of size 3"."""
    (m, count), *rest = sorted(sizes, reverse=True)
    first = f"{count} block{'s' * (count > 1)} of size {m}"
    return listed([first, *[f"{count} of size {m}" for m, count in rest]])


class KnownOperator(Given):
    """It has `blocks` or a `characteristic` polynomial, as far as the prompt determines them."""

    def define(self, T: str, V: str) -> str:
        raise NotImplementedError

    @cached_property
    def blocks(self) -> Blocks:
        raise NotImplementedError

    @cached_property
    def characteristic(self) -> Polynomial:
        raise NotImplementedError


class JordanType(KnownOperator, tag="JordanType"):
    """Each triple is an eigenvalue, a size and a count.

    An operator told by its minimal polynomial has one block for each eigenvalue, and stands for
    all the others only where smaller blocks make no difference.
    """

    split_by = ("shape",)

    triples: tuple[tuple[int, int, int], ...]
    told: Literal["blocks", "nullities", "minimal"]

    @staticmethod
    def of(T: Blocks, told: Literal["blocks", "nullities", "minimal"] = "blocks") -> "JordanType":
        return JordanType(tuple(sorted(jordan_types.triples(T))), told)

    @cached_property
    def blocks(self) -> Blocks:
        return jordan_types.collected(self.triples)

    @property
    def shape(self) -> tuple[tuple[int, int], ...]:
        """The sizes and counts. Other eigenvalues make much the same problem."""
        return tuple((m, count) for _, m, count in self.triples)

    def define(self, T: str, V: str) -> str:
        tops = jordan_types.largest(self.blocks)
        start = f"Let ${T}$ be an operator on a finite-dimensional complex vector space ${V}$"
        if self.told == "minimal":
            p = ProductOfPowers(tuple((linear_factor(λ), m) for λ, m in tops.items()))
            return f"{start}, with minimal polynomial ${p.write()}$."
        if self.told == "nullities":
            n = jordan_types.dimension(self.blocks)
            facts = listed(self._nullities(T, λ, m) for λ, m in tops.items())
            return f"{start} of dimension {n}. Suppose that {facts}."
        each = [
            f"{block_counts((m, i) for μ, m, i in self.triples if μ == λ)} with eigenvalue ${λ}$"
            for λ in tops
        ]
        return f"{start}, whose Jordan form consists of {', and '.join(each)}."

    def _nullities(self, T: str, λ: int, m: int) -> str:
        values = [jordan_types.nullity(self.blocks, λ, k) for k in range(1, m + 1)]
        null = rf"\dim \operatorname{{null}} {shifted_power(T, λ, 1)}"
        if m == 1:
            return f"${null} = {values[0]}$"
        powers = latex.numbers(range(1, m + 1))
        return f"${null}^k$ is ${latex.numbers(values)}$ for $k = {powers}$"


class ByCharacteristicPolynomial(KnownOperator, tag="ByCharacteristicPolynomial"):
    split_by = ("polynomial",)

    polynomial: Polynomial

    @cached_property
    def characteristic(self) -> Polynomial:
        return self.polynomial

    def define(self, T: str, V: str) -> str:
        return (
            f"Let ${T}$ be an operator on a complex vector space ${V}$, with characteristic "
            f"polynomial ${latex.polynomial(self.polynomial, 'z')}$."
        )


class OfTwoIdempotents(KnownOperator, tag="OfTwoIdempotents"):
    """A combination of I, P, Q, PQ, QP and PQP, where P² = P and Q² = Q.

    The space is built from planes, one for each zero of `angles`, on which PQ has that eigenvalue
    and 0; and from `lines`, on which (P, Q) is (0, 0), (1, 0), (0, 1) and (1, 1) in turn.
    """

    split_by = "angles", "lines"

    angles: Polynomial
    lines: tuple[int, ...]
    coefficients: tuple[int, ...]

    @cached_property
    def characteristic(self) -> Polynomial:
        e, a, b, c, d, f = self.coefficients
        # On a plane, these are the trace and determinant of T − eI, as polynomials in tr PQ.
        μ, n = Polynomial([0, 1]), 2 * self.angles.degree
        trace, determinant = μ * (c + d + f) + a + b, (1 - μ) * ((μ * f + a) * b - μ * c * d)
        trace, determinant = trace + 2 * e, determinant + trace * e + e * e
        sums = [ONE * 2, trace]
        while len(sums) <= n:
            sums.append(trace * sums[-1] - determinant * sums[-2])
        moments = power_sums(self.angles, n)
        traces = [sum([x * s for x, s in zip(p.numerators, moments)]) for p in sums[1:]]
        values = e, e + a, e + b, sum(self.coefficients)
        zeros = [λ for λ, count in zip(values, self.lines) for _ in range(count)]
        return with_power_sums(traces) * Polynomial.from_zeros(zeros)

    def define(self, T: str, V: str) -> str:
        planes, (neither, only_p, only_q, both) = self.angles.degree, self.lines
        zeros = (linear_factor(0), planes + neither + only_p + only_q), (linear_factor(1), both)
        product = ProductOfPowers((*[z for z in zeros if z[1]], (self.angles, 1)))
        e, *rest = self.coefficients
        combination = latex.linear([*rest, e], ["P", "Q", "PQ", "QP", "PQP", "I"])
        return (
            f"Let $P$ and $Q$ be operators on a complex vector space ${V}$, with $P^2 = P$ and "
            f"$Q^2 = Q$. Their ranges have dimensions {planes + only_p + both} and "
            f"{planes + only_q + both} respectively, and the characteristic polynomial of $PQ$ is "
            f"${product.write()}$. Let ${T} = {combination}$."
        )


class DifferenceOperator(KnownOperator, tag="DifferenceOperator"):
    """A sum of terms c·p⁽ᵏ⁾(x + h), each a triple (c, k, h), on polynomials of a degree in n."""

    split_by = "slope", "offset", "order"

    slope: int
    offset: int
    terms: tuple[tuple[int, int, int], ...]

    def taylor(self, j: int) -> Fraction:
        """The operator is a power series in differentiation, with this coefficient of Dʲ."""
        parts = [Fraction(c * h ** (j - k), factorial(j - k)) for c, k, h in self.terms if k <= j]
        return sum(parts, Fraction(0))

    @cached_property
    def order(self) -> int:
        """By how much it lowers the degree."""
        j = 0
        while not self.taylor(j):
            j += 1
        return j

    def at(self, n: int) -> Blocks:
        size = self.slope * n + self.offset + 1
        return jordan_types.polynomial_of(Polynomial.monomial(self.order), {(0, size): 1})

    def define(self, T: str, V: str) -> str:
        values = [f"p{chr(39) * k}({latex.linear([1, h], ['x', ''])})" for _, k, h in self.terms]
        return (
            f"Let ${V}$ be the real vector space of polynomials of degree at most "
            f"${latex.linear([self.slope, self.offset], ['n', ''])}$, and define an operator ${T}$ "
            f"on it by $({T}p)(x) = {latex.linear([c for c, _, _ in self.terms], values)}$."
        )


class DegreeBounded(Given, tag="DegreeBounded"):
    """An operator on the polynomials of degree at most n, for every n at once.

    A term is a letter and its coefficient. The letters take p to: I, p; D, p′; H, xp′; K, x²p″;
    and E, x²p′ − nxp. The term (S, h) takes it to p(x + h).
    """

    split_by = ("sizes",)

    terms: tuple[tuple[str, int], ...]

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(abs(c) for _, c in self.terms)

    def words(self, last: int) -> Iterator[tuple[str, Scalar]]:
        """In the letters D, H, K and E, with a translation's Taylor series up to order `last`."""
        for letter, c in self.terms:
            if letter == "S":
                yield from (("D" * j, Fraction(c**j, factorial(j))) for j in range(last + 1))
            else:
                yield letter.strip("I"), c

    def matrix(self, n: int) -> Matrix:
        I, D, H, K, E, h = self._coefficients()
        rows = [
            [comb(k, j) * h ** (k - j) if h and j <= k else 0 for k in range(n + 1)]
            for j in range(n + 1)
        ]
        for k in range(n + 1):
            rows[k][k] += I + H * k + K * k * (k - 1)
            if k:
                rows[k - 1][k] += D * k
                rows[k][k - 1] += E * (k - 1 - n)
        return Matrix.over(rows)

    def write(self, T: str) -> str:
        I, D, H, K, E, h = self._coefficients()
        values = ["x^2 p''(x)", "x^2 p'(x)", "x p'(x)", "p'(x)", "n x p(x)", "p(x)"]
        values.append(f"p({latex.linear([1, h], ['x', ''])})")
        return f"({T}p)(x) = {latex.linear([K, E, H, D, -E, I, int(h != 0)], values)}"

    def _coefficients(self) -> list[int]:
        return [dict(self.terms).get(letter, 0) for letter in "IDHKES"]
