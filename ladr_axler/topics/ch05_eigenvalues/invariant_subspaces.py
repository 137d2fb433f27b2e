"""5A: invariant subspaces."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import floordiv
from typing import Literal, Self

from ...answers import BOOL, VECTORS, Vectors, latex
from ...exact import (
    Matrix,
    Polynomial,
    Subspace,
    Vector,
    characteristic_polynomial,
    combination,
    null_space,
    span,
)
from ...givens.maps import LinearMap
from ...givens.requests import rational
from ...givens.spaces import Field
from ...planting.complex_draws import dimension_over, draw_distinct, draw_field
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal, hard_to_guess
from ...planting.maps import present
from ...planting.natural import NaturalOperator, perhaps_natural
from ...planting.normal_forms import PrimaryForm, draw_quadratics
from ...planting.similarity import disguise
from ...planting.spaces import full_matrix_space
from ...theory.conditions import Conditions
from ...theory.eigenspaces import eigenvectors, is_eigenvector
from ...theory.polynomials import linear_factor
from ...working import chains, maps, powers, rows, spectra
from ...working.factors import irreducible_factors
from ...working.notation import columns
from ...working.steps import Work
from ...working.terms import call
from ..base import Topic, Witness, mistake


class InvariantSubspace(Topic[bool]):
    """Whether a subspace is invariant under an operator."""

    name, section, kind = "invariant_subspace", "5A", BOOL
    split_by = "T", "vectors"
    counterpart = "invariant_subspace_basis"

    T: LinearMap
    given: Literal["span", "equations"]
    vectors: Vectors
    """Those that span U, or the coefficients of its equations."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, bool]:
        """At most one vector of the list leaves U, and modulo 2 or 3 it does not."""
        n, k = level.pick(3, 4, 5, 5, 6, 6, 7, 8, 9, 10), level.pick(2, 2, 3, 3, 3, 3, 3, 4)
        invariant = rng.chance()
        if N := perhaps_natural(rng, level, n):
            λs = N.form.diagonal
            while λs[(flag := N.form.draw_flag(rng))[k - 1]] == λs[flag[k]]:
                pass
            # Tilted towards another eigenvalue, the last vector leaves U.
            *first, last, beyond = [N.vectors[j].primitive() for j in flag[: k + 1]]
            last += rng.nonzero(1) * (rng.choice(first) if invariant else beyond)
            return cls(N.T, "span", _mixed(rng, first, last)), invariant
        rows = [[0] * k * (j >= k) + rng.integers(n - k * (j >= k), 2) for j in range(n)]
        # The same entry stands on one side of the diagonal or on the other.
        leak = rng.nonzero(2) if level <= 2 else 6 * rng.nonzero(1)
        rows[k - 1][k], rows[k][k - 1] = (leak, 0) if invariant else (0, leak)
        rows[0][1], rows[1][0] = rng.nonzero(2), rng.nonzero(2)
        A, basis = disguise(rng, Matrix.over(rows))
        vectors = _mixed(rng, basis.vectors[: k - 1], basis.vectors[k - 1])
        if level >= 5 and rng.chance(level.between(0, 9), 10):
            # The dual map keeps a span just if the operator keeps its zeros.
            return cls(present(rng, level, A.transpose()), "equations", vectors), invariant
        return cls(present(rng, level, A), "span", vectors), invariant

    def question(self) -> str:
        V = self.T.domain
        if self.given == "span":
            spanning = V.listing("u", self.vectors)
            U = f"Let $U$ be the span of {spanning}"
        else:
            equations = [f"{latex.linear(φ, V.variables)} = 0" for φ in self.vectors]
            U = f"Let $U$ be the set of all ${V.generic}$ in $V$ with {latex.display(*equations)}"
        request = self.worded(
            "Is $U$ invariant under $T$?",
            "Does $T$ map every vector of $U$ into $U$?",
            "Is the restriction of $T$ to $U$ an operator on $U$?",
        )
        return f"{self.T.define()} {U} {request}"

    @property
    def U(self) -> Subspace:
        return span(self.vectors) if self.given == "span" else null_space(Matrix(self.vectors))

    def work(self, w: Work) -> bool:
        M, vectors = maps.matrix_of(w, self.T), self.vectors
        brief = spectra.is_large(M.value, 5)
        if self.given == "span":
            maps.coordinates(w, self.T.domain, vectors, latex.names("u", len(vectors)))
        else:
            w.say("For a basis of $U$, row reduce the coefficients of its equations.")
            vectors = rows.null_basis(w, Matrix(vectors), brief=brief)
        w.say("It is enough to test vectors that span $U$. Their images are")
        images = [powers.applied(w, M, u, brief=brief) for u in vectors]
        w.say("Row reduce those vectors and then their images, as columns.")
        invariant = max(rows.pivots(w, columns([*vectors, *images]), brief=brief)) < len(vectors)
        if invariant:
            w.say("No image has a pivot, so each lies in $U$.")
        else:
            w.say("An image has a pivot, so it lies outside $U$.")
        return invariant

    def solve(self) -> bool:
        return self.U.is_invariant_under(self.T.matrix)

    @mistake
    def demands_eigenvectors(self) -> bool:
        return all(is_eigenvector(self.T.matrix, u) for u in self.U.basis)

    @mistake
    def stops_when_one_vector_passes(self) -> bool | None:
        return True if self.given == "span" and self.T.matrix @ self.vectors[0] in self.U else None


