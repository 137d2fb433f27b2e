"""5C: upper-triangular matrices."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from ...answers import VECTORS, Vectors, latex
from ...exact import Matrix, Vector, span
from ...givens.maps import LinearMap
from ...givens.requests import rational
from ...planting.complex_draws import dimension_over, draw_distinct, draw_field
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal, fewest_eigenvalues
from ...planting.maps import present
from ...planting.natural import perhaps_natural
from ...theory.conditions import Conditions, basis_of_space
from ...theory.eigenspaces import eigenvectors
from ...theory.polynomials import linear_factor
from ...working import chains, maps, spectra
from ...working.steps import Work
from ..base import Witness, mistake


class TriangularizingBasis(Witness[Vectors]):
    """A basis that makes an operator upper triangular, perhaps with a given diagonal."""

    name, section, kind = "triangularizing_basis", "5C", VECTORS
    split_by = "T", "diagonal"

    T: LinearMap
    diagonal: Vector | None

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n, fewest = level.pick(2, 3, 4, 5, 5, 6, 7, 8, 9, 10), fewest_eigenvalues(level)
        n = dimension_over(field := draw_field(rng, level), n)
        if field == "R" and (
            N := perhaps_natural(rng, level, n, lambda N: not N.diagonalizable, repeats=1)
        ):
            # Were the order of the diagonal free, the powers of some x − c would do.
            flag, λs = N.form.draw_flag(rng), N.form.diagonal
            vectors = tuple([N.vectors[j].primitive() for j in flag])
            return cls(N.T, Vector([λs[j] for j in flag])), vectors
        spectrum = draw_distinct(rng, rng.integer(fewest, max(fewest, n // 2)), 6, field)
        diagonal = rng.shuffled((spectrum * n)[:n])
        rows = [[0] * j + [λ, *rng.integers(n - 1 - j, 1)] for j, λ in enumerate(diagonal)]
        for j in range(n - 1):
            rows[j][j + 1] = rng.nonzero(2)
        (A,), basis = conceal(rng, Matrix(rows))
        prescribed = level <= 3 or rng.chance()
        return cls(present(rng, level, A), Vector(diagonal) if prescribed else None), basis.vectors

    def question(self) -> str:
        diagonal = ""
        if self.diagonal is not None:
            diagonal = f", with ${latex.numbers(self.diagonal)}$ down its diagonal in that order"
        basis = f"ordered basis of $V$, with {rational(self.T.domain)},"
        request = self.worded(
            f"Find an {basis} with respect to which the matrix of $T$ is upper triangular",
            f"Triangularize $T$: give an {basis} that makes its matrix upper triangular",
            f"Choose an {basis} in which the matrix of $T$ has only zeros below the diagonal",
        )
        return (
            f"{self.T.define()} {request}{diagonal}. Column $k$ of that matrix holds the "
            "coefficients that express the image of the $k$th basis vector in your basis. "
            f"{self.T.domain.convention}"
        )

    def work(self, w: Work) -> Vectors:
        M = maps.matrix_of(w, self.T)
        diagonal = list(self.diagonal or spectra.eigenvalues(w, M))
        w.say(
            r"For each $\lambda$ on the diagonal, take a basis of the null space of "
            r"$M - \lambda I$, and extend it through the null spaces of the powers until it has as "
            r"many vectors as $\lambda$ has places. Then $M - \lambda I$ maps each of them into "
            "the span of the earlier ones."
        )
        flags = {
            λ: iter(chains.primary_flag(w, M, linear_factor(λ), m))
            for λ, m in Counter(diagonal).items()
        }
        w.say(
            f"\nFor each of ${latex.numbers(diagonal)}$ in turn, take the next vector of its list."
        )
        return tuple([next(flags[λ]) for λ in diagonal])

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.T.domain.dim, answer)
        M = self.T.matrix.in_basis(answer)
        yield "the matrix of T in this basis is upper triangular", M.is_upper_triangular()
        if self.diagonal is not None:
            yield "that matrix has the given diagonal", M.main_diagonal() == self.diagonal

    def near_misses(self, answer: Vectors) -> Iterator[Vectors]:
        yield from super().near_misses(answer)
        if self.diagonal is not None:
            first, *rest = self.diagonal
            yield replace(self, diagonal=Vector([*rest, first])).solve()

    @mistake
    def eigenvectors_then_any_vectors(self) -> Vectors | None:
        A = self.T.matrix
        found = eigenvectors(A)
        # With at most one vector to add, this does make T triangular.
        return (
            span(found + Matrix.identity(A.order).rows()).basis
            if len(found) < A.order - 1
            else None
        )

    @mistake
    def eigenvectors_of_the_transpose(self) -> Vectors:
        A = self.T.matrix
        return span(eigenvectors(A.transpose()) + Matrix.identity(A.order).rows()).basis
