"""8D: the trace."""

from fractions import Fraction
from functools import reduce
from itertools import accumulate, product
from math import prod
from operator import mul, sub
from typing import Literal, Self

from ...answers import MATRIX, MULTISET, RATIONAL, latex
from ...exact import Matrix, Multiset, Scalar
from ...exact.kernels import image
from ...exact.scalars import ratio
from ...givens.maps import LinearMap, Sandwich
from ...givens.requests import integers
from ...givens.spaces import MatrixSpace
from ...planting.complex_draws import dimension_over, draw_distinct, draw_field
from ...planting.draws import Level, Rng
from ...planting.lattices import sheared, unimodular
from ...planting.maps import present
from ...planting.natural import perhaps_natural
from ...planting.similarity import disguise, largest_entry
from ...theory.conditions import Conditions
from ...working import chains, maps, polynomials, powers, rows, spectra
from ...working.notation import columns
from ...working.steps import Work
from ...working.terms import Array, Name, Term, Value, term, total
from ..base import Topic, Witness, mistake


def trace_of_power(k: int) -> str:
    return rf"\operatorname{{tr}} {latex.power('T', k)}"


class TraceDeterminant(Topic[Fraction]):
    """The determinant of an operator, or the trace of one of its powers."""

    name, section, kind = "trace_determinant", "8D", RATIONAL
    split_by = "T", "power"

    T: LinearMap
    asked: Literal["trace", "determinant"]
    power: int = 1

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        n, k = level.dimension, level.pick(1, 1, 2, 2, 2, 3, 3, 4, 4, 5)
        if N := perhaps_natural(rng, level, n, lambda N: 0 not in N.spectrum):
            if rng.chance():
                return cls(N.T, "determinant"), Fraction(prod(N.eigenvalues))
            return cls(N.T, "trace", k), Fraction(sum(λ**k for λ in N.eigenvalues))
        blocks = [Matrix([[rng.nonzero(9)]])] * (n % 2)
        determinant = blocks[0][0, 0] if blocks else Fraction(1)
        while len(blocks) < (n + 1) // 2:
            a, b, c, d = rng.integers(4, level.pick(4, 7))
            if b and a * d != b * c:
                blocks.append(Matrix.over([[a, b], [c, d]]))
                determinant *= a * d - b * c
        T = present(rng, level, disguise(rng, Matrix.block_diagonal(*blocks))[0])
        if rng.chance():
            return cls(T, "determinant"), determinant
        return cls(T, "trace", k), Fraction(sum((B**k).trace() for B in blocks))

    def question(self) -> str:
        power = latex.power("T", self.power)
        symbol = r"\det T" if self.asked == "determinant" else trace_of_power(self.power)
        operation = "product" if self.asked == "determinant" else "sum"
        request = self.worded(
            f"Find the {self.asked} of ${power}$.",
            f"Compute ${symbol}$.",
            f"What is the {operation} of the complex eigenvalues of a matrix of ${power}$, counted "
            "with multiplicity?",
        )
        return f"{self.T.define()} {request}"

    def work(self, w: Work) -> Fraction:
        M = maps.matrix_of(w, self.T)
        if self.asked == "determinant":
            return rows.determinant(w, M)
        w.say("The trace is the sum of the diagonal entries:")
        return powers.trace_of_power(w, M, self.power)

    def solve(self) -> Fraction:
        T = self.T.matrix
        return T.determinant() if self.asked == "determinant" else (T**self.power).trace()

    @mistake
    def diagonal_entries_as_eigenvalues(self) -> Fraction | None:
        diagonal = self.T.matrix.main_diagonal()
        if self.asked == "determinant":
            return Fraction(prod(diagonal))
        return Fraction(sum(a**self.power for a in diagonal)) if self.power > 1 else None


