"""Spaces that suit a level."""

from functools import cache

from ..givens.spaces import AbstractSpace, Euclidean, MatrixSpace, PolynomialSpace, Space
from .draws import Level, Rng


def draw_space(rng: Rng, level: Level, dim: int | None = None) -> Space:
    """A space of the level's usual dimension, or of `dim`. ℝⁿ at level 1, and then mostly not."""
    dim = dim or level.dimension
    if dim == 1 or rng.chance(level.pick(8, 4, 3), 8):
        return Euclidean(dim)
    if level >= 4 and rng.chance(1, 6):
        return AbstractSpace(dim)
    if matrix_spaces(dim) and rng.chance(2, 5):
        return rng.choice(matrix_spaces(dim))
    return PolynomialSpace(dim)


@cache
def matrix_spaces(dim: int) -> list[MatrixSpace]:
    spaces = [MatrixSpace.of(h, dim // h) for h in range(2, dim) if dim % h == 0 and h * h <= dim]
    for n in range(2, dim):
        if n * (n + 1) == 2 * dim:
            spaces += [MatrixSpace(dim, n, n, p) for p in ("symmetric", "upper-triangular")]
    return spaces


def draw_codomain(rng: Rng, level: Level, dim: int) -> Space:
    W = draw_space(rng, level, dim)
    return AbstractSpace(dim, "f") if isinstance(W, AbstractSpace) else W


def draw_pair_of_spaces(rng: Rng, level: Level, n: int, m: int) -> tuple[Space, Space]:
    """V and W of these dimensions. If both are abstract, their bases have different letters."""
    return draw_space(rng, level, n), draw_codomain(rng, level, m)


def full_matrix_space(level: Level) -> MatrixSpace:
    """One that suits the level. From level 3, one side has room for three eigenvalues."""
    return MatrixSpace.of(*level.pick(*[(2, 2)] * 2, *[(2, 3)] * 4, (2, 4), (2, 4), (3, 3), (3, 4)))


def large_matrix_space(level: Level) -> MatrixSpace:
    """From level 6: one too large to write an operator's matrix for."""
    return MatrixSpace.of(*[(4, 3), (5, 4), (5, 5), (6, 5), (6, 6)][level - 6])
