"""4: the zeros of a polynomial, and the polynomial with given values."""

from fractions import Fraction
from math import factorial
from typing import Self

from ...answers import MULTISET, POLYNOMIAL, latex
from ...exact import I, Matrix, Multiset, Polynomial, Vector
from ...givens.formulas import write_reading
from ...planting.draws import Level, Rng
from ...planting.functionals import hermite_readings
from ...theory.calculus import INTEGRAL, Reading, read, reading_matrix
from ...working import calculus, polynomials, rows
from ...working.steps import Work
from ...working.terms import Value
from ..base import Topic, mistake


def _real_quadratic(a: int, b: int) -> Polynomial:
    """The monic one whose zeros are a ± bi."""
    return Polynomial([a * a + b * b, -2 * a, 1])


class PolynomialZeros(Topic[Multiset]):
    """The real zeros of a polynomial, with multiplicity."""

    name, section, kind = "polynomial_zeros", "4", MULTISET
    split_by = "p", "nonreal"

    p: Polynomial
    nonreal: tuple[tuple[int, int], ...]
    """The real and imaginary parts of one zero from each conjugate pair."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Multiset]:
        degree = level.pick(2, 3, 4, 5, 6, 7, 8, 9, 11, 13)
        pairs = rng.integer(0, level.pick(0, 0, 0, 1, 1, 1, 2))
        nonreal = tuple((a, rng.nonzero(3)) for a in rng.distinct(pairs, 3))
        real = degree - 2 * pairs
        bound = level.pick(9, 7, 7, 7, 7, 9, 9, 12)
        denominator = level.pick(3, 3, 2, 3, 3, 3, 4, 5)
        zeros: list[Fraction] = []
        for k, m in enumerate(rng.composition(real, real - rng.integer(0, real // 3))):
            q = rng.integer(1, denominator) if k < 2 + level // 3 else 1
            zeros += [Fraction(rng.nonzero(bound), q)] * m
        p = Polynomial.from_zeros(zeros)
        for a, b in nonreal:
            p *= _real_quadratic(a, b)
        p *= p.denominator * rng.nonzero(level.pick(2, 4))
        if level == 1 and max(map(abs, p.numerators)) > 40:
            return cls.plant(rng, level)
        return cls(p, nonreal), Multiset(zeros)

    def question(self) -> str:
        known, zeros = "All of its complex zeros are rational.", "zeros"
        if self.nonreal:
            points = latex.inline(latex.linear(z, ("", "i")) for z in self.nonreal)
            known = (
                f"It vanishes at {points}, and exactly {self.p.degree - 2 * len(self.nonreal)} of "
                "its complex zeros, counted with multiplicity, are rational."
            )
            zeros = "rational zeros"
        request = self.worded(
            f"Find its {zeros}.",
            f"What are the {zeros} of $p$?",
            f"Factor $p$, and list its {zeros}.",
        )
        return f"Let {latex.display(f'p(x) = {latex.polynomial(self.p)}')} {known} {request}"

    def work(self, w: Work) -> Multiset:
        p, w.variable = self.p, "x"
        for a, b in self.nonreal:
            w.say("A nonreal zero of a real polynomial comes with its conjugate. So divide by")
            factors = [Value(Polynomial([-(a + sign * b * I), 1])) for sign in (1, -1)]
            p, _ = calculus.divide(w, p, w.compute(factors[0] * factors[1]))
        return polynomials.zeros(w, p)

    def solve(self) -> Multiset:
        p = self.p
        for a, b in self.nonreal:
            p //= _real_quadratic(a, b)
        return p.zeros()

    @mistake
    def the_constants_of_the_linear_factors(self) -> Multiset:
        return Multiset(-λ for λ in self.solution)

    @mistake
    def each_zero_once(self) -> Multiset | None:
        distinct = Multiset(set(self.solution))
        return None if distinct == self.solution else distinct


class HermiteInterpolation(Topic[Polynomial]):
    """The polynomial with prescribed values, derivatives and integrals."""

    name, section, kind = "hermite_interpolation", "4", POLYNOMIAL
    split_by = "readings", "values"

    readings: tuple[Reading, ...]
    values: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomial]:
        n = level.pick(3, 4, 4, 5, 6, 7, 8, 9, 11, 13)
        p = rng.polynomial(n - 1, level.pick(4, 6, 9, 9, 9, 9, 20, 50, 99))
        while True:
            points = rng.distinct(
                level.pick(2, 2, 3, 3, 3, 3, 4, 4, 5), level.pick(2, 2, 2, 2, 2, 3)
            )
            readings = hermite_readings(rng, points, n)
            if sum(a == 0 for _, a in readings) > level.pick(2, 2, 1, 1, 1, 1, 2):
                continue  # Each condition at 0 gives a coefficient away.
            if level < 4 or rng.chance():
                break
            # Skipping a derivative, or giving an integral, need not determine the polynomial.
            k, a = readings[-1]
            readings = (*readings[:-1], rng.choice([(k + 1, a), (INTEGRAL, rng.integer(1, 2))]))
            if reading_matrix(readings).is_invertible():
                break
        return cls(readings, Vector(read(p, reading) for reading in readings)), p

    def question(self) -> str:
        data = [
            f"{write_reading(r)} = {latex.number(y)}" for r, y in zip(self.readings, self.values)
        ]
        p = f"real polynomial $p(x)$ of degree at most {len(data) - 1}"
        conditions = latex.display(*data)
        return self.worded(
            f"Find the one {p} such that {conditions}",
            f"Exactly one {p} satisfies {conditions} What is it?",
            f"A {p} is known only through the data {conditions} Recover $p(x)$.",
        )

    def work(self, w: Work) -> Polynomial:
        row = calculus.readings(w, self.readings, len(self.readings))
        w.say(
            "These are the rows of a system for the coefficients of $p$, from the constant term up:"
        )
        A = Matrix([row[reading].value for reading in self.readings])
        return Polynomial.from_coordinates(rows.unknowns(w, A, self.values))

    @mistake
    def fitting_only_the_values(self) -> Polynomial:
        readings, values = zip(*[(r, y) for r, y in zip(self.readings, self.values) if r[0] == 0])
        return HermiteInterpolation(readings, Vector(values)).solve()

    @mistake
    def derivatives_as_taylor_coefficients(self) -> Polynomial | None:
        scales = [factorial(max(k, 0)) for k, _ in self.readings]
        values = Vector(c * y for c, y in zip(scales, self.values))
        return HermiteInterpolation(self.readings, values).solve() if max(scales) > 1 else None
