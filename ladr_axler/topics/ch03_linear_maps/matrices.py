"""3C: the matrix of a linear map, and its rank."""

from functools import cached_property
from typing import Self

from ...answers import MATRICES, MATRIX, Matrices, latex
from ...exact import Matrix, Scalar, range_of
from ...givens.formulas import write_terms
from ...givens.maps import ByMatrix, ByTerms, LinearMap
from ...givens.polynomial_operators import OperatorTerm
from ...givens.spaces import PolynomialSpace, matrix_convention
from ...planting.draws import Level, Rng
from ...planting.lattices import Basis, sheared
from ...planting.maps import draw_terms, present
from ...planting.natural import natural_map
from ...planting.ranks import of_rank
from ...theory.calculus import hermite_basis, taylor_matrix
from ...theory.conditions import Conditions
from ...working import maps, powers, rows
from ...working.steps import Work
from ..base import Topic, Witness, mistake


def _draw_basis(rng: Rng, level: Level, n: int) -> Basis:
    """The monomials at first, then powers of x − c, then a basis with no pattern."""
    if level <= 2 or (level <= 4 and rng.chance()):
        return Basis(Matrix.identity(n), Matrix.identity(n))
    if level <= 5 or (level <= 7 and rng.chance()):
        c = rng.nonzero(level.pick(1, 1, 1, 1, 2))
        P, Q = (taylor_matrix(tuple([(k, a) for k in range(n)]), n) for a in (-c, c))
        return Basis(P, Q)
    return sheared(rng, n)


class OperatorMatrix(Topic[Matrix]):
    """The matrix of an operator on polynomials, given by derivatives, shifts and integrals."""

    name, section, kind = "operator_matrix", "3C", MATRIX
    split_by = "terms", "basis"

    terms: tuple[OperatorTerm, ...]
    basis: Matrix

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(2, 3, 4, 4, 4, 5, 6, 7, 7, 8)
        terms, basis = draw_terms(rng, level, n - 1), _draw_basis(rng, level, n)
        # A polynomial of degree below n is determined by its values at n points.
        points = tuple([(0, x) for x in range(n)])
        evaluate = taylor_matrix(points, n)
        values: list[list[Scalar]] = [[0] * n for _ in range(n)]
        for t in terms:
            for x, weight in enumerate((evaluate @ t.multiplier.coordinates(n)).numerators):
                values[x] = [a + weight * t.value(j, x) for j, a in enumerate(values[x])]
        A = hermite_basis(points) @ Matrix(values)
        return cls(terms, basis.matrix), basis.inverse @ A @ basis.matrix

    def question(self) -> str:
        V = PolynomialSpace(self.basis.order)
        multipliers = [t.multiplier for t in self.terms]
        image = write_terms(multipliers, [t.write() for t in self.terms])
        if self.basis == Matrix.identity(V.dim):
            basis = V.matrix_convention
        else:
            basis = (
                f"with respect to the basis {V.listing('q', self.basis.columns())} "
                "Column $k$ holds the coordinates of $Tq_k$ in this basis."
            )
        request = self.worded(
            "Find the matrix of $T$",
            "Write down the matrix that represents $T$",
            "Apply $T$ to each basis vector, and so determine its matrix",
        )
        return (
            f"{V.introduce()} Let $T$ be the operator on $V$ defined by "
            f"{latex.display(f'(Tp)(x) = {image}')} {request} {basis}"
        )

    @cached_property
    def T(self) -> ByTerms:
        V = PolynomialSpace(self.basis.order)
        return ByTerms(V, V, self.terms)

    def work(self, w: Work) -> Matrix:
        M = maps.matrix_of(w, self.T)
        found: Matrix = M.value
        if self.basis != Matrix.identity(self.basis.order):
            w.say(
                "Let the columns of $Q$ hold the coefficients of the $q_k$. Those of $MQ$ are "
                "their images:"
            )
            images = powers.product(w, "MQ", M, w.let("Q", self.basis))
            w.say("To write the images in terms of the $q_k$, row reduce $Q$ beside $MQ$:")
            found = rows.solve(w, self.basis, images.value)
        return found

    @mistake
    def images_as_rows(self) -> Matrix:
        return self.solution.transpose()

    @mistake
    def images_in_the_standard_basis(self) -> Matrix | None:
        standard = self.basis == Matrix.identity(self.basis.order)
        return None if standard else self.T.matrix @ self.basis


class ColumnRowFactorization(Witness[Matrices]):
    """A matrix as a product CR whose inner dimension is its rank."""

    name, section, kind = "column_row_factorization", "3C", MATRICES.named("C", "R")
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrices]:
        size = level.pick(2, 3, 4, 4, 5, 6, 7, 8, 9, 10)
        height, width = rng.shuffled([size, size + rng.integer(level == 1, 1)])
        rank = rng.integer(max(size // 2, min(level, 2)), size - 1)
        # An operator on matrices might have a C of its own in its formula.
        if (
            height != width
            and rng.chance(2, 3)
            and (M := natural_map(rng, level, width, height, rank))
        ):
            C = Matrix.from_columns(M.range_basis)
            return cls(M.T), (C, C.solve(M.T.matrix))
        A = of_rank(rng, height, width, rank)
        return cls(present(rng, level, A.matrix)), (A.C, A.R)

    def question(self) -> str:
        T, (m, n) = self.T, self.T.matrix.shape
        if isinstance(T, ByMatrix):
            given = f"Let {latex.display(f'M = {latex.matrix(T.entries)}')}"
        else:
            spaces = {"V": T.domain} | ({} if T.domain == T.codomain else {"W": T.codomain})
            convention = matrix_convention("T", **spaces)
            given = f"{T.define()} Let $M$ be the matrix of $T$. {convention}"
        factors = rf"$C$ of size ${m} \times r$ and $R$ of size $r \times {n}$"
        request = self.worded(
            f"Find matrices {factors} such that $M = CR$ and $r$ is the rank of $M$.",
            f"Let $r$ be the rank of $M$. Factor $M$ as $CR$, with {factors}.",
            f"Write $M$ as a product of matrices {factors}, where $r$ is as small as possible.",
        )
        return f"{given} {request} Their entries must be rational."

    @cached_property
    def rank(self) -> int:
        return self.T.matrix.rank()

    def work(self, w: Work) -> Matrices:
        M = self.T.entries if isinstance(self.T, ByMatrix) else maps.matrix_of(w, self.T).value
        w.say("The rank is the number of pivots. Row reduce $M$:")
        return rows.factorization(w, M)

    def conditions(self, answer: Matrices) -> Conditions:
        A, r, shapes = self.T.matrix, self.rank, [M.shape for M in answer]
        yield (
            "C and R have the sizes that the rank calls for",
            shapes == [(A.height, r), (r, A.width)],
        )
        yield "CR = A", answer[0] @ answer[1] == A

    @mistake
    def independent_columns_times_independent_rows(self) -> Matrices:
        A = self.T.matrix
        return Matrix.from_columns(range_of(A).basis), Matrix(range_of(A.transpose()).basis)
