"""5E: commuting operators."""

from functools import cached_property
from typing import Self

from ...answers import MATRIX, VECTOR, VECTORS, Vectors
from ...exact import (
    Matrix,
    Subspace,
    Vector,
    characteristic_polynomial,
    null_space,
    span,
)
from ...givens.maps import LinearMap, Sandwich
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal
from ...planting.maps import present
from ...planting.natural import perhaps_natural
from ...planting.normal_forms import PrimaryForm, draw_cyclic_form, draw_quadratics
from ...planting.similarity import disguise, disguise_together
from ...planting.spaces import draw_space, full_matrix_space
from ...theory.conditions import Conditions, basis_of_space
from ...theory.eigenspaces import eigenvectors, is_eigenvector
from ...theory.polynomials import companion
from ..base import Witness, mistake


def _present_pair(rng: Rng, level: Level, A: Matrix, B: Matrix) -> tuple[LinearMap, LinearMap]:
    V = draw_space(rng, level, A.order)
    return present(rng, level, A, V), present(rng, level, B, V)


def _sides(rng: Rng, level: Level) -> tuple[LinearMap, LinearMap, Vectors]:
    """Multiplication on the left and on the right, and the products of their eigenvectors."""
    V = full_matrix_space(level)
    ((A,), P), ((B,), Q) = (
        conceal(rng, Matrix.diagonal(rng.distinct(n, 5))) for n in (V.height, V.width)
    )
    S, T = rng.shuffled([Sandwich(V, V, ((A, None),)), Sandwich(V, V, ((None, B.transpose()),))])
    return S, T, P.matrix.kronecker(Q.matrix).columns()


def _define_pair(S: LinearMap, T: LinearMap) -> str:
    return f"{S.define('S')} {T.define_on('T')} The operators $S$ and $T$ commute."


