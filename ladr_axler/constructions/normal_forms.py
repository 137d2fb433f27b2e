"""Operators whose invariants are chosen first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import isqrt

from ..exact import Matrix, Multiset, Polynomial, Scalar
from .draws import Rng


@dataclass(frozen=True)
class JordanForm:
    """Blocks (λ, size) down the diagonal, with ones above it."""

    blocks: tuple[tuple[Scalar, int], ...]

    @staticmethod
    def of(λ: Scalar, sizes: Iterable[int]) -> "JordanForm":
        return JordanForm(tuple([(λ, size) for size in sizes]))

    def __add__(self, other: "JordanForm") -> "JordanForm":
        return JordanForm(self.blocks + other.blocks)

    @property
    def diagonal(self) -> list[Scalar]:
        return [λ for λ, size in self.blocks for _ in range(size)]

    @property
    def matrix(self) -> Matrix:
        D = Matrix.diagonal(self.diagonal)
        rows, starts = list(map(list, D.numerators)), set(self._starts)
        for k in range(len(rows)):
            if k not in starts:
                rows[k - 1][k] = D.denominator
        return Matrix.over(rows, D.denominator)

    @property
    def spectrum(self) -> list[Scalar]:
        """The distinct eigenvalues."""
        return list(dict.fromkeys(λ for λ, _ in self.blocks))

    @property
    def eigenvalues(self) -> Multiset:
        return Multiset(self.diagonal)

    @property
    def characteristic_polynomial(self) -> Polynomial:
        return Polynomial.from_zeros(self.diagonal)

    @property
    def minimal_polynomial(self) -> Polynomial:
        return Polynomial.from_zeros(λ for λ in self.spectrum for _ in range(max(self.sizes(λ))))

    def sizes(self, λ: Scalar) -> list[int]:
        return [size for μ, size in self.blocks if μ == λ]

    def null_positions(self, λ: Scalar, k: int = 1) -> list[int]:
        """Which vectors of the Jordan basis span null (T − λI)ᵏ."""
        blocks = zip(self._starts, self.blocks)
        return [start + j for start, (μ, size) in blocks if μ == λ for j in range(min(k, size))]

    @property
    def _starts(self) -> Iterable[int]:
        return accumulate([size for _, size in self.blocks], initial=0)


def draw_jordan_form(rng: Rng, n: int, spectrum: Sequence[Scalar]) -> JordanForm:
    """A form of dimension n with these distinct eigenvalues, and blocks of any sizes."""
    form = JordanForm(())
    for λ, multiplicity in zip(spectrum, rng.composition(n, len(spectrum))):
        # With one eigenvalue, blocks of size 1 would make a multiple of the identity.
        smallest = 2 if multiplicity == n > 1 else 1
        form += JordanForm.of(λ, rng.partition(multiplicity, rng.integer(smallest, multiplicity)))
    return form


def companion(p: Polynomial) -> Matrix:
    """A matrix whose minimal and characteristic polynomials are both the monic p."""
    n, d = p.degree, p.denominator
    rows = [[d * (j == k + 1) for k in range(n - 1)] + [-p.numerators[j]] for j in range(n)]
    return Matrix.over(rows, d)


def irreducible_quadratic(rng: Rng, bound: int, *, real_zeros: bool) -> Polynomial:
    """A monic integer quadratic with no rational zero."""
    while True:
        b, c = rng.integers(2, bound)
        discriminant = b * b - 4 * c
        if real_zeros == (discriminant >= 0) and isqrt(abs(discriminant)) ** 2 != discriminant:
            return Polynomial.over([c, b, 1])
