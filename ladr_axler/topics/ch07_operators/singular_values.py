"""7E and 7F: the singular value decomposition, and its consequences."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from ...answers import MATRICES, MATRIX, MULTISET, Matrices, latex
from ...exact import Matrix, Multiset, Vector, eigenvalues, null_space, rational_eigenvalues
from ...givens.inner_products import POSITIVE, InnerProduct, define_map, dot_product, standard_words
from ...givens.maps import LinearMap, Sandwich
from ...givens.spaces import Field, matrix_convention
from ...planting.draws import Level, Rng
from ...planting.frames import draw_frame, draw_isometry, draw_orthonormal
from ...planting.inner_products import draw_scalars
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
    has_positive_diagonal,
    is_isometry,
    is_positive,
    projection,
)
from ...working import maps, positivity, rows, spectra
from ...working.notation import columns, star
from ...working.orthogonal import Geometry, geometries, is_long, multiplied, times
from ...working.steps import Work
from ...working.terms import Value
from ..base import Topic, Witness, mistake
from ..conjugates import bilinear_projection, complex_mistake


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
        field, level = draw_scalars(rng, level, start=6)
        while True:
            problem, squares = cls.plant_any(rng, level, field)
            # Were there only two values, two traces would give them.
            if len(set(squares)) >= min(len(squares), 3):
                return problem, squares

    @classmethod
    def plant_any(cls, rng: Rng, level: Level, field: Field) -> tuple[Self, Multiset]:
        if V := draw_matrices(rng, level, field, large=True):
            A, B = (draw_singular_terms(rng, U, U, U.space.dim) for U in sides(V))
            T = Sandwich(V, V, ((total(A), total(B)),))
            products = Multiset(a.s_squared * b.s_squared for a in A for b in B)
            return cls(dot_product(V), dot_product(V), T), products
        source = draw_setting(rng, level, field)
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
            left, right = (
                eigenvalues(A.conjugate_transpose() @ A),
                eigenvalues(B @ B.conjugate_transpose()),
            )
            return Multiset(α * β for α in left for β in right)
        T = self.T.matrix
        return eigenvalues(adjoint(T, self.source.gram, self.target.gram) @ T)

    def work(self, w: Work) -> Multiset:
        w.say("The squares of the singular values are the eigenvalues of $T^*T$.")
        if not isinstance(self.T, Sandwich):
            M = maps.matrix_of(w, self.T)
            return positivity.eigenvalues(
                w, positivity.square_of(M, *geometries(w, self.source, self.target))
            )
        A, B = map(w.name, "AB", self.T.terms[0])
        w.say("Under this inner product, $T^*T$ takes $X$ to $KXL$, where")
        K, L = multiplied(w, "K", star(A), A), multiplied(w, "L", B, star(B))
        left, right = positivity.eigenvalues(w, K), positivity.eigenvalues(w, L)
        w.say(
            "A column eigenvector of $K$ times a row eigenvector of $L$ is an eigenvector of $T^*T$, "
            "and these give a basis. So each eigenvalue of $K$ multiplies all those of $L$:"
        )
        return Multiset(s for α in left for s in w.compute(Value(α) * Vector(right)))

    @complex_mistake
    def forgetting_the_conjugate(self) -> Multiset:
        """The eigenvalues are then seldom in ℚ(i), and the student settles for the diagonal."""
        T = self.T.matrix
        return Multiset(
            (adjoint(T.conjugate(), self.source.gram, self.target.gram) @ T).main_diagonal()
        )

    @mistake
    def squared_lengths_of_the_columns(self) -> Multiset:
        return Multiset(a.dot(a.conjugate()) for a in self.T.matrix.columns())

    @mistake
    def transpose_as_adjoint(self) -> Multiset | None:
        if self.source.is_standard and self.target.is_standard:
            return None
        square = self.T.matrix.conjugate_transpose() @ self.T.matrix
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
        field, level = draw_scalars(rng, level)
        rank = level.pick(2, 2, 2, 3, 3, 4, 4, 5, 5, 6)
        spare = level.pick((0, 1), (0, 1), (1, 1), (0, 0), (0, 1), (0, 0), (1, 1), (0, 1), (1, 1))
        if level == 1 and rng.chance():
            rank, spare = 1, (rng.integer(1, 2), 2)
        turns = rng.shuffled([level.pick(1, 1, 1, 1, 1, 1, 2), level.pick(*[1] * 8, 2)])
        shapes = [(rank + s, rank, t) for s, t in zip(rng.shuffled(spare), turns)]
        while True:
            U, V = (draw_orthonormal(rng, *shape, field) for shape in shapes)
            # Distinct singular values fix each column up to a phase, so exact unit eigenvectors exist.
            D = Matrix.diagonal(sorted(rng.sample(range(1, rank + 5), rank), reverse=True))
            A = U @ D @ V.conjugate_transpose()
            if level > 2 or largest_entry(A) <= level.pick(50, 90):
                return cls(A * A.denominator), (U, D * A.denominator, V)

    def question(self) -> str:
        m, n = self.A.shape
        equation, numbers = r"$A = U D V^{\mathsf T}$", "of rational numbers"
        _, product, entries = standard_words(self.is_complex)
        if self.is_complex:
            equation = "$A = U D V^*$"
            numbers = f"whose entries {entries} (a star denotes the conjugate transpose)"
        request = self.worded(
            f"Write {equation}",
            f"Find a singular value decomposition {equation}",
            f"Choose $U$, $D$ and $V$ so that {equation} holds",
        )
        return (
            f"Let {latex.display(f'A = {latex.matrix(self.A)}')} {request} "
            rf"with matrices {numbers}, where $D$ is an $r \times r$ diagonal matrix with "
            rf"positive diagonal entries, $r$ is the rank of $A$, and the ${m} \times r$ matrix "
            rf"$U$ and the ${n} \times r$ matrix $V$ each have orthonormal columns "
            f"(under {product})."
        )

    def conditions(self, factors: Matrices) -> Conditions:
        (m, n), r, shapes = self.A.shape, self.A.rank(), [M.shape for M in factors]
        yield "the sizes are those that the rank calls for", shapes == [(m, r), (r, r), (n, r)]
        U, D, V = factors
        yield "D is diagonal", D.is_diagonal()
        yield "the diagonal entries of D are positive", has_positive_diagonal(D)
        yield "U has orthonormal columns", has_orthonormal_columns(U)
        yield "V has orthonormal columns", has_orthonormal_columns(V)
        equation = "UDV* = A" if self.is_complex else "UDVᵀ = A"
        yield equation, U @ D @ V.conjugate_transpose() == self.A

    def work(self, w: Work) -> Matrices:
        A, space = w.name("A", self.A), Geometry.standard(w, self.A.width)
        w.say("The squares of the singular values are the eigenvalues of")
        K = multiplied(w, "K", star(A), A)
        squares = [λ for λ in positivity.eigenvalues(w, K)[::-1] if λ]
        found = [v for λ in dict.fromkeys(squares) for v in spectra.eigenspace(w, K, λ)]
        w.say("The columns of $V$ are unit eigenvectors for the positive eigenvalues:")
        units = [positivity.unit_vector(space, f) for f in space.named("f", found)]
        V = w.let("V", columns(units))
        w.say("The diagonal of $D$ holds the singular values:")
        D = w.let("D", Matrix.diagonal([w.compute(positivity.root(λ)) for λ in squares]))
        w.say("Each column of $U$ is that of $AV$, divided by its singular value:")
        images = multiplied(w, "N", A, V)
        return w.let("U", images * D**-1, (images * D**-1).value).value, D.value, V.value

    @complex_mistake
    def forgetting_the_conjugate(self) -> Matrices:
        U, D, V = self.work(Work(silent=True))
        return U, D, V.conjugate()

    @mistake
    def standard_vectors_as_singular_vectors(self) -> Matrices:
        r = self.A.rank()
        U, V = (Matrix.identity(n).submatrix(range(n), range(r)) for n in self.A.shape)
        return U, Matrix.diagonal(map(abs, (U.transpose() @ self.A @ V).main_diagonal().real)), V


class PolarDecomposition(Topic[Matrices]):
    """An invertible operator as an isometry times a positive operator."""

    name, section, kind = "polar_decomposition", "7F", MATRICES.named("S", "R")
    split_by = "inner", "T"

    inner: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrices]:
        field, level = draw_scalars(rng, level)
        if V := draw_matrices(rng, level, field):
            (S, R), (U, P) = (_draw_polar_factors(rng, level, side) for side in sides(V))
            T = Sandwich(V, V, ((S @ R, (U @ P).transpose()),))
            return cls(dot_product(V), T), (S.kronecker(U), R.kronecker(P))
        inner = draw_setting(rng, level, field, level.pick(2, 2, 3, 3, 4, 4, 5, 6, 7, 8))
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

    def work(self, w: Work) -> Matrices:
        M, V = maps.matrix_of(w, self.T), Geometry.of(w, self.inner)
        w.say("In the polar decomposition, $R$ is the positive square root of $T^*T$.")
        spaces = positivity.eigenspaces(w, positivity.square_of(M, V, V))
        R = w.name("R", positivity.square_root(w, spaces))
        w.say("This is the matrix of $R$, and $S$ is $TR^{-1}$.")
        inverse = w.name("R^{-1}", rows.inverse(w, R, brief=is_long(R.value)))
        return multiplied(w, "S", M, inverse).value, R.value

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
        field, level = draw_scalars(rng, level)
        while True:
            source, target, T, terms = _draw_decomposed(rng, level, field)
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

    @cached_property
    def singular_vectors(self) -> list[Vector]:
        """Those of the largest singular values."""
        T = self.T.matrix
        square = adjoint(T, self.source.gram, self.target.gram) @ T
        kept = dict.fromkeys(eigenvalues(square)[-self.rank :])
        return [e for λ in kept for e in null_space(square.minus(λ)).basis]

    def solve(self) -> Matrix:
        return self.T.matrix @ projection(self.singular_vectors, self.source.gram)

    def work(self, w: Work) -> Matrix:
        M, (V, W) = maps.matrix_of(w, self.T), geometries(w, self.source, self.target)
        w.say(
            f"The best $S$ keeps the terms of the singular value decomposition with the largest "
            f"singular values, {self.rank} in all. So it is $T$ after the orthogonal projection onto "
            "the matching eigenvectors of $T^*T$."
        )
        K = positivity.square_of(M, V, W)
        kept = dict.fromkeys(positivity.eigenvalues(w, K)[-self.rank :])
        basis = [e for λ in kept for e in spectra.eigenspace(w, K, λ)]
        P = V.projection(basis)
        w.say("So the matrix of $S$ is")
        found: Matrix = times(w, M, P)
        return found

    @complex_mistake
    def forgetting_the_conjugate(self) -> Matrix:
        return self.T.matrix @ bilinear_projection(self.singular_vectors, self.source.gram)

    @mistake
    def longest_columns(self) -> Matrix:
        columns = self.T.matrix.columns()
        kept = sorted(columns, key=lambda a: a.dot(a.conjugate()))[-self.rank :]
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
    rng: Rng, level: Level, field: Field
) -> tuple[InnerProduct, InnerProduct, LinearMap, list[SingularTerm]]:
    """Two spaces, a map of full rank between them, and its terms from the largest down."""
    if V := draw_matrices(rng, level, field):
        A, B = (draw_singular_terms(rng, U, U, U.space.dim) for U in sides(V))
        T = Sandwich(V, V, ((total(A), total(B).transpose()),))
        return dot_product(V), dot_product(V), T, sorted([a * b for a in A for b in B])[::-1]
    source = draw_setting(rng, level, field, level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 9))
    target = draw_target(rng, level, source)
    spaces = source.space, target.space
    terms = draw_singular_terms(rng, source, target, min(U.dim for U in spaces))
    return source, target, present(rng, level, total(terms), *spaces), terms
