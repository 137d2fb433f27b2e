"""Linear functionals as prompts give them, each held as its values on the standard basis."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import factorial

from ..answers import latex
from ..exact import Matrix
from . import calculus
from .calculus import Jet
from .draws import Level, Rng
from .given import Datum, Given
from .spaces import PolynomialSpace, Space

DUAL_MAP = r"Let $T'$ be the dual map of $T$, defined by $T'(\psi) = \psi \circ T$."


@dataclass(frozen=True)
class ListOfFunctionals(Given):
    """Each row of `coefficients` combines the coordinates of a vector, or these jets of it."""

    space: Space
    coefficients: Matrix
    jets: tuple[Jet, ...] = ()

    @staticmethod
    def of(rng: Rng, level: Level, space: Space, matrix: Matrix) -> "ListOfFunctionals":
        """The functionals whose values on the standard basis are the rows of the matrix."""
        if level == 1 or not isinstance(space, PolynomialSpace):
            return ListOfFunctionals(space, matrix)
        jets = calculus.draw_jets(rng, space.dim, min(level.pick(1, 1, 1, 1, 2), space.dim // 2))
        return ListOfFunctionals(space, matrix @ calculus.hermite_basis(jets), jets)

    @cached_property
    def matrix(self) -> Matrix:
        if not self.jets:
            return self.coefficients
        return self.coefficients @ calculus.jet_matrix(self.jets, self.space.dim)

    def write(self, names: Sequence[str]) -> str:
        """The words that follow "Let φ be the linear functional on V"."""
        V, rows, symbols = self.space, self.coefficients.rows(), self.space.variables
        if self.jets:
            symbols = [calculus.derivative(k, str(a)) for k, a in self.jets]
            factorials = Matrix.diagonal([Fraction(1, factorial(k)) for k, _ in self.jets])
            rows = (self.coefficients @ factorials).rows()
        formulas = [f"{φ}({V.letter}) = {latex.linear(r, symbols)}" for φ, r in zip(names, rows)]
        where = "" if self.jets else f", for ${V.letter} = {V.generic}$,"
        return f"defined{where} by {latex.display(*formulas)}"

    def data(self) -> Iterable[Datum]:
        return (self.matrix,)


def dual_convention(space: Space) -> str:
    """The sentence that tells how to write a linear functional on this space in an answer."""
    coefficients = ["c" + variable[1:] for variable in space.variables]
    terms = [f"{c} {a}" for c, a in zip(coefficients, space.variables)]
    value = " + ".join(terms if len(terms) <= 3 else [terms[0], r"\dots", terms[-1]])
    return (
        f"In your answer, write the linear functional that takes ${space.generic}$ to ${value}$ "
        f"as $({latex.abridged(coefficients)})$."
    )
