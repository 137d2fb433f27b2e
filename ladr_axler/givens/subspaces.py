"""Subspaces as prompts give them: by a span, by equations, or as a null space or a range."""

from functools import cached_property
from typing import ClassVar

from ..answers import latex
from ..exact import Matrix, Subspace, Vector, null_space, range_of, span
from .given import Given
from .maps import LinearMap
from .spaces import Space


class StatedSubspace(Given):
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


class SubspaceOfList(StatedSubspace):
    """Given by a list: of vectors that span it, or of the coefficients of its equations."""

    split_by = "space", "vectors"

    space: Space
    vectors: tuple[Vector, ...]

    @property
    def ambient(self) -> Space:
        return self.space

    def define(self) -> str:
        return f"{self.space.introduce()} {self.define_as('U', 'u')}"

    def define_as(self, name: str, letter: str = "", ambient: str = "V") -> str:
        """Its definition, in a space already introduced. A letter names any spanning vectors."""
        raise NotImplementedError


class SpanOfList(SubspaceOfList, tag="SpanOfList"):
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


class ZerosOfList(SubspaceOfList, tag="ZerosOfList"):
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


class SubspaceOfMap(StatedSubspace):
    split_by = ("T",)

    operation: ClassVar[str]

    T: LinearMap

    def define(self) -> str:
        return rf"{self.T.define()} Let $U = \operatorname{{{self.operation}}} T$."


class NullSpaceOfMap(SubspaceOfMap, tag="NullSpaceOfMap"):
    operation = "null"

    @property
    def ambient(self) -> Space:
        return self.T.domain

    @property
    def apparent_codimension(self) -> int:
        return min(self.T.matrix.shape)

    @cached_property
    def subspace(self) -> Subspace:
        return null_space(self.T.matrix)


class RangeOfMap(SubspaceOfMap, tag="RangeOfMap"):
    operation = "range"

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
