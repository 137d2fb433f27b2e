"""Real operators whose eigenvalues come in conjugate pairs."""

from fractions import Fraction

from ..exact import I, Matrix, Vector
from .draws import Rng
from .lattices import Basis
from .similarity import disguise

_TURN = Matrix([[0, -1], [1, 0]])


def disguise_pairs(rng: Rng, form: Matrix, *real_blocks: Matrix) -> tuple[Matrix, Basis]:
    """A real operator, and a complex basis in which it has these blocks down its diagonal.

    They are `form`, which is not real, then its conjugate, then the real blocks.
    """
    E, rest = Matrix.identity(form.order), [Matrix.identity(B.order) for B in real_blocks]
    on_parts = form.real.kronecker(Matrix.identity(2)) + form.imag.kronecker(_TURN)
    T, basis = disguise(rng, Matrix.block_diagonal(on_parts, *real_blocks))
    # In each plane, the turn has the eigenvector (1, −i) for i.
    half = E.kronecker(Matrix([[1, -I]]))
    P = Matrix.from_columns([*half.rows(), *half.conjugate().rows()])
    return T, Basis(
        basis.matrix @ Matrix.block_diagonal(P, *rest),
        Matrix.block_diagonal(P.conjugate_transpose() / 2, *rest) @ basis.inverse,
    )


def draw_conjugate_free(rng: Rng, count: int, bound: int) -> list[Fraction]:
    """Different Gaussian integers above the real axis."""
    half_plane = [(a, b) for a in range(-bound, bound + 1) for b in range(1, bound + 1)]
    return [a + b * I for a, b in rng.sample(half_plane, count)]


def draw_spiral(rng: Rng) -> tuple[Matrix, Vector]:
    """A small real operator on the plane, and its eigenvector for an eigenvalue a + bi."""
    while True:
        a, b, p, q = rng.integer(-12, 12), rng.integer(1, 7), rng.nonzero(7), rng.nonzero(20)
        r, rest = divmod(-p * p - b * b, q)
        if not rest and abs(r) <= 20:
            return Matrix.over([[a + p, q], [r, a - p]]), Vector([q, b * I - p])
