"""8A: nilpotent operators."""

from typing import Self

from ...answers import INT, MATRIX, VECTORS, Vectors, latex
from ...exact import Matrix, null_space, span
from ...givens.maps import LinearMap
from ...planting.draws import Level, Rng
from ...planting.jordan_chains import nilpotent_form
from ...planting.maps import present
from ...planting.natural import NaturalOperator, natural_nilpotent, natural_operator
from ...planting.shallow import disguise_nilpotent
from ...planting.similarity import disguise
from ...planting.spaces import full_matrix_space
from ...theory.conditions import Conditions, basis_of_space
from ...working import chains, maps, powers
from ...working.steps import Work
from ..base import Topic, Witness, mistake


class NilpotencyIndex(Topic[int]):
    """The first power of a nilpotent operator that is 0."""

    name, section, kind = "nilpotency_index", "8A", INT
    split_by = ("T",)
    counterpart = "last_nonzero_power"

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, int]:
        n = level.pick(4, 4, 6, 6, 7, 7, 8, 9, 10)
        index = n if rng.chance(1, n + 2) else rng.integer(2 if n <= 6 else 3, n - 1)

        def wanted(N: NaturalOperator) -> bool:
            # In a large space, a given index is long in turning up.
            return (N.degree == index if n < 8 else 2 < N.degree < n) and N.shallow(rng)

        if rng.chance(1, 3) and (
            N := natural_operator(rng, level, n, wanted, eigenvalue=0, multiplicity=n)
        ):
            return cls(N.T), N.degree
        # A rank of 1 or 2 would show as parallel rows.
        while len((form := nilpotent_form(rng, n, index)).blocks) > n - 3 > 1:
            pass
        T = disguise_nilpotent(rng, form)
        return cls(present(rng, level, T)), index

    def question(self) -> str:
        request = self.worded(
            "Find its nilpotency index: the smallest positive integer $k$ such that $T^k = 0$.",
            "What is the least positive integer $k$ for which $T^k v = 0$ for every $v$ in $V$?",
            "Its minimal polynomial is therefore $z^k$ for some $k$. Determine $k$.",
        )
        return f"{self.T.define()} The operator $T$ is nilpotent. {request}"

    def work(self, w: Work) -> int:
        k = len(powers.nonzero_powers(w, maps.matrix_of(w, self.T))) + 1
        w.say(f"So the first power that is $0$ is ${latex.power('M', k)}$.")
        return k

    @mistake
    def dimension_of_the_space(self) -> int:
        return self.T.domain.dim


class LastNonzeroPower(Topic[Matrix]):
    """The last power of a nilpotent operator that is not 0."""

    name, section, kind = "last_nonzero_power", "8A", MATRIX
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        # From level 3 there are five indices or more, so that no one power is often the last.
        n = level.pick(3, 5, 7, 7, 7, 8, 8, 9, 10)
        index = 3 if n == 3 or rng.chance(1, max(n - 2, 6)) else rng.integer(4, n)
        if rng.chance(1, 3) and (N := natural_nilpotent(rng, level, n, index, mixed=True)):
            T, form, basis = N.T, N.form, N.basis
        else:
            form = nilpotent_form(rng, n, index)
            A, basis = disguise(rng, form.matrix)
            T = present(rng, level, A)
        # This power takes the top of each longest chain to its foot, and all else to 0.
        feet = range(0, index * form.blocks.count(form.blocks[0]), index)
        last = Matrix.from_columns([basis.vectors[k] for k in feet]) @ Matrix(
            [basis.duals[k + index - 1] for k in feet]
        )
        return cls(T), last

    def question(self) -> str:
        setting = self.worded(
            r"Let $k$ be the largest integer such that $T^k \neq 0$.",
            r"Suppose that $T^k \neq 0$ but $T^{k+1} = 0$.",
            r"Let $T^k$ be the last nonzero operator in the sequence $T, T^2, T^3, \dots$.",
        )
        return (
            f"{self.T.define()} The operator $T$ is nilpotent. {setting} Find the matrix of $T^k$ "
            f"{self.T.domain.matrix_convention}"
        )

    def work(self, w: Work) -> Matrix:
        last = powers.nonzero_powers(w, maps.matrix_of(w, self.T))[-1]
        w.say(f"So the last power that is not $0$ is ${last.text}$.")
        found: Matrix = last.value
        return found

    @mistake
    def images_in_the_rows(self) -> Matrix:
        return self.solution.transpose()

    @mistake
    def stopping_at_the_square(self) -> Matrix | None:
        return self.T.matrix**2 if self.T.domain.dim > 3 else None


class StrictlyTriangularBasis(Witness[Vectors]):
    """A basis that makes a nilpotent operator strictly upper triangular."""

    name, section, kind = "strictly_triangular_basis", "8A", VECTORS
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        # On polynomials, the powers of some x − c would do.
        V = full_matrix_space(level)
        if rng.chance(1, 3) and (
            N := natural_operator(
                rng,
                level,
                V.dim,
                lambda N: N.degree > 2,
                eigenvalue=0,
                multiplicity=V.dim,
                mixed=True,
                space=V,
            )
        ):
            return cls(N.T), tuple(v.primitive() for v in N.vectors)
        n = level.pick(3, 4, 4, 5, 5, 6, 7, 8, 9, 10)
        # With a single chain, the orbit of almost any vector would do.
        index = rng.integer(max(3, n // 2), n - (level >= 3))
        T, basis = disguise(rng, nilpotent_form(rng, n, index).matrix)
        return cls(present(rng, level, T)), tuple(v.primitive() for v in basis.vectors)

    def question(self) -> str:
        maps = (
            "$T$ maps the first vector to $0$ and each other one into the span of those before it"
        )
        request = self.worded(
            "Give a basis of $V$, in order, with respect to which the matrix of $T$ has only zeros "
            f"on and below the diagonal; that is, {maps}.",
            f"Find an ordered basis of $V$ such that {maps}.",
            f"Make its matrix strictly upper triangular: list a basis of $V$ so that {maps}.",
        )
        return (
            f"{self.T.define()} The operator $T$ is nilpotent. {request} {self.T.domain.convention}"
        )

    def work(self, w: Work) -> Vectors:
        M = maps.matrix_of(w, self.T)
        w.say(
            "As $M$ maps the null space of each of its powers into that of the one before, take a "
            "basis of the first, extend it to one of the second, and so on."
        )
        basis = chains.flag(w, M, M.value.order)
        w.say("The vectors of those columns, in that order, are such a basis.")
        return tuple(basis)

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        # The diagonal then holds the eigenvalues, which are 0.
        M = self.T.matrix.in_basis(answer)
        yield "T maps each vector into the span of those before it", M.is_upper_triangular()

    @mistake
    def null_space_extended_by_standard_vectors(self) -> Vectors:
        T = self.T.matrix
        return span(null_space(T).basis + Matrix.identity(T.order).rows()).basis