class CommonEigenvector(Witness[Vector]):
    """An eigenvector of both of two commuting operators."""

    name, section, kind = "common_eigenvector", "5E", VECTOR
    split_by = "S", "T"

    S: LinearMap
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        """Each operator has other eigenvectors. Those given by matrices share just one line."""
        if level > 1 and rng.chance(1, 3):
            left, right, vectors = _sides(rng, level)
            return cls(left, right), vectors[0]
        n = level.pick(3, 4, 5, 5, 6, 6, 7, 8, 9, 10)
        diagram = rng.choice(_diagrams(n))
        λ, μ = rng.nonzero(7), rng.nonzero(7)
        S, T = _lowering_operators(rng, diagram)
        pairs = [(S.minus(-λ), T.minus(-μ))]
        for k, q in enumerate(draw_quadratics(rng, (n - sum(diagram)) // 2)):
            # On such a plane every vector is an eigenvector of one operator, and none of the other.
            shared = (diagram == [1] and k < 2) or (k > 0 and rng.chance())
            scalar = Matrix.diagonal([(λ, μ)[k % 2] if shared else rng.nonzero(7)] * 2)
            pairs.append((companion(q), scalar) if k % 2 else (scalar, companion(q)))
        forms = [Matrix.block_diagonal(*blocks) for blocks in zip(*pairs)]
        (A, B), basis = conceal(rng, *rng.shuffled(forms))
        return cls(*_present_pair(rng, level, A, B)), basis.vectors[0]

    def question(self) -> str:
        request = self.worded(
            "Find a vector with rational coordinates that is an eigenvector of both.",
            "Give a nonzero vector $v$, with rational coordinates, such that $Sv$ and $Tv$ are "
            "both multiples of $v$.",
            "Find a vector with rational coordinates that spans a line invariant under both.",
        )
        return f"{_define_pair(self.S, self.T)} {request} {self.T.domain.convention}"

    def conditions(self, v: Vector) -> Conditions:
        yield "the vector is an eigenvector of S", is_eigenvector(self.S.matrix, v)
        yield "the vector is an eigenvector of T", is_eigenvector(self.T.matrix, v)

    @mistake
    def any_eigenvector_of_one(self) -> Vector:
        S = self.S.matrix
        p = characteristic_polynomial(S)
        return next(v for λ in range(-7, 8) if not p(λ) for v in null_space(S.minus(λ)).basis)


def _diagrams(n: int) -> list[list[int]]:
    """The row lengths of Young diagrams that leave room for whole planes.

    A lone longest row or column would let one operator single out the answer, so they are
    rectangles. Without a plane, the trace would tell the eigenvalue. Below dimension 5 there is
    no room to avoid both.
    """
    sides = range(2, n // 2 + 1)
    rectangles = [[a] * b for a in sides for b in sides if a * b in range(n - 2, 0, -2)]
    return [[2, n - 2]] if n < 5 else rectangles + [[1]] * (n % 2)


def _lowering_operators(rng: Rng, diagram: list[int]) -> tuple[Matrix, Matrix]:
    """They move the cells of a Young diagram left and down. Both kill only the corner."""
    cells = [(j, k) for j, row in enumerate(diagram) for k in range(row)]
    left = Matrix.over([[int((j, k + 1) == cell) for cell in cells] for j, k in cells])
    down = Matrix.over([[int((j + 1, k) == cell) for cell in cells] for j, k in cells])
    return left * rng.nonzero(2), down * rng.nonzero(2)


class SimultaneousEigenbasis(Witness[Vectors]):
    """A basis that diagonalizes both of two commuting operators."""

    name, section, kind = "simultaneous_eigenbasis", "5E", VECTORS
    split_by = "S", "T"

    S: LinearMap
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        if level > 1 and rng.chance(1, 3):
            S, T, vectors = _sides(rng, level)
            return cls(S, T), vectors
        n = max(level.dimension, 3)
        λs, μs = (rng.distinct(level.pick(2, 2, 3, 3, 3, 3, 3, 4), level.pick(3, 5)) for _ in "ST")
        # The first three pairs make each operator split an eigenspace of the other.
        corner = [(λs[0], μs[0]), (λs[0], μs[1]), (λs[1], μs[0]), *zip(λs[2:], μs[2:])]
        others = [(λ, μ) for λ in λs for μ in μs if (λ, μ) not in corner]
        pairs = corner + rng.sample(others, n - len(corner))
        (A, B), basis = disguise_together(rng, *map(Matrix.diagonal, zip(*pairs)))
        return cls(*_present_pair(rng, level, A, B)), basis.vectors

    def question(self) -> str:
        basis = "a basis of $V$, with rational coordinates,"
        request = self.worded(
            f"Find {basis} in which every vector is an eigenvector of both.",
            f"Give {basis} with respect to which both have diagonal matrices.",
            f"Diagonalize them simultaneously: find {basis} made of their common eigenvectors.",
        )
        return f"{_define_pair(self.S, self.T)} {request} {self.T.domain.convention}"

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        for name, A in ("S", self.S.matrix), ("T", self.T.matrix):
            yield (
                f"each vector is an eigenvector of {name}",
                all(is_eigenvector(A, v) for v in answer),
            )

    @mistake
    def an_eigenbasis_of_the_first(self) -> Vectors:
        return eigenvectors(self.S.matrix)

    @mistake
    def an_eigenbasis_of_the_second(self) -> Vectors:
        return eigenvectors(self.T.matrix)


class CommutingOperator(Witness[Matrix]):
    """An operator that commutes with T and is no polynomial in T."""

    name, section, kind = "commuting_operator", "5E", MATRIX
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        """A polynomial in T that is 0 on one block is 0 on its twin. A projection need not be."""
        n = max(level.dimension, 3)
        # On polynomials, one of a few reflections would often do.
        V = full_matrix_space(level)
        if N := perhaps_natural(rng, level, V.dim, lambda N: len(N.blocks(N.λ)) > 1, V):
            first = N.blocks(N.λ)[0]
            return cls(N.T), N.basis.operator(
                Matrix.diagonal([int(j < first) for j in range(V.dim)])
            )
        if level >= 6 and rng.chance():
            twin = draw_quadratics(rng, 1)[0], 1
            rest = draw_cyclic_form(rng, n - 4, 6, quadratics=2, repeated=False)
            form = PrimaryForm((twin, *rest.blocks, twin))
        else:
            repeated = n != 4 and rng.chance(1, 3)
            form = draw_cyclic_form(rng, n - 1, 6, quadratics=level // 4, repeated=repeated)
            form = form.padded(rng, 1)
        size = form.blocks[-1][0].degree
        A, basis = disguise(rng, form.matrix)
        projection = basis.operator(Matrix.diagonal([0] * (n - size) + [1] * size))
        return cls(present(rng, level, A)), projection

    def question(self) -> str:
        request = self.worded(
            "Find an operator $S$ on $V$ that commutes with $T$ but is not $q(T)$ for any "
            "polynomial $q$.",
            "Every polynomial in $T$ commutes with $T$. Show that the converse fails here, by an "
            "operator $S$ on $V$ that is a counterexample.",
            r"Construct an operator $S$ on $V$ with $ST = TS$ that lies outside the span of "
            r"$I, T, T^2, \dots$.",
        )
        return (
            f"{self.T.define()} {request} Give the matrix of $S$, with rational entries, "
            f"{self.T.domain.matrix_convention}"
        )

    @cached_property
    def polynomials(self) -> Subspace:
        A = self.T.matrix
        powers = [Matrix.identity(A.order)]
        while len(powers) < A.order:
            powers.append(A @ powers[-1])
        return span([power.flatten() for power in powers])

    def conditions(self, S: Matrix) -> Conditions:
        yield "ST = TS", S @ self.T.matrix == self.T.matrix @ S
        yield "S is not a polynomial in T", S.flatten() not in self.polynomials

    @mistake
    def the_inverse(self) -> Matrix | None:
        return self.T.matrix.inverse() if self.T.matrix.is_invertible() else None

    @mistake
    def the_transpose(self) -> Matrix:
        return self.T.matrix.transpose()
