"""Lists and linear maps whose rank is chosen first. None of them eliminates."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul

from ..exact import Matrix, Vector
from .draws import Rng
from .lattices import Basis

# No two are parallel. Some are even, so that half of all dot products are odd: otherwise the
# share of odd entries would show how many matrices of signs had been added.
_SHORT = [(1, 1), (2, -2), (1, 2), (1, -2), (2, 1), (2, -1)]
_LONG = [(2, 2), *_SHORT[1:], (1, 3), (1, -3), (3, 1), (3, -1), (2, 3), (2, -3), (3, 2), (3, -2)]


@dataclass(frozen=True)
class Factorization:
    """A product CR of an injective C and a surjective R, which is triangular at its `pivots`."""

    C: Matrix
    R: Matrix
    pivots: Sequence[int]

    @property
    def matrix(self) -> Matrix:
        return self.C @ self.R

    @property
    def null_basis(self) -> tuple[Vector, ...]:
        """By back substitution, with one vector for each column that is not a pivot."""
        n, basis = self.R.width, []
        for free in [j for j in range(n) if j not in self.pivots]:
            x = [int(j == free) for j in range(n)]
            for row, j in zip(self.R.numerators[::-1], self.pivots[::-1]):
                rest = sum(map(mul, row, x))
                x = x if row[j] == 1 else [row[j] * a for a in x]
                x[j] = -rest
            basis.append(Vector.over(x).primitive())
        return tuple(basis)


def of_rank(rng: Rng, height: int, width: int, rank: int) -> Factorization:
    """A matrix of this rank, about which the sizes of its entries say next to nothing.

    It is a matrix of rank 2, which sets the size of every row and column, plus matrices of
    rank 1 with entries 0 and ±1. So its rank cannot be read from how large any part of it is.
    """
    rows = rng.shuffled(trapezoid(rng, height, rank, short=height <= len(_SHORT)))
    columns, order = trapezoid(rng, width, rank), rng.shuffled(range(width))
    R = Matrix.over(zip(*[columns[j] for j in order]))
    return Factorization(Matrix.over(rows), R, [order.index(j) for j in range(rank)])


def draw_rank(rng: Rng, full: int) -> int:
    """Sometimes full, and else a little less, but never 1, which is plain to see."""
    return full if rng.chance(1, 7) else rng.integer(max(full - 4, 2), full - 1)


def trapezoid(rng: Rng, height: int, width: int, *, short: bool = False) -> list[list[int]]:
    """At most 15 rows, nonzero on and below the diagonal and zero above it.

    The first two columns give each row a direction of its own, and the rest hold signs.
    """
    directions = [(1, 0), *rng.sample(_SHORT if short else _LONG, height - 1)]
    rows = []
    for j, (a, b) in enumerate(directions):
        sign, signs = rng.nonzero(1), [rng.nonzero(1) for _ in range(2, min(j + 1, width))]
        rows.append([sign * a, sign * b, *signs, *[0] * width][:width])
    return rows


def adapted_basis(rng: Rng, n: int, k: int, bound: int) -> Basis:
    """A basis whose first k vectors span a subspace in general position: a random graph.

    The last n − k vectors of its dual basis are a basis of that subspace's annihilator.
    """
    vectors = [list(e) for e in Matrix.identity(n).numerators]
    duals = [e.copy() for e in vectors]
    for i in range(k):
        for j in range(k, n):
            vectors[i][j] = rng.nonzero(bound)
            duals[j][i] = -vectors[i][j]
    order = rng.shuffled(range(n))
    return Basis(
        Matrix.over([[v[j] for v in vectors] for j in order]),
        Matrix.over([[φ[j] for j in order] for φ in duals]),
    )


def injective_matrix(rng: Rng, height: int, width: int) -> Matrix:
    """Its columns are independent, because modulo 2 some of its rows form a unit triangle.

    A narrow one has larger entries, so that the size of a product does not betray its rank.
    """
    bound = max(6 - width - (width > 1), 2)
    values = [a for a in range(-bound, bound + 1) if a]
    odd, even = [a for a in values if a % 2], [0, *[a for a in values if a % 2 == 0]]
    rows = [
        [rng.choice(values if k < j else odd if k == j else even) for k in range(width)]
        for j in range(height)
    ]
    return Matrix.over(rng.shuffled(rows))


def spanning_rows(rng: Rng, basis: Sequence[Vector], count: int) -> Matrix:
    """A matrix of `count` rows with the same span as this independent list."""
    return injective_matrix(rng, count, len(basis)) @ Matrix(basis)
