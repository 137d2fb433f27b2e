"""Eigenvalues, and bases that keep an eigenvector from being guessed."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from math import gcd

from ..exact import Matrix, Scalar, Vector, is_real, squared_modulus
from ..givens.spaces import Field
from .complex_draws import draw_distinct
from .draws import Level, Rng
from .lattices import Basis
from .similarity import disguise_together, largest_entry

_DIRECTIONS = [(a, b) for a in range(1, 6) for b in range(-5, 6) if b and gcd(a, b) == 1]


def draw_eigenvalues(rng: Rng, level: Level, count: int, field: Field) -> Sequence[Scalar]:
    """Different numbers. From level 5, real ones are not always integers."""
    if field == "C":
        return draw_distinct(rng, count, 3, field)
    numerators = rng.distinct(count, level.between(7, 12))
    if level >= 5 and rng.chance(1, 3):
        d = rng.integer(2, level.pick(2, 2, 2, 2, 2, 2, 3))
        return [Fraction(a, d) for a in numerators]
    return numerators


def fewest_eigenvalues(level: Level) -> int:
    """Two eigenvalues can be read from tr T and tr T², so from level 3 there are more."""
    return level.pick(2, 2, 3)


def hard_to_guess(vectors: Sequence[Vector]) -> bool:
    """Whether none is a multiple of a vector of 0s and units."""
    return all(len({0, *map(squared_modulus, v.numerators)}) > 2 for v in vectors)


def conceal(rng: Rng, *forms: Matrix) -> tuple[list[Matrix], Basis]:
    """`disguise_together`, where the answer is a few of the basis vectors, from the first on.

    In a real plane it takes one form, of integers and upper triangular.
    """
    if forms[0].order == 2 and is_real(forms):
        return _conceal_in_plane(rng, *forms)
    return disguise_together(rng, *forms, wanted=lambda basis: hard_to_guess(basis.vectors[:2]))


def _conceal_in_plane(rng: Rng, F: Matrix) -> tuple[list[Matrix], Basis]:
    """ℤ² has few short bases, so any pair of vectors will do that keeps the entries small."""
    (λ, link), (_, μ) = F.numerators
    limit, tries = 12 + largest_entry(F), count()
    while True:
        (a, c), (b, d) = rng.choice(_DIRECTIONS), rng.choice(_DIRECTIONS)
        if link:
            s = rng.nonzero(3)
            a, c = s * a, s * c
        if not (determinant := a * d - b * c):
            continue
        # T − λI kills the first vector, and takes the second to (x, y).
        x, y, slack = link * a + (μ - λ) * b, link * c + (μ - λ) * d, next(tries) // 8
        if gcd(x, y) * gcd(a, c) % determinant == 0:
            T = Matrix.over([[-c * x, a * x], [-c * y, a * y]], determinant).minus(-λ)
            if largest_entry(T) <= limit + slack:
                inverse = Matrix.over([[d, -b], [-c, a]], determinant)
                return [T], Basis(Matrix.over([[a, b], [c, d]]), inverse)
