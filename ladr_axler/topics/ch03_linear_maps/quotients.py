"""3E: translates, quotient spaces and quotient operators."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import accumulate, pairwise
from operator import and_
from typing import Literal, Self

from ...answers import INT, MATRIX, VECTOR, latex
from ...exact import Matrix, Vector, combination, independent, span
from ...givens.maps import LinearMap
from ...givens.requests import for_the_dimension
from ...givens.subspaces import SpanOfList, StatedSubspace
from ...planting.draws import Level, Rng
from ...planting.lattices import sheared
from ...planting.maps import present
from ...planting.natural import natural_operator
from ...planting.ranks import injective_matrix, moduli_at, of_rank, spanning_rows
from ...planting.similarity import disguise_at
from ...planting.spaces import draw_space
from ...planting.subspaces import draw_stated_subspace, state_span
from ...theory.conditions import Conditions
from ...working import maps, powers, rows
from ...working.notation import columns
from ...working.steps import Work
from ...working.terms import Name, Value
from ..base import Topic, Witness, mistake


class QuotientDimension(Topic[int]):
    """The dimension of the quotient by a span, a null space or a range."""

    name, section, kind = "quotient_dimension", "3E", INT
    split_by = "U", "vectors"
    counterpart = "quotient_operator"

    U: StatedSubspace
    asked: Literal["quotient", "span of translates"]
    vectors: tuple[Vector, ...] = ()

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        if level < 5 or rng.chance(2, 3):
            U, codimension = draw_stated_subspace(rng, level)
            return cls(U, "quotient"), codimension
        # The first k rows are independent, so the other five add the rest.
        k, dimension = level // 2, rng.integer(1, 4)
        while not independent(
            (A := of_rank(rng, k + 5, k + 5, k + dimension, moduli_at(level))).C.rows()[:k]
        ):
            pass
        rows = A.matrix.rows()
        U = state_span(rng, level, Matrix(rows[:k]))
        return cls(U, "span of translates", rows[k:]), dimension

    def question(self) -> str:
        asked, given = f"the quotient space ${self.U.ambient_name}/U$", ""
        if self.asked == "span of translates":
            translates = latex.abridged([f"{v} + U" for v in latex.names("v", len(self.vectors))])
            asked = f"the subspace of {asked} spanned by ${translates}$"
            given = f"Let {self.U.ambient.listing('v', self.vectors)} "
        return f"{self.U.define()} {given}{self.worded(*for_the_dimension(asked))}"

    def work(self, w: Work) -> int:
        V = self.U.ambient
        if self.asked == "quotient":
            dim = maps.dimension(w, self.U)
            w.say(f"The quotient has the dimension of ${self.U.ambient_name}$ minus that of $U$:")
            return int(w.compute(Value(V.dim) - dim))
        U = maps.spanning(w, self.U)
        maps.coordinates(w, V, self.vectors, latex.names("v", len(self.vectors)))
        w.say("Take as columns the vectors that span $U$, then the $v_k$, and row reduce:")
        count = sum(k >= len(U) for k in rows.pivots(w, columns(U + self.vectors)))
        w.say(
            f"Each pivot after column {len(U)} adds a dimension beyond $U$, and their number is "
            f"{count}."
        )
        return count

    def solve(self) -> int:
        U = self.U.subspace
        return (U.n if self.asked == "quotient" else (U + span(self.vectors)).dim) - U.dim

    @mistake
    def counting_vectors_or_equations(self) -> int:
        return self.U.apparent_codimension if self.asked == "quotient" else len(self.vectors)


class QuotientOperator(Topic[Matrix]):
    """The matrix of the operator that T induces on the quotient by an invariant subspace."""

    name, section, kind = "quotient_operator", "3E", MATRIX
    split_by = "T", "U", "vectors"

    T: LinearMap
    U: SpanOfList
    vectors: tuple[Vector, ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(3, 3, 4, 4, 5, 6, 7, 8, 9, 10)
        k = rng.integer(max(n // 3, 1), n // 2)
        if rng.chance(2, 5) and (N := natural_operator(rng, level, n, fewest=3)):
            # The start of a Jordan basis spans an invariant subspace. The rest is mixed.
            T, inside, change = N.T, N.vectors[:k], sheared(rng, n - k)
            outside = (Matrix.from_columns(N.vectors[k:]) @ change.inverse).columns()
            quotient = change.operator(N.form.matrix.submatrix(range(k, n), range(k, n)))
        else:
            top = [rng.dense_vector(n, 2).numerators for _ in range(k)]
            quotient = rng.matrix(n - k, n - k, level.pick(4, 4, 3))
            form = Matrix.over(top + [(0,) * k + row for row in quotient.numerators])
            A, basis = disguise_at(rng, level, form)
            T, inside, outside = present(rng, level, A), basis.vectors[:k], basis.vectors[k:]
            if level >= 5:
                inside = spanning_rows(rng, inside, k + rng.integer(0, 1)).rows()
        return cls(T, SpanOfList(T.domain, inside), outside), quotient

    def question(self) -> str:
        translates = latex.abridged([f"{v} + U" for v in latex.names("v", len(self.vectors))])
        vectors = self.T.domain.listing("v", self.vectors)
        request = self.worded(
            f"Find its matrix with respect to the basis ${translates}$, where {vectors}",
            f"Let {vectors} What is the matrix of $T/U$ in the basis ${translates}$ of $V/U$?",
            f"One basis of $V/U$ is ${translates}$, where {vectors} Represent $T/U$ by a matrix.",
        )
        return (
            f"{self.T.define()} {self.U.define_as('U', 'u')} Then $T$ maps $U$ into $U$, so "
            f"$(T/U)(v + U) = Tv + U$ defines an operator $T/U$ on $V/U$. {request} "
            "Column $k$ holds the coordinates of $(T/U)(v_k + U)$ in that basis."
        )

    def work(self, w: Work) -> Matrix:
        M, k = maps.matrix_of(w, self.T), len(self.vectors)
        maps.coordinates(
            w,
            self.T.domain,
            self.vectors + self.U.vectors,
            latex.names("v", k) + latex.names("u", len(self.U.vectors)),
        )
        w.say("Let the columns of $P$ be the $v_k$. Those of $MP$ are their images:")
        images = powers.product(w, "MP", M, w.let("P", columns(self.vectors)))
        w.say("Write each image as a combination of the $v_k$ and then the $u_k$:")
        coordinates = rows.solve(w, columns(self.vectors + self.U.vectors), images.value)
        w.say(f"In $V/U$ the $u_k$ are $0$, so keep only the first {k} rows.")
        return Matrix(coordinates.rows()[:k])

    @mistake
    def corner_of_the_standard_matrix(self) -> Matrix:
        n = self.T.domain.dim
        corner = range(n - len(self.vectors), n)
        return self.T.matrix.submatrix(corner, corner)

    @mistake
    def images_as_rows(self) -> Matrix:
        return self.solution.transpose()


class CommonPointOfTranslates(Witness[Vector]):
    """A vector that lies in each of two or three translates of subspaces."""

    name, section, kind = "common_point_of_translates", "3E", VECTOR
    split_by = "subspaces", "offsets"

    subspaces: tuple[SpanOfList, ...]
    offsets: tuple[Vector, ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = level.pick(2, 3, 4, 5, 5, 6, 7, 8, 9, 10)
        count = 3 if level >= 6 and rng.chance() else 2
        V, basis = draw_space(rng, level, n), injective_matrix(rng, n, n).columns()
        # It needs every vector of the basis, so that no translate is a subspace.
        point = combination(rng.dense_vector(n, 3), basis)
        # Each subspace lacks a block of the basis. Beyond the plane, all have its first vector.
        common = int(n > 2)
        ends = list(accumulate(rng.composition(n - common, count), initial=common))
        subspaces, offsets = [], []
        for start, end in pairwise(ends):
            kept = basis[:start] + basis[end:]
            mixing, step = injective_matrix(rng, len(kept), len(kept)), Vector.zero(len(kept))
            # Beyond the common line, the way back to the point is no single step along the list.
            short = {row[common:] for row in (*mixing.numerators, *(-mixing).numerators)}
            while not any(way := step.numerators[common:]) or way in short:
                step = rng.dense_vector(len(kept), 5 if len(kept) == 2 else 3)
            subspaces.append(SpanOfList(V, (mixing @ Matrix(kept)).rows()))
            offsets.append(point + combination(step, kept))
        return cls(tuple(subspaces), tuple(offsets)), point

    def question(self) -> str:
        V, count = self.subspaces[0].space, len(self.subspaces)
        names = latex.names("U", count)
        spans = [U.define_as(name, letter) for U, name, letter in zip(self.subspaces, names, "uwy")]
        translates = [f"{v} + {U}" for v, U in zip(latex.names("v", count), names)]
        listed = latex.inline(translates)
        request = self.worded(
            f"Give a vector that lies in each of the translates {listed}.",
            f"Show that the translates {listed} meet, by finding a point common to them.",
            f"Find an element of the intersection of the translates {listed}.",
        )
        return (
            f"{V.introduce()} {' '.join(spans)} Let {V.listing('v', self.offsets)} {request} "
            f"Its coordinates must be rational. {V.convention}"
        )

    def work(self, w: Work) -> Vector:
        names = latex.names("v", len(self.offsets))
        maps.coordinates(w, self.subspaces[0].space, self.offsets, names)
        if len(self.subspaces) > 2:
            functionals, values = list[Vector](), list[Fraction]()
            for k, (U, v) in enumerate(zip(self.subspaces, self.offsets), 1):
                functionals += (found := maps.annihilator(w, U, f"U_{k}", brief=True))
                w.say(f"On the translate, they have the same values as at $v_{k}$:")
                values += w.compute(Value(Matrix(found)) * v)
            w.say("Solve all of these equations together:")
            return rows.unknowns(w, Matrix(functionals), Vector(values))
        first, second = (maps.spanning(w, U) for U in self.subspaces)
        v_1, v_2 = map(Name, names, self.offsets)
        w.say("The translates meet if this difference is in $U_1 + U_2$:")
        difference = w.compute(v_2 - v_1)
        w.say("Write it as a combination of the vectors that span $U_1$ and then $U_2$:")
        c = rows.unknowns(w, columns(first + second), difference, len(first))
        w.say(
            "Adding the part in $U_1$ to $v_1$ gives a point that differs from $v_2$ by a vector "
            "of $U_2$:"
        )
        point: Vector = maps.combine(w, Vector([1, *c]), [v_1, *first])
        return point

    def conditions(self, answer: Vector) -> Conditions:
        for k, (v, U) in enumerate(zip(self.offsets, self.subspaces), 1):
            yield f"the vector is in v_{k} + U_{k}", answer - v in U.subspace

    def near_misses(self, answer: Vector) -> Iterator[Vector]:
        yield from super().near_misses(answer)
        for k in range(1, len(self.subspaces)):
            yield from (
                answer + u for u in reduce(and_, [U.subspace for U in self.subspaces[:k]]).basis
            )

    @mistake
    def sum_of_the_offsets(self) -> Vector:
        return combination([1] * len(self.offsets), self.offsets)

    @mistake
    def common_vector_of_the_subspaces(self) -> Vector | None:
        return next(iter((self.subspaces[0].subspace & self.subspaces[1].subspace).basis), None)
