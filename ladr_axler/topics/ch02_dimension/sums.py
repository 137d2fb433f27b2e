"""2C: the sum and the intersection of two subspaces."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import combinations
from operator import add, sub
from typing import Literal, NamedTuple, Self

from ...answers import INT, VECTORS, Vectors
from ...exact import Subspace, Vector
from ...givens.requests import for_a_basis, for_the_dimension
from ...givens.spaces import Space
from ...givens.subspaces import SubspaceOfList
from ...planting.draws import Level, Rng
from ...planting.lattices import small_basis
from ...planting.ranks import line, moduli_at
from ...planting.spaces import draw_space
from ...planting.subspaces import by_equations, easy_to_guess, give_subspace
from ...theory.conditions import Conditions, basis_of
from ...working import maps, rows
from ...working.notation import columns
from ...working.steps import Work
from ...working.terms import Value
from ..base import Topic, Witness, mistake


class Dimensions(NamedTuple):
    U: int
    W: int
    intersection: int
    sum: int


class Layout(NamedTuple):
    """What shows at a glance: dim V, the lengths of the two lists, and how W is given."""

    n: int
    first: int
    second: int
    equations: bool

    @staticmethod
    def draw(rng: Rng, level: Level) -> "Layout":
        n = level.pick(3, 4, 5, 5, 6, 7, 8, 9, 10, 12)
        length = level.pick(3, 3, 3, 4, 4, 5, 5, 6, 7, 8)
        return Layout(n, 2 if level == 1 else length, length, by_equations(rng, level))

    def plant(
        self, rng: Rng, level: Level, V: Space, dims: Dimensions, hidden: bool = False
    ) -> tuple[SubspaceOfList, SubspaceOfList, Vectors]:
        """U, W and a basis of their intersection, which has to be worked out if `hidden`."""
        start = dims.U - dims.intersection
        while True:
            basis = small_basis(rng, level, self.n)
            common = basis.vectors[start : dims.U]
            if not (hidden and easy_to_guess(common)):
                break

        def give(slots: range, equations: bool, length: int) -> SubspaceOfList:
            while True:
                S = give_subspace(rng, V, basis, slots, equations, length, moduli_at(level))
                if not (hidden and _on_show(common, S.vectors)):
                    return S

        U = give(range(dims.U), False, self.first)
        return U, give(range(start, dims.sum), self.equations, self.second), common


def _on_show(common: Vectors, listed: Vectors) -> bool:
    """Whether one of them is in the list, or the only one is u ± v for two near its start."""
    rows: list[Sequence[int]] = [v.numerators for v in listed]
    if len(common) == 1:
        rows += [[*map(f, u, v)] for u, v in combinations(rows[:3], 2) for f in (add, sub)]
    return not {line(v.numerators) for v in common}.isdisjoint(map(line, filter(any, rows)))


@cache
def _possible(layout: Layout) -> list[Dimensions]:
    """Repeated so that most often a list is redundant, and counting it misleads."""
    n, first, second, equations = layout
    found = []
    for p in range(max(2, first - 2), first + 1):
        for rank in range(max(2, second - 2), second + 1):
            q, copies = n - rank if equations else rank, 1 if (p, rank) == (first, second) else 3
            for d in range(max(0, p + q - n), min(p, q) + 1) if q >= 2 else ():
                found += [Dimensions(p, q, d, p + q - d)] * copies * (3 if d else 1)
    return found


def _define(space: Space, U: SubspaceOfList, W: SubspaceOfList) -> str:
    return f"{space.introduce()} {U.define_as('U')} {W.define_as('W')}"


class SumIntersectionDimension(Topic[int]):
    """The dimension of the sum, or of the intersection, of two subspaces."""

    name, section, kind = "sum_intersection_dimension", "2C", INT
    split_by = "space", "U", "W"
    counterpart = "intersection_basis"

    space: Space
    asked: Literal["sum", "intersection"]
    U: SubspaceOfList
    W: SubspaceOfList

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        asked: Literal["sum", "intersection"] = "sum" if rng.chance() else "intersection"
        layout = Layout.draw(rng, level)
        possible = _possible(layout)
        answer = rng.choice(sorted({getattr(dims, asked) for dims in possible}))
        dims = rng.choice([dims for dims in possible if getattr(dims, asked) == answer])
        V = draw_space(rng, level, layout.n)
        U, W, _ = layout.plant(rng, level, V, dims)
        return cls(V, asked, U, W), answer

    def question(self) -> str:
        operation = "+" if self.asked == "sum" else r"\cap"
        request = self.worded(*for_the_dimension(f"$U {operation} W$"))
        return f"{_define(self.space, self.U, self.W)} {request}"

    def work(self, w: Work) -> int:
        vectors = maps.spanning if self.asked == "sum" else maps.basis_of
        U, W = vectors(w, self.U, "U"), vectors(w, self.W, "W")
        w.say("The vectors of both lists span $U + W$, so its dimension is the rank of")
        rank = rows.rank(w, columns(U + W))
        if self.asked == "sum":
            return rank
        w.say(r"The dimension of $U \cap W$ is $\dim U + \dim W - \dim(U + W)$:")
        return int(w.compute(Value(len(U)) + len(W) - rank))

    @mistake
    def counting_the_lists(self) -> int:
        count = 2 * self.space.dim - self.U.apparent_codimension - self.W.apparent_codimension
        return count if self.asked == "sum" else count - (self.U.subspace + self.W.subspace).dim

    @mistake
    def adding_the_dimensions(self) -> int | None:
        return self.U.subspace.dim + self.W.subspace.dim if self.asked == "sum" else None


class IntersectionBasis(Witness[Vectors]):
    """A basis of the intersection of two subspaces."""

    name, section, kind = "intersection_basis", "2C", VECTORS
    split_by = "space", "U", "W"

    space: Space
    U: SubspaceOfList
    W: SubspaceOfList

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        layout = Layout(3, 2, 2, False) if level == 1 else Layout.draw(rng, level)
        dims = rng.choice([d for d in _possible(layout) if 0 < d.intersection < min(d.U, d.W)])
        V = draw_space(rng, level, layout.n)
        while True:
            U, W, common = layout.plant(rng, level, V, dims, hidden=True)
            slots = [slot for S in (U, W) for slot in zip(*[v.numerators for v in S.vectors])]
            if all(map(any, slots)):  # Each list involves every coordinate.
                return cls(V, U, W), common

    def question(self) -> str:
        request = self.worded(*for_a_basis(r"$U \cap W$"))
        return f"{_define(self.space, self.U, self.W)} {request} {self.space.convention}"

    @cached_property
    def intersection(self) -> Subspace:
        return self.U.subspace & self.W.subspace

    def work(self, w: Work) -> Vectors:
        U, W = maps.basis_of(w, self.U, "U"), maps.basis_of(w, self.W, "W")
        w.say(
            "In a relation among both bases, the part from $U$ is minus the part from $W$, so it "
            "lies in both. Find the relations, with the basis of $U$ as the first columns:"
        )
        relations = rows.null_basis(w, columns(U + W))
        w.say(r"The parts from $U$ are a basis of $U \cap W$:")
        return tuple([maps.combine(w, Vector([*c][: len(U)]), U) for c in relations])

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of("U ∩ W", self.intersection, answer)

    @mistake
    def the_listed_vectors_that_lie_in_both(self) -> Vectors | None:
        return tuple(u for u in self.U.subspace.basis if u in self.W.subspace) or None

    @mistake
    def a_basis_of_the_sum(self) -> Vectors:
        return (self.U.subspace + self.W.subspace).basis
