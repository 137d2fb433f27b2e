"""1A: complex numbers and ℂⁿ."""

from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any, Literal, Self

from ...answers import COMPLEX, VECTOR, Kind, latex
from ...exact import I, Matrix, Vector
from ...planting.draws import Level, Rng
from ...working import rows
from ...working.steps import Work
from ...working.terms import Array, Term, Value
from ..base import Topic, mistake

# The real part and the imaginary part, whose entries are integers.
ComplexMatrix = tuple[Matrix, Matrix]
ComplexVector = tuple[Vector, Vector]


def _times(A: ComplexMatrix, z: ComplexVector) -> ComplexVector:
    (P, Q), (x, y) = A, z
    return P @ x - Q @ y, Q @ x + P @ y


def _interleaved(z: ComplexVector) -> Vector:
    return Vector.over(chain(*zip(z[0].numerators, z[1].numerators)))


def _real_matrix(A: ComplexMatrix, B: ComplexMatrix) -> Matrix:
    """The matrix of z ↦ Az + Bz̄ in the coordinates x₁, y₁, x₂, y₂, …."""
    rows = []
    for row in zip(*[M.numerators for M in (*A, *B)]):
        rows.append([x for a, b, c, d in zip(*row) for x in (a + c, d - b)])
        rows.append([x for a, b, c, d in zip(*row) for x in (b + d, a - c)])
    return Matrix.over(rows)


def _term(a: int, b: int, symbol: str) -> tuple[int, str]:
    """(a + bi) times the symbol, as a real coefficient and the rest."""
    if a and b:
        return 1, f"({latex.linear((a, b), ('', 'i'))}){symbol}"
    return (b, f"i {symbol}") if b else (a, symbol)


class ComplexEquation(Topic[Vector]):
    """Equations in complex unknowns and their conjugates, which are linear only over ℝ."""

    name, section, kind = "complex_equation", "1A", VECTOR
    split_by = "A", "B", "c"

    bar: Literal["over the unknowns", "over a sum"]
    """Whether the equations are Az + Bz̄ = c, or have the conjugate of Bz in place of Bz̄."""
    A: ComplexMatrix
    B: ComplexMatrix
    c: ComplexVector
    sought: Literal["parts", "numbers"] = "parts"
    """Stored problems may ask for the real and imaginary parts, as a real tuple."""

    @cached_property
    def is_complex(self) -> bool:
        return self.sought == "numbers"

    @property
    def answer_kind(self) -> Kind[Any]:
        kind = super().answer_kind
        alone = self.is_complex and self.A[0].order == 1
        return replace(kind, instruction=COMPLEX.instruction) if alone else kind

    def _answer(self, parts: Vector) -> Vector:
        x, y = (Vector.over(parts.numerators[k::2], parts.denominator) for k in (0, 1))
        return x + y * I if self.is_complex else parts

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n, bound = level.pick(1, 1, 2, 2, 2, 3, 3, 4, 5, 6), level.pick(2, 5, 2, 3, 5, 3, 6)
        while True:
            P, Q, R, S = (rng.matrix(n, n, bound) for _ in range(4))
            if Q and S and _real_matrix((P, Q), (R, S)).is_invertible():
                break
        x, y = (rng.dense_vector(n, level.pick(4, 6, 5, 6, 9, 9, 20, 50)) for _ in range(2))
        linear, conjugate = _times((P, Q), (x, y)), _times((R, S), (x, -y))
        c = linear[0] + conjugate[0], linear[1] + conjugate[1]
        if level >= 2 and rng.chance():
            return cls("over a sum", (P, Q), (R, -S), c, "numbers"), x + y * I
        return cls("over the unknowns", (P, Q), (R, S), c, "numbers"), x + y * I

    def _equation(self, j: int, unknowns: list[str]) -> str:
        def terms(M: ComplexMatrix, symbols: list[str]) -> list[tuple[int, str]]:
            return [*map(_term, M[0].numerators[j], M[1].numerators[j], symbols)]

        if self.bar == "over a sum":
            inner = latex.linear(*zip(*terms(self.B, unknowns)))
            conjugates = [(int(inner != "0"), rf"\overline{{{inner}}}")]
        else:
            conjugates = terms(self.B, [rf"\overline{{{z}}}" for z in unknowns])
        left = latex.linear(*zip(*terms(self.A, unknowns), *conjugates))
        return f"{left} = {latex.linear([part.numerators[j] for part in self.c], ('', 'i'))}"

    def question(self) -> str:
        n = self.A[0].order
        unknowns = latex.names("z", n) if n > 1 else ["z"]
        equations = latex.display(*[self._equation(j, unknowns) for j in range(n)], end=",")
        parts = [rf"\operatorname{{{part}}} {z}" for z in unknowns for part in ("Re", "Im")]
        form = latex.abridged(unknowns) if self.is_complex else ", ".join(parts)
        sought = f"numbers ${latex.abridged(unknowns)}$" if n > 1 else "number $z$"
        request = self.worded(
            f"Find the complex {sought} such that",
            f"Solve for the complex {sought}:",
            f"Suppose that the complex {sought} {'satisfy' if n > 1 else 'satisfies'}",
        )
        form = "" if form == "z" else f"Give it as $({form})$."
        return (
            f"{request} {equations} where a bar denotes the complex conjugate. "
            f"There is exactly one solution. {form}"
        )

    def work(self, w: Work) -> Vector:
        (P, Q), (R, S), n = self.A, self.B, self.A[0].order
        if self.bar == "over a sum":
            S = -S
            w.say("Taking a sum out from under the bar conjugates each of its coefficients.")
        w.say(
            r"If $z$ is $x + yi$, then $(a + bi)z + (c + di)\overline{z}$ has the real part "
            "$(a + c)x + (d - b)y$ and the imaginary part $(b + d)x + (a - c)y$. So the real "
            "equations have the coefficients"
        )
        entries: list[Term] = []
        for j in range(n):
            parts = [[Value(M[j, k]) for M in (P, Q, R, S)] for k in range(n)]
            entries += [x for a, b, c, d in parts for x in (a + c, d - b)]
            entries += [x for a, b, c, d in parts for x in (b + d, a - c)]
        M = w.compute(Array(tuple(entries), 2 * n))
        w.say(
            f"Call the real and imaginary parts ${latex.abridged(latex.names('c', 2 * n))}$, in "
            "order, and compare with those of the right side:"
        )
        found = rows.unknowns(w, M, _interleaved(self.c))
        if self.is_complex:
            w.say("Each pair of these is the real and the imaginary part of one unknown.")
        return self._answer(found)

    def solve(self) -> Vector:
        R, S = self.B
        B = (R, -S) if self.bar == "over a sum" else (R, S)
        return self._answer(_real_matrix(self.A, B).solve(_interleaved(self.c)))

    @mistake
    def ignoring_the_bar(self) -> Vector | None:
        (P, Q), (R, S) = self.A, self.B
        M = _real_matrix((P + R, Q + S), (0 * R, 0 * S))
        return self._answer(M.solve(_interleaved(self.c))) if M.is_invertible() else None
