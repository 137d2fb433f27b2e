"""Seeded draws of Gaussian integers. A bound is on the size of each of the two parts."""

from fractions import Fraction
from itertools import product
from operator import mul
from typing import Any

from ..exact import Gaussian, Matrix, Polynomial, Vector
from ..exact.gaussian import UNITS, from_parts
from ..givens.spaces import Field
from .draws import Level, Rng


def draw_field(rng: Rng, level: Level, start: int = 4) -> Field:
    """From level `start`, ℂ two times in three. The topics of `core` start at 6."""
    return "C" if level >= start and rng.chance(2, 3) else "R"


def dimension_over(field: Field, n: int) -> int:
    """One that takes about as much arithmetic as dimension n does over ℝ."""
    return n if field == "R" else min(n, n // 2 + 2)


def draw_distinct(rng: Rng, count: int, bound: int, field: Field) -> list[Any]:
    """Different integers. Over ℂ they are Gaussian and not 0, with parts of size at most 3."""
    if field == "R":
        return rng.distinct(count, bound)
    return [*filter(None, draw_complex_spectrum(rng, count + 1, min(bound, 3)))][:count]


def draw_unit(rng: Rng) -> Fraction:
    """One of 1, i, −1 and −i."""
    return Fraction(1) * rng.choice(UNITS)


def draw_gaussian(rng: Rng, bound: int) -> int:
    z: int = from_parts(*rng.integers(2, bound))
    return z


def draw_nonreal(rng: Rng, bound: int) -> Fraction:
    return Gaussian(rng.integer(-bound, bound), rng.nonzero(bound))


def draw_complex_spectrum(rng: Rng, count: int, bound: int) -> list[Fraction]:
    """Different numbers. The first is not real, and its conjugate is not among them."""
    x, y, parts = rng.integer(-bound, bound), rng.nonzero(bound), range(-bound, bound + 1)
    others = [*product(parts, parts)]
    others.remove((x, y))
    others.remove((x, -y))
    return [Gaussian(a, b) for a, b in [(x, y), *rng.sample(others, count - 1)]]


def draw_complex_vector(rng: Rng, n: int, bound: int) -> Vector:
    """Not real, nor, if it has two entries or more, a multiple of a real vector."""
    while True:
        x, y = rng.integers(n, bound), rng.vector(n, bound).numerators
        # The two parts are independent just if the Cauchy–Schwarz inequality is strict.
        if n == 1 or sum(map(mul, x, y)) ** 2 < sum(map(mul, x, x)) * sum(map(mul, y, y)):
            return Vector.over(map(from_parts, x, y))


def draw_complex_matrix(rng: Rng, height: int, width: int, bound: int) -> Matrix:
    return Matrix.unflatten(draw_complex_vector(rng, height * width, bound), width)


def draw_complex_polynomial(
    rng: Rng, degree: int, bound: int, *, monic: bool = False
) -> Polynomial:
    """Of exactly this degree, and not real. A monic one needs a degree of 1 or more."""
    if monic:
        return Polynomial([*draw_complex_vector(rng, degree, bound), 1])
    while not (v := draw_complex_vector(rng, degree + 1, bound))[degree]:
        pass
    return Polynomial.from_coordinates(v)
