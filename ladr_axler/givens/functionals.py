"""Linear functionals as prompts give them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import factorial

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector
from ..theory.calculus import Reading, moments, read, reading_matrix
from ..theory.polynomials import ONE
from .formulas import write_reading, write_terms
from .given import Given
from .spaces import Space


class Functional(Given, tag="Measurement"):
    """A combination of the coordinates."""

    split_by = ("row",)

    space: Space
    coefficients: Vector

    @cached_property
    def row(self) -> Vector:
        """Its values on the standard basis."""
        return self.coefficients

    @property
    def argument(self) -> str:
        """The vector to which `formula` refers."""
        return self.space.generic

    @property
    def formula(self) -> str:
        return latex.linear(self.coefficients, self.space.variables)


class PolynomialFunctional(Functional, tag="PolynomialMeasurement"):
    """A combination of values p⁽ᵏ⁾(a), plus ∫₀¹ gp for the density g."""

    points: tuple[Reading, ...]
    density: Polynomial

    @cached_property
    def row(self) -> Vector:
        n, g = self.space.dim, self.density
        row = reading_matrix(self.points, n).transpose() @ self.coefficients
        return row + moments(0, 1, g, 1, n).flatten() if g else row

    def __call__(self, p: Polynomial) -> Fraction:
        values = Vector([read(p, point) for point in self.points])
        return values.dot(self.coefficients) + (self.density * p).integral(0, 1)

    @property
    def argument(self) -> str:
        return "p"

    @property
    def formula(self) -> str:
        integral = rf"\int_0^1 {write_terms([self.density], ['p(x)'])}\,dx"
        terms = [*map(write_reading, self.points), integral]
        return latex.linear([*self.coefficients, int(bool(self.density))], terms)


def define_subspace(conditions: tuple[Functional, ...]) -> str:
    """The sentence that defines U as the subspace of V on which the functionals vanish."""
    equations = latex.display(*[f"{φ.formula} = 0" for φ in conditions])
    return f"Let $U$ be the subspace of all ${conditions[0].argument}$ in $V$ with {equations}"


DUAL_MAP = r"Let $T'$ be the dual map of $T$, defined by $T'(\psi) = \psi \circ T$."


class ListOfFunctionals(Given, tag="ListOfFunctionals"):
    """Each row of `coefficients` combines the coordinates, or these Taylor coefficients."""

    split_by = ("matrix",)

    space: Space
    coefficients: Matrix
    jets: tuple[Reading, ...] = ()

    @cached_property
    def members(self) -> list[Functional]:
        if not self.jets:
            return [Functional(self.space, row) for row in self.coefficients.rows()]
        rows = self.coefficients @ Matrix.diagonal(Fraction(1, factorial(k)) for k, _ in self.jets)
        return [PolynomialFunctional(self.space, row, self.jets, 0 * ONE) for row in rows.rows()]

    @cached_property
    def matrix(self) -> Matrix:
        return Matrix(φ.row for φ in self.members) if self.jets else self.coefficients

    def write(self, names: Sequence[str]) -> str:
        """The words that follow "Let φ be the linear functional on V"."""
        V = self.space
        formulas = [f"{name}({V.letter}) = {φ.formula}" for name, φ in zip(names, self.members)]
        where = "" if self.jets else f", for ${V.letter} = {V.generic}$,"
        return f"defined{where} by {latex.display(*formulas)}"


def dual_convention(space: Space) -> str:
    """The sentence that tells how to write a linear functional on this space in an answer."""
    coefficients = ["c" + variable[1:] for variable in space.variables]
    terms = [f"{c} {a}" for c, a in zip(coefficients, space.variables)]
    value = " + ".join(terms if len(terms) <= 3 else [terms[0], r"\dots", terms[-1]])
    return (
        f"In your answer, write the linear functional that takes ${space.generic}$ to ${value}$ "
        f"as $({latex.abridged(coefficients)})$."
    )
