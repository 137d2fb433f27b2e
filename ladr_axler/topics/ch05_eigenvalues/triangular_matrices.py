"""5C: upper-triangular matrices."""

from dataclasses import dataclass
from typing import Self

from ...answers import VECTORS, Vectors, latex
from ...constructions.draws import Level, Rng
from ...constructions.eigenvectors import conceal, eigenvectors
from ...constructions.maps import LinearMap, present
from ...exact import Matrix, Vector, span
from ..base import Witness, mistake


@dataclass(frozen=True)
class TriangularizingBasis(Witness[Vectors]):
    """A basis that makes an operator upper triangular, perhaps with a given diagonal."""

    name, section, kind = "triangularizing_basis", "5C", VECTORS

    T: LinearMap
    diagonal: Vector | None

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.dimension
        spectrum = rng.distinct(2 if n <= 4 else rng.integer(2, n // 2), level.pick(9, 6))
        diagonal = rng.shuffled((spectrum * n)[:n])
        rows = [[0] * j + [λ, *rng.integers(n - 1 - j, 1)] for j, λ in enumerate(diagonal)]
        for j in range(n - 1):
            rows[j][j + 1] = rng.nonzero(2)
        (A,), basis = conceal(rng, Matrix.over(rows))
        prescribed = level <= 2 or rng.chance()
        return cls(present(rng, level, A), Vector(diagonal) if prescribed else None), basis.vectors

    def question(self) -> str:
        diagonal = ""
        if self.diagonal is not None:
            diagonal = f", with ${latex.numbers(self.diagonal)}$ down its diagonal in that order"
        return (
            f"{self.T.define()} Find an ordered basis of $V$, with rational coordinates, with "
            f"respect to which the matrix of $T$ is upper triangular{diagonal}. Column $k$ of that "
            "matrix holds the coefficients that express the image of the $k$th basis vector in "
            f"your basis. {self.T.domain.convention}"
        )

    def accepts(self, answer: Vectors) -> bool:
        M = self.T.matrix.in_basis(answer)
        return (
            M is not None and M.is_upper_triangular() and self.diagonal in (None, M.main_diagonal())
        )

    @mistake
    def eigenvectors_then_any_vectors(self) -> Vectors | None:
        A = self.T.matrix
        found = eigenvectors(A)
        # With at most one vector to add, this does make T triangular.
        return (
            span(found + Matrix.identity(A.order).rows()).basis
            if len(found) < A.order - 1
            else None
        )

    @mistake
    def eigenvectors_of_the_transpose(self) -> Vectors:
        A = self.T.matrix
        return span(eigenvectors(A.transpose()) + Matrix.identity(A.order).rows()).basis
