"""Eigenvectors, generalized eigenspaces and Jordan forms."""

from collections.abc import Callable
from fractions import Fraction

from ..exact import (
    Matrix,
    Polynomial,
    Scalar,
    Subspace,
    Vector,
    characteristic_polynomial,
    eigenvalues,
    null_space,
)
from ..exact.kernels import times


def is_eigenvector(T: Matrix, v: Vector) -> bool:
    if not v:
        return False
    x, y = v.numerators, (T @ v).numerators
    a, b = next(pair for pair in zip(x, y) if pair[0])
    return times(a, y) == times(b, x)


def eigenvectors(T: Matrix) -> tuple[Vector, ...]:
    """A basis of each eigenspace in turn, where all the eigenvalues are in ℚ(i)."""
    return tuple(v for λ in dict.fromkeys(eigenvalues(T)) for v in null_space(T.minus(λ)).basis)


def function_of(A: Matrix, f: Callable[[Fraction], Scalar]) -> Matrix:
    """f(A), by Newton's interpolation, for a diagonalizable A with eigenvalues in ℚ(i)."""
    p, vanishing = Polynomial([]), Polynomial([1])
    for λ in dict.fromkeys(eigenvalues(A)):
        p += vanishing * ((f(λ) - p(λ)) / vanishing(λ))
        vanishing *= Polynomial([-λ, 1])
    return p(A)


def multiplicity(λ: Scalar, T: Matrix) -> int:
    """The dimension of the generalized eigenspace is the order of λ as a zero of det(zI − T)."""
    return next(k for k, a in enumerate(characteristic_polynomial(T.minus(λ)).numerators) if a)


def generalized_eigenspace(λ: Scalar, T: Matrix) -> Subspace:
    return null_space(T.minus(λ) ** multiplicity(λ, T))


def is_jordan_form(M: Matrix) -> bool:
    """Whether M is diagonal but for ones that join equal neighbours on the diagonal."""
    A = M.numerators
    return all(
        not a or j == k or (a == M.denominator and k == j + 1 and A[j][j] == A[k][k])
        for j, row in enumerate(A)
        for k, a in enumerate(row)
    )
