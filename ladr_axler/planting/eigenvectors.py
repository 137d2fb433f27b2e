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
    """`disguise_together`, where the answer is a few of the basis vectors, from the first on."""
    n = forms[0].order
    if n == 2 and is_real(forms):
        return _conceal_in_plane(rng, forms)
    while True:
        operators, basis = disguise_together(rng, *forms)
        if hard_to_guess(basis.vectors[:2]):
            return operators, basis


def _conceal_in_plane(rng: Rng, forms: Sequence[Matrix]) -> tuple[list[Matrix], Basis]:
    """ℤ² has few short bases, so any pair of vectors will do that keeps the entries small."""
    tries = count()
    while True:
        (a, c), (b, d), s = rng.choice(_DIRECTIONS), rng.choice(_DIRECTIONS), rng.nonzero(3)
        if not forms[0].is_diagonal():
            a, c = s * a, s * c
        if determinant := a * d - b * c:
            inverse = Matrix.over([[d, -b], [-c, a]], determinant)
            basis = Basis(Matrix.over([[a, b], [c, d]]), inverse)
            operators = [basis.operator(form) for form in forms]
            limit = 12 + largest_entry(forms[0]) + next(tries) // 8
            if all(T.denominator == 1 and largest_entry(T) <= limit for T in operators):
                return operators, basis
