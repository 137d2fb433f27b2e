"""2A: span and linear independence."""

from fractions import Fraction
from typing import Literal, Self

from ...answers import BOOL, RATIONAL, VECTOR, Vectors, latex
from ...exact import Matrix, Polynomial, Vector, combination, independent, null_space
from ...givens.spaces import Euclidean, PolynomialSpace, Space
from ...planting.dependence import draw_list, hyperplane
from ...planting.draws import Level, Rng
from ...planting.spaces import draw_space
from ...theory.conditions import Conditions
from ...working import maps, rows
from ...working.notation import columns
from ...working.steps import Work
from ...working.terms import Name, Value, combined
from ..base import Topic, Witness, mistake


def _dimension(level: Level) -> int:
    return level.pick(2, 3, 4, 5, 6, 7, 8, 9, 10, 12)


def _recentred(p: Polynomial, a: int) -> Polynomial:
    """p(x + a)."""
    return p(Polynomial([a, 1])) if a else p


class LinearIndependence(Topic[bool]):
    """Whether a list of vectors or polynomials is linearly independent."""

    name, section, kind = "linear_independence", "2A", BOOL
    split_by = "space", "expansions"
    counterpart = "dependence_relation"

    space: Space
    expansions: tuple[tuple[Polynomial, int], ...]
    """Each polynomial as the pair (q, a), where it is written as q(x − a).

    In ℝⁿ, a is 0 and the coefficients of q are the coordinates.
    """

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        n, label = level.pick(3, 4, 4, 5, 6, 7, 8, 9, 10, 12), rng.chance()
        vectors = draw_list(rng, level, n, level.pick(3, 3, 4, 5, 6, 7, 8, 9, 10, 11), not label)
        # At a higher degree, another centre would only make the coefficients long.
        centres = [rng.integer(-1, 1) if 4 <= level <= 5 else 0] + [0] * n
        polynomials = map(Polynomial.from_coordinates, vectors)
        expansions = [(_recentred(p, a), a) for p, a in zip(polynomials, centres)]
        V = Euclidean(n) if level == 1 else PolynomialSpace(n)
        return cls(V, tuple(rng.shuffled(expansions))), label

    def question(self) -> str:
        V = self.space
        names = latex.names(V.letter, len(self.expansions))
        variables = {0: "x", 1: "(x - 1)", -1: "(x + 1)"}
        formulas = [
            f"{name}(x) = {latex.polynomial(q, variables[a])}"
            if isinstance(V, PolynomialSpace)
            else f"{name} = {V.write(q.coordinates(V.dim))}"
            for name, (q, a) in zip(names, self.expansions)
        ]
        listed = f"${latex.abridged(names)}$"
        request = self.worded(
            f"Is the list {listed} linearly independent in $V$?",
            f"Determine whether {listed} is a linearly independent list.",
            f"Is {listed} a basis of the subspace of $V$ that it spans?",
        )
        return f"{V.introduce()} Let {latex.display(*formulas)} {request}"

    def work(self, w: Work) -> bool:
        V, w.variable = self.space, "x"
        names, vectors = latex.names(V.letter, len(self.expansions)), []
        for name, (q, a) in zip(names, self.expansions):
            if a:
                w.say(f"Expand the powers in ${name}$:")
                shift = Value(Polynomial([-a, 1]))
                expanded = [(shift**k).value for k in range(q.degree, -1, -1)]
                w.equate(
                    Name(name, _recentred(q, -a)),
                    combined(q.coefficients[::-1], expanded),
                    _recentred(q, -a),
                )
            vectors.append(_recentred(q, -a).coordinates(V.dim))
        maps.coordinates(w, V, vectors, names)
        w.say("Take the vectors as columns.")
        found = rows.is_injective(w, columns(vectors))
        w.say(f"So the list is linearly {'independent' if found else 'dependent'}.")
        return found

    def solve(self) -> bool:
        polynomials = [_recentred(q, -a) for q, a in self.expansions]
        return independent([p.coordinates(self.space.dim) for p in polynomials])

    @mistake
    def no_one_is_a_multiple_of_another(self) -> bool:
        return len({q.monic() for q, _ in self.expansions}) == len(self.expansions)

    @mistake
    def a_repeated_degree_means_dependent(self) -> bool:
        return len({q.degree for q, _ in self.expansions}) == len(self.expansions)


