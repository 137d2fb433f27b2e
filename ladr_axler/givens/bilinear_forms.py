"""Bilinear forms as prompts give them. Each recovers its matrix from what the prompt shows."""

from functools import cached_property

from ..answers import latex
from ..exact import Matrix, Vector
from ..theory.calculus import Reading, reading_matrix
from .formulas import derivative
from .given import Given
from .spaces import Space, second_variables


class BilinearForm(Given):
    split_by = ("matrix",)

    space: Space

    @cached_property
    def matrix(self) -> Matrix:
        """Entry (j, k) is the value on the jth and kth standard basis vectors."""
        raise NotImplementedError

    def rule(self) -> str:
        """The words that follow "Let β be the bilinear form on V"."""
        raise NotImplementedError


class FormByFormula(BilinearForm, tag="FormByFormula"):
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


class FormByMatrix(BilinearForm, tag="FormByMatrix"):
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


class FormByDerivatives(BilinearForm, tag="FormByDerivatives"):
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
            derivative(j, str(a)) + derivative(k, str(b)).replace("p", "q")
            for (j, a), (k, b) in zip(self.first, self.second)
        ]
        equation = rf"\beta(p, q) = {latex.linear(self.coefficients, products)}"
        return f"defined by {latex.display(equation)}"
