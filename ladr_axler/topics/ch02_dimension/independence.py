"""2A: span and linear independence."""

from fractions import Fraction
from math import gcd
from operator import mul
from typing import Literal, Self

from ...answers import BOOL, RATIONAL, VECTOR, Vectors, latex
from ...exact import Matrix, Polynomial, Vector, combination, independent, null_space
from ...givens.spaces import PolynomialSpace, Space
from ...planting.dependence import draw_dependence
from ...planting.draws import Level, Rng
from ...planting.spaces import draw_space
from ...theory.conditions import Conditions
from ..base import Topic, Witness, mistake


def _size(level: Level) -> tuple[int, int]:
    """The dimension of the space, and the rank of the planted list."""
    return level.pick(3, 4, 4, 5, 6, 7, 8, 9, 10, 12), level.pick(2, 2, 3, 3, 4, 5, 6, 7, 8, 10)


def _recentred(p: Polynomial, a: int) -> Polynomial:
    """p(x + a)."""
    return p(Polynomial([a, 1])) if a else p


class LinearIndependence(Topic[bool]):
    """Whether a list of polynomials is linearly independent."""

    name, section, kind = "linear_independence", "2A", BOOL
    split_by = "space", "expansions"
    counterpart = "dependence_relation"

    space: Space
    expansions: tuple[tuple[Polynomial, int], ...]
    """Each polynomial as the pair (q, a), where it is written as q(x − a)."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        n, rank = _size(level)
        label, planted = rng.chance(), draw_dependence(rng, n, rank, level.between(2, 6))
        vectors = [*planted.vectors, planted.probe(rng, inside=not label)]
        shifted = level.pick(0, 0, 0, 0, 1, 1, 2, 2, 3)
        centres = [rng.nonzero(1) if k < shifted else 0 for k in range(rank + 1)]
        polynomials = map(Polynomial.from_coordinates, vectors)
        expansions = [(_recentred(p, a), a) for p, a in zip(polynomials, centres)]
        return cls(PolynomialSpace(n), tuple(rng.shuffled(expansions))), label

    def question(self) -> str:
        names = latex.names("p", len(self.expansions))
        variables = {0: "x", 1: "(x - 1)", -1: "(x + 1)"}
        formulas = [
            f"{name}(x) = {latex.polynomial(q, variables[a])}"
            for name, (q, a) in zip(names, self.expansions)
        ]
        return (
            f"{self.space.introduce()} Let {latex.display(*formulas)} "
            f"Is the list ${latex.abridged(names)}$ linearly independent in $V$?"
        )

    def solve(self) -> bool:
        polynomials = [_recentred(q, -a) for q, a in self.expansions]
        return independent([p.coordinates(self.space.dim) for p in polynomials])

    @mistake
    def no_one_is_a_multiple_of_another(self) -> bool:
        return len({q.monic() for q, _ in self.expansions}) == len(self.expansions)

    @mistake
    def a_repeated_degree_means_dependent(self) -> bool:
        return len({q.degree for q, _ in self.expansions}) == len(self.expansions)


def _solution(rng: Rng, c: list[int], bound: int) -> list[int]:
    """Nonzero x with c · x = 0. All its entries have the same bound, so that none stands out."""
    while True:
        x = rng.integers(len(c), bound)
        excess = sum(map(mul, c, x))
        slots = [k for k, a in enumerate(c) if excess % a == 0 and abs(x[k] - excess // a) <= bound]
        if slots:
            k = rng.choice(slots)
            x[k] -= excess // c[k]
            if any(x):
                return x


class DependenceRelation(Witness[Vector]):
    """Scalars, not all zero, that combine a dependent list to 0."""

    name, section, kind = "dependence_relation", "2A", VECTOR
    split_by = "space", "vectors"

    space: Space
    vectors: Vectors

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n, rank = _size(level)
        bound = level.pick(7, 7, 5, 5, 5, 5, 7, 7, 9)
        # No coefficient is ±1, so no vector is an integer combination of the others.
        c = [0]
        while gcd(*c) != 1:
            c = [rng.nonzero(1) * rng.integer(2, bound) for _ in range(rank + 1)]
        while True:
            A = Matrix.over([_solution(rng, c, bound) for _ in range(n)])
            if A.rank() == rank:
                return cls(draw_space(rng, level, n), A.columns()), Vector.over(c)

    def question(self) -> str:
        m = len(self.vectors)
        terms = [f"{c} {v}" for c, v in zip(latex.names("c", m), latex.names("v", m))]
        total = " + ".join(terms if m <= 4 else [terms[0], r"\dots", terms[-1]])
        return (
            f"{self.space.introduce()} The following list in $V$ is linearly dependent: "
            f"{self.space.listing('v', self.vectors)} Give rational numbers "
            f"$({latex.abridged(latex.names('c', m))})$, not all 0, such that ${total} = 0$."
        )

    def conditions(self, answer: Vector) -> Conditions:
        yield "the numbers are not all 0", bool(answer)
        yield "the combination is 0", not combination(answer, self.vectors)

    @mistake
    def the_last_vector_left_on_the_other_side(self) -> Vector:
        *first, last = null_space(Matrix.from_columns(self.vectors)).basis[0]
        return Vector([*first, -last])


class SpanParameter(Topic[Fraction]):
    """The value of a parameter that puts a vector in a span."""

    name, section, kind = "span_parameter", "2A", RATIONAL
    split_by = "space", "vectors", "v", "w"

    space: Space
    moving: Literal["vector", "span"]
    vectors: Vectors
    v: Vector
    w: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        n, rank = _size(level)
        space = draw_space(rng, level, n)
        p = q = 0
        while gcd(p, q) != 1:
            p, q = rng.nonzero(level.pick(15, 15, 30)), rng.integer(1, level.pick(2, 3, 7))
        while True:
            planted, step = draw_dependence(rng, n, rank, level.between(4, 9)), rng.vector(n, 1)
            first, *rest = planted.vectors
            # Adding a vector of the span leaves t alone, and hides its denominator.
            w = q * step + combination(rng.dense_vector(rank - 1, 1), rest)
            if planted.functional.dot(step) and gcd(*w.numerators) == 1:
                break
        v, t = planted.member, Fraction(p, q)
        if level >= 4 and rng.chance():
            return cls(space, "span", (first - p * step, *rest), v, w), t
        return cls(space, "vector", planted.vectors, v - p * step, w), t

    def question(self) -> str:
        names, v = latex.names("u", len(self.vectors)), "v + tw"
        if self.moving == "span":
            names[0], v = "u_1 + tw", "v"
        others = latex.display(f"v = {self.space.write(self.v)}", f"w = {self.space.write(self.w)}")
        return (
            f"{self.space.introduce()} Let {self.space.listing('u', self.vectors, end=',')} "
            f"{others} Find the one real number $t$ for which "
            rf"${v} \in \operatorname{{span}}({latex.abridged(names)})$."
        )

    def _coefficients(self) -> Vector:
        return Matrix.from_columns([*self.vectors, self.w]).solve(self.v)

    def solve(self) -> Fraction:
        c = self._coefficients()
        return c[-1] / c[0] if self.moving == "span" else -c[-1]

    @mistake
    def the_coefficient_of_w_in_v(self) -> Fraction:
        return self._coefficients()[-1]

    @mistake
    def making_the_moving_vector_shortest(self) -> Fraction:
        start = self.vectors[0] if self.moving == "span" else self.v
        return -start.dot(self.w) / self.w.dot(self.w)
