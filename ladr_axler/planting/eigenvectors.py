"""Eigenvalues, and bases that keep an eigenvector from being guessed."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd

from ..exact import Matrix, Scalar
from .draws import Level, Rng
from .lattices import Basis
from .similarity import disguise_together

_DIRECTIONS = [(a, b) for a in range(1, 8) for b in range(-7, 8) if gcd(a, b) == 1 < a * abs(b)]


def draw_eigenvalues(rng: Rng, level: Level, count: int) -> Sequence[Scalar]:
    """Different rational numbers. From level 5, they are not always integers."""
    numerators = rng.distinct(count, level.between(9, 12))
    if level >= 5 and rng.chance(1, 3):
        d = rng.integer(2, level.pick(2, 2, 2, 2, 2, 2, 3))
        return [Fraction(a, d) for a in numerators]
    return numerators


def conceal(rng: Rng, *forms: Matrix) -> tuple[list[Matrix], Basis]:
    """`disguise_together`, where the answer is as small as one or two basis vectors.

    A small space has so few short vectors that trying them would pay, so they are passed over.
    """
    n = forms[0].order
    if n == 2:
        return _conceal_in_plane(rng, forms)
    while True:
        operators, basis = disguise_together(rng, *forms)
        if n > 5 or sum([abs(row[0]) for row in basis.matrix.numerators]) > 4:
            return operators, basis


def _conceal_in_plane(rng: Rng, forms: Sequence[Matrix]) -> tuple[list[Matrix], Basis]:
    """ℤ² has few short bases, so any pair of vectors will do that keeps the entries integers."""
    while True:
        (a, c), (b, d) = rng.choice(_DIRECTIONS), rng.choice(_DIRECTIONS)
        if 0 < abs(determinant := a * d - b * c) < 10:
            inverse = Matrix.over([[d, -b], [-c, a]], determinant)
            basis = Basis(Matrix.over([[a, b], [c, d]]), inverse)
            operators = [basis.operator(form) for form in forms]
            if all(T.denominator == 1 for T in operators):
                return operators, basis
