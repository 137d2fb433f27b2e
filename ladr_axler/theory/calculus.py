"""Values, derivatives and integrals of a polynomial p, and their matrices."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import factorial, perm

from ..exact import Matrix, Polynomial, Vector

Reading = tuple[int, int]
"""The pair (k, a) stands for p⁽ᵏ⁾(a), and (INTEGRAL, a) for the integral of p from 0 to a."""

INTEGRAL = -1


def read(p: Polynomial, reading: Reading) -> Fraction:
    k, a = reading
    return (p.antiderivative() if k == INTEGRAL else p.derivative(k) if k else p)(a)


@lru_cache(maxsize=4096, typed=True)
def reading_row(k: int, a: int, dim: int) -> Vector:
    """The functional's values on 1, x, x², …."""
    if k == INTEGRAL:
        return Vector(Fraction(a**j, j) for j in range(1, dim + 1))
    return Vector.over([perm(j, k) * a ** (j - k) if j >= k else 0 for j in range(dim)])


def reading_matrix(readings: Sequence[Reading], dim: int | None = None) -> Matrix:
    """A row for each reading. It is square unless `dim` is given."""
    return Matrix(reading_row(k, a, dim or len(readings)) for k, a in readings)


@lru_cache(maxsize=1024)
def taylor_matrix(readings: tuple[Reading, ...], dim: int) -> Matrix:
    """A row for each Taylor coefficient p⁽ᵏ⁾(a)/k!."""
    return Matrix(reading_row(k, a, dim) / factorial(k) for k, a in readings)


@lru_cache(maxsize=1024)
def hermite_basis(readings: tuple[Reading, ...]) -> Matrix:
    """Its columns are the polynomials whose dual basis is these Taylor coefficients."""
    return taylor_matrix(readings, len(readings)).inverse()


def differential_matrix(coefficients: Sequence[Polynomial], height: int, width: int) -> Matrix:
    """The matrix of p ↦ Σ cₖ p⁽ᵏ⁾, for integer polynomials cₖ that keep it within `height`."""
    rows = [[0] * width for _ in range(height)]
    for k, c in enumerate(coefficients):
        for i, a in enumerate(c.numerators):
            for j in range(k, width) if a else ():
                rows[j - k + i][j] += a * perm(j, k)
    return Matrix.over(rows)


@lru_cache(maxsize=1024)
def moments(a: int, b: int, weight: Polynomial, height: int, width: int) -> Matrix:
    """Entry (j, k) is ∫ₐᵇ xʲxᵏw."""
    values = [(Polynomial.monomial(k) * weight).integral(a, b) for k in range(height + width - 1)]
    return Matrix([values[j : j + width] for j in range(height)])
