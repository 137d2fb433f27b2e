"""The functions that solutions write, each beside what it means."""

from collections.abc import Sequence
from typing import Any

from ..exact import Matrix, Vector
from .terms import Array, Name, Sum, Term, Value, call, combined, sum_of_products, term, total


def identity(n: int) -> Term:
    return Name("I", Matrix.identity(n))


def shifted(A: Term, λ: Any) -> Term:
    """A − λI."""
    return combined([1, -λ], [A, identity(A.value.order)])


def transpose(A: Any) -> Term:
    return call(r"(#1)^{\mathsf T}", Matrix.transpose, A)


def star(A: Any) -> Term:
    """The conjugate transpose, which is written as the transpose if the matrix is real."""
    return (
        transpose(A) if term(A).value.is_real() else call("(#1)^*", Matrix.conjugate_transpose, A)
    )


def dot(u: Any, v: Any) -> Term:
    return call(r"#1 \cdot #2", Vector.dot, u, v, spelling=sum_of_products)


def cross(u: Vector, v: Vector) -> Term:
    """The cross product, a coordinate at a time. Its dot product with u and with v is 0."""
    pairs = (1, 2), (2, 0), (0, 1)
    return Array(tuple([Value(u[j]) * v[k] - Value(u[k]) * v[j] for j, k in pairs]))


def trace(A: Any) -> Term:
    def diagonal_sum(M: Matrix) -> Term:
        return total(M.main_diagonal())

    return call(r"\operatorname{tr} (#1)", Matrix.trace, A, spelling=diagonal_sum)


def det(A: Any) -> Term:
    """Up to order 3 it is worked out by cofactors. For more, see `rows.determinant`."""
    return call(r"\det (#1)", Matrix.determinant, A, spelling=_cofactors)


def columns(vectors: Sequence[Any]) -> Matrix:
    return Matrix.from_columns([term(v).value for v in vectors])


def _cofactors(A: Matrix) -> Term | None:
    if A.order == 2:
        return Value(A[0, 0]) * A[1, 1] - Value(A[0, 1]) * A[1, 0]
    if A.order != 3:
        return None
    minors = [det(A.submatrix([1, 2], [j for j in range(3) if j != k])) for k in range(3)]
    return Sum(tuple([Value(A[0, k]) * minor for k, minor in enumerate(minors)]), (1, -1, 1))
