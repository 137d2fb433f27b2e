"""9B and 9C: alternating multilinear forms, and the determinant of an operator."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import prod
from typing import Self

from ...answers import RATIONAL, Vectors, latex
from ...exact import Matrix, Polynomial, Scalar, Vector, characteristic_polynomial, span
from ...givens.maps import Differential, LinearMap, Sandwich
from ...givens.spaces import AbstractSpace, MatrixSpace, PolynomialSpace, Space
from ...planting.draws import Level, Rng
from ...planting.maps import present
from ...planting.similarity import disguise
from ...planting.spaces import draw_space
from ...working import calculus, maps, polynomials, powers, rows
from ...working.steps import Work
from ...working.terms import Value, call, total
from ..base import Topic, mistake


class AlternatingFormValue(Topic[Fraction]):
    """The value of an alternating multilinear form on one list, from its value on another."""

    name, section, kind = "alternating_form_value", "9B", RATIONAL
    split_by = "space", "known", "value", "asked"
    theorem = (
        "From level 6, the form may have up to 20 slots, and multilinearity and the signs of "
        "permutations give its value."
    )

    space: Space
    known: Vectors
    value: int
    asked: Vectors

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        value = rng.nonzero(level.pick(9, 30))
        if level >= 6 and rng.chance():
            return cls.plant_cycles(rng, 2 * level, value)
        m = level.pick(2, 2, 3, 3, 4, 4, 5, 6, 7, 8)
        n = m + rng.integer(0, level.pick(0, 1, 0, 1, 1, 2))
        # Both lists are combinations of the rows of E, on which the form has one value.
        E = Matrix.from_columns(
            rng.shuffled([*Matrix.identity(m).rows(), *[rng.vector(m, 1) for _ in range(n - m)]])
        )
        (A, a), (B, b) = (
            _invertible(rng, m, k) for k in (level.pick(3, 3, 2), level.pick(5, 7, 7, 5, 4))
        )
        return cls(draw_space(rng, level, n), (A @ E).rows(), value, (B @ E).rows()), value * b / a

    @classmethod
    def plant_cycles(cls, rng: Rng, n: int, value: int) -> tuple[Self, Fraction]:
        """Slot k holds a·eₖ + b·(the next in its cycle), so only two terms of a cycle survive."""
        labels, slots = rng.shuffled(range(n)), rng.shuffled(range(n))
        e = [Vector.unit(n, k) for k in labels]
        asked: list[Vector] = []
        answer = Fraction(value * _sign([labels[k] for k in slots]))
        for length in rng.composition(n - 3, 3):
            cycle = e[len(asked) : len(asked) + length + 1]
            a, b = (rng.dense_vector(len(cycle), 3).numerators for _ in range(2))
            while not (factor := prod(a) + (-1) ** length * prod(b)):
                b = rng.dense_vector(len(cycle), 3).numerators
            asked += [u * x + v * y for x, y, u, v in zip(a, b, cycle, cycle[1:] + cycle)]
            answer *= factor
        known = Matrix.identity(n).rows()
        return cls(AbstractSpace(n), known, value, tuple([asked[k] for k in slots])), answer

    def question(self) -> str:
        V, m = self.space, len(self.known)
        v, w = (latex.abridged(latex.names(letter, m)) for letter in "vw")
        known = rf"$\alpha({v}) = {self.value}$, where {V.listing('v', self.known)}"
        if isinstance(V, AbstractSpace) and Matrix(self.known) == Matrix.identity(V.dim):
            known = rf"$\alpha({v.replace('v', V.basis_letter)}) = {self.value}$."
        asked, listing = rf"$\alpha({w})$", V.listing("w", self.asked)
        request = self.worded(
            f"Find {asked}, where {listing}",
            f"Now let {listing} What is {asked}?",
            f"This determines {asked} for {listing} Compute that value.",
        )
        return (
            rf"{V.introduce()} Let $\alpha$ be an alternating {m}-linear form on $V$ with {known} "
            f"{request}"
        )

    def work(self, w: Work) -> Fraction:
        V, m = self.space, len(self.known)
        known, asked = Matrix(self.known), Matrix(self.asked)
        if known == Matrix.identity(V.dim) and m > rows.LISTED:
            return self._by_permutations(w)
        maps.coordinates(w, V, self.known + self.asked, latex.names("v", m) + latex.names("w", m))
        if m < V.dim:
            w.say(
                "Write each $w_k$ as a combination of the $v_j$. Row reduce, with all as columns:"
            )
            C = rows.solve(w, known.transpose(), asked.transpose())
            w.say(r"This change multiplies $\alpha$ by its determinant.")
            x = Value(self.value) * rows.determinant(w, C)
        else:
            first = "For the $v_k$, as rows:" if m <= 3 else "Take the $v_k$ as rows."
            w.say(rf"The form $\alpha$ is a multiple of the determinant. {first}")
            before = rows.determinant(w, known)
            w.say("For the $w_k$:" if m <= 3 else "Do the same for the $w_k$.")
            x = Value(self.value) * rows.determinant(w, asked) / before
        w.say("So the value is")
        found: Fraction = w.compute(x)
        return found

    def _by_permutations(self, w: Work) -> Fraction:
        w.say(
            "Expand by multilinearity. A term is $0$ unless it takes each basis vector once, and a "
            "choice in one slot forces the choices in others. These terms are left, each with the "
            "sign of the order in which it takes the basis vectors:"
        )
        slots = {j: {k for k, a in enumerate(v) if a} for j, v in enumerate(self.asked)}
        terms = []
        for choice in _choices(slots):
            order = [choice[j] for j in slots]
            sign = call(r"\operatorname{sign}#1", _sign, Vector([k + 1 for k in order]))
            terms.append(w.compute(prod([v[k] for v, k in zip(self.asked, order)], start=sign)))
        w.say("Their sum multiplies the known value:")
        found: Fraction = w.compute(Value(self.value) * total(terms))
        return found

    def solve(self) -> Fraction:
        """On the span, α is a multiple of the minor in any columns where that is not 0."""
        known, asked = Matrix(self.known), Matrix(self.asked)
        if known.height < known.width:
            columns = known.columns()
            chosen = [columns.index(column) for column in span(columns).basis]
            known, asked = (A.submatrix(range(A.height), chosen) for A in (known, asked))
        return self.value * asked.determinant() / known.determinant()

    @mistake
    def forgetting_the_known_value(self) -> Fraction:
        return self.solution / self.value

    @mistake
    def inverting_the_change_of_basis(self) -> Fraction:
        return self.value**2 / self.solution


class OperatorDeterminant(Topic[Fraction]):
    """The determinant of a differential operator, or of an operator on a space of matrices."""

    name, section, kind = "operator_determinant", "9C", RATIONAL
    split_by = ("T",)
    theorem = (
        "From level 6, the operator may act on a matrix space of dimension up to 25, and its "
        "eigenvalues come from those of two small matrices."
    )

    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        if level == 1:
            A, determinant = _invertible(rng, 2, 9)
            return cls(present(rng, level, A)), determinant
        if level >= 3 and rng.chance():
            return cls.plant_on_matrices(rng, level)
        V = PolynomialSpace(level.pick(2, 3, 3, 4, 5, 6, 7, 8, 9, 10))
        # Without these evaluations, T would be triangular.
        points = [(k, a) for k in range(level.pick(1, 1, 1, 2)) for a in (-1, 1)]
        while True:
            orders = range(level.pick(2, 2, 2, 3))
            coefficients = tuple([rng.polynomial(k, 4) for k in orders])
            jets = tuple(sorted(rng.sample(points, level.pick(1, 1, 1, 1, 1, 2))))
            multipliers = tuple(
                Polynomial.monomial(V.dim - 1 - j, rng.nonzero(4))
                + Polynomial.monomial(rng.integer(0, V.dim - 2 - j), rng.nonzero(4))
                for j in range(len(jets))
            )
            images = []
            for p in map(Polynomial.monomial, range(V.dim)):
                terms = [c * p.derivative(k) for k, c in enumerate(coefficients)]
                terms += [q * p.derivative(k)(a) for (k, a), q in zip(jets, multipliers)]
                images.append(sum(terms[1:], terms[0]).coordinates(V.dim))
            if determinant := _determinant(Matrix(images)):
                return cls(Differential(V, V, coefficients, jets, multipliers)), determinant

    @classmethod
    def plant_on_matrices(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        """On the matrices whose columns are eigenvectors of A for λ, T multiplies by one matrix."""
        shapes = [(2, 2), (2, 2), (2, 2), (2, 3), (2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5)]
        n, m = level.pick(*shapes)
        while True:
            spectrum, B = rng.distinct(n, 5), rng.matrix(m, m, level.pick(7, 7, 7, 4, 4, 3))
            A, _ = disguise(rng, Matrix.diagonal(spectrum))
            choices: list[tuple[tuple[tuple[Matrix | None, Matrix | None], ...], list[Matrix]]] = [
                (((A, None), (None, B)), [B.minus(-λ) for λ in spectrum]),
                (((A, B), (None, None)), [(B * λ).minus(-1) for λ in spectrum]),
                (((A, B),), [B * λ for λ in spectrum]),
            ]
            # On small matrices, X ↦ AXB has too few determinants.
            terms, blocks = rng.choice(choices[: 2 + (level >= 6)])
            if determinant := prod(map(_determinant, blocks), start=Fraction(1)):
                V = MatrixSpace.of(n, m)
                return cls(Sandwich(V, V, terms)), determinant

    def question(self) -> str:
        request = self.worded(
            r"Find $\det T$.",
            "What is the determinant of $T$?",
            "Compute the product of the complex eigenvalues of $T$, counted with multiplicity.",
        )
        return f"{self.T.define()} {request}"

    def work(self, w: Work) -> Fraction:
        T = self.T
        if isinstance(T, Sandwich) and T.domain.dim > 4:
            return _by_eigenvalues(w, T)
        return rows.determinant(w, maps.matrix_of(w, T))

    def solve(self) -> Fraction:
        return self.T.matrix.determinant()

    @mistake
    def product_of_the_diagonal(self) -> Fraction:
        return prod(self.T.matrix.main_diagonal(), start=Fraction(1))

    @mistake
    def determinant_of_the_image_of_the_identity(self) -> Fraction | None:
        V = self.T.domain
        if not isinstance(V, MatrixSpace) or V.height != V.width:
            return None
        image = self.T.matrix @ Matrix.identity(V.width).flatten()
        return Matrix.unflatten(image, V.width).determinant()


def _by_eigenvalues(w: Work, T: Sandwich) -> Fraction:
    """Of X ↦ AXB, AXB + X or AX + XB."""
    left, right = (next(M for M in side if M is not None) for side in zip(*T.terms))
    A, B = w.name("A", left), w.name("B", right)
    if len(T.terms) == 1:
        w.say("The map applies $A$ to each column, and then $B$ to each row. Take $A$.")
        a = Value(rows.determinant(w, A)) ** right.order
        w.say("Now take $B$.")
        b = Value(rows.determinant(w, B)) ** left.order
        w.say("Each counts once for each column, or row, on which it acts:")
        return Fraction(w.compute(a * b))
    added = T.terms[0][1] is None
    block = r"\lambda I + B" if added else r"\lambda B + I"
    w.say(
        "In a basis that makes $A$ triangular, $T$ is block triangular, and each eigenvalue "
        rf"$\lambda$ of $A$ gives a block with the determinant of ${block}$. First take $A$."
    )
    eigenvalues = polynomials.zeros(w, powers.characteristic(w, A))
    w.say(r"The determinant of $\lambda I + B$ is a value of the characteristic polynomial of")
    f = powers.characteristic(w, w.let("C", -B))
    if not added:
        w.say(r"For $\lambda B + I$, reverse the coefficients:")
        f = Polynomial(f.coefficients[::-1])
    named = w.let("f", f)
    values = [calculus.value(w, named, λ) for λ in eigenvalues]
    w.say("Multiply the determinants of the blocks:")
    return Fraction(w.compute(prod(values[1:], start=Value(values[0]))))


def _determinant(A: Matrix) -> Fraction:
    """From the characteristic polynomial: a second route, which never eliminates."""
    return characteristic_polynomial(-A).coefficient(0)


def _invertible(rng: Rng, n: int, bound: int) -> tuple[Matrix, Fraction]:
    """A random matrix and its determinant."""
    while not (determinant := _determinant(A := rng.matrix(n, n, bound))):
        pass
    return A, determinant


def _sign(order: Iterable[Scalar]) -> int:
    permutation = list(order)
    inversions = sum(a > b for k, a in enumerate(permutation) for b in permutation[k:])
    return -1 if inversions % 2 else 1


def _choices(slots: dict[int, set[int]]) -> Iterator[dict[int, int]]:
    """The ways to choose a different member for each slot."""
    if not slots:
        yield {}
        return
    j = min(slots, key=lambda j: len(slots[j]))
    for k in sorted(slots[j]):
        for rest in _choices({i: members - {k} for i, members in slots.items() if i != j}):
            yield {j: k} | rest
