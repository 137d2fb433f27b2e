"""7E and 7F: the singular value decomposition, and its consequences."""

from collections.abc import Iterator
from typing import Self

from ...answers import MATRICES, MATRIX, MULTISET, Matrices, latex
from ...exact import Matrix, Multiset, eigenvalues, null_space, rational_eigenvalues
from ...givens.inner_products import POSITIVE, InnerProduct, define_map, dot_product
from ...givens.maps import LinearMap, Sandwich
from ...givens.spaces import matrix_convention
from ...planting.draws import Level, Rng
from ...planting.frames import draw_frame, draw_isometry, draw_orthonormal
from ...planting.maps import present
from ...planting.similarity import largest_entry
from ...planting.spectral import (
    SingularTerm,
    draw_matrices,
    draw_positive,
    draw_setting,
    draw_singular_terms,
    draw_target,
    sides,
    total,
)
from ...theory.conditions import Conditions
from ...theory.inner_products import (
    adjoint,
    has_orthonormal_columns,
    is_isometry,
    is_positive,
    projection,
)
from ..base import Topic, Witness, mistake


class SquaredSingularValues(Topic[Multiset]):
    """The squares of the singular values of a map between inner product spaces."""

    name, section, kind = "squared_singular_values", "7E", MULTISET
    split_by = "source", "target", "T"
    theorem = (
        "From level 6, the operator may be X ↦ AXB on a large space of matrices, whose singular "
        "values are the products of those of A and B."
    )

    source: InnerProduct
    target: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Multiset]:
        while True:
            problem, squares = cls.plant_any(rng, level)
            # Were there only two values, two traces would give them.
            if len(set(squares)) >= min(len(squares), 3):
                return problem, squares

    @classmethod
    def plant_any(cls, rng: Rng, level: Level) -> tuple[Self, Multiset]:
        if V := draw_matrices(rng, level, large=True):
            A, B = (draw_singular_terms(rng, U, U, U.space.dim) for U in sides(V))
            T = Sandwich(V, V, ((total(A), total(B)),))
            products = Multiset(a.s_squared * b.s_squared for a in A for b in B)
            return cls(dot_product(V), dot_product(V), T), products
        source = draw_setting(rng, level)
        target = draw_target(rng, level, source)
        V_dim, full = source.space.dim, min(source.space.dim, target.space.dim)
        rank = full - (full > 2 and rng.chance(1, 3))
        terms = draw_singular_terms(rng, source, target, rank, easy=level == 1 and rng.chance())
        squares = [term.s_squared for term in terms] + [0] * (V_dim - len(terms))
        A_map = present(rng, level, total(terms), source.space, target.space)
        return cls(source, target, A_map), Multiset(squares)

    def question(self) -> str:
        request = self.worded(
            "Find the squares of the singular values of $T$, which are rational.",
            "Each singular value $s$ of $T$ has a rational square. List the numbers $s^2$.",
            "What are the squares of the singular values of $T$? They are all rational.",
        )
        return (
            f"{define_map(self.T, self.source, self.target)} {request} "
            r"There are $\dim V$ of them, counting any zeros."
        )

    def solve(self) -> Multiset:
        if isinstance(self.T, Sandwich):
            ((A, B),) = self.T.terms
            assert A is not None and B is not None
            left, right = eigenvalues(A.transpose() @ A), eigenvalues(B @ B.transpose())
            return Multiset(α * β for α in left for β in right)
        T = self.T.matrix
        return eigenvalues(adjoint(T, self.source.gram, self.target.gram) @ T)

    @mistake
    def squared_lengths_of_the_columns(self) -> Multiset:
        return Multiset(a.dot(a) for a in self.T.matrix.columns())

    @mistake
    def transpose_as_adjoint(self) -> Multiset | None:
        if self.source.is_standard and self.target.is_standard:
            return None
        square = self.T.matrix.transpose() @ self.T.matrix
        try:
            return rational_eigenvalues(square)
        except ArithmeticError:
            return Multiset(square.main_diagonal())


