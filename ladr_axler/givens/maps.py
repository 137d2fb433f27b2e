"""Linear maps as prompts give them. Each recovers its matrix from what the prompt shows."""

from functools import cached_property, reduce
from operator import add
from typing import Literal

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector
from ..theory.calculus import Reading, differential_matrix, taylor_matrix
from .formulas import derivative, write_taylor, write_terms
from .given import Given
from .polynomial_operators import OperatorTerm, matrix_of_terms
from .spaces import COLUMNS, Euclidean, MatrixSpace, Space

TERMS_IN_A_LINE = 25


class LinearMap(Given):
    split_by = ("matrix",)

    domain: Space
    codomain: Space

    @cached_property
    def matrix(self) -> Matrix:
        """With respect to the standard bases."""
        raise NotImplementedError

    def rule(self, name: str) -> str:
        """The words that follow "Let T be the operator on V"."""
        raise NotImplementedError

    def define(self, name: str = "T") -> str:
        """Sentences that introduce V, then W if the codomain differs, then the map."""
        if self.domain == self.codomain:
            return f"{self.domain.introduce()} {self.define_on(name)}"
        spaces = f"{self.domain.introduce()} {self.codomain.introduce('W')}"
        return f"{spaces} {self.define_on(name, 'V', 'W')}"

    def define_on(self, name: str, domain: str = "V", codomain: str = "V") -> str:
        """The sentence that defines the map, on spaces already introduced."""
        if domain == codomain:
            return f"Let ${name}$ be the operator on ${domain}$ {self.rule(name)}"
        return rf"Let ${name} \colon {domain} \to {codomain}$ be the linear map {self.rule(name)}"


class ByEntries(LinearMap):
    entries: Matrix

    @cached_property
    def matrix(self) -> Matrix:
        return self.entries


class ByMatrix(ByEntries, tag="ByMatrix"):
    """By its matrix with respect to the standard bases."""

    def rule(self, name: str) -> str:
        V, W, matrix = self.domain, self.codomain, latex.display(latex.matrix(self.entries))
        if isinstance(V, Euclidean) and isinstance(W, Euclidean):
            return f"that multiplies each column vector on the left by the matrix {matrix}"
        bases = V.standard_basis
        if V != W:
            bases += f" for its domain and {W.standard_basis} for its codomain"
        return f"whose matrix, with respect to {bases}, is {matrix} {COLUMNS}."


class ByFormula(ByEntries, tag="ByFormula"):
    """T(x₁, x₂) = (x₁ + x₂, 3x₁), or the like. A wide one has a line for each coordinate."""

    def rule(self, name: str) -> str:
        V, W = self.domain, self.codomain
        forms = [latex.linear(row, V.variables) for row in self.entries.rows()]
        generic = V.generic
        argument = generic if generic.startswith(("(", "\\")) else f"({generic})"
        abreast = W.width if isinstance(W, MatrixSpace) else W.dim
        if abreast * V.dim <= TERMS_IN_A_LINE:
            return f"defined by {latex.display(f'{name}{argument} = {W.compose(forms)}')}"
        names = [f"y{variable[1:]}" for variable in W.variables]
        outline = latex.display(f"{name}{argument} = {W.compose(names)}", end=",")
        equations = latex.display(*[f"{c} = {form}" for c, form in zip(names, forms)])
        return f"defined by {outline} where {equations}"


class ByAction(LinearMap, tag="ByAction"):
    """By its values on a basis."""

    basis: tuple[Vector, ...]
    images: tuple[Vector, ...]

    @cached_property
    def matrix(self) -> Matrix:
        return Matrix(self.basis).solve(Matrix(self.images)).transpose()

    def rule(self, name: str) -> str:
        equations = []
        for v, w in zip(self.basis, self.images):
            text = self.domain.write(v)
            argument = text if isinstance(self.domain, Euclidean | MatrixSpace) else f"({text})"
            equations.append(f"{name}{argument} = {self.codomain.write(w)}")
        return f"such that {latex.display(*equations)}"


class Differential(LinearMap, tag="Differential"):
    """Between spaces of polynomials: Tp = Σ cₖ p⁽ᵏ⁾ + Σ φⱼ(p) qⱼ, for Taylor coefficients φⱼ."""

    coefficients: tuple[Polynomial, ...]
    jets: tuple[Reading, ...] = ()
    multipliers: tuple[Polynomial, ...] = ()

    @cached_property
    def matrix(self) -> Matrix:
        height, width = self.codomain.dim, self.domain.dim
        D = differential_matrix(self.coefficients, height, width)
        if not self.jets:
            return D
        Q = Matrix.from_columns([q.coordinates(height) for q in self.multipliers])
        return D + Q @ taylor_matrix(self.jets, width)

    def rule(self, name: str) -> str:
        derivatives = map(derivative, range(len(self.coefficients)))
        factors = [*derivatives, *map(write_taylor, self.jets)]
        image = write_terms(self.coefficients + self.multipliers, factors)
        return f"defined by {latex.display(f'({name}p)(x) = {image}')}"


class ByTerms(LinearMap, tag="ByTerms"):
    """Between spaces of polynomials: a sum of terms, which may cancel above the top degree."""

    terms: tuple[OperatorTerm, ...]

    @cached_property
    def matrix(self) -> Matrix:
        return matrix_of_terms(self.terms, self.codomain.dim, self.domain.dim)

    def rule(self, name: str) -> str:
        image = write_terms([t.multiplier for t in self.terms], [t.write() for t in self.terms])
        return f"defined by {latex.display(f'({name}p)(x) = {image}')}"


class Sandwich(LinearMap, tag="Sandwich"):
    """X ↦ Σ AXB on a full matrix space, where None stands for the identity."""

    split_by = ("terms",)  # The space may be too large to write the matrix for.

    terms: tuple[tuple[Matrix | None, Matrix | None], ...]

    @cached_property
    def matrix(self) -> Matrix:
        V = self.domain
        assert isinstance(V, MatrixSpace)
        products = [
            (Matrix.identity(V.height) if A is None else A).kronecker(
                Matrix.identity(V.width) if B is None else B.transpose()
            )
            for A, B in self.terms
        ]
        return reduce(add, products)

    def rule(self, name: str) -> str:
        # S and T may be defined side by side.
        letters, named, products = iter("KLMNPQ" if name == "S" else "ABCDEFGH"), [], []
        for term in self.terms:
            left, right = ("" if M is None else next(letters) for M in term)
            named += [
                f"{n} = {latex.matrix(M)}" for n, M in zip((left, right), term) if M is not None
            ]
            products.append(f"{left}X{right}")
        return f"defined by ${name}(X) = {' + '.join(products)}$, where {latex.display(*named)}"


class MatrixTerm(Given, tag="MatrixTerm"):
    """A term of a map on matrices: cAXB, cAXᵀB or c(tr X)A, where None stands for the identity."""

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
