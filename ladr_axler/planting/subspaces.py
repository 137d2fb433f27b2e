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
    SubspaceOfMap,
    ZerosOfList,
)
from .draws import Level, Rng
from .lattices import Basis
from .maps import present
from .natural import natural_map
from .ranks import draw_rank, moduli_at, of_rank, spanning_rows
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
    n = level.pick(3, 4, 5, 5, 6, 7, 8, 9, 10, 11)
    count = n if level == 1 else n + rng.choice((0, 1) if n <= 5 else (-1, 1))
    way: type[StatedSubspace] = rng.choice([SpanOfList, NullSpaceOfMap, RangeOfMap])
    rank = rng.choice((1, 1, 2, 2, 3)) if level == 1 else draw_rank(rng, min(n, count))
    codimension = rank if way is NullSpaceOfMap else n - rank
    if issubclass(way, SubspaceOfMap) and rng.chance():
        dims = (n, count) if way is NullSpaceOfMap else (count, n)
        if M := natural_map(rng, level, *dims, rank):
            return way(M.T), codimension
    moduli = moduli_at(level)
    A = _signed(rng, n, rank) if level == 1 else of_rank(rng, count, n, rank, moduli).matrix
    return state_subspace(rng, level, way, A), codimension


def _signed(rng: Rng, n: int, rank: int) -> Matrix:
    """A matrix of rank 1 with some signs changed, as otherwise sizes would betray rank 1."""
    # Signs that a row or a column shares are left to the scales, so the first of each is all 1.
    while True:
        signs = [[rng.nonzero(1) if j * k and rank > 1 else 1 for k in range(n)] for j in range(n)]
        if Matrix.over(signs).rank() == rank:
            break
    left, right = (rng.dense_vector(n, bound).numerators for bound in (3, 4))
    return Matrix.over([[a * s * b for s, b in zip(row, right)] for a, row in zip(left, signs)])


def easy_to_guess(basis: Sequence[Vector]) -> bool:
    """Whether each vector has at most two nonzero entries, or has them all of one size."""
    sizes = [[abs(a) for a in v.numerators if a] for v in basis]
    return all(len(entries) < 3 or len(set(entries)) == 1 for entries in sizes)


def give_subspace(
    rng: Rng,
    V: Space,
    basis: Basis,
    slots: Sequence[int],
    by_equations: bool,
    length: int = 0,
    moduli: Sequence[int] = (2, 3),
) -> SubspaceOfList:
    """The span of the basis vectors in these slots, with none of them on show."""
    if by_equations:
        duals = [φ for k, φ in enumerate(basis.duals) if k not in slots]
        return ZerosOfList(V, spanning_rows(rng, duals, length, moduli).rows())
    vectors = basis.vectors
    return SpanOfList(V, spanning_rows(rng, [vectors[k] for k in slots], length, moduli).rows())


def by_equations(rng: Rng, level: Level) -> bool:
    """Whether to give a subspace by equations: half of the time, from level 4."""
    return level >= 4 and rng.chance()
