"""Eigenvectors, generalized eigenspaces and Jordan forms."""

from collections.abc import Callable
from fractions import Fraction

from ..exact import (
    Matrix,
    Polynomial,
    Scalar,
    Subspace,
    Vector,
    eigenvalues,
    independent,
    null_space,
)


def is_eigenvector(T: Matrix, v: Vector) -> bool:
    return bool(v) and not independent([v, T @ v])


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


def generalized_eigenspace(λ: Scalar, T: Matrix) -> Subspace:
    """The null spaces of the powers of T − λI grow until two are equal, and then never again."""
    power = T.minus(λ)
    space = null_space(power)
    while (larger := null_space(power := power @ power)).dim > space.dim:
        space = larger
    return space


def is_jordan_form(M: Matrix) -> bool:
    """Whether M is diagonal but for ones that join equal neighbours on the diagonal."""
    λ, N = M.main_diagonal(), M - Matrix.diagonal(M.main_diagonal())
    return N.denominator == 1 and all(
        not a or (a == 1 and k == j + 1 and λ[j] == λ[k])
        for j, row in enumerate(N.numerators)
        for k, a in enumerate(row)
    )
