"""8A: nilpotent operators."""

from typing import Self

from ...answers import INT, MATRIX, VECTORS, Vectors
from ...exact import Matrix, null_space, span
from ...givens.maps import LinearMap
from ...planting.draws import Level, Rng
from ...planting.jordan_chains import nilpotent_form
from ...planting.maps import present
from ...planting.similarity import disguise
from ...theory.conditions import Conditions, basis_of_space
from ...theory.eigenspaces import nonzero_powers
from ..base import Topic, Witness, mistake


class NilpotencyIndex(Topic[int]):
    """The first power of a nilpotent operator that is 0."""

    name, section, kind = "nilpotency_index", "8A", INT
    split_by = ("T",)
    counterpart = "last_nonzero_power"

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        n = level.pick(4, 4, 5, 5, 6, 7, 8, 9, 10, 11)
        index = n if rng.chance(1, n + 2) else rng.integer(level.pick(2, 2, 2, 2, 2, 3), n - 1)
        T, _ = disguise(rng, nilpotent_form(rng, n, index).matrix)
        return cls(present(rng, level, T)), index

    def question(self) -> str:
        return (
            f"{self.T.define()} The operator $T$ is nilpotent. Find its nilpotency index: "
            "the smallest positive integer $k$ such that $T^k = 0$."
        )

    def solve(self) -> int:
        return len(nonzero_powers(self.T.matrix)) + 1

    @mistake
    def dimension_of_the_space(self) -> int:
        return self.T.domain.dim


class LastNonzeroPower(Topic[Matrix]):
    """The last power of a nilpotent operator that is not 0."""

    name, section, kind = "last_nonzero_power", "8A", MATRIX
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(3, 5, 6, 6, 7, 7, 8, 9, 10, 11)
        index = 3 if n == 3 or rng.chance(1, 7) else rng.integer(4, n)
        form = nilpotent_form(rng, n, index)
        T, basis = disguise(rng, form.matrix)
        # This power takes the top of each longest chain to its foot, and all else to 0.
        feet = range(0, index * form.blocks.count(form.blocks[0]), index)
        last = Matrix.from_columns([basis.vectors[k] for k in feet]) @ Matrix(
            [basis.duals[k + index - 1] for k in feet]
        )
        return cls(present(rng, level, T)), last

    def question(self) -> str:
        return (
            f"{self.T.define()} The operator $T$ is nilpotent. Let $k$ be the largest integer such "
            rf"that $T^k \neq 0$. Find the matrix of $T^k$ {self.T.domain.matrix_convention}"
        )

    def solve(self) -> Matrix:
        return nonzero_powers(self.T.matrix)[-1]

    @mistake
    def images_in_the_rows(self) -> Matrix:
        return self.solution.transpose()

    @mistake
    def stopping_at_the_square(self) -> Matrix | None:
        return self.T.matrix**2 if self.T.domain.dim > 3 else None


class StrictlyTriangularBasis(Witness[Vectors]):
    """A basis that makes a nilpotent operator strictly upper triangular."""

    name, section, kind = "strictly_triangular_basis", "8A", VECTORS
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.pick(3, 4, 4, 5, 5, 6, 7, 8, 9, 10)
        # With a single chain, the orbit of almost any vector would do.
        index = rng.integer(max(3, n // 2), n - (level >= 3))
        T, basis = disguise(rng, nilpotent_form(rng, n, index).matrix)
        return cls(present(rng, level, T)), tuple(v.primitive() for v in basis.vectors)

    def question(self) -> str:
        return (
            f"{self.T.define()} The operator $T$ is nilpotent. Give a basis of $V$, in order, with "
            "respect to which the matrix of $T$ has only zeros on and below the diagonal; that is, "
            "$T$ maps the first vector to $0$ and each other one into the span of those before it. "
            f"{self.T.domain.convention}"
        )

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        # The diagonal then holds the eigenvalues, which are 0.
        M = self.T.matrix.in_basis(answer)
        yield "T maps each vector into the span of those before it", M.is_upper_triangular()

    @mistake
    def null_space_extended_by_standard_vectors(self) -> Vectors:
        T = self.T.matrix
        return span(null_space(T).basis + Matrix.identity(T.order).rows()).basis
