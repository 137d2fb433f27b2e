"""Inner products that suit a space and a level."""

from ..exact import I, Matrix, Polynomial, Vector
from ..givens.inner_products import ByGram, InnerProduct, Integral, Sampled, Weighted, dot_product
from ..givens.spaces import Euclidean, Field, PolynomialSpace, Space, complexified
from .complex_draws import draw_complex_vector, draw_field
from .draws import Level, Rng
from .lattices import sheared
from .spaces import draw_space


def draw_scalars(rng: Rng, level: Level, start: int = 4) -> tuple[Field, Level]:
    """A field, and the level to plant at. That is lower over ℂ, where arithmetic is longer."""
    field = draw_field(rng, level, start)
    return field, level if field == "R" else Level(level - 1 - (level > 5))


def over(field: Field, V: Space) -> Space:
    return complexified(V) if field == "C" else V


def draw_entries(rng: Rng, n: int, bound: int, field: Field) -> Vector:
    """A vector with no zero entry. Over ℂ, the two parts of an entry share the bound."""
    if field == "R":
        return rng.dense_vector(n, bound)
    while not all((v := draw_complex_vector(rng, n, (bound + 1) // 2)).numerators):
        pass
    return v


def draw_weighted(rng: Rng, space: Space, bound: int = 4) -> Weighted:
    """With weights up to the bound, not all equal."""
    while len(set(weights := [rng.integer(1, bound) for _ in range(space.dim)])) < 2:
        pass
    return Weighted(space, Vector.over(weights))


def draw_inner_product(rng: Rng, level: Level, space: Space) -> InnerProduct:
    """An inner product that suits the space and the level, and is never the dot product.

    Integrals and sums over points have large Gram matrices, so they come up to dimension 5 only.
    """
    n = space.dim
    if isinstance(space, PolynomialSpace) and n <= 5:
        if level >= 3 and rng.chance(1, 4):
            return Sampled(space, tuple(range(-(n // 2), n - n // 2)))
        a, b = rng.choice(level.pick([(0, 1)], [(0, 1), (-1, 1)]))
        weights = [[1], [-a, 1], [b, -1]] if level >= 5 else [[1]]
        return Integral(space, a, b, Polynomial.over(rng.choice(weights)))
    if isinstance(space, Euclidean) and level >= 5 and rng.chance():
        P = sheared(rng, n).matrix
        if space.is_complex:
            P @= Matrix.diagonal(rng.shuffled([I**k for k in range(n)]))
        return ByGram(space, P.conjugate_transpose() @ draw_weighted(rng, space, 3).gram @ P)
    return draw_weighted(rng, space)


def draw_integral(rng: Rng, level: Level, dim: int, field: Field = "R") -> Integral:
    """An integral in any dimension, over more intervals and weights than `draw_inner_product`."""
    intervals = [(0, 1), (-1, 1), (0, 1), (-1, 0), (0, 2), (-1, 2), (-2, 1)]
    a, b = rng.choice(intervals[: level.pick(2, 2, 2, 4, 5, 7)])
    weights = [[1], [-a, 1], [b, -1], [1, 0, 1], [-a * b, a + b, -1]]
    weight = rng.choice(weights[: level.pick(1, 1, 1, 1, 3, 3, 5)])
    return Integral(PolynomialSpace(dim, field=field), a, b, Polynomial.over(weight))


def draw_inner_product_space(rng: Rng, level: Level, dim: int, field: Field = "R") -> InnerProduct:
    """At level 1, ℝⁿ with the dot product."""
    V = over(field, draw_space(rng, level, dim))
    return dot_product(V) if level == 1 else draw_inner_product(rng, level, V)


def draw_nonstandard(
    rng: Rng, level: Level, dim: int, integrals: int, field: Field
) -> InnerProduct:
    """Never the dot product. From level 2, at least so many in twelve are integrals."""
    if level > 1 and rng.chance(integrals, 12):
        return draw_integral(rng, level, dim, field)
    return draw_inner_product(rng, level, over(field, draw_space(rng, level, dim)))
