"""4: the division algorithm, and Bézout's identity."""

from functools import reduce
from operator import mul
from typing import Literal, Self

from ...answers import POLYNOMIAL, POLYNOMIALS, Polynomials, latex
from ...exact import Polynomial
from ...givens.formulas import write_product
from ...planting.coprime import euclid_backwards
from ...planting.draws import Level, Rng
from ...theory.polynomials import inverse_modulo
from ...working import calculus
from ...working.steps import Work
from ...working.terms import Name
from ..base import Topic, mistake


class PolynomialDivision(Topic[Polynomial]):
    """The quotient or the remainder when one polynomial is divided by another."""

    name, section, kind = "polynomial_division", "4", POLYNOMIAL
    split_by = "p", "factors"

    asked: Literal["quotient", "remainder"]
    p: Polynomial
    factors: Polynomials
    """The divisor is their product."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomial]:
        m = level.pick(2, 2, 3, 3, 4, 5, 6, 8, 10, 13)
        bound = level.pick(4, 9, 9, 9, 12, 30, 99, 999, 9999)
        degrees = rng.composition(m, rng.integer(1, level.pick(1, 1, 1, 2, 2, 3)))
        factors = [rng.polynomial(d, level.between(4, 12), monic=level < 3) for d in degrees]
        s = reduce(mul, factors)
        q = rng.polynomial(level.pick(1, 2, 3, 4, 5, 7, 9, 12, 16, 22), bound)
        r = rng.polynomial(m - 1, 2 * bound)
        # Doubling or trebling the divisor alone puts fractions in the quotient.
        scale = rng.integer(1, level.pick(1, 1, 1, 1, 3))
        shown = (factors[0] * scale, *factors[1:])
        if rng.chance():
            return cls("quotient", s * q + r, shown), q / scale
        return cls("remainder", s * q + r, shown), r

    def question(self) -> str:
        p, s = latex.polynomial(self.p), write_product(self.factors)
        asked, identity = f"{self.asked} ${self.asked[0]}(x)$", "$p = sq + r$"
        request = self.worded(
            rf"There are unique polynomials $q$ and $r$ with {identity} and $\deg r < \deg s$. "
            f"Find the {asked}.",
            rf"Divide $p$ by $s$, so that {identity} with $\deg r < \deg s$. What is the {asked}?",
            f"The division algorithm gives {identity}, where $r$ has a smaller degree than $s$. "
            f"Determine the {asked}.",
        )
        return f"Let {latex.display(f'p(x) = {p}', f's(x) = {s}')} {request}"

    def _divided_by(self, s: Polynomial) -> Polynomial:
        return self.p // s if self.asked == "quotient" else self.p % s

    def work(self, w: Work) -> Polynomial:
        w.variable, s = "x", self.factors[0]
        if len(self.factors) > 1:
            w.say("Multiply out the divisor:")
            s = calculus.expanded(w, "s", self.factors).value
        quotient, remainder = calculus.divide(w, self.p, s)
        return quotient if self.asked == "quotient" else remainder

    @mistake
    def adding_instead_of_subtracting(self) -> Polynomial:
        s = reduce(mul, self.factors)
        return self._divided_by(2 * Polynomial.monomial(s.degree, s.coefficient(s.degree)) - s)


class BezoutPair(Topic[Polynomials]):
    """The polynomials of least degree that combine two others to their greatest common divisor."""

    name, section, kind = "bezout_pair", "4", POLYNOMIALS.named("r", "s")
    split_by = "p", "q"

    pair: Literal["coprime", "with a common factor"]
    p: Polynomial
    q: Polynomial

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomials]:
        bound, count = level.pick(5, 4, 3, 3, 3, 4, 4, 5), level.pick(1, 2, 2, 3, 3, 4, 5, 6, 7, 9)

        def quotient() -> Polynomial:
            degree = 2 if level >= 3 and rng.chance(1, 4) else 1
            return Polynomial.over([*rng.integers(degree, bound), rng.nonzero(level.between(2, 4))])

        steps = [(quotient(), rng.nonzero(bound) if k else 1) for k in range(count + 1)]
        p, q, r, s = euclid_backwards(steps)
        if rng.chance():
            p, q, r, s = q, p, s, r
        if level >= 5 and rng.chance():
            d = rng.polynomial(rng.integer(1, level // 3), 4, monic=True)
            return cls("with a common factor", p * d, q * d), (r, s)
        return cls("coprime", p, q), (r, s)

    def question(self) -> str:
        p, q = latex.polynomial(self.p), latex.polynomial(self.q)
        opening = f"Let {latex.display(f'p(x) = {p}', f'q(x) = {q}')}"
        if self.pair == "coprime":
            fact, equation = "They have no common complex zero.", "$rp + sq = 1$"
            bounds = rf"$\deg r < {self.q.degree}$ and $\deg s < {self.p.degree}$"
        else:
            fact = "Let $d$ be the monic polynomial of greatest degree that divides both."
            equation = "$rp + sq = d$"
            bounds = r"$\deg r < \deg q - \deg d$ and $\deg s < \deg p - \deg d$"
        request = self.worded(
            f"Find the polynomials $r$ and $s$ with {equation}, {bounds}.",
            f"Solve {equation} for polynomials $r$ and $s$ such that {bounds}.",
            f"Among the polynomials with {bounds}, just one pair satisfies {equation}. Find it.",
        )
        return f"{opening} {fact} {request}"

    def work(self, w: Work) -> Polynomials:
        w.variable = "x"
        return calculus.bezout(w, Name("p", self.p), Name("q", self.q))

    def solve(self) -> Polynomials:
        d = self.p.gcd(self.q)
        r = inverse_modulo(self.p // d, self.q // d)
        return r, (d - r * self.p) // self.q

    @mistake
    def not_dividing_by_the_last_remainder(self) -> Polynomials:
        a, b = self.p, self.q
        while remainder := a % b:
            a, b = b, remainder
        return tuple(f * b.coefficient(b.degree) for f in self.solution)
