"""9A and 9C: forms and determinants that are known only through invariants."""

from fractions import Fraction
from typing import Self

from ...answers import VECTOR
from ...exact import Polynomial, Vector
from ...givens import constructions as made
from ...givens.chains import Chain, Steps, depth_of
from ...givens.configurations import FormWithFlag
from ...givens.known_operators import ByCharacteristicPolynomial, KnownOperator, OfTwoIdempotents
from ...planting.draws import Level, Rng
from ...planting.realizations import realized
from ...working import characteristics
from ...working.steps import Work
from ..base import mistake
from ..structure import Extremes, Structural


class SignatureExtremes(Extremes):
    """The least and greatest index of a symmetric bilinear form on a subspace, given others."""

    name, section = "signature_extremes", "9A"
    theorem = "A vector of length 0 pairs with another, and the two span a plane with both signs."
    levels = (
        (FormWithFlag(1), 0, 0),
        (FormWithFlag(1), 1, 1),
        (FormWithFlag(1), 1, 1),
        (FormWithFlag(1), 2, 2),
        (FormWithFlag(2), 2, 2),
        (FormWithFlag(2), 3, 2),
        (FormWithFlag(2), 3, 3),
        (FormWithFlag(2), 4, 3),
        (FormWithFlag(3), 4, 3),
        (FormWithFlag(3), 5, 4),
    )


def without_small_zeros(rng: Rng, degree: int, bound: int) -> Polynomial:
    """A monic polynomial whose zeros cannot be found by inspection."""
    while True:
        p = rng.polynomial(degree, bound, monic=True)
        if all(sum(a * x**k for k, a in enumerate(p.numerators)) for x in range(-bound, bound + 1)):
            return p


def draw_idempotents(rng: Rng, planes: int, words: int) -> OfTwoIdempotents:
    coefficients = [rng.integer(-2, 2), *[rng.nonzero(2) for _ in range(words)], *[0] * (5 - words)]
    lines = tuple(rng.integer(0, 2) for _ in range(4))
    return OfTwoIdempotents(without_small_zeros(rng, planes, 4), lines, tuple(coefficients))


def draw_construction(rng: Rng, kind: str) -> made.Construction:
    second = ByCharacteristicPolynomial(without_small_zeros(rng, 2, 3))
    match kind:
        case "shift":
            return made.PolynomialOf(Polynomial([rng.nonzero(3), rng.choice([1, -1, 2])]))
        case "square":
            return made.PolynomialOf(Polynomial.from_zeros(rng.distinct(2, 2)))
        case "inverse":
            return made.Inverse(1)
        case "keep":
            return made.DirectSum(second) if rng.chance() else made.Dual(rng.chance())
        case "product":
            coefficients = rng.choice([(1, 0, 0), (0, 1, -1), (1, rng.nonzero(2), rng.nonzero(2))])
            return made.Product(second, coefficients, "maps" if rng.chance(2, 3) else "tensors")
    pair = rng.choice([(1, 0), (0, 1), (1, rng.nonzero(2))])
    return made.OnForms("symmetric" if rng.chance() else "alternating", pair)


def draw_nearly_symmetric(rng: Rng, level: Level) -> Chain:
    """The forms have too many dimensions to write out, but the polynomial gives a way in.

    But for one term, it is even or odd at level 9, and palindromic at level 10. So at a zero λ, its
    value at −λ, or at 1/λ, is a monomial.
    """
    n, forms = rng.integer(6, 7), made.OnForms("alternating", (0, 1) if level == 9 else (1, 0))
    if level == 9:
        c = [rng.integer(-4, 4) * ((n - k) % 2 == 0) for k in range(n)] + [1]
        c[rng.choice(range(n - 1, 0, -2))] = rng.nonzero(2)
        steps: Steps = (forms, made.Inverse(1))
    else:
        half = [1, *rng.integers(3, 3)]
        c = half + half[n - 4 :: -1]
        c[rng.integer(1, n - 1)] += rng.nonzero(2)
        steps = (forms, made.PolynomialOf(Polynomial([-1, 1])), made.Inverse(1))
    return Chain(ByCharacteristicPolynomial(Polynomial(c)), steps)


def trace_and_determinant(p: Polynomial) -> Vector:
    return Vector([-p.coefficient(p.degree - 1), (-1) ** p.degree * p.coefficient(0)])


class DerivedDeterminant(Structural[Vector]):
    """The trace and determinant of an operator made from ones known by their polynomials."""

    name, section, kind = "derived_determinant", "9C", VECTOR
    theorem = "Two idempotents split a space into lines and planes; a symmetry gives a resultant."
    split_by = ("T",)

    T: Chain

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        if level >= 9:
            return cls(draw_nearly_symmetric(rng, level))
        plan = level.pick(
            *("shift", "square shift", "shift inverse keep", "product", "square forms"),
            *("shift inverse product", "", "inverse"),
        )
        start: KnownOperator = ByCharacteristicPolynomial(
            without_small_zeros(rng, rng.integer(3, 4) if level < 4 else 3, 4)
        )
        if level >= 7:
            start = draw_idempotents(rng, 2, 3 if level == 7 else rng.integer(4, 5))
            _, _, q, pq, qp, _ = start.coefficients
            if -q in (pq, qp):
                # The operator would be triangular on each plane.
                return None
        return cls(Chain(start, tuple(draw_construction(rng, kind) for kind in plan.split())))

    def solve(self) -> Vector:
        return trace_and_determinant(self.T.characteristic)

    def work(self, w: Work) -> Vector:
        p = characteristics.followed(w, self.T)
        w.say(
            f"This has degree ${p.degree}$. The trace is minus its second coefficient, and the "
            f"determinant is {'minus ' * (p.degree % 2)}its constant term."
        )
        return trace_and_determinant(p)

    def certify(self, level: Level) -> Vector | None:
        try:
            T = realized(self.T)
        except ArithmeticError:
            # The chain inverts an operator that has no inverse.
            return None
        answer = T.trace(), T.determinant()
        short = all(0 < abs(x.numerator) * x.denominator < 10**7 for x in answer)
        return Vector(answer) if short else None

    def depth(self) -> int:
        start = self.T.start
        return depth_of(self.T.steps) + 2 * isinstance(start, OfTwoIdempotents)

    def question(self) -> str:
        return (
            f"{self.T.define()} Find the trace and the determinant of ${self.T.last.T}$. Give them "
            "as the pair (trace, determinant)."
        )

    @mistake
    def polynomial_applied_to_the_trace_and_determinant(self) -> Vector | None:
        *steps, last = self.T.steps or [None]
        if not isinstance(last, made.PolynomialOf):
            return None
        before = Chain(self.T.start, self.T.steps[: len(steps)]).characteristic
        return Vector(map(last.q, trace_and_determinant(before)))

    @mistake
    def trace_of_an_inverse_as_a_reciprocal(self) -> Vector | None:
        if self.T.steps[-1:] != (made.Inverse(1),):
            return None
        before = Chain(self.T.start, self.T.steps[:-1]).characteristic
        return Vector(1 / x if x else Fraction(0) for x in trace_and_determinant(before))
