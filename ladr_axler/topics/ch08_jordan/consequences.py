"""8C: Jordan bases and square roots."""

from dataclasses import dataclass
from math import isqrt
from typing import Self

from ...answers import MATRIX, VECTORS, Vectors
from ...constructions.draws import Level, Rng
from ...constructions.jordan_chains import defective_form, plant_chains
from ...constructions.maps import LinearMap, present
from ...constructions.normal_forms import JordanForm
from ...constructions.similarity import disguise
from ...exact import Matrix, eigenvalues, null_space, span
from ..base import Witness, mistake


def is_jordan_form(M: Matrix) -> bool:
    """Whether M is diagonal but for ones that join equal neighbours on the diagonal."""
    λ, N = M.main_diagonal(), M - Matrix.diagonal(M.main_diagonal())
    return N.denominator == 1 and all(
        not a or (a == 1 and k == j + 1 and λ[j] == λ[k])
        for j, row in enumerate(N.numerators)
        for k, a in enumerate(row)
    )


@dataclass(frozen=True)
class JordanBasis(Witness[Vectors]):
    """A Jordan basis."""

    name, section, kind = "jordan_basis", "8C", VECTORS

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.dimension
        count = rng.choice(level.pick([1], [1, 2], [1, 2], [1, 2, 2], [2], [2, 2, 3]))
        form = defective_form(rng, n, rng.distinct(count, level.pick(15, 6)))
        T, basis = plant_chains(rng, form)
        return cls(present(rng, level, T)), basis.vectors

    def question(self) -> str:
        return (
            f"{self.T.define()} The eigenvalues of $T$ are integers. Give a Jordan basis for $T$, "
            "in order: a basis of $V$ made of chains, one after another, where a chain "
            r"for the eigenvalue $\lambda$ is a list $v_1, \dots, v_m$ with $Tv_1 = \lambda v_1$ "
            r"and $Tv_k = \lambda v_k + v_{k-1}$ for $k > 1$. The chains may come in any order. "
            f"{self.T.domain.convention}"
        )

    def accepts(self, answer: Vectors) -> bool:
        M = self.T.matrix.in_basis(answer)
        return M is not None and is_jordan_form(M)

    @mistake
    def eigenvectors_extended_by_standard_vectors(self) -> Vectors:
        T = self.T.matrix
        found = [v for λ in dict.fromkeys(eigenvalues(T)) for v in null_space(T.minus(λ)).basis]
        return span([*found, *Matrix.identity(T.order).rows()]).basis


@dataclass(frozen=True)
class SquareRoot(Witness[Matrix]):
    """A square root of an operator that is not diagonalizable."""

    name, section, kind = "square_root", "8C", MATRIX

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 9)
        # The square of a nilpotent block has no root that is a polynomial in it.
        singular = rng.integer(3, 4) if level >= 7 and rng.chance() else 0
        count = min(n - singular - 1, rng.choice(level.pick([1], [1], [1, 2], [1, 2], [2], [2, 3])))
        roots = rng.sample(range(1, level.pick(13, 5)), count)
        form = defective_form(rng, n - singular, roots).matrix
        if n == 2:
            form = Matrix([[roots[0], rng.nonzero(4)], [0, roots[0]]])
        if singular:
            form = Matrix.block_diagonal(form, JordanForm.of(0, [singular]).matrix)
        R, _ = disguise(rng, form)
        return cls(present(rng, level, R @ R)), R

    def question(self) -> str:
        return (
            f"{self.T.define()} The eigenvalues of $T$ are squares of integers. Find an operator "
            "$R$ on $V$ such that $R^2 = T$, and give its matrix "
            f"{self.T.domain.matrix_convention}"
        )

    def accepts(self, answer: Matrix) -> bool:
        return answer.shape == self.T.matrix.shape and answer @ answer == self.T.matrix

    @mistake
    def roots_of_the_entries(self) -> Matrix:
        return Matrix.over([[isqrt(abs(a)) for a in row] for row in self.T.matrix.numerators])
