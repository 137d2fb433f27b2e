"""9C: the determinant of an integer matrix, with no structure to exploit."""

from math import prod
from typing import Self

from ...answers import BARE_INT, latex
from ...exact import Matrix, characteristic_polynomial
from ...planting.draws import Level, Rng
from ...working import rows
from ...working.steps import Work
from ...working.terms import Name
from ..base import mistake
from ..drawn import Drawn


class ExactDeterminant(Drawn[int]):
    """The determinant of a random integer matrix of order level + 1."""

    name, section, kind = "exact_determinant", "9C", BARE_INT
    split_by = ("A",)

    A: Matrix

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self:
        return cls(rng.matrix(level + 1, level + 1, 9))

    def certify(self, level: Level) -> int | None:
        n = self.A.order
        determinant: int = (-1) ** n * characteristic_polynomial(self.A).numerators[0]
        # The floor puts the answer beyond any small guess.
        return determinant if abs(determinant) >= 10 ** (n - 1) else None

    def question(self) -> str:
        return f"Compute the determinant of {latex.display(f'A = {latex.matrix(self.A)}')}"

    def solve(self) -> int:
        return int(self.A.determinant())

    def work(self, w: Work) -> int:
        if self.A.order == 3:
            w.say("Expand along the first row:")
        return int(rows.determinant(w, Name("A", self.A)))

    @mistake
    def product_of_the_diagonal(self) -> int:
        return prod(self.A.main_diagonal().numerators)
