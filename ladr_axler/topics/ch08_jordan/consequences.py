"""8C: Jordan bases and square roots."""

from dataclasses import replace
from fractions import Fraction
from math import isqrt
from typing import Self

from ...answers import MATRIX, VECTORS, Vectors
from ...exact import I, Matrix, span
from ...givens.maps import LinearMap, Sandwich
from ...givens.requests import integers
from ...planting.complex_draws import dimension_over, draw_field
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal
from ...planting.jordan_chains import defective_form, draw_spectrum
from ...planting.maps import present
from ...planting.natural import natural_operator, perhaps_natural
from ...planting.normal_forms import jordan
from ...planting.similarity import disguise
from ...planting.spaces import full_matrix_space
from ...theory.conditions import Conditions, basis_of_space, of_shape
from ...theory.eigenspaces import eigenvectors, is_jordan_form
from ...working import chains, maps
from ...working.roots import matrix_root
from ...working.steps import Work
from ..base import Witness, mistake

_OFF_THE_AXES = [a + b * I for a in (1, 2, 3) for b in (-2, -1, 1, 2)]


class JordanBasis(Witness[Vectors]):
    """A Jordan basis."""

    name, section, kind = "jordan_basis", "8C", VECTORS
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.pick(2, 3, 4, 5, 5, 6, 7, 8, 9, 10)
        n = dimension_over(field := draw_field(rng, level), n)
        if field == "R" and (
            N := perhaps_natural(rng, level, n, lambda N: N.blocks(N.λ)[0] > 1, multiplicity=2)
        ):
            return cls(N.T), N.vectors
        spectrum = draw_spectrum(rng, level, n, level.pick(range(-12, 13), range(-6, 7)), field)
        if rng.chance(1, 5):  # Fewer eigenvalues leave room for several chains of one.
            spectrum = spectrum[: rng.integer(1, 2)]
        (T,), basis = conceal(rng, defective_form(rng, n, spectrum).matrix)
        return cls(present(rng, level, T)), basis.vectors

    def question(self) -> str:
        request = self.worded(
            "Give a Jordan basis for $T$, in order: a basis of $V$ made of chains",
            "Put $T$ in Jordan form, by listing a basis of $V$ that consists of chains",
            "Find an ordered basis of $V$ that splits into Jordan chains",
        )
        return (
            f"{self.T.define()} The eigenvalues of $T$ are {integers(gaussian=self.is_complex)}. "
            f"{request}, one after another, "
            r"where a chain for the eigenvalue $\lambda$ is a list $v_1, \dots, v_m$ with "
            r"$Tv_1 = \lambda v_1$ and $Tv_k = \lambda v_k + v_{k-1}$ for $k > 1$. The chains may "
            f"come in any order. {self.T.domain.convention}"
        )

    def work(self, w: Work) -> Vectors:
        found = chains.jordan_basis(w, maps.matrix_of(w, self.T))
        w.say("List the chains one after another, each from its eigenvector up.")
        return tuple([v for _, chain in found for v in chain])

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        yield "the list is made of chains", is_jordan_form(self.T.matrix.in_basis(answer))

    @mistake
    def eigenvectors_extended_by_standard_vectors(self) -> Vectors:
        T = self.T.matrix
        return span([*eigenvectors(T), *Matrix.identity(T.order).rows()]).basis


class SquareRoot(Witness[Matrix]):
    """A square root of an operator, which from level 2 is not diagonalizable."""

    name, section, kind = "square_root", "8C", MATRIX
    split_by = ("T",)

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        if level == 1:
            r, s = rng.integer(1, 5), rng.integer(1, 5)
            (T,), _ = conceal(rng, Matrix([[r * r, int(r == s)], [0, s * s]]))
            return cls(present(rng, level, T)), T.minus(-r * s) / (r + s)
        field = draw_field(rng, level)
        if field == "R" and rng.chance(1, 3):
            return cls._plant_natural(rng, level)
        n = dimension_over(field, level.pick(2, 3, 4, 4, 5, 5, 6, 7, 8, 9))
        # The square of a nilpotent block has no root that is a polynomial in it.
        singular = min(rng.integer(3, 4), n - 2) if level >= 7 and rng.chance() else 0
        roots = draw_spectrum(rng, level, n - singular, range(1, 7), "R")
        if field == "C":
            # The first has a square that is not real, and no two have the same square.
            axis = rng.integer(1, 3) * rng.choice((Fraction(1), I))
            first, *others = rng.sample(_OFF_THE_AXES, len(roots))
            roots = [first, *rng.sample([axis, *others], len(others))]
        form = defective_form(rng, n - singular, roots) + jordan(0, [singular] * bool(singular))
        R, _ = disguise(rng, form.matrix)
        return cls(present(rng, level, R @ R)), R

    @classmethod
    def _plant_natural(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        """Either r²I plus a nilpotent operator, with the binomial series, or X ↦ A²XB²."""
        r, n = rng.integer(1, 3), level.dimension
        if rng.chance() and (
            N := natural_operator(
                rng, level, n, lambda N: N.degree > 2, eigenvalue=r * r, multiplicity=n
            )
        ):
            step = N.T.matrix.minus(r * r) / (r * r)
            R = term = Matrix.identity(n) * r
            for k in range(1, N.degree):
                term = term @ step * Fraction(3 - 2 * k, 2 * k)
                R += term
            return cls(N.T), R
        V = full_matrix_space(level)
        A, _ = disguise(rng, defective_form(rng, V.height, [r]).matrix)
        B, _ = disguise(rng, Matrix.diagonal(rng.sample(range(1, 6), V.width)))
        return cls(Sandwich(V, V, ((A @ A, B @ B),))), A.kronecker(B.transpose())

    def question(self) -> str:
        request = self.worded(
            "Find an operator $R$ on $V$ such that $R^2 = T$, and give its matrix",
            "Construct a square root of $T$, and write down its matrix",
            "Some operator $R$ on $V$, applied twice, has the effect of $T$. Give the matrix of "
            "one such $R$",
        )
        return (
            f"{self.T.define()} The eigenvalues of $T$ are squares of "
            f"{integers(gaussian=self.is_complex)}. {request} {self.T.domain.matrix_convention}"
        )

    def work(self, w: Work) -> Matrix:
        if not isinstance(self.T, Sandwich):
            return matrix_root(w, maps.matrix_of(w, self.T))
        (pair,) = self.T.terms
        w.say(
            "Find square roots $F$ of $A$ and $G$ of $B$. Then the map $R$ that takes $X$ to $FXG$ "
            "is a square root of $T$."
        )
        roots = []
        for letter, name, M in zip("AB", "FG", pair):
            w.say(f"\nFind ${name}$.")
            roots.append(matrix_root(w, w.name(letter, M)))
            w.say(f"This is ${name}$.\n")
        R = replace(self.T, terms=((roots[0], roots[1]),))
        found: Matrix = maps.matrix_of(w, R, "R").value
        return found

    def conditions(self, R: Matrix) -> Conditions:
        yield of_shape("R", R, *self.T.matrix.shape)
        yield "R² = T", R @ R == self.T.matrix

    @mistake
    def roots_of_the_entries(self) -> Matrix | None:
        if self.is_complex:
            return None
        return Matrix.over([[isqrt(abs(a)) for a in row] for row in self.T.matrix.numerators])
