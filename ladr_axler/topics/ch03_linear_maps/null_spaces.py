"""3B: null spaces and ranges."""

from functools import cached_property
from typing import Literal, Self

from ...answers import INT, MATRIX, VECTORS, Vectors, latex
from ...exact import Matrix, Subspace, null_space, range_of
from ...givens.maps import LinearMap
from ...givens.requests import for_a_basis, for_the_dimension
from ...givens.spaces import matrix_convention
from ...givens.subspaces import SpanOfList
from ...planting.draws import Level, Rng
from ...planting.lattices import small_basis
from ...planting.maps import present
from ...planting.natural import NaturalOperator, natural_operator
from ...planting.normal_forms import PrimaryForm, jordan
from ...planting.ranks import injective_matrix, spanning_rows
from ...planting.similarity import disguise, disguise_at
from ...planting.spaces import draw_codomain
from ...planting.subspaces import easy_to_guess, state_span
from ...planting.traces import invertible_blocks
from ...theory.conditions import Conditions, basis_of, of_shape
from ...theory.polynomials import linear_factor
from ...working import maps, powers, rows
from ...working.notation import columns, cross
from ...working.steps import Work
from ...working.terms import Value
from ..base import Topic, Witness, mistake


def _form_with_nullity(rng: Rng, n: int, k: int, nullity: int) -> PrimaryForm:
    """A form whose kth power has this nullity: more than the power before, if it is at least k."""
    sizes = rng.partition(nullity, min(k, nullity))
    while len(sizes) == n - 1 > 2:  # Rank 1 would be plain to see.
        sizes = rng.partition(nullity, k)
    if sizes[0] == k:
        sizes[0] += rng.integer(0, min(n - nullity, 2))
    # Other eigenvalues repeat, so that the degree of the minimal polynomial tells little.
    others = [rng.nonzero(3) for _ in range(2 + n // 7)]
    rest = [(linear_factor(rng.choice(others)), 1) for _ in range(n - sum(sizes))]
    return jordan(0, sizes) + PrimaryForm(tuple(rest))


def _natural_with_chain(rng: Rng, level: Level, n: int, single: bool) -> NaturalOperator | None:
    """One whose square has a larger null space than its own."""

    def wanted(N: NaturalOperator) -> bool:
        return N.blocks(0)[0] > 1 and N.nullity() < n - 1  # Rank 1 would be plain to see.

    fewest, m = (1, n) if single else (2, 2)
    return natural_operator(
        rng, level, n, wanted, eigenvalue=0, multiplicity=m, fewest=fewest, mixed=True
    )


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
        n = level.pick(3, 4, 5, 5, 6, 6, 7, 8, 9, 10)
        k = rng.integer(2, level.pick(2, 2, 3, 3, 3, 4, 4, 4, 5))
        if rng.chance(1, 3) and (N := _natural_with_chain(rng, level, n, rng.chance())):
            T, k = N.T, min(k, N.blocks(0)[0])
            nullity = N.nullity(k)
        else:
            # Two traces all but tell a nullity of n.
            nullity = rng.integer(k - 1, n if n <= 4 or (n <= 7 and rng.chance(1, 3)) else n - 1)
            if n <= 4:  # With so few values, ignoring the power would pay too often.
                nullity = rng.choice([1, *[*range(2, n + 1)] * 2])
            form = _form_with_nullity(rng, n, k, nullity).matrix
            if level >= 3:  # Traces would count the nonzero eigenvalues, were these all real.
                m = sum([not λ for λ in form.main_diagonal()])
                nilpotent = form.submatrix(range(m), range(m))
                form = Matrix.block_diagonal(nilpotent, *invertible_blocks(rng, n - m))
            A, _ = disguise_at(rng, level, form * (rng.nonzero(3) if nullity == n else 1))
            T = present(rng, level, A)
        return (cls(T, k, "null"), nullity) if rng.chance() else (cls(T, k, "range"), n - nullity)

    def question(self) -> str:
        subspace = rf"\operatorname{{{self.asked}}} {latex.power('T', self.k)}"
        return f"{self.T.define()} {self.worded(*for_the_dimension(f'${subspace}$'))}"

    def work(self, w: Work) -> int:
        M = powers.power(w, maps.matrix_of(w, self.T), self.k)
        w.say(f"The dimension of the range is the number of pivots of ${M.text}$:")
        rank = rows.rank(w, M.value)
        if self.asked == "range":
            return rank
        w.say("By the fundamental theorem of linear maps, the null space has dimension")
        return int(w.compute(Value(M.value.width) - rank))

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
        n = level.pick(3, 4, 4, 5, 6, 7, 8, 9, 10)
        k = rng.integer(2, level.between(1, 4)) if level >= 4 and rng.chance(2, 5) else 1
        j = min(k, 2)  # Longer chains are rare among natural operators.

        def wanted(N: NaturalOperator) -> bool:
            fits = N.multiplicity(0) <= n - 2 and N.blocks(0)[0] >= j
            return fits and not easy_to_guess(N.null_basis(j))

        if rng.chance(1, 3) and (
            N := natural_operator(rng, level, n, wanted, eigenvalue=0, multiplicity=j)
        ):
            return cls(N.T, j), N.null_basis(j)
        if k > 1:
            form = _form_with_nullity(rng, n, k, rng.integer(k, n - 2))
            T, basis = disguise(rng, form.matrix)
            vectors = basis.vectors
            answer = tuple([vectors[j] for j in form.null_positions(0, k)])
            return cls(present(rng, level, T), k), answer
        rank = n - rng.integer(level.between(1, 2), n // 2)
        height = rank + rng.integer(int(level > 2), level.pick(0, 1, 2))
        basis = small_basis(rng, level, n)
        A = spanning_rows(rng, basis.duals[:rank], height)
        return cls(present(rng, level, A), 1), basis.vectors[rank:]

    def question(self) -> str:
        subspace = rf"\operatorname{{null}} {latex.power('T', self.k)}"
        request = self.worded(*for_a_basis(f"${subspace}$"))
        return f"{self.T.define()} {request} {self.T.domain.convention}"

    @cached_property
    def subspace(self) -> Subspace:
        return null_space(self.T.matrix**self.k)

    def work(self, w: Work) -> Vectors:
        M = powers.power(w, maps.matrix_of(w, self.T), self.k)
        if M.value.shape == (2, 3) and (normal := cross(*M.value.rows())).value:
            w.say("The cross product of its two rows is in the null space:")
            v = w.compute(normal)
            w.say("This is not $0$, so the rank is $2$ and the null space has dimension $1$.")
            return (v,)
        w.say(f"To find the null space, row reduce ${M.text}$:")
        basis = rows.null_basis(w, M.value)
        w.say("With one vector for each free unknown, this is a basis of the null space.")
        return basis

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
        n = level.pick(2, 3, 4, 4, 5, 6, 7, 8, 9, 10) + rng.integer(0, level > 1)
        rank = rng.integer(max(n // 2, 1), max(n - 2, n // 2))
        m = rank + rng.integer(1, 2)
        # From level 4 a list may be dependent, so that its length is not the dimension.
        spare = [rng.integer(0, level.pick(0, 0, 0, 1, 1, 1, 2)) for _ in range(2)]
        basis = small_basis(rng, level, n)
        images = injective_matrix(rng, m, rank).columns() if rank > 1 else (rng.dense_vector(m, 5),)
        N = state_span(rng, level, spanning_rows(rng, basis.vectors[rank:], n - rank + spare[0]))
        R = spanning_rows(rng, images, rank + spare[1]).rows() if spare[1] else images
        T = Matrix.from_columns(images) @ Matrix(basis.duals[:rank])
        return cls(N, SpanOfList(draw_codomain(rng, level, m), R)), T

    def question(self) -> str:
        V, W = self.N.space, self.R.space
        T = r"linear map $T \colon V \to W$"
        request = self.worded(
            rf"Find a {T} with $\operatorname{{null}} T = N$ and $\operatorname{{range}} T = R$.",
            f"Construct a {T} whose null space is $N$ and whose range is $R$.",
            f"Give an example of a {T} that maps $V$ onto $R$, and is 0 on $N$ and nowhere else.",
        )
        return (
            f"{V.introduce()} {W.introduce('W')} {self.N.define_as('N', 'u')} "
            f"{self.R.define_as('R', 'w', 'W')} {request} Answer with its matrix, "
            f"which must have rational entries. {matrix_convention('T', V=V, W=W)}"
        )

    def work(self, w: Work) -> Matrix:
        functionals, images = maps.annihilator(w, self.N, "N"), maps.basis_of(w, self.R, "R")
        w.say(
            "Let $T$ use the values of the functionals as coefficients of the basis of $R$. Then "
            "it is onto $R$, and is $0$ just where they all are, which is on $N$. Its matrix is "
            "the basis, as columns, times the functionals, as rows:"
        )
        T: Matrix = w.compute(Value(columns(images)) * Matrix(functionals))
        return T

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
