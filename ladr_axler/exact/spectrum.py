"""The polynomials of an operator, and its eigenvalues."""

from itertools import chain
from operator import mul

from .elimination import eliminate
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
        row, column = A[k], [A[j][k] for j in range(k)]
        series = [1, -row[k]]
        for power in range(k):
            if power:
                column = [sum(map(mul, A[j], column)) for j in range(k)]
            series.append(-sum(map(mul, row, column)))
        p = [sum(map(mul, p, series[j::-1])) for j in range(k + 2)]
    return _rescaled(p[::-1], T.denominator)


def minimal_polynomial(T: Matrix, v: Vector | None = None) -> Polynomial:
    """From the first of I, T, T², … that is a combination of the earlier ones.

    Given v, it is that of the vector: from the first such of v, Tv, T²v, ….

    >>> minimal_polynomial(Matrix.diagonal([2, 2, 3]))
    Polynomial([6, -5, 1])
    """
    n, A = T.order, Matrix.over(T.numerators)
    powers = [Matrix.identity(n) if v is None else Matrix.over(zip(v.numerators))]
    for _ in range(n):
        powers.append(A @ powers[-1])
    echelon = eliminate(zip(*[chain(*power.numerators) for power in powers]))
    first = len(echelon.pivots)
    return _rescaled([*[-c for c in echelon.solve(first)], echelon.minor], T.denominator)


def eigenvalues(T: Matrix) -> Multiset:
    """With multiplicity. Raises ArithmeticError unless all are rational."""
    return characteristic_polynomial(T).zeros()


def _rescaled(coefficients: list[int], d: int) -> Polynomial:
    """The monic multiple of p(dz): it is to T what p is to dT."""
    return Polynomial.over([a * d**k for k, a in enumerate(coefficients)]).monic()
