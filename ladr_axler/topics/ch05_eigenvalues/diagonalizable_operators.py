"""5D: diagonalizable operators."""

from itertools import combinations
from operator import add, sub
from typing import Literal, Self

from ...answers import BOOL, VECTORS, Vectors, latex
from ...exact import (
    Matrix,
    Polynomial,
    characteristic_polynomial,
    eigenvalues,
    minimal_polynomial,
    null_space,
    span,
)
from ...givens.maps import LinearMap
from ...givens.requests import rational
from ...planting.complex_draws import dimension_over, draw_field
from ...planting.complex_pairs import disguise_pairs, draw_conjugate_free, draw_spiral
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal, draw_eigenvalues, fewest_eigenvalues, hard_to_guess
from ...planting.maps import present
from ...planting.natural import perhaps_natural
from ...planting.normal_forms import jordan
from ...planting.similarity import disguise
from ...theory.conditions import Conditions, basis_of_space
from ...theory.eigenspaces import eigenvectors, is_eigenvector
from ...working import factors, maps, polynomials, spectra
from ...working.steps import Work
from ...working.terms import Name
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
        n, diagonalizable = level.dimension, rng.chance()
        # In a smaller space, the few natural operators show the answer at a glance.
        dim = level.pick(2, 3, 6, 6, 6, 6, 8, 8, 9, 10)
        if N := perhaps_natural(
            rng, level, dim, lambda N: N.diagonalizable == diagonalizable, repeats=1
        ):
            return cls(N.T, field), diagonalizable
        if field == "complex":
            nonreal, defective = n > 2 or rng.chance(4, 5), not diagonalizable
        else:
            nonreal = not diagonalizable and rng.chance(3 if n == 2 else 5, 6)
            defective = not diagonalizable and not nonreal
        if n == 2:
            return cls(
                present(rng, level, _in_plane(rng, nonreal, defective)), field
            ), diagonalizable
        while _has_near_twins(A := disguise(rng, _draw_form(rng, level, nonreal, defective))[0]):
            pass
        return cls(present(rng, level, A), field), diagonalizable

    def question(self) -> str:
        F = rf"\mathbb{{{self.field[0].upper()}}}"
        M = "$M$ is the matrix of $T$ with respect to a basis of $V$"
        request = self.worded(
            f"Is $T$ diagonalizable over ${F}$? That is, if {M}, is there an invertible matrix $P$ "
            f"with {self.field} entries such that $P^{{-1}}MP$ is diagonal?",
            f"Suppose that {M}. Does ${F}^{{{self.T.domain.dim}}}$ have a basis that consists of "
            "eigenvectors of $M$?",
            f"If {M}, is $M$ similar over ${F}$ to a diagonal matrix with {self.field} entries?",
        )
        return f"{self.T.define()} {request}"

    def work(self, w: Work) -> bool:
        m = spectra.minimal(w, maps.matrix_of(w, self.T))
        w.say(
            "The operator is diagonalizable exactly when this has no repeated zero"
            f"{', and all its zeros are real' * (self.field == 'real')}."
        )
        found = factors.irreducible_factors(w, m) if m.degree > 2 else {m: 1}
        if max(found.values()) > 1:
            w.say("A factor is repeated.")
            return False
        for q in [q for q in found if q.degree == 2]:
            if not (d := polynomials.discriminant(w, q)):
                w.say("So its zero is repeated.")
                return False
            if d < 0 and self.field == "real":
                w.say("This is negative, so its zeros are not real.")
                return False
        w.say(f"So the zeros are {self.field} numbers, all different.")
        return True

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


def _has_near_twins(A: Matrix) -> bool:
    """Two such rows or columns hint at a large eigenspace, which matters only in dimension 4."""
    pairs = (pair for M in (A, A.transpose()) for pair in combinations(M.numerators, 2))
    return A.order == 4 and any(sum(map(bool, map(op, *p))) < 3 for p in pairs for op in (add, sub))


def _in_plane(rng: Rng, nonreal: bool, defective: bool) -> Matrix:
    """A defective operator, or one with the same entries but for a wider or narrower diagonal."""
    (A,), _ = conceal(rng, jordan(rng.integer(-7, 7), [2]).matrix)
    step = 0 if defective else 2 if (A[0, 0] > A[1, 1]) != nonreal else -2
    return A + Matrix.diagonal(rng.choice([(step, 0), (0, -step)]))


