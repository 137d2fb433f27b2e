"""Real operators whose eigenvalues come in conjugate pairs."""

from collections.abc import Sequence
from fractions import Fraction

from ..exact import Gaussian, I, Matrix, Vector
from ..exact.gaussian import from_parts
from .draws import Rng
from .similarity import disguise


def disguise_pairs(
    rng: Rng, λs: Sequence[Fraction], real: Sequence[int]
) -> tuple[Matrix, tuple[Vector, ...]]:
    """A real operator, and an eigenvector for each of the λs, their conjugates and the `real`."""
    planes = [Matrix([[λ.real, -λ.imag], [λ.imag, λ.real]]) for λ in λs]
    T, basis = disguise(rng, Matrix.block_diagonal(*planes, *[Matrix.over([[a]]) for a in real]))
    vectors, m = basis.vectors, 2 * len(λs)
    # In each plane, (1, −i) is an eigenvector for λ, and (1, i) for its conjugate.
    conjugates = [
        Vector.over(map(from_parts, u.numerators, v.numerators))
        for u, v in zip(vectors[:m:2], vectors[1:m:2])
    ]
    return T, (*[v.conjugate() for v in conjugates], *conjugates, *vectors[m:])


def draw_conjugate_free(rng: Rng, count: int, bound: int) -> list[Fraction]:
    """Different Gaussian integers above the real axis."""
    half_plane = [(a, b) for a in range(-bound, bound + 1) for b in range(1, bound + 1)]
    return [Gaussian(a, b) for a, b in rng.sample(half_plane, count)]


def draw_spiral(rng: Rng) -> tuple[Matrix, Vector]:
    """A small real operator on the plane, and its eigenvector for an eigenvalue a + bi."""
    while True:
        a, b, p, q = rng.integer(-12, 12), rng.integer(1, 7), rng.nonzero(7), rng.nonzero(20)
        r, rest = divmod(-p * p - b * b, q)
        if not rest and abs(r) <= 20:
            return Matrix.over([[a + p, q], [r, a - p]]), Vector([q, b * I - p])
