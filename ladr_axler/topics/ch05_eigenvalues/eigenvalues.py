"""5A: eigenvalues."""

from dataclasses import dataclass
from typing import Self

from ...answers import MULTISET
from ...constructions.draws import Level, Rng
from ...constructions.maps import LinearMap, present
from ...constructions.normal_forms import draw_jordan_form
from ...constructions.similarity import disguise
from ...exact import Multiset, eigenvalues
from ..base import Topic, mistake


@dataclass(frozen=True)
class Eigenvalues(Topic[Multiset]):
    """The eigenvalues of an operator, with multiplicity."""

    name, section, kind = "eigenvalues", "5A", MULTISET

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Multiset]:
        n = level.dimension
        distinct = n - rng.integer(0, (n - 1) // 2)
        form = draw_jordan_form(rng, n, rng.distinct(distinct, level.between(6, 12)))
        T, _ = disguise(rng, form.matrix)
        return cls(present(rng, level, T)), form.eigenvalues

    def question(self) -> str:
        return (
            f"{self.T.define()} Find the eigenvalues of $T$, which are all rational. The "
            "multiplicity of an eigenvalue is the dimension of its generalized eigenspace."
        )

    def solve(self) -> Multiset:
        return eigenvalues(self.T.matrix)

    @mistake
    def diagonal_entries(self) -> Multiset:
        return Multiset(self.T.matrix.main_diagonal())
