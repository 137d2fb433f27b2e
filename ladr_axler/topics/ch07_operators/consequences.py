"""7F: consequences of the singular value decomposition."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Self

from ...answers import MATRICES, MATRIX, Matrices
from ...exact import Matrix, Vector, eigenvalues, null_space
from ...givens.inner_products import POSITIVE, InnerProduct, define_map, dot_product
from ...givens.maps import LinearMap, Sandwich
from ...givens.spaces import Field, matrix_convention
from ...planting.draws import Level, Rng
from ...planting.frames import draw_frame, draw_isometry
from ...planting.inner_products import draw_scalars
from ...planting.maps import present
from ...planting.similarity import largest_entry
from ...planting.spectral import (
    SingularTerm,
    draw_decomposed,
    draw_matrices,
    draw_positive,
    draw_setting,
    draw_target,
    sides,
    total,
)
from ...theory.conditions import Conditions
from ...theory.inner_products import (
    adjoint,
    is_isometry,
    is_positive,
    projection,
)
from ...working import maps, positivity, rows
from ...working.notation import columns, star, transpose
from ...working.orthogonal import Geometry, geometries, multiplied, times
from ...working.steps import Work
from ...working.terms import Name, Value, call
from ..base import Topic, mistake
from ..conjugates import bilinear_projection, complex_mistake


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
            (A, S, R), (B, U, P) = (_draw_polar_factors(rng, level, side) for side in sides(V))
            T = Sandwich(V, V, ((A, B.transpose()),))
            return cls(dot_product(V), T), (S.kronecker(U), R.kronecker(P))
        inner = draw_setting(rng, level, field, level.pick(2, 2, 3, 3, 4, 4, 5, 6, 7, 8))
        A, S, R = _draw_polar_factors(rng, level, inner)
        return cls(inner, present(rng, level, A, inner.space)), (S, R)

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
        M = maps.matrix_of(w, self.T)
        w.say("In the polar decomposition, $R$ is the positive square root of $T^*T$.")
        if isinstance(self.T, Sandwich):
            Y, Z = positivity.roots_of_sides(w, *positivity.squares_of_sides(w, self.T))
            w.say(
                "With entries listed row by row, the matrix of $X \\mapsto YXZ$ is a Kronecker "
                "product:"
            )
            R = w.let("R", call(r"#1 \otimes #2", Matrix.kronecker, Y, transpose(Z)))
        else:
            V = Geometry.of(w, self.inner)
            K = positivity.square_of(M, V, V)
            R = w.name("R", positivity.square_root(w, K, positivity.eigenvalues(w, K)))
        w.say("This is the matrix of $R$, and $S$ is $TR^{-1}$.")
        inverse = w.name("R^{-1}", rows.inverse(w, R, brief=R.value.order > 3))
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
            source, target, T, terms = _draw_map(rng, level, field)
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
        largest = f"{self.rank} largest terms" if self.rank > 1 else "largest term"
        w.say(
            f"The best $S$ keeps the {largest} of the singular value decomposition. So it is $T$ "
            "after the orthogonal projection onto the matching eigenvectors of $T^*T$."
        )
        if isinstance(self.T, Sandwich):
            basis = _largest_products(w, *positivity.squares_of_sides(w, self.T), self.rank)
        else:
            K = positivity.square_of(M, V, W)
            kept = dict.fromkeys(positivity.eigenvalues(w, K)[-self.rank :])
            basis = [e for λ in kept for e in positivity.eigenspace(w, K, λ)]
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


def _largest_products(w: Work, K: Name, L: Name, count: int) -> list[Vector]:
    """The eigenvectors of X ↦ KXL for its largest eigenvalues."""
    left, right = (
        [
            (λ, v)
            for λ in dict.fromkeys(positivity.eigenvalues(w, M))
            for v in positivity.eigenspace(w, M, λ)
        ]
        for M in (K, L)
    )
    pairs = sorted(product(left, right), key=lambda pair: -pair[0][0] * pair[1][0])[:count]
    w.say(
        "An eigenvector of $K$ and one of $L$ give one of $T^*T$, and the eigenvalues multiply. "
        "Keep the largest products:"
    )
    found = []
    for (α, u), (β, v) in pairs:
        w.compute(Value(α) * β)
        X = Value(columns([u])) * star(columns([v]))
        found.append(w.compute(X, X.value).flatten())
    return found


def _draw_polar_factors(rng: Rng, level: Level, inner: InnerProduct) -> Matrices:
    """T, S and R."""
    while True:
        frame = draw_frame(rng, inner)
        S = draw_isometry(rng, frame)
        # With such a least eigenvalue, SR seldom has a denominator left to clear.
        least = S.denominator * rng.integer(1, max(2, 9 // S.denominator))
        R = draw_positive(rng, level, frame, least)
        T = S @ R
        if S.order > 2 or not inner.is_standard or largest_entry(T) <= 24:
            return T * T.denominator, S, R * T.denominator


def _draw_map(
    rng: Rng, level: Level, field: Field
) -> tuple[InnerProduct, InnerProduct, LinearMap, list[SingularTerm]]:
    """Two spaces, a map of full rank between them, and its terms from the largest down."""
    if V := draw_matrices(rng, level, field):
        (A, left), (B, right) = (draw_decomposed(rng, U, U, U.space.dim) for U in sides(V))
        T, terms = Sandwich(V, V, ((A, B.transpose()),)), [a * b for a in left for b in right]
        return dot_product(V), dot_product(V), T, sorted(terms, reverse=True)
    source = draw_setting(rng, level, field, level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 9))
    target = draw_target(rng, level, source)
    spaces = source.space, target.space
    A, terms = draw_decomposed(rng, source, target, min(U.dim for U in spaces))
    return source, target, present(rng, level, A, *spaces), terms
