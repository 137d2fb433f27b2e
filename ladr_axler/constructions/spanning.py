"""Lists with a planted dependence, and subspaces as prompts give them: by a span or equations."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul
from typing import NamedTuple

from ..answers import latex
from ..exact import Matrix, Subspace, Vector, combination, null_space, span
from .draws import Level, Rng
from .given import Given
from .similarity import Basis, height, unimodular
from .spaces import Space


def small_basis(rng: Rng, n: int) -> Basis:
    """A basis of ℤⁿ with short vectors, none of them along an axis."""
    while True:
        basis = unimodular(rng, n)
        vectors = zip(*basis.matrix.numerators)
        if height(basis.matrix) <= 7 + n and all(v.count(0) < n - 1 for v in vectors):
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


@dataclass(frozen=True)
class GivenSubspace(Given):
    rows: Matrix

    @cached_property
    def subspace(self) -> Subspace:
        raise NotImplementedError

    def define(self, name: str, space: Space) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class SpanOfRows(GivenSubspace):
    @cached_property
    def subspace(self) -> Subspace:
        return span(self.rows.rows())

    def define(self, name: str, space: Space) -> str:
        return f"Let ${name}$ be the span of {latex.display(*map(space.write, self.rows.rows()))}"


@dataclass(frozen=True)
class ZerosOfRows(GivenSubspace):
    @cached_property
    def subspace(self) -> Subspace:
        return null_space(self.rows)

    def define(self, name: str, space: Space) -> str:
        equations = [f"{latex.linear(row, space.variables)} = 0" for row in self.rows.rows()]
        return (
            f"Let ${name}$ be the set of all ${space.generic}$ in $V$ such that "
            f"{latex.display(*equations)}"
        )


def spanning_list(rng: Rng, basis: Sequence[Vector], length: int = 0) -> Matrix:
    """Rows that span what the basis spans, padded to `length`. None is a multiple of another."""
    k = len(basis)
    mixed = list(unimodular(rng, k, rounds=1 if k < 5 else 2).matrix.numerators)
    while len(mixed) < length:
        v = rng.dense_vector(k, 2 if k > 2 else 3).primitive()
        if v.numerators not in mixed and (-v).numerators not in mixed:
            mixed.append(v.numerators)
    return Matrix.over(rng.shuffled(mixed)) @ Matrix(rng.shuffled(basis))


def give_subspace(
    rng: Rng, basis: Basis, slots: Sequence[int], by_equations: bool, length: int = 0
) -> GivenSubspace:
    """The span of the basis vectors in these slots, with none of them on show."""
    if by_equations:
        duals = [φ for k, φ in enumerate(basis.duals) if k not in slots]
        return ZerosOfRows(spanning_list(rng, duals, length))
    vectors = basis.vectors
    return SpanOfRows(spanning_list(rng, [vectors[k] for k in slots], length))


def by_equations(rng: Rng, level: Level) -> bool:
    """Whether to give a subspace by equations: half of the time, from level 4."""
    return level >= 4 and rng.chance()
