"""Maps between spaces of matrices, given by products, transposes and traces."""

from functools import cached_property, reduce
from operator import add
from typing import Literal

from ..answers import latex
from ..exact import Matrix
from .given import Given
from .maps import LinearMap
from .spaces import MatrixSpace


class MatrixTerm(Given, tag="MatrixTerm"):
    """cAXB, cAXᵀB or c(tr X)A, where None stands for the identity."""

    split_by = "c", "A", "B"

    c: int
    A: Matrix | None = None
    B: Matrix | None = None
    of: Literal["X", "transpose", "trace"] = "X"

    def on_entries(self, height: int, width: int) -> Matrix:
        """Its matrix on all X of this shape, whose entries are taken row by row."""
        if self.of == "transpose":
            M = MatrixTerm(self.c, self.A, self.B).on_entries(width, height)
            order = [k * height + j for j in range(height) for k in range(width)]
            return M.submatrix(range(M.height), order)
        A = Matrix.identity(height) if self.A is None else self.A
        if self.of == "trace":
            return Matrix.outer(A.flatten() * self.c, Matrix.identity(height).flatten())
        B = Matrix.identity(width) if self.B is None else self.B
        return (A * self.c).kronecker(B.transpose())


class ByProducts(LinearMap, tag="ByProducts"):
    """A sum of such terms. A matrix that comes twice, or with its transpose, is named once."""

    domain: MatrixSpace
    codomain: MatrixSpace
    terms: tuple[MatrixTerm, ...]

    @cached_property
    def matrix(self) -> Matrix:
        V, W = self.domain, self.codomain
        M = reduce(add, [t.on_entries(V.height, V.width) for t in self.terms])
        if V.pattern == W.pattern == "all":
            return M
        rows = [M.numerators[j * W.width + k] for j, k in W.positions]
        mirrored = V.pattern == "symmetric"
        places = [
            {j * V.width + k, k * V.width + j if mirrored else j * V.width + k}
            for j, k in V.positions
        ]
        return Matrix.over(
            [[sum([row[i] for i in place]) for place in places] for row in rows], M.denominator
        )

    def rule(self, name: str) -> str:
        letters: dict[Matrix, str] = {}

        def call(M: Matrix | None) -> str:
            if M is None:
                return ""
            if M not in letters and M.transpose() in letters:
                return letters[M.transpose()] + r"^{\mathsf T}"
            return letters.setdefault(M, "ABCDEF"[len(letters)])

        products = [
            rf"(\operatorname{{tr}} X){call(t.A) or 'I'}"
            if t.of == "trace"
            else call(t.A) + ("X" if t.of == "X" else r"X^{\mathsf T}") + call(t.B)
            for t in self.terms
        ]
        formula = f"${name}(X) = {latex.linear([t.c for t in self.terms], products)}$"
        named = [f"{letter} = {latex.matrix(M)}" for M, letter in letters.items()]
        return f"defined by {formula}" + (f", where {latex.display(*named)}" if named else ".")
