"""2B: bases."""

from functools import cached_property
from itertools import zip_longest
from typing import Literal, Self

from ...answers import POLYNOMIALS, VECTOR, Polynomials, Vectors, latex
from ...exact import Matrix, Polynomial, Subspace, Vector, combination, null_space
from ...givens.formulas import write_product, write_reading
from ...givens.functionals import PolynomialFunctional
from ...givens.requests import for_a_basis
from ...givens.spaces import PolynomialSpace, Space
from ...planting.draws import Level, Rng
from ...planting.ranks import injective_matrix
from ...planting.spaces import draw_space
from ...theory.calculus import INTEGRAL, Reading, read, reading_row
from ...theory.conditions import Conditions, basis_of
from ...theory.polynomials import linear_factor
from ...working import calculus, maps, rows
from ...working.notation import columns
from ...working.steps import Work
from ...working.terms import Name, Value
from ..base import Topic, Witness, mistake

Equation = tuple[tuple[int, Reading], ...]
"""The terms of a combination of readings that must be 0."""


def _multiples(zeros: tuple[tuple[int, int], ...], count: int) -> list[Polynomial]:
    """Z, xZ, x²Z, …, where Z is the monic polynomial with these zeros and multiplicities."""
    Z = Polynomial.from_zeros(a for a, m in zeros for _ in range(m))
    return [Polynomial.over((0,) * k + Z.numerators) for k in range(count)]


def _cut(basis: list[Polynomial], condition: Equation) -> list[Polynomial]:
    """A basis of the part of their span that meets a condition of two terms. All are integral."""
    (a, first), (b, second) = condition
    reads = Vector([read(p, reading) for p in basis for reading in (first, second)]).numerators
    values = [a * x + b * y for x, y in zip(reads[::2], reads[1::2])]
    k = next((k for k, value in enumerate(values) if value), None)
    if k is None:
        return basis
    pivot, x = basis[k].numerators, values[k]
    rest = [
        Vector.over([x * a - y * b for a, b in zip_longest(p.numerators, pivot, fillvalue=0)])
        for j, (p, y) in enumerate(zip(basis, values))
        if j != k
    ]
    return [Polynomial.from_coordinates(v.primitive()) for v in rest]


class SubspaceBasis(Witness[Polynomials]):
    """A basis of the polynomials that meet conditions on values, derivatives and integrals."""

    name, section, kind = "subspace_basis", "2B", POLYNOMIALS
    split_by = "space", "zeros", "equations"
    stored_as = (("equations", "conditions"),)
    theorem = (
        "From level 6, half of the tasks prescribe up to 12 zeros with multiplicity, which are "
        "a factor to take out and not equations to solve."
    )

    space: Space
    zeros: tuple[tuple[int, int], ...]
    """Pairs of a point and the least multiplicity there."""
    equations: tuple[Equation, ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Polynomials]:
        points = rng.shuffled(range(-3, 4) if level == 2 or level > 5 else range(-2, 3))
        if level >= 6 and rng.chance():
            orders, count, kinds = rng.composition(level + 2, 3), level - 5, [0, 0, 1]
        else:
            orders, count = [level.pick(1, 1, 2, 1)], level.pick(1, 1, 1, 2, 3, 4, 5, 6, 7, 8)
            kinds = [0, 0, 1, 2, INTEGRAL][: level + 2]
        zeros, free = tuple(sorted(zip(points, orders))), points[len(orders) :]
        readings = [(k, a) for k in kinds for a in free if k != INTEGRAL or a > 0]
        bound = level.pick(3, 5)
        conditions: list[Equation] = []
        while len(conditions) < count:
            first, second = rng.sample(readings, 2)
            if first != second:
                conditions.append(((rng.integer(1, bound), first), (rng.nonzero(bound), second)))
        basis = _multiples(
            zeros, count + rng.integer(level.pick(1, 2), level.pick(1, 2, 2, 3, 3, 2))
        )
        space = PolynomialSpace(basis[-1].degree + 1)
        for condition in conditions:
            basis = _cut(basis, condition)
        return cls(space, zeros, tuple(conditions)), tuple(basis)

    def question(self) -> str:
        lines = [
            " = ".join([*(write_reading((k, a)) for k in range(m)), "0"])
            if m <= 4
            else rf"p({a}) = p'({a}) = \dots = {write_reading((m - 1, a))} = 0"
            for a, m in self.zeros
        ]
        for condition in self.equations:
            coefficients, readings = zip(*condition)
            lines.append(f"{latex.linear(coefficients, map(write_reading, readings))} = 0")
        return (
            f"{self.space.introduce()} Let $U$ be the subspace of all $p$ in $V$ such that "
            f"{latex.display(*lines)} {self.worded(*for_a_basis('$U$'))} "
            "Its polynomials must have rational coefficients."
        )

    @cached_property
    def U(self) -> Subspace:
        n = self.space.dim
        rows = [reading_row(k, a, n) for a, m in self.zeros for k in range(m)]
        for condition in self.equations:
            coefficients, readings = zip(*condition)
            rows.append(combination(coefficients, [reading_row(*r, n) for r in readings]))
        return null_space(Matrix.over([row.numerators for row in rows]))

    def work(self, w: Work) -> Polynomials:
        V, w.variable = self.space, "x"
        factors = [Polynomial([-a, 1]) for a, m in self.zeros for _ in range(m)]
        w.say("The prescribed zeros say that $p$ is a multiple of")
        Z = calculus.expanded(w, "Z", factors)
        multiples = [p.coordinates(V.dim) for p in _multiples(self.zeros, V.dim - len(factors))]
        names = [f"{latex.power('x', k)}{Z.text}" for k in range(len(multiples))]
        w.say(f"Its multiples in $V$ have the basis ${latex.abridged(names)}$.")
        maps.coordinates(w, V, multiples, names)
        functionals = [
            PolynomialFunctional(
                V, Vector(c for c, _ in terms), tuple([r for _, r in terms]), Polynomial([])
            )
            for terms in self.equations
        ]
        F = calculus.rows_of(w, functionals)
        w.say("Apply each remaining condition, as a row, to each of these multiples, as a column:")
        x = Value(F) * columns(multiples)
        values = w.compute(x) if V.dim <= rows.LISTED else w.compute(x, x.value)
        w.say("The null space of this matrix holds the combinations that are in $U$:")
        relations = rows.null_basis(w, values)
        w.say("So these are a basis of $U$:")
        basis = list(map(Name, names, map(Polynomial.from_coordinates, multiples)))
        return tuple([maps.combine(w, c, basis) for c in relations])

    def conditions(self, answer: Polynomials) -> Conditions:
        n = self.space.dim
        yield "each polynomial is in V", all(p.degree < n for p in answer)
        yield from basis_of("U", self.U, [p.coordinates(n) for p in answer])

    @mistake
    def using_only_the_zeros(self) -> Polynomials:
        return tuple(_multiples(self.zeros, self.U.dim))


