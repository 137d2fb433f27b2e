"""1C: which subsets are subspaces."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Self

from ...answers import BOOL, VECTORS, Vectors, latex
from ...exact import Matrix, Polynomial, Scalar, Vector, combination, span
from ...givens.formulas import write_reading
from ...givens.functionals import PolynomialFunctional
from ...givens.given import Given
from ...givens.spaces import PolynomialSpace, Space
from ...givens.subspaces import SpanOfList
from ...planting.dependence import draw_list
from ...planting.draws import Level, Rng
from ...planting.functionals import hermite_readings
from ...planting.lattices import Basis, sheared, small_basis
from ...planting.ranks import spanning_rows
from ...planting.spaces import draw_space
from ...theory.calculus import Reading, reading_matrix
from ...theory.conditions import Conditions
from ...working import calculus, maps, rows
from ...working.notation import columns
from ...working.steps import Work
from ...working.terms import Value, sum_of_products
from ..base import Topic, Witness, mistake

# Each of these cuts a subspace out of N exactly when α and β are linearly dependent on N.
RELATIONS: dict[str, tuple[str, Callable[[int, int], bool]]] = {
    "product": (r"\bigl({}\bigr)\bigl({}\bigr) = 0", lambda α, β: α * β == 0),
    "sign": (r"\bigl({}\bigr)\bigl({}\bigr) \geq 0", lambda α, β: α * β >= 0),
    "squares": (r"\bigl({}\bigr)^2 = \bigl({}\bigr)^2", lambda α, β: α**2 == β**2),
    "cone": (r"\lvert {} \rvert \leq \lvert {} \rvert", lambda α, β: abs(α) <= abs(β)),
    "implication": (r"\text{{if }} {} = 0 \text{{ then }} {} = 0", lambda α, β: α != 0 or β == 0),
}


# Two pairs of values of α and β that are in the relation, though their sum is not.
NOT_CLOSED = {
    "product": ((1, 0), (0, 1)),
    "sign": ((1, 0), (0, -1)),
    "squares": ((1, 1), (1, -1)),
    "cone": ((1, 1), (1, -1)),
    "implication": ((1, 0), (-1, 1)),
}


class GivenSubset(Given):
    space: Space

    def define(self) -> str:
        """Sentences that define a subset S of V."""
        raise NotImplementedError

    def work(self, w: Work) -> bool:
        raise NotImplementedError

    def is_subspace(self) -> bool:
        raise NotImplementedError


def _contains(w: Work, U: SpanOfList, name: str, vectors: Vectors, described: str) -> bool:
    maps.coordinates(w, U.space, U.vectors + vectors)
    w.say(f"Take as columns the vectors that span ${name}$, then {described}, and row reduce:")
    inside = rows.pivots(w, columns(U.vectors + vectors))[-1] < len(U.vectors)
    w.say(
        f"No pivot comes after column {len(U.vectors)}, so what follows it is in ${name}$."
        if inside
        else f"A pivot comes after column {len(U.vectors)}, and its vector is not in ${name}$."
    )
    return inside


class UnionOfSpans(GivenSubset, tag="UnionOfSpans"):
    split_by = "space", "U", "W"

    U: SpanOfList
    W: SpanOfList

    def define(self) -> str:
        U, W = self.U.define_as("U"), self.W.define_as("W")
        return rf"{U} {W} Let $S = U \cup W$."

    def work(self, w: Work) -> bool:
        w.say("A union of two subspaces is a subspace exactly when one contains the other.")
        first, second = sorted([("U", self.U), ("W", self.W)], key=lambda S: -len(S[1].vectors))
        for (large, L), (small, S) in (first, second), (second, first):
            if _contains(w, L, large, S.vectors, f"those that span ${small}$"):
                w.say(f"So ${large}$ contains ${small}$, and $S$ is the subspace ${large}$.")
                return True
        w.say("Neither contains the other, so $S$ is not a subspace.")
        return False

    def is_subspace(self) -> bool:
        U, W = self.U.subspace, self.W.subspace
        return U <= W if U.dim <= W.dim else W <= U


class TranslateOfSpan(GivenSubset, tag="TranslateOfSpan"):
    split_by = "space", "v", "U"

    v: Vector
    U: SpanOfList

    def define(self) -> str:
        v = latex.display(f"v = {self.space.write(self.v)}")
        return rf"{self.U.define_as('U')} Let $S = \{{v + u : u \in U\}}$, where {v}"

    def work(self, w: Work) -> bool:
        w.say("If $v$ is in $U$, then $S$ is $U$. If not, then $S$ does not even contain $0$.")
        inside = _contains(w, self.U, "U", (self.v,), "$v$")
        w.say("So $S$ is the subspace $U$." if inside else "So $S$ is not a subspace.")
        return inside

    def is_subspace(self) -> bool:
        return self.v in self.U.subspace


class NonlinearLocus(GivenSubset, tag="NonlinearLocus"):
    """Where all rows but the last two vanish, and those two, α and β, are in the relation.

    The rows combine the readings of a polynomial or, if there are none, the coordinates.
    """

    split_by = "space", "readings", "rows"

    readings: tuple[Reading, ...]
    rows: Matrix
    relation: str

    @cached_property
    def functionals(self) -> Matrix:
        return self.rows @ reading_matrix(self.readings) if self.readings else self.rows

    def with_values(self, values: Vector) -> Vector:
        """The vector whose readings, or coordinates, are these."""
        return _interpolation(self.readings) @ values if self.readings else values

    def define(self) -> str:
        symbols = [*map(write_reading, self.readings)] or self.space.variables
        *linear, α, β = [latex.linear(row, symbols) for row in self.rows.rows()]
        conditions = [f"{φ} = 0" for φ in linear] + [RELATIONS[self.relation][0].format(α, β)]
        return (
            f"Let $S$ be the set of all ${'p' if self.readings else self.space.generic}$ in $V$ "
            f"that satisfy each of these conditions: {latex.display(*conditions)}"
        )

    def __contains__(self, v: Vector) -> bool:
        *linear, α, β = (self.functionals @ v).numerators  # Each relation ignores their scale.
        return not any(linear) and RELATIONS[self.relation][1](α, β)

    def coefficients(self, w: Work) -> Matrix:
        w.say(
            r"Call the two expressions in the last condition $\alpha$ and $\beta$, and let $N$ be "
            "the subspace where the other conditions hold."
        )
        if not self.readings:
            return self.rows
        V, zero = self.space, Polynomial([])
        members = [PolynomialFunctional(V, row, self.readings, zero) for row in self.rows.rows()]
        return calculus.rows_of(w, members)

    def work(self, w: Work) -> bool:
        A = self.coefficients(w).transpose()
        w.say(r"Take as columns the coefficients of those conditions, of $\alpha$ and of $\beta$:")
        if rows.pivots(w, A)[-2:] == (A.width - 2, A.width - 1):
            u, v = NOT_CLOSED[self.relation]
            w.say(
                r"The last two columns have pivots, so $(\alpha, \beta)$ takes every pair of "
                "values "
                f"on $N$. Vectors with the values ${u}$ and ${v}$ are in $S$, but their sum is not."
            )
            return False
        w.say(
            r"One of the last two columns has no pivot, so on $N$ both $\alpha$ and $\beta$ are "
            "multiples of one functional. The last condition then holds on all of $N$, or just "
            "where that functional is $0$. Either way, $S$ is a subspace."
        )
        return True

    def is_subspace(self) -> bool:
        functionals = self.functionals.rows()
        return span(functionals).dim < span(functionals[:-2]).dim + 2


@lru_cache(maxsize=256)
def _interpolation(readings: tuple[Reading, ...]) -> Matrix:
    return reading_matrix(readings).inverse()


class SubspaceTest(Topic[bool]):
    """Whether a union, a translate or a set with a nonlinear condition is a subspace."""

    name, section, kind = "subspace_test", "1C", BOOL
    split_by = ("S",)
    counterpart = "closure_counterexample"

    S: GivenSubset

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        n = level.pick(3, 4, 4, 5, 6, 7, 8, 9, 10, 12)
        rank = level.pick(2, 2, 3, 4, 5, 6, 7, 8, 9, 10)
        # In every form, S is a subspace exactly when v is in the span of the other vectors.
        space, label = draw_space(rng, level, n), rng.chance()
        v, *vectors = draw_list(rng, level, n, rank + 1, dependent=label)
        if rng.chance():
            relation = rng.choice([*RELATIONS])
            return cls(NonlinearLocus(space, (), Matrix([*vectors, v]), relation)), label
        U = SpanOfList(space, tuple(vectors))
        if rng.chance():
            return cls(TranslateOfSpan(space, v, U)), label
        # W is the smaller, and only one of its vectors can be outside U.
        others = [combination(rng.dense_vector(rank, 1), vectors) for _ in range((rank + 1) // 2)]
        others[0] = others[0] + v if rank > 2 else v
        W = SpanOfList(space, tuple(rng.shuffled(others)))
        return cls(UnionOfSpans(space, *rng.shuffled([U, W]))), label

    def question(self) -> str:
        request = self.worded(
            "Is $S$ a subspace of $V$?",
            "Determine whether $S$ is a subspace of $V$.",
            "With the addition and scalar multiplication of $V$, is $S$ a vector space?",
        )
        return f"{self.S.space.introduce()} {self.S.define()} {request}"

    def work(self, w: Work) -> bool:
        return self.S.work(w)

    def solve(self) -> bool:
        return self.S.is_subspace()

    @mistake
    def containing_zero_is_enough(self) -> bool | None:
        return None if isinstance(self.S, TranslateOfSpan) else True

    @mistake
    def it_does_not_look_linear(self) -> bool:
        return False


class ClosureCounterexample(Witness[Vectors]):
    """Two members of a set whose sum is outside it."""

    name, section, kind = "closure_counterexample", "1C", VECTORS.named("u", "w")
    split_by = "S", "total"

    S: NonlinearLocus
    total: Vector | None
    """Prescribed where S is a union of two subspaces, since almost any member of each would do."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.pick(3, 4, 4, 5, 6, 7, 8, 9, 10, 12)
        linear = level.pick(1, 1, 2, 2, 3, 4, 5, 6, 7, 9)
        V, readings = draw_space(rng, level, n), tuple[Reading, ...]()
        if isinstance(V, PolynomialSpace) and n <= 6:
            # A condition joins just two or three values, and the work is to interpolate.
            readings = hermite_readings(rng, rng.sample((-1, 0, 1), 2 if n < 5 else 3), n)
            sparse, D = sheared(rng, n), Matrix.diagonal(rng.dense_vector(n, 3))
            basis = Basis(D @ sparse.matrix, sparse.inverse @ D.inverse())
            rows = basis.vectors[: linear + 2]
        else:
            basis = small_basis(rng, level, n)
            rows = spanning_rows(rng, basis.vectors[:linear]).rows() + basis.vectors[linear:][:2]
        relation = rng.choice(("product", "squares", "implication"))
        S = NonlinearLocus(V, readings, Matrix(rows), relation)
        a, b = rng.dense_vector(2, level.pick(3, 4)).numerators
        values_of_α_and_β = {
            "product": [(a, 0), (0, b)],
            "squares": [(a, a), (b, -b)],
            "implication": [(a, 0), (-a, b)],
        }[relation]
        u, w = (
            S.with_values(
                combination([*pair, *rng.integers(n - linear - 2, 2)], basis.duals[linear:])
            )
            for pair in values_of_α_and_β
        )
        scale = (u + w).denominator
        total = None if relation == "implication" else (u + w) * scale
        return cls(S, total), (u * scale, w * scale)

    def question(self) -> str:
        space, goal = self.S.space, "whose sum is not in $S$."
        if self.total is not None:
            total = latex.display(f"u + w = {space.write(self.total)}", end=",")
            goal = f"such that {total} which is not in $S$."
        request = self.worded(
            "Show that $S$ is not closed under addition: give",
            "The set $S$ is not a subspace of $V$. To prove it, find",
            "Disprove the claim that $S$ is a subspace of $V$, by exhibiting",
        )
        return (
            f"{space.introduce()} {self.S.define()} {request} $u$ and $w$ in $S$ {goal} "
            f"{space.convention}"
        )

    def work(self, w: Work) -> Vectors:
        A, (first, second) = self.S.coefficients(w), NOT_CLOSED[self.S.relation]

        def with_values(name: str, pair: tuple[Scalar, Scalar]) -> Vector:
            w.say(
                rf"Solve for ${name}$ in $N$ where $(\alpha, \beta)$ is "
                f"${latex.vector(Vector(pair))}$:"
            )
            return rows.unknowns(w, A, Vector([0] * (A.height - 2) + [*pair]))

        if self.total is None:
            w.say(
                f"The pairs ${first}$ and ${second}$ meet the last condition, but their sum does "
                "not."
            )
            return with_values("u", first), with_values("w", second)
        maps.coordinates(w, self.S.space, [self.total])
        w.say(r"At the given sum, $\alpha$ and $\beta$ have the values")
        a, b = (w.compute(sum_of_products(row, self.total)) for row in A.rows()[-2:])
        w.say("Split them into two pairs that meet the last condition:")
        share = w.compute((Value(a) + b) / 2) if first[1] else a
        part = Vector(first) * share
        w.equate(Vector([a, b]), Value(part) + (Vector([a, b]) - part))
        u = with_values("u", (part[0], part[1]))
        w.say("The rest of the sum is in $N$ too, and has the second pair of values:")
        return u, w.let("w", Value(self.total) - u).value

    def conditions(self, answer: Vectors) -> Conditions:
        u, w = answer
        yield "u is in S", u in self.S
        yield "w is in S", w in self.S
        yield "u + w is not in S", u + w not in self.S
        if self.total is not None:
            yield "u + w is the given vector", u + w == self.total

    def near_misses(self, answer: Vectors) -> Iterator[Vectors]:
        yield from super().near_misses(answer)
        yield answer[0] * 2, answer[1] * 2

    @mistake
    def halving_the_sum(self) -> Vectors | None:
        return None if self.total is None else (self.total / 2, self.total / 2)

    @mistake
    def any_two_solutions_of_the_linear_conditions(self) -> Vectors:
        return span(self.S.functionals.rows()[:-2]).annihilator().basis[:2]