def _mixed(rng: Rng, first: Sequence[Vector], last: Vector) -> Vectors:
    """A list with their span, of which one member involves the last. Two are alike modulo 5."""
    u, *others = first
    if others:
        w, s = others.pop(0), rng.nonzero(1)
        last += combination(rng.shuffled([rng.nonzero(1), 2 * rng.nonzero(1)]), [u, w])
        others = [2 * w - s * u, *[v + u + rng.nonzero(1) * 2 * w for v in others]]
        u = 2 * u + s * w
    return tuple([v.primitive() for v in rng.shuffled([u, *others, last])])


class InvariantSubspaceBasis(Witness[Vectors]):
    """A basis of an invariant subspace of a given dimension, perhaps through a given vector."""

    name, section, kind = "invariant_subspace_basis", "5A", VECTORS
    split_by = "T", "dim", "member"

    T: LinearMap
    dim: int
    member: Vector | None

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        """With distinct irreducible factors, the only such subspaces are sums of blocks."""
        n = dimension_over(field := draw_field(rng, level), max(level.dimension, 3))
        # On polynomials, the multiples of a power of some x − c would do.
        V = full_matrix_space(level)

        def wanted(N: NaturalOperator) -> bool:
            found = (chain for λ in N.spectrum for chain in N.chains(λ))
            return 0 not in N.spectrum and all(map(hard_to_guess, found))

        if field == "R" and (N := perhaps_natural(rng, level, V.dim, wanted, V)):
            dim = V.dim // 2
            vectors = tuple([N.vectors[j].primitive() for j in N.form.draw_flag(rng)[:dim]])
            return cls(N.T, dim, combination(rng.dense_vector(dim - 1, 2), vectors[:-1])), vectors
        factors = _draw_factors(rng, n, field)
        # A subspace of low codimension is full of short vectors.
        fewest = 3 - factors[0].degree if n > 3 else 1
        count = rng.integer(max(fewest, (len(factors) - 1) // 2), max(fewest, len(factors) // 2))
        dim = sum([q.degree for q in factors[:count]])
        (A,), basis = conceal(rng, PrimaryForm(tuple([(q, 1) for q in factors])).matrix)
        member = None
        if level >= 5 and count > 1 and rng.chance():
            # Its images span too little, so a further block has to be found.
            reach = sum([q.degree for q in factors[: count // 2]])
            member = combination(rng.dense_vector(reach, 2), basis.vectors[:reach])
        return cls(present(rng, level, A), dim, member), basis.vectors[:dim]

    def question(self) -> str:
        V = self.T.domain
        k, through = (
            self.dim,
            "" if self.member is None else f" and contains ${V.write(self.member)}$",
        )
        request = self.worded(
            f"Find a subspace of $V$ of dimension {k} that is invariant under $T${through}.",
            f"Some {k}-dimensional subspace is mapped into itself by $T${through}. Find one.",
            rf"Exhibit a subspace $U$ of dimension {k} that satisfies $T(U) \subseteq U${through}.",
        )
        return f"{self.T.define()} {request} Give a basis of it with {rational(V)}. {V.convention}"

    def work(self, w: Work) -> Vectors:
        M = maps.matrix_of(w, self.T)
        w.say("Invariant subspaces come from the factors of the characteristic polynomial.")
        p, basis = powers.characteristic(w, M), list[Vector]()
        if self.member is not None:
            maps.coordinates(w, self.T.domain, [self.member])
            w.say("The subspace must hold the given vector and all its images.")
            basis, q = spectra.orbit(w, M, self.member)
            w.say(f"So the first {len(basis)} of those vectors span an invariant subspace.")
            if len(basis) == self.dim:
                return tuple(basis)
            w.say("What is left of the characteristic polynomial is")
            p = w.compute(call(r"\frac{#1}{#2}", floordiv, p, q))
        left = irreducible_factors(w, p, real=not self.is_complex)
        room = self.dim - len(basis)
        choices = (c for k in range(room) for c in combinations(left.elements(), k + 1))
        chosen = Counter(next(c for c in choices if sum([q.degree for q in c]) == room))
        w.say(
            "The null space of a polynomial in $M$ is invariant. Choose factors whose degrees add "
            f"up to {room}."
        )
        whole = characteristic_polynomial(M.value)
        for q, k in chosen.items():
            exponent = next(j for j in range(whole.degree + 1) if whole % q ** (j + 1))
            longer = basis + chains.primary_flag(w, M, q, exponent)
            if exponent > k:
                w.say(
                    "Put these after any vectors chosen so far, as columns. Keep the first "
                    f"{k * q.degree} of them to have a pivot: each is mapped into the span of "
                    "itself and those before."
                )
                longer = chains.pivotal(w, longer)[: len(basis) + k * q.degree]
            basis = longer
        w.say(f"\nTogether, the chosen vectors span an invariant subspace of dimension {self.dim}.")
        return tuple(basis)

    def conditions(self, answer: Vectors) -> Conditions:
        yield f"there are {self.dim} vectors", len(answer) == self.dim
        U = span(answer, self.T.domain.dim)
        yield "the list is linearly independent", U.dim == self.dim
        yield "its span is invariant under T", U.is_invariant_under(self.T.matrix)
        if self.member is not None:
            yield "its span contains the given vector", self.member in U

    def near_misses(self, answer: Vectors) -> Iterator[Vectors]:
        yield from super().near_misses(answer)
        if self.member is not None and self.is_complex:
            others = [v for v in eigenvectors(self.T.matrix) if v not in span(answer)]
            yield tuple(others[: self.dim])

    @mistake
    def first_images_of_one_vector(self) -> Vectors:
        v = self.member or Vector.unit(self.T.domain.dim, 0)
        return tuple(self.T.matrix.orbit(v, self.dim))


def _draw_factors(rng: Rng, n: int, field: Field) -> list[Polynomial]:
    """Different irreducible ones. Were 0 an eigenvalue, the range would be an answer."""
    if field == "C":
        return [*map(linear_factor, draw_distinct(rng, n, 3, field))]
    quadratics = rng.integer(max(n // 4, 1), n // 2)
    zeros = rng.sample([*range(-6, 0), *range(1, 7)], n - 2 * quadratics)
    return rng.shuffled([*map(linear_factor, zeros), *draw_quadratics(rng, quadratics)])