class SingularValueDecomposition(Witness[Matrices]):
    """A singular value decomposition of a matrix."""

    name, section, kind = "singular_value_decomposition", "7E", MATRICES.named("U", "D", "V")
    split_by = ("A",)

    A: Matrix

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrices]:
        rank = level.pick(2, 2, 2, 3, 3, 4, 4, 5, 5, 6)
        spare = level.pick((0, 1), (0, 1), (1, 1), (0, 0), (0, 1), (0, 0), (1, 1), (0, 1), (1, 1))
        if level == 1 and rng.chance():
            rank, spare = 1, (rng.integer(1, 2), 2)
        turns = rng.shuffled([level.pick(1, 1, 1, 1, 1, 1, 2), level.pick(*[1] * 8, 2)])
        shapes = [(rank + s, rank, t) for s, t in zip(rng.shuffled(spare), turns)]
        while True:
            U, V = (draw_orthonormal(rng, *shape) for shape in shapes)
            # Distinct singular values fix each column up to sign, so unit eigenvectors are in ℚⁿ.
            D = Matrix.diagonal(sorted(rng.sample(range(1, rank + 5), rank), reverse=True))
            A = U @ D @ V.transpose()
            if level > 2 or largest_entry(A) <= level.pick(50, 90):
                return cls(A * A.denominator), (U, D * A.denominator, V)

    def question(self) -> str:
        m, n = self.A.shape
        equation = r"$A = U D V^{\mathsf T}$"
        request = self.worded(
            f"Write {equation}",
            f"Find a singular value decomposition {equation}",
            f"Choose $U$, $D$ and $V$ so that {equation} holds",
        )
        return (
            f"Let {latex.display(f'A = {latex.matrix(self.A)}')} {request} "
            r"with matrices of rational numbers, where $D$ is an $r \times r$ diagonal matrix with "
            rf"positive diagonal entries, $r$ is the rank of $A$, and the ${m} \times r$ matrix "
            rf"$U$ and the ${n} \times r$ matrix $V$ each have orthonormal columns (under the dot "
            "product)."
        )

    def conditions(self, factors: Matrices) -> Conditions:
        (m, n), r, shapes = self.A.shape, self.A.rank(), [M.shape for M in factors]
        yield "the sizes are those that the rank calls for", shapes == [(m, r), (r, r), (n, r)]
        U, D, V = factors
        yield "D is diagonal", D.is_diagonal()
        yield "the diagonal entries of D are positive", min(D.main_diagonal().numerators) > 0
        yield "U has orthonormal columns", has_orthonormal_columns(U)
        yield "V has orthonormal columns", has_orthonormal_columns(V)
        yield "UDVᵀ = A", U @ D @ V.transpose() == self.A

    @mistake
    def standard_vectors_as_singular_vectors(self) -> Matrices:
        r = self.A.rank()
        U, V = (Matrix.identity(n).submatrix(range(n), range(r)) for n in self.A.shape)
        return U, Matrix.diagonal(map(abs, (U.transpose() @ self.A @ V).main_diagonal())), V


class PolarDecomposition(Topic[Matrices]):
    """An invertible operator as an isometry times a positive operator."""

    name, section, kind = "polar_decomposition", "7F", MATRICES.named("S", "R")
    split_by = "inner", "T"

    inner: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrices]:
        if V := draw_matrices(rng, level):
            (S, R), (U, P) = (_draw_polar_factors(rng, level, side) for side in sides(V))
            T = Sandwich(V, V, ((S @ R, (U @ P).transpose()),))
            return cls(dot_product(V), T), (S.kronecker(U), R.kronecker(P))
        inner = draw_setting(rng, level, level.pick(2, 2, 3, 3, 4, 4, 5, 6, 7, 8))
        S, R = _draw_polar_factors(rng, level, inner)
        return cls(inner, present(rng, level, S @ R, inner.space)), (S, R)

    def question(self) -> str:
        request = self.worded(
            "Write $T = SR$, where $S$ is an isometry and $R$ is positive.",
            "Find its polar decomposition $T = SR$, with $S$ an isometry and $R$ positive.",
            "Exactly one isometry $S$ and one positive operator $R$ satisfy $SR = T$.",
        )
        return (
            f"{POSITIVE} An isometry is an operator that preserves norms. {self.inner.define()} "
            f"{self.T.define_on('T')} This operator is invertible, and its singular values are "
            f"integers. {request} Give the matrices of $S$ and $R$ "
            f"{self.inner.space.matrix_convention}"
        )

    def conditions(self, factors: Matrices) -> Conditions:
        T, G = self.T.matrix, self.inner.gram
        yield "S and R are operators on V", [M.shape for M in factors] == [T.shape] * 2
        S, R = factors
        yield "SR = T", S @ R == T
        yield "S is an isometry", is_isometry(S, G)
        yield "R is positive", is_positive(R, G)

    def near_misses(self, factors: Matrices) -> Iterator[Matrices]:
        yield from super().near_misses(factors)
        yield from [(factors[0] * c, factors[1] / c) for c in (2, -1)]

    @mistake
    def self_adjoint_part_as_the_positive_factor(self) -> Matrices | None:
        T = self.T.matrix
        R = (T + adjoint(T, self.inner.gram)) / 2
        return (T @ R.inverse(), R) if R.is_invertible() else None


