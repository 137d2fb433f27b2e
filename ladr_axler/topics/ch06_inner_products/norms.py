"""6A: inner products."""

from fractions import Fraction
from typing import Self, cast

from ...answers import RATIONAL, latex
from ...exact import Matrix, Polynomial, Vector
from ...givens.inner_products import InnerProduct, Integral, Sampled
from ...planting.draws import Level, Rng
from ...planting.frames import axes
from ...planting.inner_products import draw_entries, draw_nonstandard, draw_scalars
from ...working import calculus, maps
from ...working.orthogonal import conjugated, terms_of_product, times
from ...working.steps import Work
from ...working.terms import Name
from ..base import mistake
from ..conjugates import complex_mistake
from ..drawn import Drawn


class InnerProductValue(Drawn[Fraction]):
    """The inner product of two vectors, under weights, a Gram matrix or an integral."""

    name, section, kind = "inner_product", "6A", RATIONAL
    split_by = "inner", "u", "v"

    inner: InnerProduct
    u: Vector
    v: Vector

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self:
        field, level = draw_scalars(rng, level, start=6)
        n = level.pick(2, 3, 3, 4, 5, 6, 7, 9, 11, 13)
        inner = draw_nonstandard(
            rng, level, n, integrals=level.pick(0, 6, 6, 6, 6, 6, 9, 12), field=field
        )
        u, v = (draw_entries(rng, n, level.between(5, 20), field) for _ in range(2))
        return cls(inner, u, v)

    def certify(self, level: Level) -> Fraction:
        if isinstance(self.inner, Integral | Sampled):
            p, q = map(Polynomial.from_coordinates, (self.u, self.v.conjugate()))
            return self.inner.total(p * q)
        # Parseval's identity, in an orthogonal basis.
        E = axes(self.inner)
        return (Matrix(E.duals) @ self.u).dot((Matrix(E.forms) @ self.v).conjugate())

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

    def work(self, w: Work) -> Fraction:
        inner, V, w.variable = self.inner, self.inner.space, "x"
        first, second = names = latex.names(V.letter, 2)
        asked = Name(rf"\langle {first}, {second} \rangle", inner(self.u, self.v))
        if isinstance(inner, Integral):
            p, q = Polynomial(self.u), Polynomial(self.v)
            if V.is_complex:
                w.say("For real $x$, conjugating a value conjugates the coefficients:")
                q = conjugated(w, q)
            w.say("The integrand is")
            f = w.compute(calculus.times(p, q))
            f = w.compute(calculus.times(inner.weight, f)) if inner.weight.degree else f
            w.say("Integrate it a power at a time:")
            return cast(Fraction, calculus.integral(w, f, inner.a, inner.b))
        u, v, weights = self.u, self.v, None
        if isinstance(inner, Sampled):
            w.say("Evaluate both polynomials at each point:")
            u, v = (
                Vector([calculus.value(w, Name(name, Polynomial(p)), a) for a in inner.points])
                for name, p in zip(names, (u, v))
            )
        elif inner.gram.is_diagonal():
            maps.coordinates(w, V, [u, v], names)
            weights = inner.gram.main_diagonal()
        else:
            u = times(w, w.name("G", inner.gram), w.name(first, u))
        weighted = ", weight each product as the formula says" * bool(weights)
        bar = ", with those of the second conjugated" * V.is_complex
        w.say(f"Multiply matching entries{bar}{weighted}, and add:")
        return cast(Fraction, w.compute(asked, terms_of_product(u, v, weights)))

    @complex_mistake
    def forgetting_the_conjugate(self) -> Fraction:
        return self.inner(self.u, self.v.conjugate())

    @complex_mistake
    def conjugating_the_first_slot(self) -> Fraction:
        return self.inner(self.v, self.u)

    @mistake
    def dot_product_of_the_coordinates(self) -> Fraction:
        return self.u.dot(self.v)
