"""The polynomials of an operator, and its eigenvalues."""

from collections.abc import Sequence
from operator import mul

from .elimination import eliminate
from .kernels import image
from .matrix import Matrix
from .polynomial import Polynomial
from .scalars import Multiset
from .vector import Vector


def characteristic_polynomial(T: Matrix) -> Polynomial:
    """det(zI − T), by Berkowitz's recurrence on the leading submatrices, which never divides.

    >>> characteristic_polynomial(Matrix([[1, 2], [3, 4]]))
    Polynomial([-2, -5, 1])
    """
    A, p = T.numerators, [1]
    for k in range(T.order):
        # With the next row R below the leading submatrix M, one product gives both Mv and Rv.
        rows, v, series = A[: k + 1], [row[k] for row in A[:k]], [1, -A[k][k]]
        for power in range(k):
            v = image(rows if power < k - 1 else rows[k:], v)
            series.append(-v.pop())
        p = [sum(map(mul, p, series[j::-1])) for j in range(k + 2)]
    return _rescaled(p[::-1], T.denominator)


def minimal_polynomial(T: Matrix, v: Vector | None = None) -> Polynomial:
    """From the first of I, T, T², … that is a combination of the earlier ones.

    Given v, it is that of the vector: from the first such of v, Tv, T²v, ….

    >>> minimal_polynomial(Matrix.diagonal([2, 2, 3]))
    Polynomial([6, -5, 1])
    """
    n, A = T.order, T.numerators
    if v is None:
        # Powers that are independent on a vector are independent. So a first dependence on one
        # vector, found from n equations rather than n², is the first of all if it holds for T.
        p = minimal_polynomial(T, Vector.over([7**k for k in range(n)]))
        if p.degree == n or not p(T):
            return p
    equations: list[tuple[int, ...]] = []
    for start in Matrix.identity(n).numerators if v is None else [v.numerators]:
        orbit: list[Sequence[int]] = [start]
        for _ in range(n):
            orbit.append(image(A, orbit[-1]))
        equations += zip(*orbit, strict=True)
    echelon = eliminate(equations)
    first = len(echelon.pivots)
    return _rescaled([*[-c for c in echelon.solve(first)], echelon.minor], T.denominator)


def eigenvalues(T: Matrix) -> Multiset:
    """Over ℂ, with multiplicity. Raises ArithmeticError unless all are in ℚ(i)."""
    return characteristic_polynomial(T).zeros()


def rational_eigenvalues(T: Matrix) -> Multiset:
    """With multiplicity. Raises ArithmeticError unless all are rational."""
    return characteristic_polynomial(T).rational_zeros()


def _rescaled(coefficients: list[int], d: int) -> Polynomial:
    """The monic multiple of p(dz): it is to T what p is to dT."""
    scaled = [a * d**k for k, a in enumerate(coefficients)]
    return Polynomial.over(scaled, scaled[-1])
