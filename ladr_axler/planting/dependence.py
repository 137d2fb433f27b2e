"""Independent lists of short vectors, and a further vector in their span or just outside it."""

from operator import mul
from typing import NamedTuple

from ..exact import Vector, combination
from .draws import Rng
from .lattices import Basis, unimodular
from .similarity import largest_entry


def small_basis(rng: Rng, n: int) -> Basis:
    """A basis of ℤⁿ with short vectors, none of them along an axis."""
    while True:
        basis = unimodular(rng, n)
        vectors = zip(*basis.matrix.numerators)
        if largest_entry(basis.matrix) <= 7 + n and all(v.count(0) < n - 1 for v in vectors):
            return basis


def independent_rows(rng: Rng, n: int, count: int, bound: int) -> list[list[int]]:
    """Entries up to an odd bound. Only their parities are chosen, to be independent modulo 2."""
    parities, half = unimodular(rng, n).matrix.numerators[:count], bound // 2
    return [[2 * rng.integer(-half - a % 2, half) + a % 2 for a in row] for row in parities]


class Dependence(NamedTuple):
    """An independent list, a combination of all of it, and a functional that vanishes on it.

    The functional has no zero entry, so a step along any axis leaves the span.
    """

    vectors: tuple[Vector, ...]
    coefficients: Vector
    functional: Vector

    @property
    def member(self) -> Vector:
        return combination(self.coefficients.numerators, self.vectors)

    def near_miss(self, rng: Rng) -> Vector:
        """The member, moved out of the span by a step of 1 that keeps its zeros in place."""
        v = list(self.member.numerators)
        k, step = rng.choice([k for k, a in enumerate(v) if a]), rng.nonzero(1)
        v[k] += step if v[k] + step else -step
        return Vector.over(v)

    def probe(self, rng: Rng, inside: bool) -> Vector:
        return self.member if inside else self.near_miss(rng)


def draw_dependence(rng: Rng, n: int, rank: int, bound: int) -> Dependence:
    """In ℚⁿ, for rank < n. The list lies in a hyperplane, on which one slot follows the others."""
    k, weights = rng.integer(0, n - 1), rng.dense_vector(n - 1, 2 if n < 5 else 1).numerators
    rows = independent_rows(rng, n - 1, rank, 3)
    vectors = [Vector.over([*row[:k], sum(map(mul, weights, row)), *row[k:]]) for row in rows]
    functional = Vector.over([*weights[:k], -1, *weights[k:]])
    return Dependence(tuple(vectors), rng.dense_vector(rank, bound), functional)
