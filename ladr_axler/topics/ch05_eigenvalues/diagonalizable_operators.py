"""5D: diagonalizable operators."""

from typing import Literal, Self

from ...answers import BOOL, VECTORS, Vectors
from ...exact import Matrix, Polynomial, characteristic_polynomial, minimal_polynomial
from ...givens.maps import LinearMap
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal, draw_eigenvalues
from ...planting.maps import present
from ...planting.similarity import disguise, largest_entry
from ...theory.conditions import Conditions, basis_of_space
from ...theory.eigenspaces import eigenvectors, is_eigenvector
from ..base import Topic, Witness, mistake

Field = Literal["real", "complex"]


class Diagonalizability(Topic[bool]):
    """Whether an operator is diagonalizable over ℝ, or over ℂ."""

    name, section, kind = "diagonalizability", "5D", BOOL
    split_by = ("T",)
    counterpart = "eigenbasis"

    T: LinearMap
    field: Field

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        field: Field = "real" if rng.chance() else "complex"
        diagonalizable = rng.chance()
        if field == "complex":
            nonreal, defective = rng.chance(4, 5), not diagonalizable
        else:
            nonreal = not diagonalizable and rng.chance(3, 5)
            defective = not diagonalizable and not nonreal
        # In the plane, nonreal eigenvalues would show as larger entries, so size is drawn first.
        size = rng.integer(12, 45)
        while True:
            A, _ = disguise(rng, _draw_form(rng, level, nonreal, defective))
            if A.order > 2 or size <= largest_entry(A) < size * 3 // 2:
                return cls(present(rng, level, A), field), diagonalizable

    def question(self) -> str:
        F = rf"\mathbb{{{self.field[0].upper()}}}"
        return (
            f"{self.T.define()} Is $T$ diagonalizable over ${F}$? That is, if $M$ is the matrix "
            f"of $T$ with respect to a basis of $V$, is there an invertible matrix $P$ with "
            f"{self.field} entries such that $P^{{-1}}MP$ is diagonal?"
        )

    def solve(self) -> bool:
        return _has_distinct_zeros_in(self.field, minimal_polynomial(self.T.matrix))

    @mistake
    def the_other_field(self) -> bool:
        other: Field = "real" if self.field == "complex" else "complex"
        return _has_distinct_zeros_in(other, minimal_polynomial(self.T.matrix))

    @mistake
    def a_repeated_eigenvalue_means_no(self) -> bool | None:
        # In dimension 2 it does, but for multiples of the identity.
        p = characteristic_polynomial(self.T.matrix)
        return None if p.degree == 2 or p.is_squarefree() else False

    @mistake
    def eigenvalues_in_the_field_mean_yes(self) -> bool:
        p = characteristic_polynomial(self.T.matrix)
        return _has_distinct_zeros_in(self.field, p // p.gcd(p.derivative()))


def _has_distinct_zeros_in(field: Field, p: Polynomial) -> bool:
    """Whether p has as many zeros there as its degree."""
    return p.count_real_zeros() == p.degree if field == "real" else p.is_squarefree()


def _draw_form(rng: Rng, level: Level, nonreal: bool, defective: bool) -> Matrix:
    """One sign decides whether the eigenvalues are real, and one entry whether a block is joined.

    Below dimension 4 there is no room for both faults, and `defective` prevails.
    """
    n, bound = level.dimension, level.pick(12, 6, 4)
    a, b = rng.integer(-bound, bound), rng.integer(2, bound)
    c = 0 if defective and n < 4 else -1 if nonreal else 1
    if n == 3 and c == 1:
        # Its eigenvalues are a + 1 and a − b, so that the third can repeat one.
        return Matrix.over([[a - b + 1, b, 0], [1, a, 0], [0, 0, a + 1]])
    plane = Matrix.over([[a, b], [c, a]])
    if n < 4:
        return Matrix.block_diagonal(plane, *[Matrix.over([[a + rng.nonzero(4)]])] * (n - 2))
    twice = plane if level >= 4 and rng.chance(1, 3) else Matrix.over([[rng.integer(-5, 5)]])
    link = Matrix.over([[0, int(defective)], [0, 0]]).kronecker(Matrix.identity(twice.order))
    blocks = [Matrix.block_diagonal(twice, twice) + link]
    if twice is not plane:
        blocks.append(plane)
    if rest := n - 4:
        spectrum = rng.distinct((rest + 1) // 2, 6)
        blocks.append(Matrix.diagonal((spectrum * 2)[:rest]))
    return Matrix.block_diagonal(*blocks)


class Eigenbasis(Witness[Vectors]):
    """A basis of eigenvectors of a diagonalizable operator."""

    name, section, kind = "eigenbasis", "5D", VECTORS
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.dimension
        spectrum = draw_eigenvalues(rng, level, rng.integer(max(2, (n + 1) // 2), max(2, n - 1)))
        repeats = [rng.choice(spectrum) for _ in range(n - len(spectrum))]
        (A,), basis = conceal(rng, Matrix.diagonal([*spectrum, *repeats]))
        return cls(present(rng, level, A)), basis.vectors

    def question(self) -> str:
        return (
            f"{self.T.define()} Find a basis of $V$ that consists of eigenvectors of $T$, with "
            f"rational coordinates. {self.T.domain.convention}"
        )

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        yield "each vector is an eigenvector", all(is_eigenvector(self.T.matrix, v) for v in answer)

    @mistake
    def eigenvectors_of_the_transpose(self) -> Vectors:
        return eigenvectors(self.T.matrix.transpose())