class SandwichTrace(Topic[Fraction]):
    """The trace of X ↦ AXB + CX + XD on a matrix space, or of one of its powers."""

    name, section, kind = "sandwich_trace", "8D", RATIONAL
    split_by = "T", "power"
    theorem = "From level 3 the space is too large for a matrix, and X ↦ AXB has trace tr A · tr B."

    T: Sandwich
    power: int

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        height, width = level.pick(2, 2, 4, 4, 4, 4, 5), level.pick(2, 3, 5, 3, 4, 5, 5, 6)
        A, C = (rng.matrix(height, height, level.pick(5, 9)) for _ in range(2))
        B, D = (rng.matrix(width, width, level.pick(5, 9)) for _ in range(2))
        terms = ((A, B), (C, None), (None, D))[: level.pick(2, 3, 3, 2, 2, 3)]
        k = level.pick(1, 1, 1, 2, 2, 2, 2, 2, 3)
        # Tᵏ is a sum of maps X ↦ A₁⋯AₖXBₖ⋯B₁.
        left = _traces_of_words([L for L, _ in terms], height, k)
        right = _traces_of_words([None if R is None else R.transpose() for _, R in terms], width, k)
        V = MatrixSpace.of(height, width)
        return cls(Sandwich(V, V, terms), k), Fraction(sum(map(mul, left, right)))

    def question(self) -> str:
        power = latex.power("T", self.power)
        request = self.worded(
            f"Find the trace of the operator ${power}$.",
            f"Compute ${trace_of_power(self.power)}$, the trace of an operator on $V$.",
            f"What is the sum of the diagonal entries of the matrix of ${power}$ with respect to a "
            "basis of $V$?",
        )
        return f"{self.T.define()} {request}"

    def work(self, w: Work) -> Fraction:
        V = self.T.domain
        assert isinstance(V, MatrixSpace)
        letters = iter("ABCDEFGH")
        terms = [
            [None if M is None else w.name(next(letters), M) for M in pair] for pair in self.T.terms
        ]
        w.say(r"The map $X \mapsto PXQ$ has trace $(\operatorname{tr} P)(\operatorname{tr} Q)$.")
        if self.power > 1:
            w.say(
                f"Expanding $T^{self.power}$ gives one such map for each sequence of {self.power} "
                "terms of $T$. Rotating the factors of a product does not change its trace."
            )
        w.say(
            f"A missing factor is $I$, of trace ${V.height}$ on the left and ${V.width}$ on the "
            "right."
        )
        summands = []
        for word in product(terms, repeat=self.power):
            left, right = zip(*word)
            summands.append(_traced(w, left, V.height) * _traced(w, right[::-1], V.width))
        w.say("Add over the terms:")
        found: Fraction = w.compute(total(summands))
        return found

    def solve(self) -> Fraction:
        T = self.T.matrix
        return (T ** (self.power - 1)).flatten().dot(T.transpose().flatten())

    @mistake
    def trace_of_the_image_of_the_identity(self) -> Fraction | None:
        V = self.T.domain
        if not isinstance(V, MatrixSpace) or V.height != V.width:
            return None
        I = Matrix.identity(V.height).flatten()
        return I.dot(self.T.matrix @ I) ** self.power

    @mistake
    def power_of_the_trace(self) -> Fraction | None:
        return self.T.matrix.trace() ** self.power if self.power > 1 else None


def _traced(w: Work, word: tuple[Name | None, ...], n: int) -> Term:
    """The trace of the product, which is worked out the first time that it is needed."""
    given = [M for M in word if M]
    if not given:
        return Value(n)
    rotations = [given[k:] + given[:k] for k in range(len(given))]
    first, *rest = min(rotations, key=lambda factors: [M.text for M in factors])
    letters = first.text + "".join(M.text for M in rest)
    name = rf"\operatorname{{tr}}({letters})"
    if name not in w.names and rest:
        for M in rest[:-1]:
            first = powers.product(w, first.text + M.text, first, M)
        w.name(name, powers.trace_of_product(w, first, rest[-1]))
    elif name not in w.names:
        w.name(name, powers.trace_of_power(w, first, 1))
    return Name(name, w.names[name])


def _traces_of_words(letters: list[Matrix | None], n: int, k: int) -> list[int]:
    """Those of all products of k of these integer matrices, in dictionary order."""
    matrices = [Matrix.identity(n) if M is None else M for M in letters]
    words = [Matrix.identity(n)]
    for _ in range(k - 1):
        words = [W if M is None else W @ M for W in words for M in letters]
    last = [M.transpose().flatten().numerators for M in matrices]
    return [trace for W in words for trace in image(last, W.flatten().numerators)]


class EigenvaluesFromTraces(Topic[Multiset]):
    """The eigenvalues of an operator, from the traces of its powers."""

    name, section, kind = "eigenvalues_from_traces", "8D", MULTISET
    split_by = "known", "traces"
    theorem = "No matrix is given: the trace of Tᵏ is the sum of the kth powers of the eigenvalues."

    known: tuple[Scalar, ...]
    traces: tuple[Scalar, ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Multiset]:
        bound = level.pick(4, 9, 12, 12, 12, 12, 14, 16, 20, 25)
        field, given = draw_field(rng, level), level.pick(2, 3, 2, 2, 1, 1, 0)
        count = dimension_over(field, level.pick(2, 2, 3, 4, 4, 5, 6, 7, 8, 10))
        if field == "C":
            # The first has no conjugate among the others, so some datum is not real.
            values = draw_distinct(rng, count + given, 3, field)
            known, unknown = values[count:], values[:count]
        else:
            known, unknown = sorted(rng.distinct(given, bound)), rng.integers(count, bound)
        spectrum = [λ.numerator for λ in known + unknown]
        rows = accumulate([spectrum] * count, lambda row, λs: [*map(mul, row, λs)])
        traces = [ratio(sum(row), 1) if field == "C" else sum(row) for row in rows]
        return cls(tuple(known), tuple(traces)), Multiset(known + unknown)

    def question(self) -> str:
        n = len(self.known) + len(self.traces)
        traces = [f"{trace_of_power(k)} = {latex.number(t)}" for k, t in enumerate(self.traces, 1)]
        known = map(latex.number, self.known)
        among = f", and they include {latex.inline(known)}" if self.known else ""
        request = self.worded(
            f"Find all {n} of them, counted with multiplicity (the dimension of the generalized "
            "eigenspace).",
            f"In some basis the matrix of $T$ is upper triangular. Find its {n} diagonal entries.",
            f"Determine the {n} zeros of the characteristic polynomial of $T$, with multiplicity.",
        )
        return (
            f"Let $T$ be an operator on a complex vector space of dimension {n}, with "
            f"{latex.display(*traces)} The eigenvalues of $T$ are "
            f"{integers(gaussian=self.is_complex)}{among}. {request}"
        )

    def work(self, w: Work) -> Multiset:
        w.say("The trace of $T^k$ is the sum of the $k$th powers of the eigenvalues.")
        sums = self.traces
        if self.known:
            w.say("Take away the known ones, and from now on count only the others:")
            sums = tuple(
                [
                    w.compute(reduce(sub, [Value(λ) ** k for λ in self.known], term(t)))
                    for k, t in enumerate(sums, 1)
                ]
            )
        p = powers.from_power_sums(w, sums)
        w.say("Those eigenvalues are the zeros of this polynomial.")
        return Multiset([*self.known, *polynomials.zeros(w, p)])

    @mistake
    def the_rest_of_the_trace_shared_equally(self) -> Multiset:
        share = (self.traces[0] - sum(self.known)) * Fraction(1, len(self.traces))
        return Multiset([*self.known, *[share] * len(self.traces)])


