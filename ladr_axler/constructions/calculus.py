"""Values, derivatives and integrals of a polynomial p: their matrices, and how they are written."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, perm

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector
from .draws import Rng

Reading = tuple[int, int]
"""The pair (k, a) stands for p⁽ᵏ⁾(a), and (INTEGRAL, a) for the integral of p from 0 to a."""

INTEGRAL = -1

Jet = tuple[int, int]
"""The pair (k, a) stands for the functional p ↦ p⁽ᵏ⁾(a)/k!, a Taylor coefficient."""


def derivative(k: int, at: str = "x") -> str:
    primes = "'" * k if k <= 3 else f"^{{({k})}}"
    return f"p{primes}({at})"


def read(p: Polynomial, reading: Reading) -> Fraction:
    k, a = reading
    return (p.antiderivative() if k == INTEGRAL else p.derivative(k))(a)


@lru_cache(maxsize=4096, typed=True)
def reading_row(k: int, a: int, dim: int) -> Vector:
    """The functional's values on 1, x, x², …."""
    if k == INTEGRAL:
        return Vector(Fraction(a**j, j) for j in range(1, dim + 1))
    return Vector.over([perm(j, k) * a ** (j - k) if j >= k else 0 for j in range(dim)])


def reading_matrix(readings: Sequence[Reading], dim: int | None = None) -> Matrix:
    """A row for each reading. It is square unless `dim` is given."""
    return Matrix(reading_row(k, a, dim or len(readings)) for k, a in readings)


def write_reading(reading: Reading) -> str:
    k, a = reading
    return rf"\int_0^{{{a}}} p(x)\,dx" if k == INTEGRAL else derivative(k, str(a))


def hermite_readings(rng: Rng, points: Sequence[int], dim: int) -> tuple[Reading, ...]:
    """A value and some successive derivatives at each point: always a basis of the dual space."""
    counts = rng.composition(dim, len(points))
    return tuple((k, a) for a, count in zip(sorted(points), counts) for k in range(count))


def write_jet(jet: Jet) -> str:
    k, a = jet
    value = derivative(k, str(a))
    return value if k < 2 else rf"\frac{{{value}}}{{{k}!}}"


@lru_cache(maxsize=1024)
def jet_matrix(jets: tuple[Jet, ...], dim: int) -> Matrix:
    """Row j holds the values of the jth functional on 1, x, x², …."""
    return Matrix.over(
        [[comb(j, k) * a ** (j - k) if j >= k else 0 for j in range(dim)] for k, a in jets]
    )


@lru_cache(maxsize=1024)
def hermite_basis(jets: tuple[Jet, ...]) -> Matrix:
    """Its columns are the polynomials whose dual basis is these functionals."""
    return jet_matrix(jets, len(jets)).inverse()


def draw_jets(rng: Rng, dim: int, away_from_zero: int) -> tuple[Jet, ...]:
    """A basis of the dual space: jets at 0 and at ±1, so that its dual basis is integral."""
    a = rng.nonzero(1)
    at_zero = [(k, 0) for k in range(dim - away_from_zero)]
    return tuple(sorted(at_zero + [(k, a) for k in range(away_from_zero)]))


def differential_matrix(coefficients: Sequence[Polynomial], height: int, width: int) -> Matrix:
    """The matrix of p ↦ Σ cₖ p⁽ᵏ⁾, for integer polynomials cₖ that keep it within `height`."""
    rows = [[0] * width for _ in range(height)]
    for k, c in enumerate(coefficients):
        for i, a in enumerate(c.numerators):
            for j in range(k, width) if a else ():
                rows[j - k + i][j] += a * perm(j, k)
    return Matrix.over(rows)


def write_terms(multipliers: Sequence[Polynomial], factors: Sequence[str]) -> str:
    """The sum of each polynomial times its factor, such as 2x p′(x) + (x − 1) p(0)."""
    signs, terms = [], []
    for q, factor in zip(multipliers, factors, strict=True):
        if q:
            sign = 1 if q.numerators[-1] > 0 else -1
            text = latex.polynomial(q if sign > 0 else -q)
            text = latex.parenthesized(text) if " " in text else text
            signs.append(sign)
            # A number beside a fraction would read as a mixed number.
            times = r" \cdot " if text.isdigit() and factor.startswith(r"\frac") else r"\,"
            terms.append(factor if text == "1" else text + times + factor)
    return latex.linear(signs, terms)


def write_product(factors: Sequence[Polynomial]) -> str:
    """The product left unexpanded, with equal factors collected into powers."""
    if len(factors) == 1:
        return latex.polynomial(factors[0])
    written = [latex.polynomial(f) for f in factors]
    bases = [text if text == "x" else f"({text})" for text in written]
    ordered = sorted(dict.fromkeys(bases), key=lambda base: base != "x")
    return "".join(latex.power(base, bases.count(base)) for base in ordered) or "1"
