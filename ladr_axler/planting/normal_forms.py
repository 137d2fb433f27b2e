"""Operators whose invariants are chosen first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, count
from math import isqrt, lcm

from ..exact import Matrix, Polynomial, Scalar
from ..givens.polynomials import ProductOfPowers
from ..givens.spaces import Field
from ..theory.polynomials import Power, companion, linear_factor
from .complex_draws import draw_distinct
from .draws import Rng


@dataclass(frozen=True)
class PrimaryForm:
    """A block down the diagonal for each power of a monic irreducible polynomial.

    A block's minimal and characteristic polynomials are both its power. That of (z − λ)ᵏ is a
    Jordan block, with ones above the diagonal.
    """

    blocks: tuple[Power, ...] = ()

    def __add__(self, other: "PrimaryForm") -> "PrimaryForm":
        return PrimaryForm(self.blocks + other.blocks)

    @property
    def diagonal(self) -> list[Fraction]:
        """The eigenvalues, where every block is a Jordan block."""
        return [λ for q, k in self.blocks for λ in [-q.coefficient(0)] * k]

    def null_positions(self, λ: Scalar, j: int) -> list[int]:
        """Which vectors of the basis span null (T − λI)ʲ."""
        starts = accumulate([q.degree * k for q, k in self.blocks], initial=0)
        blocks, factor = zip(starts, self.blocks), linear_factor(λ)
        return [start + i for start, (q, k) in blocks if q == factor for i in range(min(j, k))]

    @property
    def tops(self) -> dict[Polynomial, list[int]]:
        """For each factor, the positions at the top of its longest blocks."""
        ends = accumulate([q.degree * k for q, k in self.blocks])
        tops: dict[Polynomial, list[int]] = {}
        longest = dict(self.minimal.powers)
        for end, (q, k) in zip(ends, self.blocks):
            if k == longest[q]:
                tops.setdefault(q, []).extend(range(end - q.degree, end))
        return tops

    def draw_flag(self, rng: Rng) -> list[int]:
        """An order of the positions in which a Jordan form stays upper triangular."""
        sizes = [k for _, k in self.blocks]
        chains = [count(start) for start in accumulate(sizes, initial=0)]
        turns = rng.shuffled([j for j, k in enumerate(sizes) for _ in range(k)])
        return [next(chains[j]) for j in turns]

    @property
    def matrix(self) -> Matrix:
        """Companion matrices on the diagonal, each joined to the next in its block by I."""
        n = sum([q.degree * k for q, k in self.blocks])
        rows, start = [[0] * n for _ in range(n)], 0
        one = lcm(*[q.denominator for q, _ in self.blocks])
        for q, k in self.blocks:
            d, C = q.degree, (companion(q) * one).numerators
            for copy in range(k):
                for j, row in enumerate(C, start):
                    rows[j][start : start + d] = row
                    if copy:
                        rows[j - d][j] = one
                start += d
        return Matrix.over(rows, one)

    @cached_property
    def exponents(self) -> dict[Polynomial, list[int]]:
        exponents: dict[Polynomial, list[int]] = {}
        for q, k in self.blocks:
            exponents.setdefault(q, []).append(k)
        return exponents

    @cached_property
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


def jordan(λ: Scalar, sizes: Iterable[int]) -> PrimaryForm:
    q = linear_factor(λ)
    return PrimaryForm(tuple([(q, size) for size in sizes]))


def draw_jordan_form(rng: Rng, n: int, spectrum: Sequence[Scalar]) -> PrimaryForm:
    """A form of dimension n with these distinct eigenvalues, and blocks of any sizes."""
    form = PrimaryForm()
    for λ, multiplicity in zip(spectrum, rng.composition(n, len(spectrum))):
        # With one eigenvalue, blocks of size 1 would make a multiple of the identity.
        smallest = 2 if multiplicity == n > 1 else 1
        form += jordan(λ, rng.partition(multiplicity, rng.integer(smallest, multiplicity)))
    return form


def irreducible_quadratic(rng: Rng, bound: int, *, real_zeros: bool) -> Polynomial:
    """A monic integer quadratic with no rational zero."""
    while True:
        b, c = rng.integers(2, bound)
        discriminant = b * b - 4 * c
        if real_zeros == (discriminant >= 0) and isqrt(abs(discriminant)) ** 2 != discriminant:
            return Polynomial.over([c, b, 1])


def draw_quadratics(rng: Rng, count: int, bound: int = 4, field: Field = "R") -> list[Polynomial]:
    """Different ones with no zero in ℚ, or over ℂ in ℚ(i). Most of them have no real zero."""
    found: dict[Polynomial, None] = {}
    while len(found) < count:
        q = irreducible_quadratic(rng, bound, real_zeros=rng.chance(1, 4))
        c, b, _ = q.numerators
        if field == "R" or isqrt(size := abs(b * b - 4 * c)) ** 2 != size:
            found[q] = None
    return list(found)


def draw_cyclic_form(
    rng: Rng,
    degree: int,
    bound: int,
    *,
    quadratics: int = 0,
    repeated: bool = True,
    field: Field = "R",
) -> PrimaryForm:
    """One block for each factor of a polynomial of this degree, with an integer zero.

    It has as many irreducible quadratic factors as fit, up to `quadratics`. Its integer zeros are
    within `bound`, and it has a repeated factor just if `repeated`. Over ℂ every factor is linear.
    """
    quadratics = min(quadratics, (degree - 1 - repeated) // 2) if field == "R" else 0
    room = degree - 2 * quadratics
    # Where there is room, it has too many zeros for two traces to tell them.
    fewest = 1 if quadratics else min(3, room - 1)
    zeros = rng.integer(max(fewest, (room + 2) // 3), room - 1) if repeated else room
    factors = [*map(linear_factor, draw_distinct(rng, zeros, bound, field))]
    factors += draw_quadratics(rng, quadratics, max(4, bound * 2 // 3))
    exponents = dict.fromkeys(factors, 1)
    room -= zeros
    while room:
        q = rng.choice([q for q in factors if q.degree <= room])
        exponents[q] += 1
        room -= q.degree
    return PrimaryForm(tuple(exponents.items()))
