"""6A: inner products recovered from norms."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from typing import Literal, Self, cast

from ...answers import COMPLEX, RATIONAL, latex
from ...exact import Matrix, Vector, combination
from ...planting.draws import Level, Rng
from ...planting.inner_products import draw_entries
from ...planting.lattices import sheared
from ...planting.orthogonality import independent_list
from ...planting.polarization import draw_probes, values_at
from ...theory.inner_products import polarized
from ...working import rows
from ...working.notation import columns
from ...working.polarization import are_pairs, form_from_pairs
from ...working.steps import Work
from ...working.terms import Name, Value, sum_of_products, total
from ..base import Topic, mistake


class Polarization(Topic[Fraction]):
    """An inner product or a squared norm in an abstract space, from the norms of other vectors."""

    name, section, kind = "polarization", "6A", RATIONAL
    split_by = "vectors", "squared_norms", "u", "w"
    theorem = (
        "From level 6, the norms may be too few to fix the inner products of the named vectors, "
        "and polarization within the right subspace gives the answer."
    )

    asks: Literal["inner product", "norm"]
    vectors: tuple[Vector, ...]
    """Their coefficients on v₁, v₂, …, as are those of u and w."""
    squared_norms: Vector
    u: Vector
    w: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        n = m = level.pick(2, 2, 3, 3, 3, 4, 4, 4, 5, 5)
        if level >= 6 and rng.chance():
            n, m = level.between(2, 8), level.pick(2, 2, 2, 2, 2, 2, 3, 3, 3, 4)
        basis = (Matrix.identity(n) if level in (1, 3) else sheared(rng, n).matrix).columns()[:m]
        # These norms fix the inner product on the span of the basis. Any others are no help.
        vectors = [
            *basis,
            *[a + b * rng.nonzero(level.pick(1, 2)) for a, b in combinations(basis, 2)],
        ]
        vectors += [rng.vector(n, 1) for _ in range(n - m)]
        vectors = rng.shuffled(list(dict.fromkeys(vectors)))
        u, w = (
            combination(rng.dense_vector(m, level.pick(3, 4)).numerators, basis) for _ in range(2)
        )
        w = w if rng.chance() else u
        if u == w and (u in vectors or -u in vectors):
            return cls.plant(rng, level)
        # The columns are v₁, v₂, … in a space with the dot product.
        A = Matrix(independent_list(rng, n + 1, n, level.pick(2, 2, 4))).transpose()
        norms = values_at(A.transpose() @ A, vectors)
        problem = cls("norm" if u == w else "inner product", tuple(vectors), norms, u, w)
        return problem, (A @ u).dot(A @ w)

    @property
    def asked(self) -> str:
        u, w = (latex.linear(v, latex.names("v", len(v))) for v in (self.u, self.w))
        return rf"\lVert {u} \rVert^2" if self.asks == "norm" else rf"\langle {u},\ {w} \rangle"

    def question(self) -> str:
        names = latex.names("v", len(self.u))
        facts = [
            rf"\lVert {latex.linear(v, names)} \rVert^2 = {norm}"
            for v, norm in zip(self.vectors, self.squared_norms)
        ]
        vectors, given, asked = f"${latex.abridged(names)}$", latex.display(*facts), self.asked
        space = "a real inner product space"
        if self.is_complex:
            space = (
                "a complex inner product space (whose inner product is linear in its first slot)"
            )
        return self.worded(
            f"Vectors {vectors} in {space} satisfy {given} These equations "
            f"determine ${asked}$. Find it.",
            f"Suppose that {vectors} lie in {space}, and that {given} What must ${asked}$ be?",
            f"Deduce the value of ${asked}$ from these norms, where {vectors} are vectors in "
            f"{space}: {given}",
        )

    def expand(self, u: Vector, w: Vector) -> Vector:
        """The coefficients in ⟨u, w⟩ of the unknowns ⟨vⱼ, vₖ⟩. Over ℝ, j = k and then j < k."""
        if self.is_complex:
            return Matrix.outer(u, w.conjugate()).flatten()
        pairs = list(zip(u.numerators, w.numerators))
        crossed = [a * d + b * c for (a, b), (c, d) in combinations(pairs, 2)]
        return Vector.over([a * b for a, b in pairs] + crossed, u.denominator * w.denominator)

    def solve(self) -> Fraction:
        squares = columns([self.expand(v, v) for v in self.vectors])
        return squares.solve(self.expand(self.u, self.w)).dot(self.squared_norms)

    def work(self, w: Work) -> Fraction:
        asked = Name(self.asked, self.solution)
        if are_pairs(self.vectors, per_pair=1 + self.is_complex):
            F = form_from_pairs(w, self.vectors, self.squared_norms).flatten()
            if {self.u, self.w} <= {*Matrix.identity(len(self.u)).rows()}:
                return F.dot(Matrix.outer(self.u, self.w).flatten())
            bar = ", conjugating the coefficients in the second" * self.is_complex
            w.say(f"Now expand in both slots{bar}:")
            factors = zip(product(self.u, self.w.conjugate()), F)
            terms = [Value(a) * b * c if a * b != 1 else c for (a, b), c in factors if a * b]
            return cast(Fraction, w.compute(asked, total(terms)))
        order = (
            "by $j$ and then by $k$"
            if self.is_complex
            else "first those where $j$ is $k$ and then those with $j < k$"
        )
        w.say(
            r"Each squared norm expands to a combination of the numbers $\langle v_j, v_k "
            r"\rangle$, "
            f"taken in order, {order}. Put the coefficients of each given one in a column, and "
            f"those of ${self.asked}$ in the last, and row reduce:"
        )
        squares = columns([self.expand(v, v) for v in self.vectors])
        target, brief = self.expand(self.u, self.w), squares.width > 6
        if brief:
            w.equate(columns([*squares.columns(), target]))
        c = rows.solve(w, squares, target, brief=brief)
        w.say("So what is asked for is this combination of the given squared norms:")
        return cast(Fraction, w.compute(asked, sum_of_products(c, self.squared_norms)))

    @mistake
    def taking_the_vectors_to_be_orthonormal(self) -> Fraction:
        return self.u.dot(self.w.conjugate())


class ComplexPolarization(Polarization):
    """An inner product in an abstract complex space, from the norms of other vectors."""

    name, section, kind = "complex_polarization", "6A", COMPLEX
    theorem = (
        "From level 5, the norms may be those of other combinations, and polarization in another "
        "basis gives the answer."
    )

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        n = level.pick(2, 2, 2, 3, 2, 3, 3, 4, 3, 4)
        # At these levels the norms are those of another basis, which must be found or done without.
        P = sheared(rng, n).matrix if level in (5, 7, 9, 10) else Matrix.identity(n)
        vectors = (Matrix(draw_probes(rng, level, n)) @ P.transpose()).rows()
        while True:
            u, w = (draw_entries(rng, n, level.between(2, 6), "C") for _ in range(2))
            if level == 1:
                u, w = rng.shuffled(Matrix.identity(2).rows())
            # The columns are v₁, v₂, … in a space with the standard inner product.
            A = Matrix(independent_list(rng, n + 1, n, 4, "C")).transpose()
            G = A.conjugate_transpose() @ A
            if (value := w.conjugate().dot(G @ u)).imag:
                break
        vectors = tuple(rng.shuffled(vectors)) if level > 2 else vectors
        return cls("inner product", vectors, values_at(G, vectors), u, w), value

    def solve(self) -> Fraction:
        return self.w.conjugate().dot(polarized(self.vectors, self.squared_norms) @ self.u)

    @mistake
    def conjugating_the_first_slot(self) -> Fraction:
        return self.solution.conjugate()

    @mistake
    def the_real_identity(self) -> Fraction:
        return self.solution.real

    @mistake
    def forgetting_the_conjugate(self) -> Fraction | None:
        return None if self.w.is_real() else replace(self, w=self.w.conjugate()).solve()
