"""6C: orthogonal complements and orthogonal projections."""

from functools import cached_property
from typing import Literal, Self

from ...answers import INT, VECTOR, VECTORS, Vectors
from ...exact import Matrix, Subspace, Vector, combination, null_space, span
from ...givens.inner_products import InnerProduct
from ...givens.requests import for_a_basis, for_the_dimension
from ...planting.draws import Level, Rng
from ...planting.inner_products import draw_inner_product_space
from ...planting.orthogonality import complement, independent_list
from ...planting.ranks import draw_rank, of_rank, spanning_rows
from ...theory.conditions import Conditions, basis_of
from ...theory.inner_products import projection
from ..base import Topic, Witness, mistake


class OrthogonalProjection(Topic[Vector]):
    """The orthogonal projection of a vector onto a subspace or its orthogonal complement."""

    name, section, kind = "orthogonal_projection", "6C", VECTOR
    split_by = "inner", "spanning", "v"

    onto: Literal["subspace", "complement"]
    inner: InnerProduct
    spanning: Vectors
    v: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n, m = level.pick(3, 3, 4, 4, 5, 6, 7, 8, 9, 11), level.pick(1, 2, 2, 2, 3, 3, 4, 5, 6, 7)
        inner = draw_inner_product_space(rng, level, n)
        normal = rng.dense_vector(n, level.between(3, 9))
        plane = Matrix(complement(inner, [normal]))
        basis = (Matrix(independent_list(rng, n - 1, m, level.between(1, 3))) @ plane).rows()
        c = rng.dense_vector(m, level.pick(7, 4, 5)).numerators
        while (c[0] + c[-1]) % 3 == 0 and level >= 3:
            c = rng.dense_vector(m, 5).numerators
        part = combination(c, basis)
        v, spanning = part + normal, basis
        if level >= 5 and rng.chance():
            spanning = spanning_rows(rng, basis, m + 1).rows()
        elif level >= 3:
            # The answer has thirds among its coefficients on these, so no estimate rounds to it.
            first, *others, last = basis
            spanning = (2 * first + last, *others, first - last)
        if level >= 4 and rng.chance(1, 3):
            return cls("complement", inner, spanning, v), normal
        return cls("subspace", inner, spanning, v), part

    def question(self) -> str:
        V = self.inner.space
        target = "$U$" if self.onto == "subspace" else r"$U^\perp$"
        v = f"$v = {V.write(self.v)}$"
        request = self.worded(
            f"Find the orthogonal projection of {v} onto {target}.",
            f"Which vector of {target} is closest to {v}?",
            f"Find the $w$ in {target} for which $v - w$ is orthogonal to {target}, where {v}.",
        )
        return f"{_define_span(self.inner, self.spanning)} {request} {V.convention}"

    def project(self, G: Matrix) -> Vector:
        part = projection(self.spanning, G) @ self.v
        return part if self.onto == "subspace" else self.v - part

    def solve(self) -> Vector:
        return self.project(self.inner.gram)

    @mistake
    def using_the_dot_product(self) -> Vector | None:
        return None if self.inner.is_standard else self.project(Matrix.identity(len(self.v)))

    @mistake
    def taking_the_list_to_be_orthogonal(self) -> Vector | None:
        inner, us = self.inner, self.spanning
        part = combination([inner(self.v, u) / inner(u, u) for u in us], us)
        return None if len(us) == 1 else part if self.onto == "subspace" else self.v - part


class OrthogonalComplementDimension(Topic[int]):
    """The dimension of the orthogonal complement of a span, or of its part in another span."""

    name, section, kind = "orthogonal_complement_dimension", "6C", INT
    split_by = "inner", "spanning", "others"
    counterpart = "orthogonal_complement_basis"

    within: Literal["V", "W"]
    inner: InnerProduct
    spanning: Vectors
    others: Vectors
    """Those that span W, if the question has one."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        if level == 1:
            n, rank = rng.integer(3, 4), rng.choice((1, 2, 2, 2, 3, 3, 3))
            inner = draw_inner_product_space(rng, level, n)
            return cls("V", inner, of_rank(rng, 3, n, rank).matrix.rows(), ()), n - rank
        n, count = level.pick(4, 5, 6, 6, 7, 7, 8, 9, 10, 12), level.pick(4, 5, 6, 6, 6, 7, 7, 8, 9)
        inner = draw_inner_product_space(rng, level, n)
        if level >= 7 and rng.chance():
            m, dim = n // 2, rng.integer(0, 3)
            basis = independent_list(rng, n, m, 2)
            normals = rng.sample(complement(inner, basis), m)
            # A combination of these is orthogonal to U only if it uses none but the first `dim`.
            others = [w if k < dim else w + basis[k] for k, w in enumerate(normals)]
            U, W = (spanning_rows(rng, vectors).rows() for vectors in (basis, others))
            return cls("W", inner, U, W), dim
        rank = draw_rank(rng, count)
        return cls("V", inner, of_rank(rng, count, n, rank).matrix.rows(), ()), n - rank

    def question(self) -> str:
        U = _define_span(self.inner, self.spanning)
        asked = r"$U^\perp$"
        if self.within == "W":
            U += f" Let $W$ be the span of {self.inner.space.listing('w', self.others)}"
            asked = r"$U^\perp \cap W$"
        return f"{U} {self.worded(*for_the_dimension(asked))}"

    def solve(self) -> int:
        if self.within == "V":
            return self.inner.space.dim - span(self.spanning).dim
        products = Matrix(self.spanning) @ self.inner.gram
        return (products @ Matrix.from_columns(span(self.others).basis)).nullity()

    @mistake
    def counting_the_spanning_vectors(self) -> int | None:
        A = Matrix(self.spanning)
        return A.width - A.height if self.within == "V" and A.rank() < A.height else None


class OrthogonalComplementBasis(Witness[Vectors]):
    """A basis of the orthogonal complement of a span."""

    name, section, kind = "orthogonal_complement_basis", "6C", VECTORS
    split_by = "inner", "spanning"

    inner: InnerProduct
    spanning: Vectors

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.pick(3, 3, 4, 4, 5, 6, 7, 8, 9, 11)
        m = rng.integer((n + 1) // 2, n - 1 - n // 6)
        inner = draw_inner_product_space(rng, level, n)
        basis = independent_list(rng, n, m, level.pick(4, 3))
        spare = rng.integer(0, 1 + level // 6) if level > 1 else 0
        spanning = spanning_rows(rng, basis, m + spare).rows() if spare else basis
        return cls(inner, spanning), tuple(complement(inner, basis))

    def question(self) -> str:
        request = self.worded(*for_a_basis(r"$U^\perp$"))
        return (
            f"{_define_span(self.inner, self.spanning)} {request} Use rational coordinates. "
            f"{self.inner.space.convention}"
        )

    @cached_property
    def complement(self) -> Subspace:
        return null_space(Matrix(self.spanning) @ self.inner.gram)

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of("the orthogonal complement of U", self.complement, answer)

    @mistake
    def using_the_dot_product(self) -> Vectors | None:
        return None if self.inner.is_standard else null_space(Matrix(self.spanning)).basis


def _define_span(inner: InnerProduct, spanning: Vectors) -> str:
    return f"{inner.define()} Let $U$ be the span of {inner.space.listing('u', spanning)}"
