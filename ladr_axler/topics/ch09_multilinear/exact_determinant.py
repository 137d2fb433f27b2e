"""9C: the determinant of an integer matrix, with no structure to exploit."""

from collections.abc import Callable
from math import prod
from typing import Self

from ...answers import BARE_INT, latex
from ...exact import Matrix, characteristic_polynomial
from ...planting.draws import Level, Rng
from ...working import rows
from ...working.steps import Work
from ...working.terms import Name
from ..base import Topic, mistake


class ExactDeterminant(Topic[int]):
    """The determinant of a random integer matrix of order level + 1."""

    name, section, kind = "exact_determinant", "9C", BARE_INT
    split_by = ("A",)

    A: Matrix

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        while not (drawn := cls.plant_if(lambda _: True, rng, level)):
            pass
        return drawn

    @classmethod
    def plant_if(
        cls, wanted: Callable[[Self], bool], rng: Rng, level: Level
    ) -> tuple[Self, int] | None:
        n = level + 1
        if not wanted(problem := cls(rng.matrix(n, n, 9))):
            return None
        determinant = (-1) ** n * characteristic_polynomial(problem.A).numerators[0]
        # The floor puts the answer beyond any small guess.
        return (problem, determinant) if abs(determinant) >= 10 ** (n - 1) else None

    def question(self) -> str:
        return f"Compute the determinant of {latex.display(f'A = {latex.matrix(self.A)}')}"

    def work(self, w: Work) -> int:
        if self.A.order == 3:
            w.say("Expand along the first row:")
        return int(rows.determinant(w, Name("A", self.A)))

    @mistake
    def product_of_the_diagonal(self) -> int:
        return prod(self.A.main_diagonal().numerators)
