"""Operators planted by their minimal polynomial, whose irreducible factors need not be linear."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import prod

from ..answers import latex
from ..exact import Matrix, Polynomial
from .draws import Rng
from .given import Datum, Given
from .normal_forms import companion, irreducible_quadratic

Power = tuple[Polynomial, int]
"""The pair (q, k) stands for qᵏ."""

ONE = Polynomial([1])


def linear_factor(λ: int) -> Polynomial:
    return Polynomial.over([-λ, 1])


def in_operator(p: Polynomial, name: str) -> str:
    """p(T), written with I for its constant term."""
    powers = [latex.power(name, k) or "I" for k in range(p.degree + 1)]
    return latex.linear(p.coefficients[::-1], powers[::-1])


@dataclass(frozen=True)
class ProductOfPowers(Given):
    """A polynomial as a prompt shows it: factored, or expanded if it is one first power."""

    powers: tuple[Power, ...]

    @staticmethod
    def of(p: Polynomial) -> "ProductOfPowers":
        return ProductOfPowers(((p, 1),))

    @cached_property
    def value(self) -> Polynomial:
        return prod([q**k for q, k in self.powers], start=ONE)

    def write(self, variable: str = "z") -> str:
        if [k for _, k in self.powers] == [1]:
            return latex.polynomial(self.value, variable)
        factors = [(latex.polynomial(q, variable), k) for q, k in self.powers]
        return " ".join(latex.power(q if q == variable else f"({q})", k) for q, k in factors)

    def data(self) -> Iterable[Datum]:
        return (self.value,)


@dataclass(frozen=True)
class ByMinimalPolynomial(Given):
    """An operator of which only the minimal polynomial is known."""

    polynomial: ProductOfPowers

    @cached_property
    def matrix(self) -> Matrix:
        """One such operator. They all satisfy the same polynomial identities."""
        return companion(self.polynomial.value)

    def define(self, name: str = "T") -> str:
        return (
            f"Let ${name}$ be an operator on a finite-dimensional real vector space, with "
            f"minimal polynomial {latex.display(self.polynomial.write())}"
        )


@dataclass(frozen=True)
class PrimaryForm:
    """A block down the diagonal for each power of a monic irreducible integer polynomial.

    A block's minimal and characteristic polynomials are both its power.
    """

    blocks: tuple[Power, ...]

    @property
    def matrix(self) -> Matrix:
        """Companion matrices on the diagonal, each joined to the next in its block by I."""
        n = sum([q.degree * k for q, k in self.blocks])
        rows, start = [[0] * n for _ in range(n)], 0
        for q, k in self.blocks:
            d, C = q.degree, companion(q).numerators
            for copy in range(k):
                for j, row in enumerate(C, start):
                    rows[j][start : start + d] = row
                    if copy:
                        rows[j - d][j] = 1
                start += d
        return Matrix.over(rows)

    @property
    def exponents(self) -> dict[Polynomial, list[int]]:
        exponents: dict[Polynomial, list[int]] = {}
        for q, k in self.blocks:
            exponents.setdefault(q, []).append(k)
        return exponents

    @property
    def minimal(self) -> ProductOfPowers:
        return ProductOfPowers(tuple([(q, max(ks)) for q, ks in self.exponents.items()]))

    @property
    def characteristic(self) -> ProductOfPowers:
        return ProductOfPowers(tuple([(q, sum(ks)) for q, ks in self.exponents.items()]))

    def padded(self, rng: Rng, extra: int) -> "PrimaryForm":
        """With `extra` more dimensions and the same minimal polynomial, which must have a zero."""
        blocks = list(self.blocks)
        while extra:
            q, k = rng.choice([(q, k) for q, k in self.blocks if q.degree <= extra])
            blocks.append((q, rng.integer(1, min(k, extra // q.degree))))
            extra -= q.degree * blocks[-1][1]
        return PrimaryForm(tuple(blocks))


def draw_quadratics(rng: Rng, count: int, bound: int = 4) -> list[Polynomial]:
    """Different ones with no rational zero, most of them with no real zero."""
    found: dict[Polynomial, None] = {}
    while len(found) < count:
        found[irreducible_quadratic(rng, bound, real_zeros=rng.chance(1, 4))] = None
    return list(found)


def draw_cyclic_form(
    rng: Rng, degree: int, bound: int, *, quadratics: int = 0, repeated: bool = True
) -> PrimaryForm:
    """One block for each factor of a polynomial of this degree, with an integer zero.

    It has as many irreducible quadratic factors as fit, up to `quadratics`. Its integer zeros are
    within `bound`, and it has a repeated factor just if `repeated`.
    """
    quadratics = min(quadratics, (degree - 1 - repeated) // 2)
    room = degree - 2 * quadratics
    # A single zero leaves few polynomials to choose from, so it is rare.
    fewest = 1 if quadratics or room == 2 or rng.chance(1, 6) else 2
    zeros = rng.integer(max(fewest, (room + 2) // 3), room - 1) if repeated else room
    factors = [*map(linear_factor, rng.distinct(zeros, bound))]
    factors += draw_quadratics(rng, quadratics, max(4, bound * 2 // 3))
    exponents = dict.fromkeys(factors, 1)
    room -= zeros
    while room:
        q = rng.choice([q for q in factors if q.degree <= room])
        exponents[q] += 1
        room -= q.degree
    return PrimaryForm(tuple(exponents.items()))
