"""6C: orthogonal complements and orthogonal projections."""

from functools import cached_property
from typing import Literal, Self

from ...answers import INT, VECTOR, VECTORS, Vectors, latex
from ...exact import Matrix, Subspace, Vector, combination, null_space, span
from ...givens.inner_products import InnerProduct
from ...givens.requests import for_a_basis, for_the_dimension, rational
from ...planting.draws import Level, Rng
from ...planting.inner_products import draw_entries, draw_inner_product_space, draw_scalars
from ...planting.orthogonality import complement, independent_list, lengthened
from ...planting.ranks import draw_rank, of_rank, spanning_rows
from ...theory.conditions import Conditions, basis_of
from ...theory.inner_products import projected
from ...working import maps, rows
from ...working.notation import columns
from ...working.orthogonal import Geometry
from ...working.steps import Work
from ...working.terms import Value
from ..base import Topic, Witness, mistake
from ..conjugates import bilinear_projection, complex_mistake
from ..drawn import Drawn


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
        field, level = draw_scalars(rng, level, start=6)
        n, m = level.pick(3, 3, 4, 4, 5, 6, 7, 8, 9, 11), level.pick(1, 2, 2, 2, 3, 3, 4, 5, 6, 7)
        inner = draw_inner_product_space(rng, level, n, field)
        normal = draw_entries(rng, n, level.between(3, 9), field)
        plane = Matrix(complement(inner, [normal]))
        basis = (Matrix(independent_list(rng, n - 1, m, level.between(1, 3))) @ plane).rows()
        c = draw_entries(rng, m, level.pick(7, 4, 5), field)
        while ((c[0] + c[-1]) / 3).denominator == 1 and level >= 3:
            c = draw_entries(rng, m, 5, field)
        part = combination(c, basis)
        if field == "R" and level >= 3 and not inner.is_standard:
            normal = lengthened(normal, basis, part)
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
        part = projected(self.v, self.spanning, G)
        return part if self.onto == "subspace" else self.v - part

    def solve(self) -> Vector:
        return self.project(self.inner.gram)

    def work(self, w: Work) -> Vector:
        V = Geometry.of(w, self.inner)
        names = latex.names("u", len(self.spanning))
        *spanning, v = V.given([*names, "v"], [*self.spanning, self.v])
        part = V.project(v, spanning)
        if self.onto == "subspace":
            return part
        w.say(r"That is the projection onto $U$. The one onto $U^\perp$ is what is left:")
        return Vector(w.compute(v - part))

    @complex_mistake
    def forgetting_the_conjugate(self) -> Vector:
        part = bilinear_projection(self.spanning, self.inner.gram) @ self.v
        return part if self.onto == "subspace" else self.v - part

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

    def work(self, w: Work) -> int:
        V, U = self.inner.space, Matrix(self.spanning)
        maps.coordinates(w, V, self.spanning, latex.names("u", U.height))
        if self.within == "V":
            w.say("The dimension of $U$ is the rank of the matrix with these vectors as rows:")
            rank = rows.rank(w, U)
            w.say(
                r"Under any inner product, the dimensions of $U$ and $U^\perp$ add up to that of "
                "$V$:"
            )
            return int(w.compute(Value(V.dim) - rank))
        maps.coordinates(w, V, self.others, latex.names("w", len(self.others)))
        G = Geometry.of(w, self.inner).G
        w.say("The dimension of $W$ is the rank of the matrix $B$ whose columns span it:")
        dim = rows.rank(w, (B := w.name("B", columns(self.others))).value)
        w.say(
            r"Send each vector of $W$ to its inner products with the $u_j$. This map has the null "
            r"space $U^\perp \cap W$, and its range is spanned by the columns of"
        )
        products = Value(U) * B if self.inner.is_standard else Value(U) * G * B
        rank = rows.rank(w, w.compute(products, products.value))
        w.say("By the fundamental theorem of linear maps, its null space has dimension")
        return int(w.compute(Value(dim) - rank))

    @mistake
    def counting_the_spanning_vectors(self) -> int | None:
        A = Matrix(self.spanning)
        return A.width - A.height if self.within == "V" and A.rank() < A.height else None


class OrthogonalComplementBasis(Drawn[Vectors], Witness[Vectors]):
    """A basis of the orthogonal complement of a span."""

    name, section, kind = "orthogonal_complement_basis", "6C", VECTORS
    split_by = "inner", "spanning"

    inner: InnerProduct
    spanning: Vectors

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self:
        field, level = draw_scalars(rng, level)
        n = level.pick(3, 3, 4, 4, 5, 6, 7, 8, 9, 11)
        m = rng.integer((n + 1) // 2, n - 1 - n // 6)
        inner = draw_inner_product_space(rng, level, n, field)
        basis = independent_list(rng, n, m, level.pick(4, 3) - (field == "C"), field)
        spare = rng.integer(0, 1 + level // 6) if level > 1 else 0
        spanning = spanning_rows(rng, basis, m + spare).rows() if spare else basis
        return cls(inner, spanning)

    def certify(self, level: Level) -> Vectors:
        return tuple(complement(self.inner, self.spanning))

    def question(self) -> str:
        request = self.worded(*for_a_basis(r"$U^\perp$"))
        return (
            f"{_define_span(self.inner, self.spanning)} {request} "
            f"Use {rational(self.inner.space)}. {self.inner.space.convention}"
        )

    @cached_property
    def complement(self) -> Subspace:
        return null_space(Matrix(self.spanning).conjugate() @ self.inner.gram)

    def work(self, w: Work) -> Vectors:
        V = Geometry.of(w, self.inner)
        spanning = V.given(latex.names("u", len(self.spanning)), self.spanning)
        w.say(
            r"A vector is in $U^\perp$ when it is orthogonal to each $u_j$. Take those as columns:"
        )
        B = w.let("B", columns(spanning))
        w.say("This matrix takes a vector to its inner products with them:")
        equations = V.paired(B)
        w.say(r"So $U^\perp$ is its null space. Row reduce it.")
        return rows.null_basis(w, equations.value)

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of("the orthogonal complement of U", self.complement, answer)

    @mistake
    def using_the_dot_product(self) -> Vectors | None:
        return (
            None if self.inner.is_standard else null_space(Matrix(self.spanning).conjugate()).basis
        )

    @complex_mistake
    def forgetting_the_conjugate(self) -> Vectors:
        return null_space(Matrix(self.spanning) @ self.inner.gram).basis


def _define_span(inner: InnerProduct, spanning: Vectors) -> str:
    return f"{inner.define()} Let $U$ be the span of {inner.space.listing('u', spanning)}"
