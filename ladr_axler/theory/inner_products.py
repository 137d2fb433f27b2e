"""Adjoints, projections and orthogonal lists. An inner product is held as its Gram matrix G.

For columns u and v, ⟨u, v⟩ = v*Gu: linear in the first slot, conjugate-linear in the second. So
entry (j, k) of G is ⟨eₖ, eⱼ⟩. With real vectors, G may be any real symmetric bilinear form.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt
from typing import TypeVar

from ..exact import I, Matrix, Vector, characteristic_polynomial

Column = TypeVar("Column", Vector, Matrix)


def gram_matrix(vectors: Sequence[Vector], G: Matrix) -> Matrix:
    """That of the same inner product, in coordinates with respect to these vectors."""
    A = Matrix(vectors)
    return A.conjugate() @ G @ A.transpose()


def adjoint(T: Matrix, G: Matrix, H: Matrix | None = None) -> Matrix:
    """H is the inner product of the codomain, where that differs."""
    return G.inverse() @ T.conjugate_transpose() @ (H or G)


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


def has_orthonormal_columns(A: Matrix) -> bool:
    return A.conjugate_transpose() @ A == Matrix.identity(A.width)


def has_positive_diagonal(A: Matrix) -> bool:
    return all(not a.imag and a > 0 for a in A.main_diagonal().numerators)


def projected(v: Column, spanning: Sequence[Vector], G: Matrix) -> Column:
    """Onto the span, by the normal equations, which say that what is left is orthogonal to it."""
    B = Matrix.from_columns(spanning)
    products = B.conjugate_transpose() @ G
    return B @ (products @ B).solve(products @ v)


def projection(spanning: Sequence[Vector], G: Matrix) -> Matrix:
    return projected(Matrix.identity(G.order), spanning, G)


def polarized(vectors: Sequence[Vector], values: Vector) -> Matrix:
    """The F for which v*Fv has these values, at enough vectors to fix it.

    The sums Re + Im of the entries of vv* are real coordinates for it, so the equations are real.
    """
    equations = []
    for v in vectors:
        parts = [(z.real, z.imag) for z in v.numerators]
        row = [a * (c - d) + b * (c + d) for a, b in parts for c, d in parts]
        equations.append(Vector.over(row, v.denominator**2))
    X = Matrix.unflatten(Matrix(equations).solve(values), len(vectors[0]))
    return (X * (1 + I) + X.transpose() * (1 - I)) / 2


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
