"""Spectra about which tr T and tr T² tell little."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import gcd, isqrt, prod
from operator import mul

from ..exact import Matrix
from .draws import Rng

_CORNERS = [(b, c) for b, c in product(range(-5, 6), range(-6, 7)) if b * c]
_FACTORS = {m: [(b, c) for b, c in _CORNERS if b * c == m] for m in range(-30, 31)}


def rivals(spectrum: Sequence[int]) -> list[list[int]]:
    """The integer spectra of three values or more that have the same two traces as this one."""
    n = len(spectrum)
    mean = sum(spectrum) // n
    found = _centred(n, sum(spectrum) % n, sum([(λ - mean) ** 2 for λ in spectrum]))
    return [[λ + mean for λ in values] for values in found]


def has_rivals(spectrum: Sequence[int]) -> bool:
    """Whether two traces leave several to choose from, of which this is not the plainest."""
    if not 4 <= len(spectrum) <= 5:
        return True
    found = rivals(spectrum)
    plainest = min(found, key=lambda λs: (len(set(λs)), max(map(abs, λs))), default=None)
    return len(found) >= 3 and plainest != sorted(spectrum)


def draw_among_rivals(rng: Rng, n: int) -> list[int]:
    """Any one of at least five spectra with the same two traces."""
    while len(found := rivals(rng.integers(n, 7))) < 5:
        pass
    return rng.choice(found)


@cache
def _centred(n: int, total: int, squares: int) -> list[tuple[int, ...]]:
    return [λs for λs in _increasing(n, total, squares, -isqrt(squares)) if len(set(λs)) > 2]


def _increasing(n: int, total: int, squares: int, least: int) -> list[tuple[int, ...]]:
    """From `least` up. The mean and the variance leave only a short range for the first."""
    if (spread := n * squares - total * total) < 0:
        return []
    if n == 2:
        λ = (total - (gap := isqrt(spread))) // 2
        return [(λ, λ + gap)] if gap * gap == spread and λ >= least else []
    low, high = -((isqrt(spread * (n - 1)) - total) // n), (total - isqrt(spread // (n - 1))) // n
    return [
        (λ, *rest)
        for λ in range(max(low, least), high + 1)
        for rest in _increasing(n - 1, total - λ, squares - λ * λ, λ)
    ]


def invertible_blocks(rng: Rng, n: int) -> list[Matrix]:
    """Blocks of total order n. Most often one is singular modulo 2, and so for 3 and for 5.

    The two traces are drawn alike for every n > 1, and a block of order 2 makes them up.
    """
    if n < 2:
        return [Matrix([[rng.nonzero(1) * rng.choice((2, 3, 5, 5, 6, 6))]]) for _ in range(n)]
    pairs = rng.nonzero(1) * rng.choice((6, 10, 10, 15, 15, 30))  # Σ λμ over pairs of eigenvalues
    while True:
        λs = [rng.nonzero(5) for _ in range(n - 2)]
        total, squares = sum(λs), sum(map(mul, λs, λs))
        for trace in rng.integers(3, 5):
            trace -= total
            determinant = pairs - trace * total - (total * total - squares) // 2
            a = trace // 2 + rng.integer(-2, 2)
            corners = _FACTORS.get(a * (trace - a) - determinant)
            if corners and determinant and determinant * prod(λs) % gcd(pairs, 30) == 0:
                b, c = rng.choice(corners)
                return [*[Matrix.over([[λ]]) for λ in λs], Matrix.over([[a, b], [c, trace - a]])]
