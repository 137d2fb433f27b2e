"""Real operators whose eigenvalues come in conjugate pairs."""

from ..exact import I, Matrix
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
