"""8C: Jordan bases and square roots."""

from math import isqrt
from typing import Self

from ...answers import MATRIX, VECTORS, Vectors
from ...exact import Matrix, span
from ...givens.maps import LinearMap
from ...planting.draws import Level, Rng
from ...planting.jordan_chains import defective_form
from ...planting.maps import present
from ...planting.normal_forms import jordan
from ...planting.similarity import disguise
from ...theory.conditions import Conditions, basis_of_space, of_shape
from ...theory.eigenspaces import eigenvectors, is_jordan_form
from ..base import Witness, mistake


class JordanBasis(Witness[Vectors]):
    """A Jordan basis."""

    name, section, kind = "jordan_basis", "8C", VECTORS
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.dimension
        count = rng.choice(level.pick([1], [1, 2], [1, 2], [1, 2, 2], [2], [2, 2, 3]))
        form = defective_form(rng, n, rng.distinct(count, level.pick(15, 6)))
        T, basis = disguise(rng, form.matrix)
        return cls(present(rng, level, T)), basis.vectors

    def question(self) -> str:
        return (
            f"{self.T.define()} The eigenvalues of $T$ are integers. Give a Jordan basis for $T$, "
            "in order: a basis of $V$ made of chains, one after another, where a chain "
            r"for the eigenvalue $\lambda$ is a list $v_1, \dots, v_m$ with $Tv_1 = \lambda v_1$ "
            r"and $Tv_k = \lambda v_k + v_{k-1}$ for $k > 1$. The chains may come in any order. "
            f"{self.T.domain.convention}"
        )

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        yield "the list is made of chains", is_jordan_form(self.T.matrix.in_basis(answer))

    @mistake
    def eigenvectors_extended_by_standard_vectors(self) -> Vectors:
        T = self.T.matrix
        return span([*eigenvectors(T), *Matrix.identity(T.order).rows()]).basis


class SquareRoot(Witness[Matrix]):
    """A square root of an operator that is not diagonalizable."""

    name, section, kind = "square_root", "8C", MATRIX
    split_by = ("T",)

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
            form = Matrix.block_diagonal(form, jordan(0, [singular]).matrix)
        R, _ = disguise(rng, form)
        return cls(present(rng, level, R @ R)), R

    def question(self) -> str:
        return (
            f"{self.T.define()} The eigenvalues of $T$ are squares of integers. Find an operator "
            "$R$ on $V$ such that $R^2 = T$, and give its matrix "
            f"{self.T.domain.matrix_convention}"
        )

    def conditions(self, R: Matrix) -> Conditions:
        yield of_shape("R", R, *self.T.matrix.shape)
        yield "R² = T", R @ R == self.T.matrix

    @mistake
    def roots_of_the_entries(self) -> Matrix:
        return Matrix.over([[isqrt(abs(a)) for a in row] for row in self.T.matrix.numerators])
