"""8B: the generalized eigenspace decomposition."""

from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from ...answers import INT, MATRIX, VECTORS, Vectors, latex
from ...exact import Matrix, Subspace, eigenvalues, null_space
from ...givens.maps import LinearMap
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal, hard_to_guess
from ...planting.jordan_chains import defective_form, draw_spectrum
from ...planting.maps import present
from ...planting.natural import NaturalOperator, perhaps_natural
from ...planting.normal_forms import PrimaryForm, jordan
from ...planting.similarity import disguise, disguise_together
from ...planting.spaces import full_matrix_space
from ...theory.conditions import Conditions, basis_of
from ...theory.eigenspaces import generalized_eigenspace
from ...theory.polynomials import linear_factor
from ..base import Topic, Witness, mistake

Asked = Literal["eigenspace", "generalized"]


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
    asked: Asked

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        n, generalized = level.pick(4, 4, 6, 6, 7, 7, 8, 9, 10, 11), rng.chance()
        # Two traces would tell the multiplicity, were there just one other eigenvalue.
        most = n if level <= 2 or rng.chance(1, 6) else n - 2
        # The dimension that is asked for is drawn first. The other seldom equals it.
        if generalized:
            algebraic = rng.integer(2, most)
            equal = algebraic < n and rng.chance(1, 6)
            geometric = algebraic if equal else rng.integer(1, algebraic - 1)
        else:
            geometric = rng.integer(1, min(most - 1, 5))
            algebraic = geometric if rng.chance(1, 7) else rng.integer(geometric + 1, most)
        asked: Asked = "generalized" if generalized else "eigenspace"
        answer = algebraic if generalized else geometric

        def wanted(N: NaturalOperator) -> bool:
            m = N.multiplicity(N.λ)
            if generalized:
                return m == answer > len(N.blocks(N.λ))
            return m > answer == len(N.blocks(N.λ))

        # A natural operator seldom has a larger multiplicity.
        if answer + (not generalized) <= min(n - 1, 4) and (
            N := perhaps_natural(rng, level, n, wanted)
        ):
            return cls(N.T, N.λ, asked), answer
        λ = rng.integer(*level.pick((-3, 3), (-6, 6)))
        # Modulo 2 and modulo 3, some other eigenvalue is λ.
        gaps = [rng.choice((6, 6, 2, 4)), rng.choice((3, 3, 6)), rng.integer(1, 5)]
        first = rng.nonzero(1)
        others = [λ + sign * gap for sign, gap in zip((first, -first, first), gaps)] * n
        form = jordan(λ, rng.composition(algebraic, geometric))
        form += PrimaryForm(tuple([(linear_factor(μ), 1) for μ in others[: n - algebraic]]))
        return cls(present(rng, level, disguise(rng, form.matrix)[0]), λ, asked), answer

    def question(self) -> str:
        λ = self.eigenvalue
        space = describe_generalized(λ)
        if self.asked == "eigenspace":
            space = f"the eigenspace of $T$ for the eigenvalue ${λ}$"
        request = self.worded(
            f"Find the dimension of {space}.",
            f"Consider {space}. What is its dimension?",
            f"Let $U$ be {space}. How many vectors are there in a basis of $U$?",
        )
        return f"{self.T.define()} {request}"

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
        # On polynomials, the powers of some x − c would often do.
        V = full_matrix_space(level)

        def wanted(N: NaturalOperator) -> bool:
            return N.blocks(N.λ)[0] > 1 and hard_to_guess(N.vectors[:1])

        if N := perhaps_natural(rng, level, V.dim, wanted, V):
            return cls(N.T, N.λ), N.null_basis(V.dim, N.λ)
        # Were 0 another eigenvalue, the columns of T could be the answer.
        spectrum = draw_spectrum(rng, level, n, [*range(-5, 0), *range(1, 6)])
        form = defective_form(rng, n, spectrum)
        (T,), basis = conceal(rng, form.matrix)
        λ = spectrum[0]
        return cls(present(rng, level, T), λ), basis.vectors[: form.diagonal.count(Fraction(λ))]

    def question(self) -> str:
        space = describe_generalized(self.eigenvalue)
        request = self.worded(
            f"Give a basis of {space}.",
            f"Consider {space}. Find a linearly independent list that spans it.",
            f"Let $U$ be {space}. Describe $U$ by giving a basis of it.",
        )
        return f"{self.T.define()} {request} {self.T.domain.convention}"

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
        n = level.pick(2, 3, 4, 4, 5, 5, 6, 7, 8, 9)
        if N := perhaps_natural(rng, level, n, lambda N: not N.diagonalizable):
            T, spectrum, form, basis = N.T, N.spectrum, N.form, N.basis
        else:
            spectrum = draw_spectrum(rng, level, n, level.pick(range(-12, 13), range(-6, 7)))
            form = defective_form(rng, n, spectrum)
            (A,), basis = (conceal if n == 2 else disguise_together)(rng, form.matrix)
            T = present(rng, level, A)
        problem = cls(T, tuple(sorted(spectrum)) if level in (2, 3) else ())
        return problem, basis.operator(Matrix.diagonal(form.diagonal))

    def question(self) -> str:
        spectrum = latex.inline(map(str, self.stated)) if self.stated else "integers"
        setting = self.worded(
            "There is exactly one way to write $T = D + N$ with $D$ diagonalizable, $N$ nilpotent "
            "and $DN = ND$.",
            "Just one diagonalizable operator $D$ commutes with $T$ and makes $T - D$ nilpotent.",
            r"Let $D$ be the operator that multiplies each vector of the generalized eigenspace "
            r"$G(\lambda, T)$ by $\lambda$, for each eigenvalue $\lambda$.",
        )
        return (
            f"{self.T.define()} The eigenvalues of $T$ are {spectrum}. {setting} "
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