def _draw_form(rng: Rng, level: Level, nonreal: bool, defective: bool) -> Matrix:
    """One sign decides whether the eigenvalues are real, and one entry whether a block is joined.

    In dimension 3 there is no room for both faults, and `defective` prevails.
    """
    n, bound = level.dimension, level.pick(6, 6, 4)
    a, b = rng.integer(-bound, bound), rng.integer(2, bound)
    c = 0 if defective and n == 3 else -1 if nonreal else 1
    if n == 3 and c == 1:
        # Its eigenvalues are a + 1 and a − b, so that the third can repeat one.
        return Matrix.over([[a - b + 1, b, 0], [1, a, 0], [0, 0, a + 1]])
    plane = Matrix.over([[a, b], [c, a]])
    if n == 3:
        return Matrix.block_diagonal(plane, Matrix.over([[a + rng.nonzero(4)]]))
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
        n = dimension_over(field := draw_field(rng, level), level.dimension)
        if field == "R" and (N := perhaps_natural(rng, level, n, lambda N: N.diagonalizable)):
            return cls(N.T), N.vectors
        fewest = max(fewest_eigenvalues(level), (n + 1) // 2)
        spectrum = draw_eigenvalues(rng, level, rng.integer(fewest, max(fewest, n - 1)), field)
        repeats = [rng.choice(spectrum) for _ in range(n - len(spectrum))]
        (A,), basis = conceal(rng, Matrix.diagonal([*spectrum, *repeats]))
        return cls(present(rng, level, A)), basis.vectors

    def question(self) -> str:
        request = self.worded(
            "Find a basis of $V$ that consists of eigenvectors of $T$",
            "Give a basis of $V$ with respect to which the matrix of $T$ is diagonal",
            f"The operator $T$ has {self.T.domain.dim} linearly independent eigenvectors. Find "
            "such a list",
        )
        V = self.T.domain
        return f"{self.T.define()} {request}, with {rational(V)}. {V.convention}"

    def work(self, w: Work) -> Vectors:
        return _eigenbasis(w, maps.matrix_of(w, self.T))

    def conditions(self, answer: Vectors) -> Conditions:
        return _is_eigenbasis(self.T.matrix, answer)

    @mistake
    def eigenvectors_of_the_transpose(self) -> Vectors:
        return eigenvectors(self.T.matrix.transpose())


class ComplexEigenbasis(Witness[Vectors]):
    """An eigenbasis in ℂⁿ of a real matrix that is not diagonalizable over ℝ."""

    name, section, kind = "complex_eigenbasis", "5D", VECTORS
    split_by = ("A",)
    is_complex = True

    A: Matrix

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        if level == 1:
            A, v = draw_spiral(rng)
            return cls(A), (v, v.conjugate())
        n = level.pick(2, 3, 4, 4, 5, 5, 6, 6, 7, 8)
        pairs = level.pick(1, 1, 1, 2, rng.integer(1, 2), 2, 2, 3, 3, rng.integer(3, 4))
        λs = draw_conjugate_free(rng, pairs, level.pick(4, 4, 3))
        if level >= 7 and rng.chance():
            λs[0] = λs[1]
        real = rng.distinct(n - 2 * pairs, 5)
        while True:
            A, vectors = disguise_pairs(rng, λs, real)
            if hard_to_guess(vectors[:1]):
                return cls(A), vectors

    def question(self) -> str:
        space = rf"$\mathbb{{C}}^{{{self.A.order}}}$"
        request = self.worded(
            f"Find a basis of {space} that consists of eigenvectors of $A$",
            f"Give a basis of {space} each of whose vectors $v$ makes $Av$ a multiple of $v$",
            rf"Choose a basis of {space} in which the map $v \mapsto Av$ has a diagonal matrix",
        )
        return (
            f"The real matrix {latex.display(f'A = {latex.matrix(self.A)}', end='')} acts on "
            r"column vectors. It is diagonalizable over $\mathbb{C}$, but not over $\mathbb{R}$. "
            f"{request}. Use coordinates whose real and imaginary parts are rational."
        )

    def work(self, w: Work) -> Vectors:
        return _eigenbasis(w, w.name("A", self.A))

    def conditions(self, answer: Vectors) -> Conditions:
        return _is_eigenbasis(self.A, answer)

    @mistake
    def a_conjugate_forgotten(self) -> Vectors:
        """The same eigenvectors are listed for λ and for its conjugate."""
        λs = [λ if λ.imag >= 0 else λ.conjugate() for λ in dict.fromkeys(eigenvalues(self.A))]
        return tuple([v for λ in λs for v in null_space(self.A.minus(λ)).basis])

    @mistake
    def real_and_imaginary_parts(self) -> Vectors:
        return span([part for v in eigenvectors(self.A) for part in (v.real, v.imag)]).basis

    @mistake
    def eigenvectors_of_the_transpose(self) -> Vectors:
        return eigenvectors(self.A.transpose())


def _eigenbasis(w: Work, M: Name) -> Vectors:
    spaces = spectra.eigenspaces(w, M)
    w.say("Eigenvectors for different eigenvalues are independent, so together these are a basis.")
    return tuple([v for basis in spaces.values() for v in basis])


def _is_eigenbasis(A: Matrix, vectors: Vectors) -> Conditions:
    yield from basis_of_space(A.order, vectors)
    yield "each vector is an eigenvector", all(is_eigenvector(A, v) for v in vectors)
