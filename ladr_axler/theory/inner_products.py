"""Adjoints, projections and orthogonal lists. An inner product is held as its Gram matrix G.

For columns u and v, ⟨u, v⟩ = v*Gu: linear in the first slot, conjugate-linear in the second. So
entry (j, k) of G is ⟨eₖ, eⱼ⟩. With real vectors, G may be any real symmetric bilinear form.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt

from ..exact import Matrix, Subspace, Vector, characteristic_polynomial, span


def gram_matrix(vectors: Sequence[Vector], G: Matrix) -> Matrix:
    """That of the same inner product, in coordinates with respect to these vectors."""
    A = Matrix(vectors)
    return A.conjugate() @ G @ A.transpose()


def adjoint(T: Matrix, G: Matrix, H: Matrix | None = None) -> Matrix:
    """H is the inner product of the codomain, where that differs."""
    return G.solve(T.conjugate_transpose() @ (H or G))


def is_self_adjoint(T: Matrix, G: Matrix) -> bool:
    return (G @ T).is_hermitian()


def is_normal(T: Matrix, G: Matrix) -> bool:
    S = adjoint(T, G)
    return T @ S == S @ T


def is_isometry(T: Matrix, G: Matrix) -> bool:
    return T.conjugate_transpose() @ G @ T == G


def is_positive(T: Matrix, G: Matrix) -> bool:
    """Real eigenvalues are all at least 0 just if det(zI + T) has no negative coefficient."""
    return is_self_adjoint(T, G) and min(characteristic_polynomial(-T).numerators) >= 0


def is_orthogonal(vectors: Sequence[Vector], G: Matrix) -> bool:
    return gram_matrix([v.primitive() for v in vectors], G).is_diagonal()


def orthogonal_complement(U: Subspace, G: Matrix) -> Subspace:
    return span([(G @ u).conjugate() for u in U.basis], U.n).annihilator()


def has_orthonormal_columns(A: Matrix) -> bool:
    return A.conjugate_transpose() @ A == Matrix.identity(A.width)


def has_positive_diagonal(A: Matrix) -> bool:
    return all(not a.imag and a > 0 for a in A.main_diagonal().numerators)


def projection(spanning: Sequence[Vector], G: Matrix) -> Matrix:
    """Onto the span, by the normal equations, which say that what is left is orthogonal to it."""
    B = Matrix.from_columns(spanning)
    products = B.conjugate_transpose() @ G
    return B @ (products @ B).solve(products)


def gram_schmidt(vectors: Sequence[Vector], G: Matrix) -> tuple[Vector, ...]:
    """Without normalising."""
    done: list[tuple[Vector, Vector]] = []
    for v in vectors:
        for f, φ in done:
            v -= f * φ.dot(v)
        φ = (G @ v).conjugate()
        done.append((v, φ / φ.dot(v)))
    return tuple([f for f, _ in done])


def exact_root(x: Fraction) -> Fraction:
    """The square root of a square."""
    root = Fraction(isqrt(x.numerator), isqrt(x.denominator))
    if root * root != x:
        raise ArithmeticError(f"{x} has no rational square root")
    return root
