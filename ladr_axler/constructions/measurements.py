"""Linear functionals for the chapter on inner products: to represent, or to cut out subspaces."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector
from . import calculus
from .calculus import Reading, reading_matrix
from .draws import Level, Rng
from .given import Datum, Given
from .inner_products import moments
from .spaces import PolynomialSpace, Space


@dataclass(frozen=True)
class Measurement(Given):
    """A combination of the coordinates."""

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

    def data(self) -> Iterable[Datum]:
        return (self.row,)


@dataclass(frozen=True)
class PolynomialMeasurement(Measurement):
    """A combination of values p⁽ᵏ⁾(a), plus ∫₀¹ gp for the density g."""

    points: tuple[Reading, ...]
    density: Polynomial

    @cached_property
    def row(self) -> Vector:
        n, g = self.space.dim, self.density
        row = reading_matrix(self.points, n).transpose() @ self.coefficients
        return row + moments(0, 1, g, 1, n).flatten() if g else row

    def __call__(self, p: Polynomial) -> Fraction:
        values = Vector([calculus.read(p, point) for point in self.points])
        return values.dot(self.coefficients) + (self.density * p).integral(0, 1)

    @property
    def argument(self) -> str:
        return "p"

    @property
    def formula(self) -> str:
        integral = rf"\int_0^1 {calculus.write_terms([self.density], ['p(x)'])}\,dx"
        terms = [*map(calculus.write_reading, self.points), integral]
        return latex.linear([*self.coefficients, int(bool(self.density))], terms)


def draw_measurement(rng: Rng, level: Level, space: Space, bound: int) -> Measurement:
    """A nonzero functional, with coefficients up to the bound."""
    if not isinstance(space, PolynomialSpace):
        return Measurement(space, rng.dense_vector(space.dim, bound))
    orders = range(min(level.pick(2, 2, 2, 2, 3), space.dim))
    while True:
        points = tuple(sorted(rng.sample([(k, a) for k in orders for a in (-1, 0, 1, 2)], 2)))
        integrated = level >= 3 and rng.chance(1, 3)
        density = Polynomial.monomial(rng.integer(0, 2), rng.integer(1, 6) * integrated)
        φ = PolynomialMeasurement(space, rng.dense_vector(2, bound), points, density)
        if φ.row:
            return φ


def draw_conditions(rng: Rng, level: Level, space: Space, count: int) -> tuple[Measurement, ...]:
    """Independent functionals."""
    bound = 5 if space.dim <= 4 else 3
    while True:
        conditions = tuple([draw_measurement(rng, level, space, bound) for _ in range(count)])
        if Matrix([φ.row for φ in conditions]).rank() == count:
            return conditions


def define_subspace(conditions: tuple[Measurement, ...]) -> str:
    """The sentence that defines U as the subspace of V on which the functionals vanish."""
    equations = latex.display(*[f"{φ.formula} = 0" for φ in conditions])
    return f"Let $U$ be the subspace of all ${conditions[0].argument}$ in $V$ with {equations}"
