"""3D: operators that an isomorphism carries to one another."""

from typing import Self

from ...answers import MATRIX
from ...exact import Matrix, independent
from ...givens.maps import LinearMap
from ...givens.spaces import matrix_convention
from ...planting.draws import Level, Rng
from ...planting.maps import present
from ...planting.natural import natural_operator
from ...planting.normal_forms import draw_jordan_form, irreducible_quadratic
from ...planting.similarity import disguise_at
from ...planting.spaces import draw_codomain
from ...theory.conditions import Conditions
from ...theory.polynomials import companion
from ...working import chains, maps, rows
from ...working.steps import Work
from ...working.terms import Value
from ..base import Witness, mistake


def _draw_form(rng: Rng, level: Level, n: int) -> Matrix:
    blocks = []
    if level in (2, 4) or (level >= 6 and rng.chance()):
        blocks.append(companion(irreducible_quadratic(rng, 4, real_zeros=rng.chance())))
    if rest := n - 2 * len(blocks):
        # With few eigenvalues, matching eigenvectors is not enough.
        spectrum = rng.distinct(rng.integer(min(rest, 2), min(rest, 3)), level.pick(4, 4, 6))
        blocks.append(draw_jordan_form(rng, rest, spectrum).matrix)
    return Matrix.block_diagonal(*blocks)


def _needs_work(A: Matrix) -> bool:
    """If T and R satisfy x² = ax + b, then S = T + R − aI will do. In a plane, a is just not 0."""
    powers = [Matrix.identity(A.order), A @ A, A][: A.order]
    return independent([M.flatten() for M in powers])


class Similarity(Witness[Matrix]):
    """An isomorphism that carries one operator to another."""

    name, section, kind = "similarity", "3D", MATRIX
    split_by = "T", "R"

    T: LinearMap
    R: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(2, 3, 3, 3, 4, 4, 5, 6, 7, 8)
        if rng.chance(2, 5) and (
            N := natural_operator(rng, level, n, lambda N: N.distinct > 2 or N.degree > 2)
        ):
            T, form, first = N.T, N.form.matrix, N.basis
        else:
            while not _needs_work(form := _draw_form(rng, level, n)):
                pass
            A, first = disguise_at(rng, level, form)
            T = present(rng, level, A)
        B, square = T.matrix, T.matrix**2
        while B @ B == square:
            B, second = disguise_at(rng, level, form)
        R = present(rng, level, B, draw_codomain(rng, level, n))
        return cls(T, R), second.matrix @ first.inverse

    def question(self) -> str:
        V, W = self.T.domain, self.R.domain
        S = r"$S \colon V \to W$"
        request = self.worded(
            f"Find an invertible linear map {S} such that $ST = RS$.",
            f"Construct an isomorphism {S} for which $R = STS^{{-1}}$.",
            f"These operators are similar. Prove it with an isomorphism {S} such that "
            "$T = S^{-1}RS$.",
        )
        return (
            f"{V.introduce()} {W.introduce('W')} {self.T.define_on('T')} "
            f"{self.R.define_on('R', 'W', 'W')} {request} Give the matrix of $S$, which must have "
            f"rational entries. {matrix_convention('S', V=V, W=W)}"
        )

    def work(self, w: Work) -> Matrix:
        M, N = maps.matrix_of(w, self.T), maps.matrix_of(w, self.R, "R")
        w.say("Find bases of $V$ and $W$ in which $T$ and $R$ have the same matrix.")
        P, Q = chains.matching_bases(w, M, N)
        w.say(
            "Let $S$ take the first basis, as the columns of $P$, to the second, as those of $Q$."
        )
        first, second = w.let("P", P), w.let("Q", Q)
        inverse = rows.inverse(w, first, brief=P.order > 4)
        x = second * first**-1
        S = w.let("S", x, Value(Q) * inverse) if P.order <= 4 else w.let("S", x, x.value)
        w.equate(S * M, N * S)
        return Q @ inverse

    def conditions(self, S: Matrix) -> Conditions:
        yield "ST = RS", S @ self.T.matrix == self.R.matrix @ S
        yield "S is invertible", S.is_invertible()

    @mistake
    def quotient_of_the_operators(self) -> Matrix | None:
        A, B = self.T.matrix, self.R.matrix
        return B @ A.inverse() if A.is_invertible() else None
