"""Linear functionals that suit a space and a level."""

from collections.abc import Sequence

from ..exact import Matrix, Polynomial
from ..givens.functionals import Functional, PolynomialFunctional
from ..givens.spaces import PolynomialSpace, Space
from ..theory.calculus import Reading
from .draws import Level, Rng
from .inner_products import draw_entries


def hermite_readings(rng: Rng, points: Sequence[int], dim: int) -> tuple[Reading, ...]:
    """A value and some successive derivatives at each point: always a basis of the dual space."""
    counts = rng.composition(dim, len(points))
    return tuple((k, a) for a, count in zip(sorted(points), counts) for k in range(count))


def draw_functional(rng: Rng, level: Level, space: Space, bound: int) -> Functional:
    """A nonzero functional, with coefficients up to the bound."""
    if not isinstance(space, PolynomialSpace):
        return Functional(space, draw_entries(rng, space.dim, bound, space.field))
    orders = range(min(level.pick(2, 2, 2, 2, 3), space.dim))
    while True:
        points = tuple(sorted(rng.sample([(k, a) for k in orders for a in (-1, 0, 1, 2)], 2)))
        integrated = level >= 3 and rng.chance(1, 3)
        density = Polynomial.monomial(rng.integer(0, 2), rng.integer(1, 6) * integrated)
        φ = PolynomialFunctional(space, draw_entries(rng, 2, bound, space.field), points, density)
        if φ.row:
            return φ


def draw_conditions(rng: Rng, level: Level, space: Space, count: int) -> tuple[Functional, ...]:
    """Independent functionals."""
    bound = level.pick(7, 5) if space.dim <= 4 else 3
    while True:
        conditions = tuple([draw_functional(rng, level, space, bound) for _ in range(count)])
        if Matrix([φ.row for φ in conditions]).rank() == count:
            return conditions
