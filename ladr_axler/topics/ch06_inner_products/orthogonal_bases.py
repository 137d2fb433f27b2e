"""6B: the Gram–Schmidt procedure, orthogonal bases, and the Riesz representation theorem."""

from functools import cached_property
from typing import Self

from ...answers import VECTOR, VECTORS, Vectors, latex
from ...exact import Matrix, Subspace, Vector, combination, null_space
from ...givens.functionals import Functional, PolynomialFunctional, define_subspace
from ...givens.inner_products import InnerProduct, Integral, Sampled
from ...planting.draws import Level, Rng
from ...planting.functionals import draw_conditions, draw_functional
from ...planting.inner_products import draw_inner_product_space, draw_integral
from ...planting.orthogonality import (
    annihilated,
    independent_list,
    orthogonal_list,
    representing_polynomial,
)
from ...theory.conditions import Conditions, basis_of
from ...theory.inner_products import gram_schmidt, is_orthogonal
from ..base import Topic, Witness, mistake


class GramSchmidt(Topic[Vectors]):
    """The Gram–Schmidt procedure, without normalising."""

    name, section, kind = "gram_schmidt", "6B", VECTORS
    split_by = "inner", "vectors"

    inner: InnerProduct
    vectors: Vectors

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n, m = level.pick(3, 3, 3, 4, 5, 5, 6, 7, 8, 9), level.pick(2, 2, 3, 3, 3, 4, 4, 5, 5, 6)
        inner = draw_inner_product_space(rng, level, n)
        if level <= 7 and not isinstance(inner, Integral | Sampled):
            answer = orthogonal_list(rng, inner, m, bound=3)
            bound = 9 if m == 2 else 3
            rows = [
                [rng.nonzero(bound) for _ in range(k)] + [1] + [0] * (m - k - 1) for k in range(m)
            ]
            return cls(inner, (Matrix.over(rows) @ Matrix(answer)).rows()), tuple(answer)
        # Here the numbers stay smaller if the vectors are drawn and the normal equations solved.
        vectors = independent_list(rng, n, m, level.pick(3, 3, 2, 1, 1, 1, 2))
        A = Matrix(vectors)
        K, answer = A @ inner.gram @ A.transpose(), [vectors[0]]
        for k in range(1, m):
            c = K.submatrix(range(k), range(k)).solve(K.submatrix([k], range(k)).flatten())
            answer.append(vectors[k] - combination(c, vectors[:k]))
        return (cls(inner, vectors), tuple(answer)) if K[0, 1] else cls.plant(rng, level)

    def question(self) -> str:
        V, m = self.inner.space, len(self.vectors)
        return (
            f"{self.inner.define()} Consider the linearly independent list "
            f"{V.listing('v', self.vectors)} Find, in order, the orthogonal list "
            f"${latex.abridged(latex.names('f', m))}$ that the Gram–Schmidt procedure gives "
            "without normalising or rescaling: $f_1 = v_1$, and each later $f_k$ is $v_k$ minus a "
            f"linear combination of the vectors before $v_k$. {V.convention}"
        )

    def solve(self) -> Vectors:
        return gram_schmidt(self.vectors, self.inner.gram)

    @mistake
    def using_the_dot_product(self) -> Vectors:
        return gram_schmidt(self.vectors, Matrix.identity(self.inner.space.dim))

    @mistake
    def projecting_onto_the_original_vectors(self) -> Vectors | None:
        inner, answer = self.inner, list(self.vectors)
        for k, v in enumerate(self.vectors):
            for u in self.vectors[:k]:
                answer[k] -= u * (inner(v, u) / inner(u, u))
        return tuple(answer) if len(answer) > 2 else None


class OrthogonalBasis(Witness[Vectors]):
    """An orthogonal basis of a subspace that is given by conditions."""

    name, section, kind = "orthogonal_basis", "6B", VECTORS
    split_by = "inner", "equations"
    stored_as = (("equations", "conditions"),)

    inner: InnerProduct
    equations: tuple[Functional, ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n, dim = level.pick(3, 3, 4, 4, 5, 6, 7, 8, 9, 10), level.pick(2, 2, 2, 3, 3, 4, 4, 5, 5, 6)
        inner = draw_inner_product_space(rng, level, n)
        if isinstance(inner, Integral | Sampled):
            dim = 2  # A third vector would run to nine digits.
        conditions = draw_conditions(rng, level, inner.space, n - dim)
        U = annihilated([φ.row for φ in conditions], Matrix.identity(n).rows())
        return cls(inner, conditions), tuple(orthogonal_list(rng, inner, dim, U))

    def question(self) -> str:
        return (
            f"{self.inner.define()} {define_subspace(self.equations)} Give an orthogonal basis of "
            f"$U$ with rational coordinates. Its vectors need not have norm 1. "
            f"{self.inner.space.convention}"
        )

    @cached_property
    def U(self) -> Subspace:
        return null_space(Matrix([φ.row for φ in self.equations]))

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of("U", self.U, answer)
        yield "the vectors are pairwise orthogonal", is_orthogonal(answer, self.inner.gram)

    @mistake
    def any_basis(self) -> Vectors:
        return self.U.basis

    @mistake
    def using_the_dot_product(self) -> Vectors:
        return gram_schmidt(self.U.basis, Matrix.identity(self.inner.space.dim))


class RieszRepresentation(Topic[Vector]):
    """The vector whose inner products give a linear functional."""

    name, section, kind = "riesz_representation", "6B", VECTOR
    split_by = "inner", "φ"

    inner: InnerProduct
    φ: Functional | tuple[Vectors, Vector]
    """A formula, or a basis and the values on it."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 9)
        integral = rng.chance(1, 3)
        inner = (draw_integral if integral else draw_inner_product_space)(rng, level, n)
        if isinstance(inner, Integral | Sampled):
            φ = draw_functional(rng, level, inner.space, level.pick(9, 6))
            assert isinstance(φ, PolynomialFunctional)
            return cls(inner, φ), representing_polynomial(inner, φ).coordinates(n)
        u = rng.dense_vector(n, level.pick(20, 9)) / rng.integer(1, 3)
        if level <= 2:
            return cls(inner, Functional(inner.space, inner.gram @ u)), u
        basis = Matrix(independent_list(rng, n, n, level.between(2, 4)))
        return cls(inner, (basis.rows(), basis @ (inner.gram @ u))), u

    def question(self) -> str:
        V = self.inner.space
        if isinstance(self.φ, Functional):
            equations = [rf"\varphi\left({_bare(self.φ.argument)}\right) = {self.φ.formula}"]
        else:
            equations = [
                rf"\varphi\left({_bare(V.write(v))}\right) = {latex.number(value)}"
                for v, value in zip(*self.φ)
            ]
        return (
            rf"{self.inner.define()} Let $\varphi$ be the linear functional on $V$ with "
            rf"{latex.display(*equations)} Find the $u \in V$ such that "
            rf"$\varphi(v) = \langle v, u \rangle$ for every $v \in V$. {V.convention}"
        )

    def solve(self) -> Vector:
        return self.inner.gram.solve(self.row)

    @mistake
    def values_on_the_standard_basis(self) -> Vector:
        return self.row

    @property
    def row(self) -> Vector:
        if isinstance(self.φ, Functional):
            return self.φ.row
        basis, values = self.φ
        return Matrix(basis).solve(values)


def _bare(vector: str) -> str:
    """A tuple without its parentheses, to stand inside those of a function."""
    return vector[1:-1] if vector.startswith("(") else vector
