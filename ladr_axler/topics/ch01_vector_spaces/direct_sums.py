"""1C: sums of subspaces, direct or not."""

from functools import reduce
from itertools import accumulate, cycle, pairwise
from operator import add
from typing import Self

from ...answers import VECTOR, VECTORS, Vectors, latex
from ...exact import Matrix, Vector, combination
from ...givens.spaces import Space
from ...givens.subspaces import SpanOfList, SubspaceOfList
from ...planting.draws import Level, Rng
from ...planting.lattices import Basis, small_basis
from ...planting.ranks import spanning_rows
from ...planting.spaces import draw_space
from ...planting.subspaces import by_equations, give_subspace
from ...theory.conditions import Conditions
from ...theory.inner_products import projection
from ...working import maps, rows
from ...working.notation import columns
from ...working.steps import Work
from ...working.terms import sum_of_products, total
from ..base import Topic, Witness, mistake


def _summands(
    rng: Rng, level: Level, V: Space, basis: Basis, dims: tuple[int, ...]
) -> tuple[list[SubspaceOfList], list[Vector]]:
    """The spans of successive stretches of the basis, and a nonzero vector from each."""
    stretches = [range(a, b) for a, b in pairwise([0, *accumulate(dims)])]
    subspaces = [
        give_subspace(rng, V, basis, slots, not slots.start and by_equations(rng, level))
        for slots in stretches
    ]
    # No coefficient is ±1 and neighbours differ, or a part could be read off the prompt.
    sizes = cycle(rng.shuffled(range(2, level.pick(5, 6, 8))))
    terms = [rng.nonzero(1) * size * v for size, v in zip(sizes, basis.vectors)]
    parts = [reduce(add, terms[slots.start : slots.stop]) for slots in stretches]
    return subspaces, parts


def _define(space: Space, subspaces: tuple[SubspaceOfList, ...]) -> str:
    definitions = [
        U.define_as(name) for name, U in zip(latex.names("U", len(subspaces)), subspaces)
    ]
    return " ".join([space.introduce(), *definitions])


def _spanning(w: Work, subspaces: tuple[SubspaceOfList, ...]) -> list[Vectors]:
    return [maps.spanning(w, U, f"U_{k}") for k, U in enumerate(subspaces, 1)]


class DirectSumPart(Topic[Vector]):
    """The part of a vector that lies in one summand of a direct sum."""

    name, section, kind = "direct_sum_parts", "1C", VECTOR
    split_by = "space", "summands", "v"

    space: Space
    summands: tuple[SubspaceOfList, ...]
    v: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        dims = level.pick(
            *[(1, 1), (2, 1), (2, 2), (2, 2), (3, 2)],
            *[(2, 2, 2), (3, 2, 2), (4, 2, 2), (4, 3, 3), (5, 3, 2, 2)],
        )
        V = draw_space(rng, level, sum(dims))
        summands, parts = _summands(rng, level, V, small_basis(rng, level, V.dim), dims)
        return cls(V, tuple(summands), reduce(add, parts)), parts[0]

    def question(self) -> str:
        m = len(self.summands)
        direct_sum, parts = r" \oplus ".join(latex.names("U", m)), " + ".join(latex.names("u", m))
        v = latex.display(f"v = {self.space.write(self.v)}", end="")
        request = self.worded(
            f"Then $V = {direct_sum}$, so {v} equals ${parts}$ for exactly one choice of each "
            "$u_k$ in $U_k$. Find $u_1$.",
            f"Given that $V = {direct_sum}$, write {v} as ${parts}$ with each $u_k$ in $U_k$. "
            "What is $u_1$?",
            f"Determine the component in $U_1$ of {v} with respect to the decomposition "
            f"$V = {direct_sum}$.",
        )
        return f"{_define(self.space, self.summands)} {request} {self.space.convention}"

    def work(self, w: Work) -> Vector:
        lists = _spanning(w, self.summands)
        vectors = [u for part in lists for u in part]
        maps.coordinates(w, self.space, [self.v], "v")
        w.say(
            "Write $v$ as a combination of the vectors that span the subspaces, in order, with "
            f"coefficients ${latex.abridged(latex.names('c', len(vectors)))}$:"
        )
        c = rows.unknowns(w, Matrix.from_columns(vectors), self.v, len(lists[0]))
        w.say("The part in $U_1$ is")
        part: Vector = w.compute(sum_of_products(c, lists[0]))
        return part

    @mistake
    def projecting_orthogonally(self) -> Vector:
        return projection(self.summands[0].subspace.basis, Matrix.identity(len(self.v))) @ self.v


class NontrivialZeroSum(Witness[Vectors]):
    """A proof that a sum of three subspaces is not direct, though any two meet only in 0."""

    name, section, kind = "nontrivial_zero_sum", "1C", VECTORS.named("u_1", "u_2", "u_3")
    split_by = "space", "summands"

    space: Space
    summands: tuple[SubspaceOfList, ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        *dims, third = level.pick(
            *[(1, 1, 1), (2, 1, 1), (2, 2, 1), (2, 2, 1), (2, 2, 2)],
            *[(3, 2, 2), (3, 3, 2), (3, 3, 3), (4, 4, 3), (5, 4, 4)],
        )
        used = sum(dims) + third - 1
        n = max(used + rng.integer(0, level // 4), 3)
        V, basis = draw_space(rng, level, n), small_basis(rng, level, n)
        summands, (u, w) = _summands(rng, level, V, basis, tuple(dims))
        last = spanning_rows(rng, [(u + w).primitive(), *basis.vectors[sum(dims) : used]]).rows()
        summands.append(SpanOfList(V, last))
        shuffled, parts = zip(*rng.shuffled([*zip(summands, [u, w, -u - w])]))
        return cls(V, shuffled), parts

    def question(self) -> str:
        request = self.worded(
            "Show that $U_1 + U_2 + U_3$ is not a direct sum: give",
            "The sum of these subspaces is not direct. Prove it by finding",
            "Write 0 in a second way as an element of $U_1 + U_2 + U_3$. That is, find",
        )
        return (
            rf"{_define(self.space, self.summands)} {request} $u_1 \in U_1$, $u_2 \in U_2$ and "
            rf"$u_3 \in U_3$, not all 0, such that $u_1 + u_2 + u_3 = 0$. {self.space.convention}"
        )

    def work(self, w: Work) -> Vectors:
        lists = _spanning(w, self.summands)
        w.say(
            "Look for a combination of all the spanning vectors that is $0$. Row reduce the "
            "matrix that has them as columns, in order:"
        )
        for relation in rows.null_basis(w, columns([u for part in lists for u in part])):
            c = iter(relation)
            terms = [sum_of_products([next(c) for _ in part], part) for part in lists]
            if any(x.value for x in terms):
                break
        w.say(
            f"In the combination ${latex.vector(relation)}$, collect the terms from each subspace:"
        )
        parts = [w.let(f"u_{k}", x) for k, x in enumerate(terms, 1)]
        w.equate(total(parts), 0)
        return tuple([u.value for u in parts])

    def conditions(self, answer: Vectors) -> Conditions:
        yield "the vectors are not all 0", any(answer)
        yield "their sum is 0", not combination([1, 1, 1], answer)
        yield "each is in its subspace", all(u in U.subspace for u, U in zip(answer, self.summands))

    @mistake
    def closing_the_triangle_without_checking(self) -> Vectors:
        u, w, _ = (U.subspace.basis[0] for U in self.summands)
        return u, w, -u - w