class BestLowRankApproximation(Topic[Matrix]):
    """The map of given rank that is closest to a given map."""

    name, section, kind = "best_low_rank_approximation", "7F", MATRIX
    split_by = "source", "target", "T", "rank"

    source: InnerProduct
    target: InnerProduct
    T: LinearMap
    rank: int

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        while True:
            source, target, T, terms = _draw_decomposed(rng, level)
            # The best map is unique just if the cut falls between different singular values.
            k = rng.integer(1, len(terms) - 1)
            if terms[k - 1].s_squared > terms[k].s_squared:
                return cls(source, target, T, k), total(terms[:k])

    def question(self) -> str:
        V, W = self.source.space, self.target.space
        if self.source == self.target:
            maps, matrix = "operators $S$ on $V$", f"matrix {V.matrix_convention}"
        else:
            maps = r"linear maps $S \colon V \to W$"
            matrix = f"matrix. {matrix_convention('S', V=V, W=W)}"
        error = r"$\operatorname{tr}((T - S)^*(T - S))$"
        request = self.worded(
            f"Among all {maps} whose range has dimension at most {self.rank}, exactly one "
            f"minimizes {error}.",
            f"Take {error} as the error of an approximation $S$. Of the {maps} with rank at most "
            f"{self.rank}, just one has the least error.",
            rf"Over the {maps} with $\dim \operatorname{{range}} S \le {self.rank}$, the number "
            f"{error} is least at a single $S$.",
        )
        return (
            f"{define_map(self.T, self.source, self.target)} The squares of the singular values of "
            f"$T$ are rational. {request} Find its {matrix}"
        )

    def solve(self) -> Matrix:
        T = self.T.matrix
        square = adjoint(T, self.source.gram, self.target.gram) @ T
        kept = dict.fromkeys(eigenvalues(square)[-self.rank :])
        singular_vectors = [e for λ in kept for e in null_space(square.minus(λ)).basis]
        return T @ projection(singular_vectors, self.source.gram)

    @mistake
    def longest_columns(self) -> Matrix:
        columns = self.T.matrix.columns()
        kept = sorted(columns, key=lambda a: a.dot(a))[-self.rank :]
        return Matrix.from_columns(a * int(a in kept) for a in columns)


def _draw_polar_factors(rng: Rng, level: Level, inner: InnerProduct) -> tuple[Matrix, Matrix]:
    while True:
        frame = draw_frame(rng, inner)
        S = draw_isometry(rng, inner, frame)
        # With such a least eigenvalue, SR seldom has a denominator left to clear.
        least = S.denominator * rng.integer(1, max(2, 9 // S.denominator))
        R = draw_positive(rng, level, frame, least)
        R *= (S @ R).denominator
        if not inner.is_standard or S.order > 2 or largest_entry(S @ R) <= 24:
            return S, R


def _draw_decomposed(
    rng: Rng, level: Level
) -> tuple[InnerProduct, InnerProduct, LinearMap, list[SingularTerm]]:
    """Two spaces, a map of full rank between them, and its terms from the largest down."""
    if V := draw_matrices(rng, level):
        A, B = (draw_singular_terms(rng, U, U, U.space.dim) for U in sides(V))
        T = Sandwich(V, V, ((total(A), total(B).transpose()),))
        return dot_product(V), dot_product(V), T, sorted([a * b for a in A for b in B])[::-1]
    source = draw_setting(rng, level, level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 9))
    target = draw_target(rng, level, source)
    spaces = source.space, target.space
    terms = draw_singular_terms(rng, source, target, min(U.dim for U in spaces))
    return source, target, present(rng, level, total(terms), *spaces), terms
