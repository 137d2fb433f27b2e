"""Coprime polynomials, with the combination of them that is 1."""

from collections.abc import Iterable

from ..exact import Polynomial
from ..theory.polynomials import ONE


def euclid_backwards(steps: Iterable[tuple[Polynomial, int]]) -> tuple[Polynomial, ...]:
    """p, q, r and s with rp + sq = 1, from each division's quotient and its remainder's scale."""
    p, q, r, s, scale = ONE, 0 * ONE, ONE, 0 * ONE, 1
    for Q, c in steps:
        p, q, r, s, scale = Q * p + q * c, p, s, r * c - Q * s, scale * c
    return p, q, r / scale, s / scale
