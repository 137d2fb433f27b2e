"""Bilinear forms as prompts give them. Each recovers its matrix from what the prompt shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..answers import latex
from ..exact import Matrix, Vector
from . import calculus
from .calculus import Reading, reading_matrix
from .given import Datum, Given
from .spaces import Space, second_variables


@dataclass(frozen=True)
class BilinearForm(Given):
    space: Space

    @cached_property
    def matrix(self) -> Matrix:
        """Entry (j, k) is the value on the jth and kth standard basis vectors."""
        raise NotImplementedError

    def rule(self) -> str:
        """The words that follow "Let β be the bilinear form on V"."""
        raise NotImplementedError

    def data(self) -> Iterable[Datum]:
        return (self.matrix,)


@dataclass(frozen=True)
class FormByFormula(BilinearForm):
    """Σ cⱼₖaⱼbₖ in the standard coordinates."""

    entries: Matrix

    @cached_property
    def matrix(self) -> Matrix:
        return self.entries

    def rule(self) -> str:
        V, second = self.space, second_variables(self.space)
        products = [f"{a} {b}" for a in V.variables for b in second]
        pair = rf"\beta\left({V.generic},\ {V.compose(second)}\right)"
        value = latex.linear(self.entries.flatten(), products)
        return f"defined by {latex.display(f'{pair} = {value}')}"


@dataclass(frozen=True)
class FormByMatrix(BilinearForm):
    """By its matrix with respect to a basis."""

    basis: tuple[Vector, ...]
    entries: Matrix

    @cached_property
    def matrix(self) -> Matrix:
        inverse = Matrix(self.basis).inverse()
        return inverse @ self.entries @ inverse.transpose()

    def rule(self) -> str:
        return (
            rf"for which $\beta(u_j, u_k)$ is the entry in row $j$, column $k$ of "
            f"{latex.display(latex.matrix(self.entries), end=',')} where "
            f"${latex.abridged(latex.names('u', len(self.basis)))}$ is the basis "
            f"{self.space.listing('u', self.basis)}"
        )


@dataclass(frozen=True)
class FormByDerivatives(BilinearForm):
    """Σ cₖφₖ(p)ψₖ(q) on Pₘ(ℝ), where the φₖ and ψₖ are derivatives at points."""

    coefficients: Vector
    first: tuple[Reading, ...]
    second: tuple[Reading, ...]

    @cached_property
    def matrix(self) -> Matrix:
        φ, ψ = (reading_matrix(side, self.space.dim) for side in (self.first, self.second))
        return φ.transpose() @ Matrix.diagonal(self.coefficients) @ ψ

    def rule(self) -> str:
        products = [
            calculus.derivative(j, str(a)) + calculus.derivative(k, str(b)).replace("p", "q")
            for (j, a), (k, b) in zip(self.first, self.second)
        ]
        equation = rf"\beta(p, q) = {latex.linear(self.coefficients, products)}"
        return f"defined by {latex.display(equation)}"
