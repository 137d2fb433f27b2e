"""5A: eigenvalues."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import chain
from operator import add, mul
from typing import Self

from ...answers import MULTISET, latex
from ...exact import Matrix, Multiset, eigenvalues
from ...givens.maps import LinearMap, Sandwich
from ...givens.requests import integers
from ...givens.spaces import complexified
from ...planting.complex_draws import dimension_over, draw_field
from ...planting.complex_pairs import disguise_pairs, draw_conjugate_free
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal, draw_eigenvalues
from ...planting.maps import present
from ...planting.natural import perhaps_natural
from ...planting.normal_forms import PrimaryForm, draw_jordan_form, jordan
from ...planting.similarity import disguise, disguise_together
from ...planting.spaces import large_matrix_space
from ...planting.traces import draw_among_rivals, has_rivals
from ...working import maps, spectra
from ...working.steps import Work
from ...working.terms import Value, combined
from ..base import Topic, mistake


class Eigenvalues(Topic[Multiset]):
    """The eigenvalues of an operator, with multiplicity."""

    name, section, kind = "eigenvalues", "5A", MULTISET
    split_by = ("T",)
    theorem = (
        "From level 6, half of the operators are X ↦ AX + XB, AXB or AXB + CX, on a space of "
        "matrices whose dimension reaches 36."
    )

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Multiset]:
        if level >= 6 and rng.chance():
            return cls._plant_on_matrices(rng, level)
        field = draw_field(rng, level, 6)
        n = dimension_over(field, level.dimension)
        if field == "C" and rng.chance(1, 3):
            return cls._plant_pairs(rng, level, n)
        if level < 6 and (N := perhaps_natural(rng, level, n, lambda N: has_rivals(N.eigenvalues))):
            return cls(N.T), Multiset(N.eigenvalues)
        if field == "R" and 4 <= n <= 5:
            counts = Counter(draw_among_rivals(rng, n)).items()
            form = sum(
                [jordan(λ, rng.partition(m, rng.integer(1, m))) for λ, m in counts], PrimaryForm()
            )
        else:
            distinct = n - rng.integer(0, (n - 1) // 2)
            form = draw_jordan_form(rng, n, draw_eigenvalues(rng, level, distinct, field))
        (T,), _ = (conceal if n == 2 else disguise_together)(rng, form.matrix)
        return cls(present(rng, level, T)), Multiset(form.diagonal)

    @classmethod
    def _plant_pairs(cls, rng: Rng, level: Level, n: int) -> tuple[Self, Multiset]:
        """A real matrix, on a complex space."""
        λs = draw_conjugate_free(rng, rng.integer(1, n // 2), 3)
        real = rng.distinct(n - 2 * len(λs), 5)
        A, _ = disguise_pairs(rng, λs, real)
        T = complexified(present(rng, level, A))
        return cls(T), Multiset([*λs, *[λ.conjugate() for λ in λs], *real])

    @classmethod
    def _plant_on_matrices(cls, rng: Rng, level: Level) -> tuple[Self, Multiset]:
        """In bases that make A, B and C triangular, so is T, and its diagonal is plain."""
        V = large_matrix_space(level)
        left, right = _draw_form(rng, V.height), _draw_form(rng, V.width)
        B, _ = disguise(rng, right.matrix)
        if level >= 8 and rng.chance(2, 3):
            third = _draw_form(rng, V.height)
            (A, C), _ = disguise_together(rng, left.matrix, third.matrix)
            pairs = zip(left.diagonal, third.diagonal)
            values = [a * b + c for a, c in pairs for b in right.diagonal]
            return cls(Sandwich(V, V, ((A, B), (C, None)))), Multiset(values)
        A, _ = disguise(rng, left.matrix)
        if rng.chance(1, 3):
            values = [a * b for a in left.diagonal for b in right.diagonal]
            return cls(Sandwich(V, V, ((A, B),))), Multiset(values)
        values = [a + b for a in left.diagonal for b in right.diagonal]
        return cls(Sandwich(V, V, ((A, None), (None, B)))), Multiset(values)

    def question(self) -> str:
        sort = integers(gaussian=True) if self.is_complex else "rational"
        one = "has integer real and imaginary parts" if self.is_complex else "is a rational number"
        request = self.worded(
            f"Find the eigenvalues of $T$, which are all {sort}.",
            f"Every eigenvalue of $T$ {one}. What are they?",
            r"Determine the numbers $\lambda$ for which $T - \lambda I$ is not injective. These "
            f"are the eigenvalues of $T$, and all of them are {sort}.",
        )
        return (
            f"{self.T.define()} {request} The multiplicity of an eigenvalue is the dimension of "
            "its generalized eigenspace."
        )

    def work(self, w: Work) -> Multiset:
        if not isinstance(self.T, Sandwich):
            return spectra.eigenvalues(w, maps.matrix_of(w, self.T))
        A, B, *third = [w.name(*pair) for pair in zip("ABC", filter(None, chain(*self.T.terms)))]
        w.say("In a basis that makes $B$ triangular, $T$ is block triangular.")
        μs = spectra.eigenvalues(w, B)
        if not third:
            λs = spectra.eigenvalues(w, A)
            word, operation = ("sums", add) if self.T.terms[1:] else ("products", mul)
            w.say(f"Make $A$ triangular too. Then $T$ is, with all the {word} on its diagonal:")
            return Multiset(spectra.tabulated(w, [operation(Value(λ), μ) for λ in λs for μ in μs]))
        found: list[Fraction] = []
        for k, (μ, m) in enumerate(Counter(μs).items(), 1):
            often = f", {m} times over," if m > 1 else ""
            w.say(f"The eigenvalue ${latex.number(μ)}$ gives{often} the block")
            x = combined([μ, 1], [A, *third])
            found += spectra.eigenvalues(w, w.let(latex.indexed("M", k), x, x.value)) * m
        w.say("The eigenvalues of $T$ are those of all its blocks.")
        return Multiset(found)

    def solve(self) -> Multiset:
        if isinstance(self.T, Sandwich):
            return Multiset(λ for M, m in _diagonal_blocks(self.T) for λ in eigenvalues(M) * m)
        return eigenvalues(self.T.matrix)

    @mistake
    def diagonal_entries(self) -> Multiset:
        return Multiset(self.T.matrix.main_diagonal())

    @mistake
    def one_of_each_conjugate_pair(self) -> Multiset | None:
        real = self.is_complex and self.T.matrix.is_real()
        return Multiset(λ for λ in self.solution if λ.imag >= 0) if real else None

    @mistake
    def multiplicities_ignored(self) -> Multiset | None:
        distinct = Multiset(set(self.solution))
        return distinct if distinct != self.solution else None


def _draw_form(rng: Rng, n: int) -> PrimaryForm:
    return draw_jordan_form(rng, n, rng.distinct(n - rng.integer(0, 1), 6))


def _diagonal_blocks(T: Sandwich) -> list[tuple[Matrix, int]]:
    """Where one term has a right factor B, making B triangular makes T block triangular.

    Each eigenvalue μ of B gives a block, with its multiplicity: T's formula, with μ for B.
    """
    (B,) = [R for _, R in T.terms if R is not None]
    I = Matrix.identity(T.domain.dim // B.order)
    return [
        (reduce(add, [(I if L is None else L) * (1 if R is None else μ) for L, R in T.terms]), m)
        for μ, m in Counter(eigenvalues(B)).items()
    ]
