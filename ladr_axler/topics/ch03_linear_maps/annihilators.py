"""3F: annihilators, and the null space and range of a dual map."""

from functools import cached_property
from typing import Literal, Self

from ...answers import INT, VECTORS, Vectors
from ...exact import Matrix, Subspace, span
from ...givens.functionals import DUAL_MAP, dual_convention
from ...givens.maps import ByProducts
from ...givens.requests import for_a_basis, for_the_dimension
from ...givens.subspaces import RangeOfMap, SpanOfList, StatedSubspace, SubspaceOfMap
from ...planting.draws import Level, Rng
from ...planting.lattices import small_basis
from ...planting.natural import natural_map
from ...planting.orthogonality import annihilated
from ...planting.ranks import spanning_rows
from ...planting.spaces import matrix_spaces
from ...planting.subspaces import draw_stated_subspace, easy_to_guess, state_span, state_subspace
from ...theory.conditions import Conditions, basis_of
from ...working import maps, rows
from ...working.notation import columns
from ...working.steps import Work
from ...working.terms import Value
from ..base import Topic, Witness, mistake

Asked = Literal["annihilator", "dual map"]


def _draw_wording(rng: Rng, U: StatedSubspace) -> Asked:
    return "dual map" if isinstance(U, SubspaceOfMap) and rng.chance(3, 4) else "annihilator"


def _describe(U: StatedSubspace, asked: Asked) -> tuple[str, str]:
    """The setting, and the name of U⁰ in it: (range T)⁰ = null T′ and (null T)⁰ = range T′."""
    if asked == "dual map" and isinstance(U, SubspaceOfMap):
        operation = "null" if isinstance(U, RangeOfMap) else "range"
        return f"{U.T.define()} {DUAL_MAP}", rf"$\operatorname{{{operation}}} T'$"
    return U.define(), _annihilator_of("U", U.ambient_name)


def _recall(w: Work, U: StatedSubspace, asked: Asked) -> None:
    if asked == "dual map" and isinstance(U, SubspaceOfMap):
        parts = ["null space", "range"]
        dual, own = parts if isinstance(U, RangeOfMap) else parts[::-1]
        w.say(f"The {dual} of $T'$ is the annihilator of the {own} of $T$, which we call $U$.")


def _annihilator_of(subspace: str, space: str) -> str:
    return (
        f"the annihilator of ${subspace}$, which is the space of linear functionals on ${space}$ "
        f"that are $0$ on all of ${subspace}$"
    )


class AnnihilatorDimension(Topic[int]):
    """The dimension of an annihilator, or of the null space or range of a dual map."""

    name, section, kind = "annihilator_dimension", "3F", INT
    split_by = ("U",)
    counterpart = "annihilator_basis"

    U: StatedSubspace
    asked: Asked

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        U, codimension = draw_stated_subspace(rng, level)
        return cls(U, _draw_wording(rng, U)), codimension

    def question(self) -> str:
        setting, annihilator = _describe(self.U, self.asked)
        return f"{setting} {self.worded(*for_the_dimension(annihilator))}"

    def work(self, w: Work) -> int:
        _recall(w, self.U, self.asked)
        dim = maps.dimension(w, self.U)
        w.say(f"The annihilator has the dimension of ${self.U.ambient_name}$ minus that of $U$:")
        return int(w.compute(Value(self.U.ambient.dim) - dim))

    @mistake
    def counting_vectors_or_equations(self) -> int:
        return self.U.apparent_codimension

    @mistake
    def null_space_of_the_map_itself(self) -> int | None:
        if isinstance(self.U, RangeOfMap) and self.U.T.domain.dim != self.U.ambient.dim:
            return self.U.T.matrix.nullity()
        return None


class AnnihilatorBasis(Witness[Vectors]):
    """A basis of the annihilator of a span or an intersection, or of the null space of T′."""

    name, section, kind = "annihilator_basis", "3F", VECTORS
    split_by = "U", "second"

    U: StatedSubspace
    asked: Asked
    second: SpanOfList | None = None
    """If there is one, the question is about its intersection with U."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.pick(3, 4, 4, 5, 6, 7, 8, 9, 10, 11)
        k = n - rng.integer(1, n // 2)
        if level >= 5 and rng.chance(1, 3):
            basis, (a, b) = small_basis(rng, level, n), rng.composition(n // 2, 2)
            U = state_span(rng, level, spanning_rows(rng, basis.vectors[: n - a]))
            kept = basis.vectors[: n - a - b] + basis.vectors[n - a :]
            second = SpanOfList(U.space, spanning_rows(rng, kept).rows())
            return cls(U, "annihilator", second), basis.duals[n - a - b :]
        way = RangeOfMap if level >= 2 and rng.chance() else SpanOfList
        count = k + rng.integer(0, level.pick(0, 1, 1, 2))
        # A lone functional on polynomials would too often be the value at a point.
        natural = way is RangeOfMap and (n - k > 1 or (count == n and matrix_spaces(n)))
        M = natural_map(rng, level, count, n, k) if natural else None
        if M and (n - k > 1 or isinstance(M.T, ByProducts)):
            image = RangeOfMap(M.T)
            functionals = tuple(annihilated(M.range_basis, Matrix.identity(n).rows()))
            if not easy_to_guess(functionals):
                return cls(image, _draw_wording(rng, image)), functionals
        basis = small_basis(rng, level, n)
        stated = state_subspace(rng, level, way, spanning_rows(rng, basis.vectors[:k], count))
        return cls(stated, _draw_wording(rng, stated)), basis.duals[k:]

    def question(self) -> str:
        setting, annihilator = _describe(self.U, self.asked)
        if self.second is not None:
            setting += f" {self.second.define_as('W', 'w')}"
            annihilator = _annihilator_of(r"U \cap W", "V")
        request = self.worded(*for_a_basis(annihilator))
        return f"{setting} {request} {dual_convention(self.U.ambient)}"

    @cached_property
    def annihilator(self) -> Subspace:
        first = self.U.subspace.annihilator()
        return first if self.second is None else first + self.second.subspace.annihilator()

    def work(self, w: Work) -> Vectors:
        _recall(w, self.U, self.asked)
        found = maps.annihilator(w, self.U)
        if self.second is None:
            w.say("With one for each free unknown, these functionals are a basis.")
            return found
        found += maps.annihilator(w, self.second, "W")
        w.say(r"The annihilator of $U \cap W$ is the sum of the two. Take both lists as columns:")
        kept = rows.pivots(w, columns(found))
        w.say("The functionals in those columns are a basis.")
        return tuple([found[k] for k in kept])

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of("the space of functionals that is asked for", self.annihilator, answer)

    @mistake
    def dual_vectors_of_a_complement(self) -> Vectors:
        U = self.U.subspace
        return span(U.basis + Matrix.identity(U.n).rows()).basis[U.dim :]
