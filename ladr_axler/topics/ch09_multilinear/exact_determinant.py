"""9C: the determinant of an integer matrix, with no structure to exploit."""

from dataclasses import dataclass
from math import prod
from typing import Self

from ...answers import BARE_INT, latex
from ...constructions.draws import Level, Rng
from ...exact import Matrix, characteristic_polynomial
from ..base import Topic, mistake


@dataclass(frozen=True)
class ExactDeterminant(Topic[int]):
    """The determinant of a random integer matrix of order level + 1."""

    name, section, kind = "exact_determinant", "9C", BARE_INT

    A: Matrix

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        n = level + 1
        while True:
            A = rng.matrix(n, n, 9)
            determinant = (-1) ** n * characteristic_polynomial(A).numerators[0]
            # The floor puts the answer beyond any small guess.
            if abs(determinant) >= 10 ** (n - 1):
                return cls(A), determinant

    def question(self) -> str:
        return f"Compute the determinant of {latex.display(f'A = {latex.matrix(self.A)}')}"

    def solve(self) -> int:
        return int(self.A.determinant())

    @mistake
    def product_of_the_diagonal(self) -> int:
        return prod(self.A.main_diagonal().numerators)
