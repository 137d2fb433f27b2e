"""Ways to give a planted subspace with none of its basis on show."""

from collections.abc import Sequence

from ..exact import Matrix, Vector
from ..givens.spaces import Space
from ..givens.subspaces import (
    NullSpaceOfMap,
    RangeOfMap,
    SpanOfList,
    StatedSubspace,
    SubspaceOfList,
    ZerosOfList,
)
from .draws import Level, Rng
from .lattices import Basis, sheared
from .maps import present
from .ranks import draw_rank, of_rank
from .spaces import draw_space


def state_span(rng: Rng, level: Level, rows: Matrix) -> SpanOfList:
    return SpanOfList(draw_space(rng, level, rows.width), rows.rows())


def state_subspace(
    rng: Rng, level: Level, way: type[StatedSubspace], rows: Matrix
) -> StatedSubspace:
    """The subspace that has these rows as its spanning vectors, or as its equations."""
    if way is NullSpaceOfMap:
        return NullSpaceOfMap(present(rng, level, rows))
    if way is RangeOfMap:
        return RangeOfMap(present(rng, level, rows.transpose()))
    return state_span(rng, level, rows)


def draw_stated_subspace(rng: Rng, level: Level) -> tuple[StatedSubspace, int]:
    """A subspace and its codimension, which nothing in the statement suggests."""
    n = level.pick(4, 4, 5, 5, 6, 7, 8, 9, 10, 11)
    count = n if level == 1 else n + rng.choice((0, 1) if n <= 5 else (-1, 1))
    rank = draw_rank(rng, min(n, count))
    way: type[StatedSubspace] = rng.choice([SpanOfList, NullSpaceOfMap, RangeOfMap])
    U = state_subspace(rng, level, way, of_rank(rng, count, n, rank).matrix)
    return U, rank if way is NullSpaceOfMap else n - rank


def spanning_list(rng: Rng, basis: Sequence[Vector], length: int = 0) -> tuple[Vector, ...]:
    """Short vectors with the span of the basis, padded to `length`. No two are parallel."""
    k = len(basis)
    mixed = list(sheared(rng, k).matrix.numerators)
    while len(mixed) < length:
        v = rng.dense_vector(k, 2 if k > 2 else 3).primitive()
        if v.numerators not in mixed and (-v).numerators not in mixed:
            mixed.append(v.numerators)
    return (Matrix.over(rng.shuffled(mixed)) @ Matrix(rng.shuffled(basis))).rows()


def give_subspace(
    rng: Rng, V: Space, basis: Basis, slots: Sequence[int], by_equations: bool, length: int = 0
) -> SubspaceOfList:
    """The span of the basis vectors in these slots, with none of them on show."""
    if by_equations:
        duals = [φ for k, φ in enumerate(basis.duals) if k not in slots]
        return ZerosOfList(V, spanning_list(rng, duals, length))
    vectors = basis.vectors
    return SpanOfList(V, spanning_list(rng, [vectors[k] for k in slots], length))


def by_equations(rng: Rng, level: Level) -> bool:
    """Whether to give a subspace by equations: half of the time, from level 4."""
    return level >= 4 and rng.chance()
