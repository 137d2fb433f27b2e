"""3B: null spaces and ranges."""

from functools import cached_property
from typing import Literal, Self

from ...answers import INT, MATRIX, VECTORS, Vectors, latex
from ...exact import Matrix, Subspace, null_space, range_of
from ...givens.maps import LinearMap
from ...givens.spaces import matrix_convention
from ...givens.subspaces import SpanOfList
from ...planting.draws import Level, Rng
from ...planting.maps import present
from ...planting.normal_forms import PrimaryForm, jordan
from ...planting.ranks import of_rank
from ...planting.similarity import disguise
from ...planting.spaces import draw_codomain
from ...planting.subspaces import state_span
from ...theory.conditions import Conditions, basis_of, of_shape
from ...theory.polynomials import linear_factor
from ..base import Topic, Witness, mistake


def _form_with_nullity(rng: Rng, n: int, k: int, nullity: int) -> PrimaryForm:
    """A form whose kth power has this nullity: more than the power before, if it is at least k."""
    sizes = rng.partition(nullity, min(k, nullity))
    while len(sizes) == n - 1:  # Rank 1 would be plain to see.
        sizes = rng.partition(nullity, k)
    if sizes[0] == k:
        sizes[0] += rng.integer(0, min(n - nullity, 2))
    rest = [(linear_factor(rng.nonzero(2)), 1) for _ in range(n - sum(sizes))]
    return jordan(0, sizes) + PrimaryForm(tuple(rest))


class PowerRankNullity(Topic[int]):
    """The dimension of the null space or the range of a power of an operator."""

    name, section, kind = "power_rank_nullity", "3B", INT
    split_by = "T", "k"
    counterpart = "null_space_basis"

    T: LinearMap
    k: int
    asked: Literal["null", "range"]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        n = level.pick(3, 4, 5, 5, 5, 6, 7, 8, 9, 10)
        if level == 1:
            k, nullity = 3, rng.choice((1, 2, 2, 3, 3))
        else:
            k = rng.integer(2, level.pick(2, 2, 2, 3, 3, 3, 4, 4, 5))
            nullity = rng.integer(k, n if n <= 7 else n - 1)
        T, _ = disguise(rng, _form_with_nullity(rng, n, k, nullity).matrix)
        if rng.chance():
            return cls(present(rng, level, T), k, "null"), nullity
        return cls(present(rng, level, T), k, "range"), n - nullity

    def question(self) -> str:
        subspace = rf"\operatorname{{{self.asked}}} {latex.power('T', self.k)}"
        return f"{self.T.define()} Find the dimension of ${subspace}$."

    def solve(self) -> int:
        return self._dimension(self.T.matrix**self.k)

    def _dimension(self, A: Matrix) -> int:
        return A.nullity() if self.asked == "null" else A.rank()

    @mistake
    def ignoring_the_power(self) -> int:
        return self._dimension(self.T.matrix)


class NullSpaceBasis(Witness[Vectors]):
    """A basis of the null space of a linear map, or of a power of an operator."""

    name, section, kind = "null_space_basis", "3B", VECTORS
    split_by = "T", "k"

    T: LinearMap
    k: int

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.pick(3, 4, 4, 5, 6, 7, 8, 9, 10, 11)
        if level >= 4 and rng.chance(2, 5):
            k = rng.integer(2, level.between(1, 4))
            form = _form_with_nullity(rng, n, k, rng.integer(k, n - 2))
            T, basis = disguise(rng, form.matrix)
            vectors = basis.vectors
            answer = tuple([vectors[j] for j in form.null_positions(0, k)])
            return cls(present(rng, level, T), k), answer
        nullity = rng.integer(1, n // 2)
        height = n - nullity + rng.integer(int(level > 2), level.pick(1, 1, 2))
        A = of_rank(rng, height, n, n - nullity)
        return cls(present(rng, level, A.matrix), 1), A.null_basis

    def question(self) -> str:
        subspace = rf"\operatorname{{null}} {latex.power('T', self.k)}"
        return f"{self.T.define()} Give a basis of ${subspace}$. {self.T.domain.convention}"

    @cached_property
    def subspace(self) -> Subspace:
        return null_space(self.T.matrix**self.k)

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of("the null space", self.subspace, answer)

    @mistake
    def null_space_of_the_transpose(self) -> Vectors | None:
        return null_space(self.T.matrix.transpose() ** self.k).basis or None

    @mistake
    def ignoring_the_power(self) -> Vectors | None:
        return null_space(self.T.matrix).basis if self.k > 1 else None


class PrescribedNullSpaceAndRange(Witness[Matrix]):
    """A linear map with a given null space and a given range."""

    name, section, kind = "prescribed_null_space_and_range", "3B", MATRIX
    split_by = "N", "R"

    N: SpanOfList
    R: SpanOfList

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(2, 3, 4, 4, 5, 6, 7, 8, 9, 10) + rng.integer(0, 1)
        rank = rng.integer(max(n // 2, 1), max(n - 2, n // 2))
        m = rank + rng.integer(1, 2) + (rank == 1)
        # From level 4 a list may be dependent, so that its length is not the dimension.
        spare = [rng.integer(0, level.pick(0, 0, 0, 1, 1, 1, 2)) for _ in range(2)]
        kernel = of_rank(rng, n - rank + spare[0], n, n - rank)
        images = of_rank(rng, rank + spare[1], m, rank)
        N = state_span(rng, level, kernel.matrix)
        R = SpanOfList(draw_codomain(rng, level, m), images.matrix.rows())
        return cls(N, R), images.R.transpose() @ Matrix(kernel.null_basis)

    def question(self) -> str:
        V, W = self.N.space, self.R.space
        return (
            f"{V.introduce()} {W.introduce('W')} {self.N.define_as('N', 'u')} "
            rf"{self.R.define_as('R', 'w', 'W')} Find a linear map $T \colon V \to W$ with "
            r"$\operatorname{null} T = N$ and $\operatorname{range} T = R$, and give its matrix, "
            f"which must have rational entries. {matrix_convention('T', V=V, W=W)}"
        )

    def conditions(self, T: Matrix) -> Conditions:
        N, R = self.N.subspace, self.R.subspace
        yield of_shape("the matrix", T, R.n, N.n)
        yield "T maps N to 0", not any(T @ u for u in N.basis)
        # As dim N + dim R = dim V, the range R leaves no room for a null space larger than N.
        yield "the range of T is R", range_of(T) == R

    @mistake
    def spanning_vectors_as_columns(self) -> Matrix:
        R = self.R.subspace
        return Matrix.from_columns([*R.basis, *[R.basis[0] * 0] * self.N.subspace.dim])
