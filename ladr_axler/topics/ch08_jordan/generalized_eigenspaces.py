"""8B: the generalized eigenspace decomposition."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from ...answers import INT, MATRIX, VECTORS, Vectors, latex
from ...exact import Matrix, Scalar, Subspace, Vector, eigenvalues, null_space
from ...givens.maps import LinearMap
from ...givens.requests import integers
from ...planting.complex_draws import (
    dimension_over,
    draw_field,
    draw_nonreal,
    draw_unit,
)
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal, hard_to_guess
from ...planting.jordan_chains import defective_form, draw_spectrum
from ...planting.maps import present
from ...planting.natural import NaturalOperator, perhaps_natural
from ...planting.normal_forms import PrimaryForm, jordan
from ...planting.similarity import disguise, disguise_together
from ...planting.spaces import full_matrix_space
from ...planting.traces import invertible_blocks
from ...theory.conditions import Conditions, basis_of
from ...theory.eigenspaces import generalized_eigenspace, multiplicity
from ...theory.polynomials import linear_factor
from ...working import chains, factors, maps, powers, rows, spectra
from ...working.notation import shifted
from ...working.steps import Work
from ...working.terms import Value
from ..base import Topic, Witness, mistake

Asked = Literal["eigenspace", "generalized"]


def describe_generalized(λ: Scalar) -> str:
    power = f"({latex.linear([1, -λ], 'TI')})^k" if λ else "T^k"
    return (
        f"the generalized eigenspace $G({latex.number(λ)}, T)$, which consists of the vectors "
        f"$v$ such that ${power} v = 0$ for some positive integer $k$"
    )


class EigenspaceDimension(Topic[int]):
    """The dimension of an eigenspace or of a generalized eigenspace."""

    name, section, kind = "eigenspace_dimension", "8B", INT
    split_by = "T", "eigenvalue"
    counterpart = "generalized_eigenspace_basis"

    T: LinearMap
    eigenvalue: Scalar
    asked: Asked

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        n, generalized = level.pick(4, 4, 6, 6, 7, 7, 8, 9, 10, 11), rng.chance()
        field = draw_field(rng, level, 6)
        n = n if field == "R" else 7  # A smaller space has too few answers.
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
        if (
            field == "R"
            and answer + (not generalized) <= min(n - 1, 4)
            and (
                N := perhaps_natural(rng, level, n, wanted, multiplicity=answer + (not generalized))
            )
        ):
            return cls(N.T, N.λ, asked), answer
        λ = rng.integer(*level.pick((-3, 3), (-6, 6))) if field == "R" else draw_nonreal(rng, 3)
        if field == "R" and level >= 3:
            chained = jordan(0, rng.composition(algebraic, geometric)).matrix
            A = Matrix.block_diagonal(chained, *invertible_blocks(rng, n - algebraic)).minus(-λ)
            return cls(present(rng, level, disguise(rng, A)[0]), λ, asked), answer
        # Modulo 2 and modulo 3, some other eigenvalue is λ.
        gaps = [rng.choice((6, 6, 2, 4)), rng.choice((3, 3, 6)), rng.integer(1, 5)]
        first = rng.nonzero(1) if field == "R" else draw_unit(rng)
        others = [λ + sign * gap for sign, gap in zip((first, -first, first), gaps)] * n
        form = jordan(λ, rng.composition(algebraic, geometric))
        form += PrimaryForm(tuple([(linear_factor(μ), 1) for μ in others[: n - algebraic]]))
        return cls(present(rng, level, disguise(rng, form.matrix)[0]), λ, asked), answer

    def question(self) -> str:
        λ = self.eigenvalue
        space = describe_generalized(λ)
        if self.asked == "eigenspace":
            space = f"the eigenspace of $T$ for the eigenvalue ${latex.number(λ)}$"
        request = self.worded(
            f"Find the dimension of {space}.",
            f"Consider {space}. What is its dimension?",
            f"Let $U$ be {space}. How many vectors are there in a basis of $U$?",
        )
        return f"{self.T.define()} {request}"

    def work(self, w: Work) -> int:
        M = maps.matrix_of(w, self.T)
        if self.asked == "generalized":
            return spectra.multiplicity(w, M, self.eigenvalue)[1]
        w.say("The eigenspace is the null space of")
        N = w.compute(x := shifted(M, self.eigenvalue), x.value)
        rank = len(rows.pivots(w, N, brief=N.order > 6 or self.is_complex))
        w.say("By the fundamental theorem of linear maps, its dimension is")
        return int(w.compute(Value(N.order) - rank))

    def solve(self) -> int:
        return self.dimension(generalized=self.asked == "generalized")

    def dimension(self, *, generalized: bool) -> int:
        T, λ = self.T.matrix, self.eigenvalue
        return multiplicity(λ, T) if generalized else T.minus(λ).nullity()

    @mistake
    def the_other_multiplicity(self) -> int:
        return self.dimension(generalized=self.asked != "generalized")


class GeneralizedEigenspaceBasis(Witness[Vectors]):
    """A basis of a generalized eigenspace."""

    name, section, kind = "generalized_eigenspace_basis", "8B", VECTORS
    split_by = "T", "eigenvalue"

    T: LinearMap
    eigenvalue: Scalar

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        field = draw_field(rng, level)
        n = dimension_over(field, level.pick(3, 4, 4, 5, 5, 6, 7, 8, 9, 10))
        # On polynomials, the powers of some x − c would often do.
        V = full_matrix_space(level)

        def wanted(N: NaturalOperator) -> bool:
            return N.blocks(N.λ)[0] > 1 and hard_to_guess(N.chains(N.λ)[0][:1])

        if field == "R" and (N := perhaps_natural(rng, level, V.dim, wanted, V, multiplicity=2)):
            return cls(N.T, N.λ), N.null_basis(V.dim, N.λ)
        # Were 0 another eigenvalue, the columns of T could be the answer.
        spectrum = draw_spectrum(rng, level, n, [*range(-5, 0), *range(1, 6)], field)
        form = defective_form(rng, n, spectrum)
        (T,), basis = conceal(rng, form.matrix)
        λ = spectrum[0]
        return cls(present(rng, level, T), λ), basis.vectors[: form.diagonal.count(Fraction(1) * λ)]

    def question(self) -> str:
        space = describe_generalized(self.eigenvalue)
        request = self.worded(
            f"Give a basis of {space}.",
            f"Consider {space}. Find a linearly independent list that spans it.",
            f"Let $U$ be {space}. Describe $U$ by giving a basis of it.",
        )
        return f"{self.T.define()} {request} {self.T.domain.convention}"

    def work(self, w: Work) -> Vectors:
        N, m = spectra.multiplicity(w, maps.matrix_of(w, self.T), self.eigenvalue)
        return chains.generalized_basis(w, N, m)

    @cached_property
    def space(self) -> Subspace:
        return generalized_eigenspace(self.eigenvalue, self.T.matrix)

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of("the generalized eigenspace", self.space, answer)

    @mistake
    def eigenvectors_alone(self) -> Vectors:
        return null_space(self.T.matrix.minus(self.eigenvalue)).basis


class DiagonalizablePart(Topic[Matrix]):
    """The D in T = D + N, with D diagonalizable, N nilpotent and DN = ND."""

    name, section, kind = "diagonalizable_part", "8B", MATRIX
    split_by = "T", "stated"

    T: LinearMap
    stated: tuple[Scalar, ...]
    """The eigenvalues, where the prompt gives them."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(2, 3, 4, 4, 5, 5, 6, 7, 8, 9)
        n = dimension_over(field := draw_field(rng, level), n)
        spectrum: Sequence[Scalar]
        if field == "R" and (
            N := perhaps_natural(rng, level, n, lambda N: not N.diagonalizable, repeats=1)
        ):
            T, spectrum, form, basis = N.T, N.spectrum, N.form, N.basis
        else:
            spectrum = draw_spectrum(rng, level, n, level.pick(range(-12, 13), range(-6, 7)), field)
            form = defective_form(rng, n, spectrum)
            (A,), basis = (conceal if n == 2 else disguise_together)(rng, form.matrix)
            T = present(rng, level, A)
        problem = cls(T, tuple(sorted(spectrum)) if level in (2, 3) else ())
        return problem, basis.operator(Matrix.diagonal(form.diagonal))

    def question(self) -> str:
        spectrum = integers(gaussian=self.is_complex)
        if self.stated:
            spectrum = latex.inline(map(latex.number, self.stated))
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

    def work(self, w: Work) -> Matrix:
        M = maps.matrix_of(w, self.T)
        if self.stated:
            w.say("The multiplicities come from the characteristic polynomial.")
            found = factors.exponents(
                w, powers.characteristic(w, M), map(linear_factor, self.stated)
            )
            spectrum = Counter(dict(zip(self.stated, found.values())))
        else:
            spectrum = Counter(spectra.eigenvalues(w, M))
        w.say("On each generalized eigenspace, $D$ multiplies by the eigenvalue.")
        if len(spectrum) == 1:
            w.say("There is just one, which is the whole space.")
            return Matrix.diagonal(spectrum.elements())
        basis: list[Vector] = []
        for k, (λ, m) in enumerate(spectrum.items(), 1):
            w.say(f"\nFor ${latex.number(λ)}$, let")
            N = w.let(latex.indexed("N", k), x := shifted(M, λ), x.value)
            basis += chains.generalized_basis(w, N, m)
        w.say("\nIn the basis of all these vectors, $D$ has the matrix")
        return chains.in_standard_basis(w, basis, w.let("K", Matrix.diagonal(spectrum.elements())))

    def solve(self) -> Matrix:
        T = self.T.matrix
        spectrum = Counter(eigenvalues(T)).items()
        pairs = [(v, v * λ) for λ, m in spectrum for v in null_space(T.minus(λ) ** m).basis]
        basis, images = zip(*pairs)
        return Matrix(basis).solve(Matrix(images)).transpose()

    @mistake
    def diagonal_of_the_matrix(self) -> Matrix:
        return Matrix.diagonal(self.T.matrix.main_diagonal())
