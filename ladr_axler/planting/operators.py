"""Operators of the sorts that statements speak of."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..answers.equations import read_equation
from ..exact import Matrix
from ..exact.words import Expression
from .draws import Rng


class Sort(NamedTuple):
    """A way to draw an operator X, the equations that a statement gives for it, and its names."""

    draw: Callable[[Rng, int], Matrix]
    equations: tuple[str, ...] = ()
    letters: str = "RST"

    def hypotheses(self, letter: str) -> list[Expression]:
        return [read_equation(text.replace("X", letter)) for text in self.equations]


def _from_images(images: Sequence[int], scales: Sequence[int]) -> Matrix:
    """The map that takes eₖ to scalesₖ times the basis vector numbered imagesₖ."""
    n = len(images)
    return Matrix.over([[c * (i == j) for i, c in zip(images, scales)] for j in range(n)])


def _signs(rng: Rng, n: int) -> list[int]:
    return [rng.nonzero(1) for _ in range(n)]


def _permutation(rng: Rng, n: int) -> Matrix:
    return _from_images(rng.shuffled(range(n)), [1] * n)


def _signed_permutation(rng: Rng, n: int) -> Matrix:
    return _from_images(rng.shuffled(range(n)), _signs(rng, n))


def _map(rng: Rng, n: int) -> Matrix:
    """It permutes the basis vectors, except that one goes to 0 or anywhere."""
    images = rng.shuffled(range(n))
    images[rng.integer(0, n - 1)] = rng.integer(0, n)
    return _from_images(images, [1] * n)


def _sparse(rng: Rng, n: int) -> Matrix:
    """A signed permutation, with an entry or two changed."""
    rows = [list(row) for row in _signed_permutation(rng, n).numerators]
    for _ in range(rng.integer(1, 2)):
        rng.choice(rows)[rng.integer(0, n - 1)] = rng.integer(-1, 1)
    return Matrix.over(rows)


def _partial_isometry(rng: Rng, n: int) -> Matrix:
    return _from_images(rng.shuffled(range(n)), rng.shuffled([0, *_signs(rng, n - 1)]))


def _in_blocks(rng: Rng, n: int, first: int, second: int) -> Matrix:
    """Two scalar blocks on the diagonal and any block above, in a shuffled basis."""
    r, order = rng.integer(1, n - 1), rng.shuffled(range(n))
    rows = [[0] * n for _ in range(n)]
    for j, row in enumerate(rows):
        row[j] = first if j < r else second
        row[r:] = rng.integers(n - r, 1) if j < r else row[r:]
    return Matrix.over(rows).submatrix(order, order)


def _involution(rng: Rng, n: int) -> Matrix:
    return _in_blocks(rng, n, 1, -1) if rng.chance() else _symmetric(rng, n, (1, -1))


def _cube_zero(rng: Rng, n: int) -> Matrix:
    heights = rng.shuffled([k % 3 for k in range(n)])
    return Matrix.over([[rng.integer(-1, 1) * (a < b) for b in heights] for a in heights])


def _pairs(rng: Rng, n: int) -> Iterator[tuple[int, int]]:
    """The basis, parted into pairs (j, k) and single vectors (j, j)."""
    left = rng.shuffled(range(n))
    while left:
        j = left.pop()
        yield j, left.pop() if left and rng.chance(2, 3) else j


def _symmetric(rng: Rng, n: int, entries: Sequence[int] = (1, 1, -1, 0)) -> Matrix:
    rows = [[0] * n for _ in range(n)]
    for j, k in _pairs(rng, n):
        rows[j][k] = rows[k][j] = rng.choice(entries)
    return Matrix.over(rows)


def _orthogonal_projection(rng: Rng, n: int) -> Matrix:
    if rng.chance():
        return Matrix.diagonal(rng.shuffled([0, 1, *[rng.integer(0, 1) for _ in range(n - 2)]]))
    return _symmetric(rng, n, (1, -1)).minus(-1) / 2


def _normal(rng: Rng, n: int) -> Matrix:
    """A signed permutation of all the basis vectors, or of all but one, which goes to 0."""
    if n < 3 or rng.chance(1, 3):
        return _signed_permutation(rng, n)
    order = rng.shuffled(range(n))
    blocks = _signed_permutation(rng, n - 1), Matrix.zero(1, 1)
    return Matrix.block_diagonal(*blocks).submatrix(order, order)


PERMUTATION = Sort(_permutation)
SIGNED_PERMUTATION = Sort(_signed_permutation)
MAP = Sort(_map)
SPARSE = Sort(_sparse)
PARTIAL_ISOMETRY = Sort(_partial_isometry)
IDEMPOTENT = Sort(lambda rng, n: _in_blocks(rng, n, 1, 0), ("X^2 = X",), "PQR")
SQUARE_ZERO = Sort(lambda rng, n: _in_blocks(rng, n, 0, 0), ("X^2 = 0",), "MNR")
CUBE_ZERO = Sort(_cube_zero, ("X^3 = 0",), "MNR")
INVOLUTION = Sort(_involution, ("X^2 = I",))
SELF_ADJOINT = Sort(_symmetric, ("X^* = X",))
NORMAL = Sort(_normal, ("X^*X = XX^*",))
ISOMETRY = Sort(_signed_permutation, ("X^*X = I",))
ORTHOGONAL_PROJECTION = Sort(_orthogonal_projection, ("X^2 = X", "X^* = X"), "PQR")