def _product_basis(rng: Rng, n: int) -> list[list[int]]:
    """The zeros of each polynomial in a basis of Newton's, Lagrange's or Bernstein's kind."""
    a, b = rng.distinct(2, 3)
    nodes = rng.distinct(n, n // 2 + 1)
    newton = [nodes[:k] for k in range(n)]
    lagrange = [nodes[:k] + nodes[k + 1 :] for k in range(n)]
    bernstein = [[a] * k + [b] * (n - 1 - k) for k in range(n)]
    return rng.choice([newton, lagrange, bernstein])


def _factors(b: Vector) -> list[Polynomial]:
    return list(map(linear_factor, Polynomial.from_coordinates(b).zeros()))


class BasisCoordinates(Topic[Vector]):
    """The coordinates of a vector in a given basis."""

    name, section, kind = "basis_coordinates", "2B", VECTOR
    split_by = "space", "basis", "v"

    space: Space
    written: Literal["expanded", "factored"]
    basis: Vectors
    v: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = level.pick(2, 3, 4, 4, 5, 6, 7, 8, 10, 12)
        c = rng.dense_vector(n, level.pick(4, 5, 5, 9, 9, 9, 20, 50, 99))
        if 3 <= level <= 9 and rng.chance(1, 3):
            basis = tuple(Polynomial.from_zeros(z).coordinates(n) for z in _product_basis(rng, n))
            return cls(PolynomialSpace(n), "factored", basis, combination(c, basis)), c
        basis = injective_matrix(rng, n, n).rows()
        return cls(draw_space(rng, level, n), "expanded", basis, combination(c, basis)), c

    def _write(self, b: Vector) -> str:
        if self.written == "expanded":
            return self.space.write(b)
        return write_product(_factors(b))

    def question(self) -> str:
        n = self.space.dim
        basis = [f"{name} = {self._write(b)}" for name, b in zip(latex.names("b", n), self.basis)]
        c, v = f"$({latex.abridged(latex.names('c', n))})$", f"v = {self.space.write(self.v)}"
        request = self.worded(
            f"Find the coordinates {c}, where $c_k$ is the coefficient of $b_k$, of "
            f"{latex.display(v)}",
            f"Write {latex.display(v, end='')} as a linear combination of this basis, and give "
            f"the list {c} in which $c_k$ multiplies $b_k$.",
            rf"Let {latex.display(v)} Which scalars {c} satisfy $v = \sum_k c_k b_k$?",
        )
        return f"{self.space.introduce()} Here is a basis of $V$: {latex.display(*basis)} {request}"

    def work(self, w: Work) -> Vector:
        V, names, w.variable = self.space, latex.names("b", self.space.dim), "x"
        if self.written == "factored" and not w.silent:
            w.say("Multiply out the basis:")
            for name, b in zip(names, self.basis):
                w.compute(
                    Name(name, Polynomial.from_coordinates(b)), calculus.product_of(_factors(b))
                )
        maps.coordinates(w, V, [*self.basis, self.v], [*names, "v"])
        w.say(r"Each coordinate of $\sum_k c_k b_k$ must be that of $v$:")
        return rows.unknowns(w, Matrix.from_columns(self.basis), self.v)

    @mistake
    def basis_vectors_as_rows(self) -> Vector:
        return Matrix(self.basis).solve(self.v)

    @mistake
    def multiplying_instead_of_solving(self) -> Vector:
        return combination(self.v, self.basis)
