"""What can be read off a polynomial: a value, a derivative at a point, or an integral."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import perm

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector
from .calculus import derivative
from .draws import Rng

Reading = tuple[int, int]
"""The pair (k, a) stands for p⁽ᵏ⁾(a), and (INTEGRAL, a) for the integral of p from 0 to a."""

INTEGRAL = -1


def read(p: Polynomial, reading: Reading) -> Fraction:
    k, a = reading
    return (p.antiderivative() if k == INTEGRAL else p.derivative(k))(a)


@lru_cache(maxsize=4096, typed=True)
def reading_row(k: int, a: int, dim: int) -> Vector:
    """The functional's values on 1, x, x², …."""
    if k == INTEGRAL:
        return Vector(Fraction(a**j, j) for j in range(1, dim + 1))
    return Vector.over([perm(j, k) * a ** (j - k) if j >= k else 0 for j in range(dim)])


def reading_matrix(readings: Sequence[Reading]) -> Matrix:
    """For n readings, on the polynomials of degree less than n."""
    return Matrix(reading_row(k, a, len(readings)) for k, a in readings)


def write_reading(reading: Reading) -> str:
    k, a = reading
    return rf"\int_0^{{{a}}} p(x)\,dx" if k == INTEGRAL else derivative(k, str(a))


def hermite_readings(rng: Rng, points: Sequence[int], dim: int) -> tuple[Reading, ...]:
    """A value and some successive derivatives at each point: always a basis of the dual space."""
    counts = rng.composition(dim, len(points))
    return tuple((k, a) for a, count in zip(sorted(points), counts) for k in range(count))


def write_product(factors: Sequence[Polynomial]) -> str:
    """The product left unexpanded, with equal factors collected into powers."""
    if len(factors) == 1:
        return latex.polynomial(factors[0])
    written = [latex.polynomial(f) for f in factors]
    bases = [text if text == "x" else f"({text})" for text in written]
    ordered = sorted(dict.fromkeys(bases), key=lambda base: base != "x")
    return "".join(latex.power(base, bases.count(base)) for base in ordered) or "1"
