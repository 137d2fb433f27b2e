"""6B: the Gram–Schmidt procedure, orthogonal bases, and the Riesz representation theorem."""

from functools import cached_property
from typing import Self

from ...answers import VECTOR, VECTORS, Vectors, latex
from ...exact import Matrix, Subspace, Vector, null_space
from ...exact.elimination import eliminate
from ...givens.functionals import Functional, PolynomialFunctional, define_subspace
from ...givens.inner_products import InnerProduct, Integral, Sampled
from ...givens.requests import rational
from ...givens.spaces import Euclidean, Space
from ...planting.draws import Level, Rng
from ...planting.functionals import draw_conditions, draw_functional
from ...planting.inner_products import (
    draw_entries,
    draw_inner_product_space,
    draw_nonstandard,
    draw_scalars,
)
from ...planting.orthogonality import (
    annihilated,
    independent_list,
    orthogonal_list,
    representing_polynomial,
)
from ...theory.conditions import Conditions, basis_of
from ...theory.inner_products import gram_schmidt, is_orthogonal
from ...working import calculus, maps, rows
from ...working.orthogonal import Geometry, conjugated, is_long
from ...working.steps import Work
from ..base import Topic, Witness, mistake
from ..conjugates import bilinear_gram_schmidt, complex_mistake
from ..drawn import Drawn


class GramSchmidt(Drawn[Vectors]):
    """The Gram–Schmidt procedure, without normalising."""

    name, section, kind = "gram_schmidt", "6B", VECTORS
    split_by = "inner", "vectors"

    inner: InnerProduct
    vectors: Vectors

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self:
        field, level = draw_scalars(rng, level, start=6)
        n, m = level.pick(3, 3, 3, 4, 4, 5, 6, 7, 8, 9), level.pick(2, 2, 3, 3, 3, 4, 4, 5, 5, 6)
        while True:
            inner = draw_inner_product_space(rng, level, n, field)
            if level <= 2 and not isinstance(inner, Integral | Sampled):
                f, g = orthogonal_list(rng, inner, 2, bound=3)
                return cls(inner, (f, g + f * rng.nonzero(level.pick(4, 9))))
            # From level 3 the multipliers are fractions, as an estimate would round to integers.
            vectors = independent_list(rng, n, m, level.pick(3, 3, 2, 1, 2, 1, 1, 2), field)
            φ = inner.form(vectors[0])
            if (φ.dot(vectors[1]) / φ.dot(vectors[0])).denominator > 1:
                return cls(inner, vectors)

    def certify(self, level: Level) -> Vectors:
        """Row operations that make the Gram matrix triangular make the vectors orthogonal."""
        A = Matrix(self.vectors)
        K, m = A @ self.inner.gram.transpose() @ A.conjugate_transpose(), A.height
        rows = eliminate([r + s for r, s in zip(K.numerators, A.numerators)]).rows
        # The elimination scales each row by the pivot before it.
        scales = [1, *[row[k] for k, row in enumerate(rows)]]
        return tuple([Vector.over(row[m:], d * A.denominator) for row, d in zip(rows, scales)])

    def question(self) -> str:
        V, m = self.inner.space, len(self.vectors)
        vectors, fs = V.listing("v", self.vectors), f"${latex.abridged(latex.names('f', m))}$"
        request = self.worded(
            f"Consider the linearly independent list {vectors} Find, in order, the orthogonal "
            f"list {fs} that the Gram–Schmidt procedure gives without normalising or rescaling:",
            "Apply the Gram–Schmidt procedure, without normalising or rescaling, to the linearly "
            f"independent list {vectors} Give the orthogonal list {fs} in order, where",
            f"The following vectors are linearly independent: {vectors} Find, in order, the "
            f"pairwise orthogonal vectors {fs} such that",
        )
        return (
            f"{self.inner.define()} {request} $f_1 = v_1$, and each later $f_k$ is $v_k$ minus a "
            f"linear combination of the vectors before $v_k$. {V.convention}"
        )

    def work(self, w: Work) -> Vectors:
        V = Geometry.of(w, self.inner)
        vectors = V.given(latex.names("v", len(self.vectors)), self.vectors)
        return tuple([f.value for f in V.orthogonalize(vectors)])

    @complex_mistake
    def forgetting_the_conjugate(self) -> Vectors:
        return bilinear_gram_schmidt(self.vectors, self.inner.gram)

    @mistake
    def using_the_dot_product(self) -> Vectors | None:
        plain = Matrix.identity(self.inner.space.dim)
        return None if self.inner.is_standard else gram_schmidt(self.vectors, plain)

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
        field, level = draw_scalars(rng, level)
        n, dim = level.pick(3, 3, 4, 4, 5, 6, 7, 8, 9, 10), level.pick(2, 2, 2, 3, 3, 3, 4, 4, 5, 5)
        inner = draw_inner_product_space(rng, level, n, field)
        if isinstance(inner, Integral | Sampled):
            dim = 2  # A third vector would run to nine digits.
        if level >= 5 or field == "C":
            # Conditions drawn first would leave no short orthogonal vectors.
            basis = orthogonal_list(rng, inner, dim, bound=2)
            equations = annihilated(basis, Matrix.identity(n).rows())
            return cls(inner, tuple([Functional(inner.space, φ) for φ in equations])), tuple(basis)
        conditions = draw_conditions(rng, level, inner.space, n - dim)
        U = annihilated([φ.row for φ in conditions], Matrix.identity(n).rows())
        return cls(inner, conditions), tuple(orthogonal_list(rng, inner, dim, U))

    def question(self) -> str:
        request = self.worded(
            "Give an orthogonal basis of $U$.",
            "Find pairwise orthogonal vectors that form a basis of $U$.",
            "Construct a basis of $U$ in which each vector is orthogonal to all the others.",
        )
        return (
            f"{self.inner.define()} {define_subspace(self.equations)} {request} The vectors must "
            f"have {rational(self.inner.space)}, and need not have norm 1. "
            f"{self.inner.space.convention}"
        )

    @cached_property
    def U(self) -> Subspace:
        return null_space(Matrix([φ.row for φ in self.equations]))

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of("U", self.U, answer)
        yield "the vectors are pairwise orthogonal", is_orthogonal(answer, self.inner.gram)

    def work(self, w: Work) -> Vectors:
        A = calculus.rows_of(w, self.equations)
        w.say("To find some basis of $U$, row reduce the coefficients of its equations:")
        basis = rows.null_basis(w, A, brief=A.width > 6)
        V = Geometry.of(w, self.inner)
        w.say("Now make this basis orthogonal:")
        return tuple([f.value for f in V.orthogonalize(V.named("u", basis), rescale=True)])

    @complex_mistake
    def forgetting_the_conjugate(self) -> Vectors:
        return bilinear_gram_schmidt(self.U.basis, self.inner.gram)

    @mistake
    def any_basis(self) -> Vectors:
        return self.U.basis

    @mistake
    def using_the_dot_product(self) -> Vectors | None:
        plain = Matrix.identity(self.inner.space.dim)
        return None if self.inner.is_standard else gram_schmidt(self.U.basis, plain)


