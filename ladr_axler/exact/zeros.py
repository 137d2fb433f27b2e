"""Two searches for zeros, in integers alone.

Each takes numerators from the constant term up, the last of which is a positive integer `lead`.
If z is a zero in ℚ(i), then lead·z is a Gaussian integer.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from math import isqrt

from .gaussian import from_parts, least_residue, squared_modulus
from .scalars import Integers, ratio


def rational_zeros(numerators: Integers) -> list[Fraction]:
    """All the zeros of a real polynomial, with multiplicity, if all are rational; else fewer."""
    *lower, lead = numerators
    c = [1] + [a * lead**k for k, a in enumerate(reversed(lower))]  # In the variable w = lead·z.
    sum_of_squares = c[1] ** 2 - 2 * sum(c[2:3]) if lower else 0
    w = bound = isqrt(max(sum_of_squares, 0))
    found = []
    # When all zeros are real, Newton's method from the right never passes the largest.
    while len(c) > 1:
        partial, value, slope = [], 0, 0
        for a in c:
            slope, value = slope * w + value, value * w + a
            partial.append(value)
        if not value:
            found.append(Fraction(w, lead))
            c = partial[:-1]
        elif value < 0 or slope <= 0 or w < -bound:
            break
        else:
            w -= -(-value // slope)
    return found


def simple_zeros(numerators: Integers) -> list[Fraction]:
    """The zeros in ℚ(i) of a polynomial that has no repeated zero.

    Modulo a Gaussian prime π there are few enough numbers to try them all. Newton's method lifts
    each zero to a power of π so large that lead·z is the least of its residue class.
    """
    lead = numerators[-1]
    # Only the finitely many primes that divide the discriminant merge two zeros.
    for π in _primes():
        f, p = _modulo(numerators, π)
        tried = [(r, *_value_and_slope(f, r, p)) for r in range(p)]
        if lead % p and all(value or slope for _, value, slope in tried):
            break
    # By Cauchy's bound, |lead·z| is at most twice the largest coefficient.
    while squared_modulus(π) <= 16 * max(map(squared_modulus, numerators)):
        π *= π
    f, m = _modulo(numerators, π)
    lifted = [_lifted(f, r, m) for r, value, _ in tried if not value]
    candidates = [least_residue(lead * r, π) for r in lifted]
    return [ratio(w, lead) for w in candidates if _vanishes(numerators, w, lead)]


def _primes() -> Iterator[int]:
    """Gaussian primes a + bi, skipping the smallest, which merge zeros too often."""
    for a in count(8):
        for b in range(1, a):
            p = a * a + b * b
            if all(p % k for k in range(2, isqrt(p) + 1)):
                yield from_parts(a, b)


def _modulo(numerators: Integers, π: int) -> tuple[list[int], int]:
    """For coprime a and b, ℤ[i] modulo a + bi is ℤ modulo m = a² + b², where i is −a/b."""
    m = squared_modulus(π)
    i = -π.real * pow(π.imag, -1, m)
    return [(c.real + c.imag * i) % m for c in numerators], m


def _value_and_slope(f: Sequence[int], r: int, m: int) -> tuple[int, int]:
    value = slope = 0
    for a in reversed(f):
        slope, value = slope * r + value, value * r + a
    return value % m, slope % m


def _lifted(f: Sequence[int], r: int, m: int) -> int:
    while True:
        value, slope = _value_and_slope(f, r, m)
        if not value:
            return r
        r = (r - value * pow(slope, -1, m)) % m


def _vanishes(numerators: Integers, w: int, d: int) -> bool:
    """At w/d."""
    value = 0
    for k, a in enumerate(reversed(numerators)):
        value = value * w + a * d**k
    return not value
