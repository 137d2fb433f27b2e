"""6A: inner products and norms."""

from fractions import Fraction
from itertools import combinations
from typing import Literal, Self

from ...answers import RATIONAL, latex
from ...exact import Matrix, Polynomial, Vector, combination
from ...givens.inner_products import InnerProduct, Integral, Sampled
from ...planting.draws import Level, Rng
from ...planting.frames import axes
from ...planting.inner_products import draw_nonstandard
from ...planting.lattices import sheared
from ...planting.orthogonality import independent_list
from ..base import Topic, mistake


class InnerProductValue(Topic[Fraction]):
    """The inner product of two vectors, under weights, a Gram matrix or an integral."""

    name, section, kind = "inner_product", "6A", RATIONAL
    split_by = "inner", "u", "v"

    inner: InnerProduct
    u: Vector
    v: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        n = level.pick(2, 3, 3, 4, 5, 6, 7, 9, 11, 13)
        inner = draw_nonstandard(rng, level, n, integrals=level.pick(0, 6, 6, 6, 6, 6, 9, 12))
        u, v = (rng.dense_vector(n, level.between(5, 20)) for _ in range(2))
        if isinstance(inner, Integral | Sampled):
            value = inner.total(Polynomial.from_coordinates(u) * Polynomial.from_coordinates(v))
        else:
            # Parseval's identity, in an orthogonal basis.
            E = axes(inner.gram)
            value = (E.inverse @ u).dot(Matrix.diagonal(E.squared_norms) @ (E.inverse @ v))
        return cls(inner, u, v), value

    def question(self) -> str:
        V = self.inner.space
        product = rf"$\langle {V.letter}_1, {V.letter}_2 \rangle$"
        vectors = V.listing(V.letter, [self.u, self.v])
        request = self.worded(
            f"Compute {product} for {vectors}",
            f"Let {vectors} What is {product}?",
            f"Find the inner product of {vectors}",
        )
        return f"{self.inner.define()} {request}"

    def solve(self) -> Fraction:
        return self.inner(self.u, self.v)

    @mistake
    def dot_product_of_the_coordinates(self) -> Fraction:
        return self.u.dot(self.v)


class Polarization(Topic[Fraction]):
    """An inner product or a squared norm in an abstract space, from the norms of other vectors."""

    name, section, kind = "polarization", "6A", RATIONAL
    split_by = "vectors", "squared_norms", "u", "w"
    theorem = (
        "From level 6, the norms may be too few to fix the inner products of the named vectors, "
        "and polarization within the right subspace gives the answer."
    )

    asks: Literal["inner product", "norm"]
    vectors: tuple[Vector, ...]
    """Their coefficients on v₁, v₂, …, as are those of u and w."""
    squared_norms: Vector
    u: Vector
    w: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        n = m = level.pick(2, 2, 3, 3, 3, 4, 4, 4, 5, 5)
        if level >= 6 and rng.chance():
            n, m = level.between(2, 8), level.pick(2, 2, 2, 2, 2, 2, 3, 3, 3, 4)
        basis = (Matrix.identity(n) if level in (1, 3) else sheared(rng, n).matrix).columns()[:m]
        # These norms fix the inner product on the span of the basis. Any others are no help.
        vectors = [
            *basis,
            *[a + b * rng.nonzero(level.pick(1, 2)) for a, b in combinations(basis, 2)],
        ]
        vectors += [rng.vector(n, 1) for _ in range(n - m)]
        vectors = rng.shuffled(list(dict.fromkeys(vectors)))
        u, w = (
            combination(rng.dense_vector(m, level.pick(3, 4)).numerators, basis) for _ in range(2)
        )
        w = w if rng.chance() else u
        # The columns are v₁, v₂, … in a space with the dot product.
        A = Matrix(independent_list(rng, n + 1, n, level.pick(2, 2, 4))).transpose()
        norms = Vector([(image := A @ v).dot(image) for v in vectors])
        problem = cls("norm" if u == w else "inner product", tuple(vectors), norms, u, w)
        return problem, (A @ u).dot(A @ w)

    def question(self) -> str:
        names = latex.names("v", len(self.u))
        facts = [
            rf"\lVert {latex.linear(v, names)} \rVert^2 = {norm}"
            for v, norm in zip(self.vectors, self.squared_norms)
        ]
        u, w = latex.linear(self.u, names), latex.linear(self.w, names)
        asked = rf"\lVert {u} \rVert^2" if self.asks == "norm" else rf"\langle {u},\ {w} \rangle"
        vectors, given = f"${latex.abridged(names)}$", latex.display(*facts)
        return self.worded(
            f"Vectors {vectors} in a real inner product space satisfy {given} These equations "
            f"determine ${asked}$. Find it.",
            f"Suppose that {vectors} lie in a real inner product space, and that {given} What "
            f"must ${asked}$ be?",
            f"Deduce the value of ${asked}$ from these norms, where {vectors} are vectors in a "
            f"real inner product space: {given}",
        )

    def solve(self) -> Fraction:
        squares = Matrix.from_columns([_expand(v, v) for v in self.vectors])
        return squares.solve(_expand(self.u, self.w)).dot(self.squared_norms)

    @mistake
    def taking_the_vectors_to_be_orthonormal(self) -> Fraction:
        return self.u.dot(self.w)


def _expand(u: Vector, w: Vector) -> Vector:
    """The coefficients in ⟨u, w⟩ of the unknowns ⟨vⱼ, vⱼ⟩ and ⟨vⱼ, vₖ⟩, j < k."""
    pairs = list(zip(u.numerators, w.numerators))
    crossed = [a * d + b * c for (a, b), (c, d) in combinations(pairs, 2)]
    return Vector.over([a * b for a, b in pairs] + crossed, u.denominator * w.denominator)