class RieszRepresentation(Topic[Vector]):
    """The vector whose inner products give a linear functional."""

    name, section, kind = "riesz_representation", "6B", VECTOR
    split_by = "inner", "φ"

    inner: InnerProduct
    φ: Functional | tuple[Vectors, Vector]
    """A formula, or a basis and the values on it."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        field, level = draw_scalars(rng, level, start=6)
        n = level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 9)
        inner = draw_nonstandard(rng, level, n, integrals=4, field=field)
        if isinstance(inner, Integral | Sampled):
            φ = draw_functional(rng, level, inner.space, 6)
            assert isinstance(φ, PolynomialFunctional)
            return cls(inner, φ), representing_polynomial(inner, φ).coordinates(n)
        u = draw_entries(rng, n, level.pick(7, 9), field) / rng.integer(1, level.pick(1, 3))
        if level <= 2:
            return cls(inner, Functional(inner.space, inner.gram @ u)), u
        basis = Matrix(independent_list(rng, n, n, level.between(2, 4), field))
        return cls(inner, (basis.rows(), basis @ (inner.gram @ u).conjugate())), u

    def question(self) -> str:
        V = self.inner.space
        if isinstance(self.φ, Functional):
            equations = [rf"\varphi\left({_bare(V, self.φ.argument)}\right) = {self.φ.formula}"]
        else:
            equations = [
                rf"\varphi\left({_bare(V, V.write(v))}\right) = {latex.number(value)}"
                for v, value in zip(*self.φ)
            ]
        represents = r"$\varphi(v) = \langle v, u \rangle$ for every $v \in V$"
        request = self.worded(
            rf"Find the $u \in V$ such that {represents}.",
            rf"By the Riesz representation theorem, just one $u \in V$ has {represents}. Find it.",
            rf"Which vector $u \in V$ represents $\varphi$, in the sense that {represents}?",
        )
        return (
            rf"{self.inner.define()} Let $\varphi$ be the linear functional on $V$ with "
            f"{latex.display(*equations)} {request} {V.convention}"
        )

    def solve(self) -> Vector:
        return self.inner.gram.solve(self.row.conjugate())

    def work(self, w: Work) -> Vector:
        if isinstance(self.φ, Functional):
            (row,) = calculus.rows_of(w, [self.φ]).rows()
        else:
            basis, values = self.φ
            maps.coordinates(w, self.inner.space, basis)
            w.say(
                r"Each given value is an equation for the values of $\varphi$ on the standard "
                "basis:"
            )
            row = rows.solve(w, Matrix(basis), values, brief=is_long(Matrix(basis)))
        w.say(rf"On the standard basis, $\varphi$ has the values ${latex.vector(row)}$.")
        V = Geometry.of(w, self.inner)
        Gu = "u" if self.inner.is_standard else "Gu"
        if self.is_complex:
            w.say(
                rf"Those of $\langle v, u \rangle$ are the conjugates of the entries of ${Gu}$, so "
                f"${Gu}$ is"
            )
            return Vector(V.raised(conjugated(w, row)))
        w.say(
            rf"Those of $\langle v, u \rangle$ are the entries of ${Gu}$, so ${Gu}$ is that list."
        )
        return Vector(V.raised(row))

    @complex_mistake
    def forgetting_the_conjugate(self) -> Vector:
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


def _bare(V: Space, vector: str) -> str:
    """A tuple without its parentheses, to stand inside those of a function."""
    return vector[1:-1] if isinstance(V, Euclidean) and vector.startswith("(") else vector
