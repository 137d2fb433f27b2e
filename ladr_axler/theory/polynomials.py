"""Polynomials in an operator, and modulo a polynomial."""

from itertools import accumulate

from ..exact import Matrix, Polynomial, Scalar, Vector, span


def companion(p: Polynomial) -> Matrix:
    """A matrix whose minimal and characteristic polynomials are both the monic p."""
    n, d = p.degree, p.denominator
    rows = [[d * (j == k + 1) for k in range(n - 1)] + [-p.numerators[j]] for j in range(n)]
    return Matrix.over(rows, d)


Power = tuple[Polynomial, int]
"""The pair (q, k) stands for qᵏ."""

ONE = Polynomial([1])


def linear_factor(λ: Scalar) -> Polynomial:
    return Polynomial.over([-λ.numerator, λ.denominator], λ.denominator)


def is_polynomial_in(T: Matrix, S: Matrix) -> bool:
    """Whether S is some p(T). One vector on which it agrees with none is a quick way to say no."""
    n = T.order
    for X in Matrix.over([[3**k] for k in range(n)]), Matrix.identity(n):
        powers = accumulate([T] * (n - 1), lambda Y, T: T @ Y, initial=X)
        image = (S @ X).flatten()
        if span([*[Y.flatten() for Y in powers], image]).basis[-1] is image:
            return False
    return True


def inverse_modulo(s: Polynomial, m: Polynomial) -> Polynomial:
    """The q of least degree with sq = 1 modulo m. Multiplication by s takes it to 1."""
    one = Vector.unit(m.degree, 0)
    images = companion(m.monic()).orbit((s % m).coordinates(m.degree), m.degree)
    return Polynomial.from_coordinates(Matrix.from_columns(images).solve(one))