class CommutatorEquation(Witness[Matrix]):
    """A matrix X with AX − XA = C, for a C of trace 0."""

    name, section, kind = "commutator_equation", "8D", MATRIX
    split_by = "A", "C"

    A: Matrix
    C: Matrix

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(2, 2, 3, 3, 4, 4, 5, 5, 6, 7)
        λ = rng.distinct(n, 4)
        # In the plane, eigenvalues that differ by 1 would make AC − CA an answer.
        while n == 2 and abs(λ[0] - λ[1]) == 1:
            λ = rng.distinct(n, 4)
        if level >= 4 and level % 2 == 0:
            λ[0] = λ[1]
        basis = (sheared if level <= 4 else unimodular)(rng, n)
        # In an eigenbasis of A, the commutator multiplies entry (j, k) by λⱼ − λₖ.
        X = [[rng.nonzero(level.pick(3, 5, 2)) * (a != b) for b in λ] for a in λ]
        C = [[(a - b) * x for b, x in zip(λ, row)] for a, row in zip(λ, X)]
        A = basis.operator(Matrix.diagonal(λ))
        problem = cls(A, basis.operator(Matrix.over(C)))
        if level == 1 and max(largest_entry(A), largest_entry(problem.C)) > 20:
            return cls.plant(rng, level)
        return problem, basis.operator(Matrix.over(X))

    def question(self) -> str:
        given = latex.display(f"A = {latex.matrix(self.A)}", f"C = {latex.matrix(self.C)}")
        request = self.worded(
            "Find a matrix $X$ such that $AX - XA = C$.",
            "Write $C$ as a commutator $AX - XA$, and give $X$.",
            r"Show that $C$ is in the range of the map $X \mapsto AX - XA$, by giving one $X$.",
        )
        return f"Let {given} The matrix $A$ is diagonalizable, with integer eigenvalues. {request}"

    def work(self, w: Work) -> Matrix:
        A, C = w.name("A", self.A), w.name("C", self.C)
        spaces = spectra.eigenspaces(w, A)
        λs, basis = zip(*[(λ, v) for λ in spaces for v in spaces[λ]])
        w.say("Let $P$ have these eigenvectors as its columns:")
        P, brief = w.let("P", columns(basis)), spectra.is_large(self.A)
        inverse = Name("P^{-1}", rows.inverse(w, P, brief=brief))
        w.say("In this basis, $C$ becomes")
        E = powers.product(w, "E", inverse, powers.product(w, "CP", C, P, brief=brief), brief=brief)
        w.say(
            r"There the commutator with $A$ multiplies entry $(j, k)$ by $\lambda_j - \lambda_k$. "
            "So divide by that, and put $0$ where the two eigenvalues are equal:"
        )
        entries = [
            Value(e) / (Value(a) - b) if a != b else Value(0)
            for a, row in zip(λs, E.value.rows())
            for b, e in zip(λs, row)
        ]
        K = w.let("K", x := Array(tuple(entries), len(λs)), x.value)
        w.say("Return to the standard basis:")
        return chains.conjugated(w, P, K, inverse.value)

    def conditions(self, X: Matrix) -> Conditions:
        yield "AX − XA = C", self.A @ X - X @ self.A == self.C

    @mistake
    def dividing_by_differences_of_diagonal_entries(self) -> Matrix:
        d, n = self.A.main_diagonal(), range(self.A.order)
        return Matrix([[self.C[j, k] / (d[j] - d[k] or 1) for k in n] for j in n])
