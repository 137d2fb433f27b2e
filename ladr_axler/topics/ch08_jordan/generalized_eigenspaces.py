"""8B: the generalized eigenspace decomposition."""

from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from ...answers import INT, MATRIX, VECTORS, Vectors, latex
from ...exact import Matrix, Subspace, eigenvalues, null_space
from ...givens.maps import LinearMap
from ...planting.draws import Level, Rng
from ...planting.jordan_chains import defective_form
from ...planting.maps import present
from ...planting.normal_forms import PrimaryForm, jordan
from ...planting.similarity import disguise
from ...theory.conditions import Conditions, basis_of
from ...theory.eigenspaces import generalized_eigenspace
from ...theory.polynomials import linear_factor
from ..base import Topic, Witness, mistake


def describe_generalized(λ: int) -> str:
    shifted = f"T {'-' if λ > 0 else '+'} {abs(λ) if abs(λ) > 1 else ''}I"
    power = f"({shifted})^k" if λ else "T^k"
    return (
        f"the generalized eigenspace $G({λ}, T)$, which consists of the vectors $v$ such that "
        f"${power} v = 0$ for some positive integer $k$"
    )


class EigenspaceDimension(Topic[int]):
    """The dimension of an eigenspace or of a generalized eigenspace."""

    name, section, kind = "eigenspace_dimension", "8B", INT
    split_by = "T", "eigenvalue"
    counterpart = "generalized_eigenspace_basis"

    T: LinearMap
    eigenvalue: int
    asked: Literal["eigenspace", "generalized"]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        n, generalized = level.pick(4, 4, 5, 5, 6, 7, 8, 9, 10, 11), rng.chance()
        # The dimension that is asked for is drawn first. The other seldom equals it.
        if generalized:
            algebraic = rng.integer(2, n)
            equal = algebraic < n and rng.chance(1, 6)
            geometric = algebraic if equal else rng.integer(1, algebraic - 1)
        else:
            geometric = rng.integer(1, min(n - 1, 5))
            algebraic = geometric if rng.chance(1, 7) else rng.integer(geometric + 1, n)
        λ, *others = rng.distinct(3, level.pick(3, 6))
        form = jordan(λ, rng.composition(algebraic, geometric))
        form += PrimaryForm(
            tuple((linear_factor(rng.choice(others)), 1) for _ in range(n - algebraic))
        )
        T = present(rng, level, disguise(rng, form.matrix)[0])
        if generalized:
            return cls(T, λ, "generalized"), algebraic
        return cls(T, λ, "eigenspace"), geometric

    def question(self) -> str:
        λ = self.eigenvalue
        space = describe_generalized(λ)
        if self.asked == "eigenspace":
            space = f"the eigenspace of $T$ for the eigenvalue ${λ}$"
        return f"{self.T.define()} Find the dimension of {space}."

    def solve(self) -> int:
        return self.dimension(generalized=self.asked == "generalized")

    def dimension(self, *, generalized: bool) -> int:
        T, λ = self.T.matrix, self.eigenvalue
        return generalized_eigenspace(λ, T).dim if generalized else T.minus(λ).nullity()

    @mistake
    def the_other_multiplicity(self) -> int:
        return self.dimension(generalized=self.asked != "generalized")


class GeneralizedEigenspaceBasis(Witness[Vectors]):
    """A basis of a generalized eigenspace."""

    name, section, kind = "generalized_eigenspace_basis", "8B", VECTORS
    split_by = "T", "eigenvalue"

    T: LinearMap
    eigenvalue: int

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.pick(3, 4, 4, 5, 5, 6, 7, 8, 9, 10)
        # Were 0 another eigenvalue, the columns of T could be the answer.
        spectrum = rng.sample([*range(-5, 0), *range(1, 6)], rng.integer(2, min(n - 1, 3)))
        form = defective_form(rng, n, spectrum)
        T, basis = disguise(rng, form.matrix)
        λ = spectrum[0]
        return cls(present(rng, level, T), λ), basis.vectors[: form.diagonal.count(Fraction(λ))]

    def question(self) -> str:
        return (
            f"{self.T.define()} Give a basis of {describe_generalized(self.eigenvalue)}. "
            f"{self.T.domain.convention}"
        )

    @cached_property
    def space(self) -> Subspace:
        return generalized_eigenspace(self.eigenvalue, self.T.matrix)

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of(f"G({self.eigenvalue}, T)", self.space, answer)

    @mistake
    def eigenvectors_alone(self) -> Vectors:
        return null_space(self.T.matrix.minus(self.eigenvalue)).basis


class DiagonalizablePart(Topic[Matrix]):
    """The D in T = D + N, with D diagonalizable, N nilpotent and DN = ND."""

    name, section, kind = "diagonalizable_part", "8B", MATRIX
    split_by = "T", "stated"

    T: LinearMap
    stated: tuple[int, ...]
    """The eigenvalues, where the prompt gives them."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(3, 3, 4, 4, 5, 5, 6, 7, 8, 9)
        spectrum = rng.distinct(
            rng.integer(2, level.pick(2, 2, 2, 3, 3, 3, 3, 4)), level.between(3, 6)
        )
        form = defective_form(rng, n, spectrum)
        T, basis = disguise(rng, form.matrix)
        problem = cls(present(rng, level, T), tuple(sorted(spectrum)) if level <= 3 else ())
        return problem, basis.operator(Matrix.diagonal(form.diagonal))

    def question(self) -> str:
        spectrum = latex.inline(map(str, self.stated)) if self.stated else "integers"
        return (
            f"{self.T.define()} The eigenvalues of $T$ are {spectrum}. There is exactly one way to "
            "write $T = D + N$ with $D$ diagonalizable, $N$ nilpotent and $DN = ND$. "
            f"Find the matrix of $D$ {self.T.domain.matrix_convention}"
        )

    def solve(self) -> Matrix:
        T = self.T.matrix
        spectrum = dict.fromkeys(eigenvalues(T))
        pairs = [(v, λ * v) for λ in spectrum for v in generalized_eigenspace(λ, T).basis]
        basis, images = zip(*pairs)
        return Matrix(basis).solve(Matrix(images)).transpose()

    @mistake
    def diagonal_of_the_matrix(self) -> Matrix:
        return Matrix.diagonal(self.T.matrix.main_diagonal())
