"""Subspaces as prompts give them: by a span, by equations, or as a null space or a range."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from ..answers import latex
from ..exact import Matrix, Subspace, Vector, null_space, range_of, span
from .draws import Level, Rng
from .given import Given
from .maps import LinearMap, present
from .ranks import draw_rank, of_rank
from .similarity import Basis, unimodular
from .spaces import Space, draw_space


@dataclass(frozen=True)
class StatedSubspace(Given):
    @classmethod
    def of(cls, rng: Rng, level: Level, rows: Matrix) -> Self:
        """The subspace that has these rows as its spanning vectors, or as its equations."""
        raise NotImplementedError

    @property
    def ambient(self) -> Space:
        raise NotImplementedError

    @property
    def ambient_name(self) -> str:
        return "V"

    @property
    def apparent_codimension(self) -> int:
        """The codimension that it would have if no vector or equation were redundant."""
        raise NotImplementedError

    @cached_property
    def subspace(self) -> Subspace:
        raise NotImplementedError

    def define(self) -> str:
        """Sentences that introduce the spaces, and call the subspace U."""
        raise NotImplementedError


@dataclass(frozen=True)
class SubspaceOfList(StatedSubspace):
    """Given by a list: of vectors that span it, or of the coefficients of its equations."""

    space: Space
    vectors: tuple[Vector, ...]

    @classmethod
    def of(cls, rng: Rng, level: Level, rows: Matrix) -> Self:
        return cls(draw_space(rng, level, rows.width), rows.rows())

    @property
    def ambient(self) -> Space:
        return self.space

    def define(self) -> str:
        return f"{self.space.introduce()} {self.define_as('U', 'u')}"

    def define_as(self, name: str, letter: str = "", ambient: str = "V") -> str:
        """Its definition, in a space already introduced. A letter names any spanning vectors."""
        raise NotImplementedError


@dataclass(frozen=True)
class SpanOfList(SubspaceOfList):
    @property
    def apparent_codimension(self) -> int:
        return max(self.space.dim - len(self.vectors), 0)

    @cached_property
    def subspace(self) -> Subspace:
        return span(self.vectors)

    def define_as(self, name: str, letter: str = "", ambient: str = "V") -> str:
        V, vectors = self.space, self.vectors
        listing = V.listing(letter, vectors) if letter else latex.display(*map(V.write, vectors))
        return f"Let ${name}$ be the subspace of ${ambient}$ spanned by {listing}"


@dataclass(frozen=True)
class ZerosOfList(SubspaceOfList):
    @property
    def apparent_codimension(self) -> int:
        return min(len(self.vectors), self.space.dim)

    @cached_property
    def subspace(self) -> Subspace:
        return null_space(Matrix(self.vectors))

    def define_as(self, name: str, letter: str = "", ambient: str = "V") -> str:
        equations = [f"{latex.linear(φ, self.space.variables)} = 0" for φ in self.vectors]
        return (
            f"Let ${name}$ be the set of all ${self.space.generic}$ in ${ambient}$ such that "
            f"{latex.display(*equations)}"
        )


@dataclass(frozen=True)
class SubspaceOfMap(StatedSubspace):
    operation: ClassVar[str]

    T: LinearMap

    def define(self) -> str:
        return rf"{self.T.define()} Let $U = \operatorname{{{self.operation}}} T$."


@dataclass(frozen=True)
class NullSpaceOfMap(SubspaceOfMap):
    operation = "null"

    @classmethod
    def of(cls, rng: Rng, level: Level, rows: Matrix) -> Self:
        return cls(present(rng, level, rows))

    @property
    def ambient(self) -> Space:
        return self.T.domain

    @property
    def apparent_codimension(self) -> int:
        return min(self.T.matrix.shape)

    @cached_property
    def subspace(self) -> Subspace:
        return null_space(self.T.matrix)


@dataclass(frozen=True)
class RangeOfMap(SubspaceOfMap):
    operation = "range"

    @classmethod
    def of(cls, rng: Rng, level: Level, rows: Matrix) -> Self:
        return cls(present(rng, level, rows.transpose()))

    @property
    def ambient(self) -> Space:
        return self.T.codomain

    @property
    def ambient_name(self) -> str:
        return "V" if self.T.domain == self.T.codomain else "W"

    @property
    def apparent_codimension(self) -> int:
        return self.T.codomain.dim - min(self.T.matrix.shape)

    @cached_property
    def subspace(self) -> Subspace:
        return range_of(self.T.matrix)


def draw_stated_subspace(rng: Rng, level: Level) -> tuple[StatedSubspace, int]:
    """A subspace and its codimension, which nothing in the statement suggests."""
    n = level.pick(4, 4, 5, 5, 6, 7, 8, 9, 10, 11)
    count = n if level == 1 else n + rng.choice((0, 1) if n <= 5 else (-1, 1))
    rank = draw_rank(rng, min(n, count))
    way: type[StatedSubspace] = rng.choice([SpanOfList, NullSpaceOfMap, RangeOfMap])
    U = way.of(rng, level, of_rank(rng, count, n, rank).matrix)
    return U, rank if way is NullSpaceOfMap else n - rank


def spanning_list(rng: Rng, basis: Sequence[Vector], length: int = 0) -> tuple[Vector, ...]:
    """Short vectors with the span of the basis, padded to `length`. No two are parallel."""
    k = len(basis)
    mixed = list(unimodular(rng, k, rounds=1 if k < 5 else 2).matrix.numerators)
    while len(mixed) < length:
        v = rng.dense_vector(k, 2 if k > 2 else 3).primitive()
        if v.numerators not in mixed and (-v).numerators not in mixed:
            mixed.append(v.numerators)
    return (Matrix.over(rng.shuffled(mixed)) @ Matrix(rng.shuffled(basis))).rows()


def give_subspace(
    rng: Rng, V: Space, basis: Basis, slots: Sequence[int], by_equations: bool, length: int = 0
) -> SubspaceOfList:
    """The span of the basis vectors in these slots, with none of them on show."""
    if by_equations:
        duals = [φ for k, φ in enumerate(basis.duals) if k not in slots]
        return ZerosOfList(V, spanning_list(rng, duals, length))
    vectors = basis.vectors
    return SpanOfList(V, spanning_list(rng, [vectors[k] for k in slots], length))


def by_equations(rng: Rng, level: Level) -> bool:
    """Whether to give a subspace by equations: half of the time, from level 4."""
    return level >= 4 and rng.chance()
