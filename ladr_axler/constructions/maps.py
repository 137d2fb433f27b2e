"""Linear maps as prompts give them. Each recovers its matrix from what the prompt shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector
from . import calculus
from .calculus import Jet
from .draws import Level, Rng
from .given import Datum, Given
from .similarity import unimodular
from .spaces import AbstractSpace, Euclidean, MatrixSpace, PolynomialSpace, Space, draw_space

TERMS_IN_A_LINE = 25


@dataclass(frozen=True)
class LinearMap(Given):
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

    def data(self) -> Iterable[Datum]:
        return (self.matrix,)


@dataclass(frozen=True)
class ByEntries(LinearMap):
    entries: Matrix

    @cached_property
    def matrix(self) -> Matrix:
        return self.entries


@dataclass(frozen=True)
class ByMatrix(ByEntries):
    """On ℝⁿ only."""

    def rule(self, name: str) -> str:
        matrix = latex.display(latex.matrix(self.entries))
        return f"that multiplies each column vector on the left by the matrix {matrix}"


@dataclass(frozen=True)
class ByFormula(ByEntries):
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


@dataclass(frozen=True)
class ByAction(LinearMap):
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
            argument = text if text.startswith(("(", r"\left", r"\begin")) else f"({text})"
            equations.append(f"{name}{argument} = {self.codomain.write(w)}")
        return f"such that {latex.display(*equations)}"


@dataclass(frozen=True)
class Differential(LinearMap):
    """Between spaces of polynomials: Tp = Σ cₖ p⁽ᵏ⁾ + Σ φⱼ(p) qⱼ, where the φⱼ are jets."""

    coefficients: tuple[Polynomial, ...]
    jets: tuple[Jet, ...] = ()
    multipliers: tuple[Polynomial, ...] = ()

    @cached_property
    def matrix(self) -> Matrix:
        height, width = self.codomain.dim, self.domain.dim
        D = calculus.differential_matrix(self.coefficients, height, width)
        if not self.jets:
            return D
        Q = Matrix.from_columns([q.coordinates(height) for q in self.multipliers])
        return D + Q @ calculus.jet_matrix(self.jets, width)

    def rule(self, name: str) -> str:
        derivatives = map(calculus.derivative, range(len(self.coefficients)))
        factors = [*derivatives, *map(calculus.write_jet, self.jets)]
        image = calculus.write_terms(self.coefficients + self.multipliers, factors)
        return f"defined by {latex.display(f'({name}p)(x) = {image}')}"


@dataclass(frozen=True)
class Sandwich(LinearMap):
    """X ↦ Σ AXB on a full matrix space, where None stands for the identity."""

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
        letters, named, products = iter("ABCDEFGH"), [], []
        for term in self.terms:
            left, right = ("" if M is None else next(letters) for M in term)
            named += [
                f"{n} = {latex.matrix(M)}" for n, M in zip((left, right), term) if M is not None
            ]
            products.append(f"{left}X{right}")
        return f"defined by ${name}(X) = {' + '.join(products)}$, where {latex.display(*named)}"

    def data(self) -> Iterable[Datum]:
        # The space may be too large to write the matrix for.
        return [M for term in self.terms for M in term if M is not None]


def present(
    rng: Rng, level: Level, A: Matrix, domain: Space | None = None, codomain: Space | None = None
) -> LinearMap:
    """The map with standard matrix A, given in a way that suits its spaces and the level.

    Spaces that are left out are drawn; a square matrix then gives an operator.
    """
    height, width = A.shape
    V = domain or draw_space(rng, level, width)
    W = codomain or (V if height == width else draw_codomain(rng, level, height))
    if level >= 6 and rng.chance(1, 5):
        basis = unimodular(rng, width, rounds=1).vectors
        return ByAction(V, W, basis, tuple([A @ v for v in basis]))
    if isinstance(V, AbstractSpace):
        return ByAction(V, W, Matrix.identity(width).rows(), A.columns())
    if isinstance(V, PolynomialSpace) and isinstance(W, PolynomialSpace) and level > 1:
        return _as_differential(rng, level, A, V, W)
    if isinstance(V, Euclidean) and isinstance(W, Euclidean) and (level > 5 or rng.chance()):
        return ByMatrix(V, W, A)
    return ByFormula(V, W, A)


def draw_codomain(rng: Rng, level: Level, dim: int) -> Space:
    W = draw_space(rng, level, dim)
    return AbstractSpace(dim, "f") if isinstance(W, AbstractSpace) else W


def draw_pair_of_spaces(rng: Rng, level: Level, n: int, m: int) -> tuple[Space, Space]:
    """V and W of these dimensions. If both are abstract, their bases have different letters."""
    return draw_space(rng, level, n), draw_codomain(rng, level, m)


def _as_differential(rng: Rng, level: Level, A: Matrix, V: Space, W: Space) -> Differential:
    """Any map is a differential expression of our choice, plus evaluations for the rest."""
    coefficients = [Polynomial.over([])]
    for k in range(1, min(level.pick(1, 1, 1, 2, 2, 2, 3), V.dim - 1) + 1):
        room = min(k, k + W.dim - V.dim)
        c = Polynomial.monomial(rng.integer(0, room), rng.nonzero(2)) if room >= 0 else None
        coefficients.append(c or coefficients[0])
    jets = calculus.draw_jets(rng, V.dim, min(level.pick(0, 0, 1, 1, 1, 2), V.dim // 2))
    rest = A - calculus.differential_matrix(coefficients, W.dim, V.dim)
    multipliers = map(Polynomial.from_coordinates, (rest @ calculus.hermite_basis(jets)).columns())
    return Differential(V, W, tuple(coefficients), jets, tuple(multipliers))