class DependenceRelation(Witness[Vector]):
    """Scalars, not all zero, that combine a dependent list to 0."""

    name, section, kind = "dependence_relation", "2A", VECTOR
    split_by = "space", "vectors"

    space: Space
    vectors: Vectors

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = _dimension(level)
        length = level.pick(3, 3, 4, 5, 5, 6, 7, 8, 9, 11)
        c, A = hyperplane(rng, length, n, level.pick(5, 7, 5, 5, 7, 7, 7, 7, 9))
        return cls(draw_space(rng, level, n), A.columns()), c

    def question(self) -> str:
        m = len(self.vectors)
        terms = [f"{c} {v}" for c, v in zip(latex.names("c", m), latex.names("v", m))]
        total = " + ".join(terms if m <= 4 else [terms[0], r"\dots", terms[-1]])
        listing = self.space.listing("v", self.vectors)
        request = self.worded(
            f"The following list in $V$ is linearly dependent: {listing} Give",
            f"Let {listing} Show that this list is linearly dependent, by finding",
            f"There is a linear relation among the vectors {listing} Find one: that is,",
        )
        return (
            f"{self.space.introduce()} {request} rational numbers "
            f"$({latex.abridged(latex.names('c', m))})$, not all 0, such that ${total} = 0$."
        )

    def work(self, w: Work) -> Vector:
        maps.coordinates(w, self.space, self.vectors, latex.names("v", len(self.vectors)))
        w.say("A relation is in the null space of the matrix whose columns are the vectors:")
        return rows.null_basis(w, columns(self.vectors))[0]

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
        n, bound = _dimension(level), level.pick(5, 5, 7)
        V, (φ, plane) = draw_space(rng, level, n), hyperplane(rng, n, n - 1, bound)
        # The moving vector u + tw must land in the hyperplane, on which φ vanishes.
        first, *rest = plane.rows()
        while True:
            u, w = rng.dense_vector(n, bound), rng.dense_vector(n, bound)
            a, b = φ.dot(u), φ.dot(w)
            if a and b and abs(a) != abs(b) and independent([u, w, *rest]):
                break
        if level >= 4 and rng.chance():
            return cls(V, "span", (u, *rest), first, w), -a / b
        return cls(V, "vector", (first, *rest), u, w), -a / b

    def question(self) -> str:
        names, v = latex.names("u", len(self.vectors)), "v + tw"
        if self.moving == "span":
            names[0], v = "u_1 + tw", "v"
        others = latex.display(f"v = {self.space.write(self.v)}", f"w = {self.space.write(self.w)}")
        span = rf"\operatorname{{span}}({latex.abridged(names)})"
        request = self.worded(
            rf"Find the one real number $t$ for which ${v} \in {span}$.",
            f"For which real number $t$ does ${v}$ lie in ${span}$?",
            f"Exactly one real number $t$ puts ${v}$ in ${span}$. Determine it.",
        )
        listing = self.space.listing("u", self.vectors, end=",")
        return f"{self.space.introduce()} Let {listing} {others} {request}"

    def _coefficients(self) -> Vector:
        return Matrix.from_columns([*self.vectors, self.w]).solve(self.v)

    def work(self, w: Work) -> Fraction:
        names, vectors = [*latex.names("u", len(self.vectors)), "w"], [*self.vectors, self.w]
        maps.coordinates(w, self.space, [*vectors, self.v], [*names, "v"])
        w.say(
            f"Write $v$ as a combination of ${', '.join(names)}$, with coefficients "
            f"${latex.abridged(latex.names('c', len(names)))}$:"
        )
        c = rows.unknowns(w, columns(vectors), self.v)
        if self.moving == "span":
            w.say("A multiple of $u_1 + tw$ must supply the terms in $u_1$ and in $w$, so")
        else:
            w.say("Adding $tw$ must cancel the term in $w$, so")
        t: Fraction = w.let(
            "t", Value(c[-1]) / c[0] if self.moving == "span" else -Value(c[-1])
        ).value
        return t

    @mistake
    def the_coefficient_of_w_in_v(self) -> Fraction:
        return self._coefficients()[-1]

    @mistake
    def making_the_moving_vector_shortest(self) -> Fraction:
        start = self.vectors[0] if self.moving == "span" else self.v
        return -start.dot(self.w) / self.w.dot(self.w)
