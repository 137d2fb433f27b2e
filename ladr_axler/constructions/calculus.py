"""Derivatives and evaluations of a polynomial p: their matrices, and how they are written."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, perm

from ..answers import latex
from ..exact import Matrix, Polynomial
from .draws import Rng

Jet = tuple[int, int]
"""The pair (k, a) stands for the functional p ↦ p⁽ᵏ⁾(a)/k!."""


def derivative(k: int, at: str = "x") -> str:
    primes = "'" * k if k <= 3 else f"^{{({k})}}"
    return f"p{primes}({at})"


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
