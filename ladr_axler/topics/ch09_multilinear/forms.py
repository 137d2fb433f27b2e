"""9A: bilinear forms and quadratic forms."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Literal, Self

from ...answers import MATRIX, VECTORS, Vectors, latex
from ...exact import Matrix, Vector
from ...givens.bilinear_forms import BilinearForm, FormByDerivatives, FormByFormula, FormByMatrix
from ...givens.spaces import PolynomialSpace, Space
from ...planting.draws import Level, Rng
from ...planting.lattices import sheared
from ...planting.orthogonality import independent_list
from ...planting.similarity import largest_entry
from ...planting.spaces import draw_space
from ...theory.calculus import reading_matrix
from ...theory.conditions import Conditions, basis_of_space
from ...theory.inner_products import gram_schmidt, is_orthogonal
from ...working import calculus, maps, polynomials, powers, rows
from ...working.notation import columns, dot, shifted, transpose
from ...working.steps import Work
from ...working.terms import Name, Style, Term, Value, combined
from ..base import Topic, Witness, mistake

Part = Literal["whole", "symmetric", "alternating"]


class BilinearFormMatrix(Topic[Matrix]):
    """The matrix in a new basis of a bilinear form, or of its symmetric or alternating part."""

    name, section, kind = "bilinear_form_matrix", "9A", MATRIX
    split_by = "β", "basis"

    part: Part
    β: BilinearForm
    basis: Vectors

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(2, 2, 3, 3, 4, 4, 5, 6, 7, 8)
        V, P = draw_space(rng, level, n), sheared(rng, n)
        basis, B = P.vectors, rng.matrix(n, n, 5 if n == 2 else 3)
        β: BilinearForm
        if isinstance(V, PolynomialSpace) and level > 1:
            points = list(product(range(min(n, 3)), (-1, 0, 1)))
            first, second = (tuple(rng.sample(points, n + 1)) for _ in range(2))
            β = FormByDerivatives(V, rng.dense_vector(n + 1, 3), first, second)
            φ, ψ = ((reading_matrix(side, n) @ P.matrix).rows() for side in (first, second))
            terms = [Matrix.outer(u * c, v) for c, u, v in zip(β.coefficients, φ, ψ)]
            B = sum(terms, Matrix.zero(n, n))
        elif n <= 3 or (n == 4 and rng.chance()):
            β = FormByFormula(V, P.inverse.transpose() @ B @ P.inverse)
        else:
            C = sheared(rng, n).matrix
            β = FormByMatrix(V, (P.matrix @ C).columns(), C.transpose() @ B @ C)
        if level <= 2 and largest_entry(β.matrix) > level.pick(12, 40):
            return cls.plant(rng, level)
        parts: list[Part] = ["whole", "symmetric", "alternating"]
        part = rng.choice(parts[: level.pick(1, 1, 1, 2, 3)])
        return cls(part, β, basis), _part_of(B, part)

    def question(self) -> str:
        V, letter, split = self.β.space, r"\beta", ""
        if self.part != "whole":
            letter = r"\rho" if self.part == "symmetric" else r"\alpha"
            split = (
                r"Write $\beta = \rho + \alpha$, where the bilinear form $\rho$ is symmetric and "
                r"the bilinear form $\alpha$ is alternating."
            )
        entry, basis = f"${letter}(v_j, v_k)$ in row $j$, column $k$", V.listing("v", self.basis)
        request = self.worded(
            f"Find the matrix of ${letter}$, which has {entry}, with respect to the basis {basis}",
            f"Take the basis {basis} Which matrix has {entry}?",
            f"A basis of $V$ is {basis} Write down the matrix of ${letter}$ in it, with {entry}.",
        )
        return (
            rf"{V.introduce()} Let $\beta$ be the bilinear form on $V$ {self.β.rule()} {split} "
            f"{request}"
        )

    def work(self, w: Work) -> Matrix:
        β, V = self.β, self.β.space
        maps.coordinates(w, V, self.basis, latex.names("v", V.dim))
        P = columns(self.basis)
        if isinstance(β, FormByMatrix):
            maps.coordinates(w, V, β.basis, latex.names("u", V.dim))
            w.say(
                "Write each $v_k$ as a combination of the $u_j$. Row reduce, with all as columns:"
            )
            P = rows.solve(w, columns(β.basis), P)
            B: Term = Value(β.entries)
            w.say("Call this $P$, and the given matrix $B$:")
        elif isinstance(β, FormByDerivatives):
            row = calculus.readings(w, β.first + β.second, V.dim)
            left = columns([row[r].value * c for c, r in zip(β.coefficients, β.first)])
            w.say(
                r"The matrix $B$ of $\beta$ in that basis is a product. For each term, the first "
                "factor has a column, the list for $p$ times the coefficient, and the second has "
                "a row, the list for $q$. Let $P$ have the $v_k$ as its columns:"
            )
            B = Value(left) * Matrix([row[r].value for r in β.second])
        else:
            w.say(r"Let $B$ hold the coefficients of $\beta$, and $P$ the $v_k$ as columns:")
            B = Value(β.matrix)
        form, change = w.let("B", B), w.let("P", P)
        w.say(r"By the change-of-basis formula, the matrix of $\beta$ is $P^{\mathsf T}BP$:")
        right = powers.product(w, "BP", form, change)
        x = transpose(change) * right
        found: Matrix = w.compute(x, Value(P.transpose()) * right.value)
        if self.part != "whole":
            half = "sum" if self.part == "symmetric" else "difference"
            w.say(f"The {self.part} part is half the {half} of this and its transpose:")
            both = combined([1, 1 if half == "sum" else -1], [found, found.transpose()])
            found = w.compute(Value(Fraction(1, 2)) * both)
        return found

    @mistake
    def changing_basis_as_for_an_operator(self) -> Matrix:
        P = Matrix.from_columns(self.basis)
        return P.solve(_part_of(self.β.matrix, self.part) @ P)

    @mistake
    def swapping_the_slots(self) -> Matrix | None:
        return None if self.part == "symmetric" else self.solution.transpose()


class DiagonalizeQuadraticForm(Witness[Vectors]):
    """A basis in which a quadratic form, or each of two, has no cross terms."""

    name, section, kind = "diagonalize_quadratic_form", "9A", VECTORS
    split_by = "space", "forms"

    space: Space
    forms: tuple[Matrix, ...]
    """The symmetric matrix of each."""

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n, count = level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 9), 1
        if level >= 7 and rng.chance():
            n, count = level - 3, 2
        while True:
            # Each form is a combination of the squares of these functionals.
            L = Matrix(independent_list(rng, n, n, level.pick(3, 2, 3, 2, 2, 2, 1) + count - 1))
            weights = [list(rng.dense_vector(n, level.pick(5, 3)).numerators) for _ in range(count)]
            if level >= 5 and abs(L[0, 0]) == 1:
                # The first square is then missing, and cannot be completed.
                weights[0][0] = -sum(
                    c * L.numerators[k][0] ** 2 for k, c in enumerate(weights[0]) if k
                )
            forms = tuple([L.transpose() @ Matrix.diagonal(w) @ L for w in weights])
            if all(forms[0].numerators[0][1:3]) and (level > 1 or largest_entry(forms[0]) <= 20):
                basis = tuple([v.primitive() for v in L.inverse().columns()])
                return cls(draw_space(rng, level, n), forms), basis

    def question(self) -> str:
        V, n = self.space, self.space.dim
        x, pairs = V.variables, list(combinations_with_replacement(range(n), 2))
        monomials = [f"{x[j]}^2" if j == k else f"{x[j]} {x[k]}" for j, k in pairs]
        equations = []
        for letter, A in zip("qr", self.forms):
            coefficients = [A.numerators[j][k] * (1 if j == k else 2) for j, k in pairs]
            equations.append(f"{letter}(v) = {latex.linear(coefficients, monomials)}")
        forms, each = "the quadratic form $q$", "$q({0})$ is a linear combination"
        if len(self.forms) == 2:
            forms = "the quadratic forms $q$ and $r$"
            each = "both $q({0})$ and $r({0})$ are linear combinations"
        t, v = latex.names("t", n), latex.names("v", n)
        terms = [f"{a} {b}" for a, b in zip(t, v)]
        generic = " + ".join(terms if n <= 3 else [terms[0], r"\dots", terms[-1]])
        basis = f"basis ${latex.abridged(v)}$ of $V$ with rational coordinates"
        request = self.worded(
            f"Give a {basis} for which",
            f"Diagonalize {forms}: find a {basis} such that",
            f"Choose a {basis}, and list its vectors, so that",
        )
        return (
            f"{V.introduce()} Define {forms} on $V$, for $v = {V.generic}$, by "
            f"{latex.display(*equations)} {request} {each.format(generic)} of "
            f"${latex.abridged([f'{a}^2' for a in t])}$, with no cross terms. {V.convention}"
        )

    def work(self, w: Work) -> Vectors:
        w.say(
            "The symmetric matrix of a form has the coefficients of the squares on its diagonal, "
            "and half of that of each cross term on either side:"
        )
        B, *others = (w.let(letter, A) for letter, A in zip("BC", self.forms))
        w.say(r"In a basis, the cross term of $u$ and $v$ is twice the dot product $u \cdot Bv$.")
        if not others:
            w.say("Start from the standard basis.")
            return _orthogonalized(w, B, list(Matrix.identity(self.space.dim).rows()))
        (C,) = others
        w.say(
            "Eigenvectors of $C^{-1}B$ for different eigenvalues have no cross term in either "
            "form. To find it, row reduce $C$ beside $B$."
        )
        A = rows.solve(w, C.value, B.value, brief=True)
        w.say("A multiple with integer entries has the same eigenvectors:")
        M, basis = w.let("M", A * A.denominator), list[Vector]()
        for λ in dict.fromkeys(polynomials.zeros(w, powers.characteristic(w, M))):
            w.say(
                f"For the eigenvalue ${latex.number(λ)}$, row reduce "
                f"${shifted(M, λ).write(Style())}$."
            )
            vectors = rows.null_basis(w, M.value.minus(λ), brief=True)
            if vectors[1:]:
                w.say("Here $q$ is a multiple of $r$, so remove the cross terms of $r$.")
            basis += _orthogonalized(w, C, list(vectors))
        w.say("Together, these are the basis.")
        return tuple(basis)

    def conditions(self, answer: Vectors) -> Conditions:
        yield from basis_of_space(self.space.dim, answer)
        for name, B in zip("qr", self.forms):
            yield f"{name} has no cross terms in this basis", is_orthogonal(answer, B)

    def near_misses(self, answer: Vectors) -> Iterator[Vectors]:
        yield from super().near_misses(answer)
        with suppress(ZeroDivisionError):
            yield gram_schmidt(Matrix.identity(self.space.dim).rows(), self.forms[0])

    @mistake
    def the_functionals_of_the_completed_squares(self) -> Vectors | None:
        """In place of the basis that is dual to them."""
        B, functionals = self.forms[0], []
        for k in range(self.space.dim):
            if not B[k, k]:
                return None
            functionals.append(B.rows()[k] / B[k, k])
            B -= Matrix.outer(functionals[-1], B.rows()[k])
        return tuple(functionals)


def _orthogonalized(w: Work, B: Name, vectors: list[Vector]) -> Vectors:
    """A basis of their span in which the form has no cross terms."""
    basis, form, brief = [], B.value, len(vectors) > 4
    while len(vectors) > 1:
        v, *vectors = vectors
        partner = next((u for u in vectors if u.dot(form @ v)), None)
        if partner and not v.dot(form @ v):
            w.say(f"The form is $0$ at ${latex.vector(v)}$, so replace this vector by")
            sign = 1 if (v + partner).dot(form @ (v + partner)) else -1
            v = w.compute(combined([1, sign], [v, partner]))
        basis.append(v)
        w.say(f"Keep ${latex.vector(v)}$, and call it $v$:")
        image = powers.applied(w, B, v)
        square = w.compute(dot(v, image), *[v.dot(image)] * brief)
        w.say(
            rf"Replace each later $u$ by $(v \cdot {B.text}v)u - (u \cdot {B.text}v)v$, which has "
            "no "
            "cross term with $v$:"
        )
        for k, u in enumerate(vectors):
            if not w.compute(dot(u, image), *[u.dot(image)] * brief):
                w.say("So this one can stay.")
                continue
            x = Value(square) * u - Value(u.dot(image)) * v
            vectors[k] = w.compute(x, *[x.value] * brief).primitive()
            if vectors[k] != x.value:
                w.say(f"Scale this down to ${latex.vector(vectors[k])}$.")
    return (*basis, *vectors)


def _part_of(B: Matrix, part: Part) -> Matrix:
    return B if part == "whole" else (B + B.transpose() * (1 if part == "symmetric" else -1)) / 2
