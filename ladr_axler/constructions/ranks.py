"""Lists and linear maps whose rank is chosen first. None of them eliminates."""

from collections.abc import Sequence

from ..exact import Matrix, Vector
from .draws import Rng
from .similarity import Basis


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
