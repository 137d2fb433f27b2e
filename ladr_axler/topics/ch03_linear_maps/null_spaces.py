"""3B: null spaces and ranges."""

from dataclasses import dataclass
from typing import Self

from ...answers import VECTORS, Vectors
from ...constructions.draws import Level, Rng
from ...constructions.maps import LinearMap, present
from ...constructions.normal_forms import JordanForm, draw_jordan_form
from ...constructions.similarity import disguise
from ...exact import null_space
from ..base import Witness, mistake


@dataclass(frozen=True)
class NullSpaceBasis(Witness[Vectors]):
    """A basis of the null space of an operator."""

    name, section, kind = "null_space_basis", "3B", VECTORS

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = max(level.dimension, 3)
        nullity = rng.integer(1, n // 2)
        form = JordanForm.of(0, [1] * nullity) + draw_jordan_form(rng, n - nullity, [1, -2])
        T, basis = disguise(rng, form.matrix)
        return cls(present(rng, level, T)), basis.vectors[:nullity]

    def question(self) -> str:
        return (
            rf"{self.T.define()} Give a basis of $\operatorname{{null}} T$. "
            f"{self.T.domain.convention}"
        )

    def accepts(self, answer: Vectors) -> bool:
        return null_space(self.T.matrix).has_basis(answer)

    @mistake
    def null_space_of_the_transpose(self) -> Vectors:
        return null_space(self.T.matrix.transpose()).basis
