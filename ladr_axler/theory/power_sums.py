"""Characteristic polynomials of constructions, from traces of powers. No zero is ever found."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import comb
from operator import mul

from ..exact import Polynomial, Scalar
from ..exact.scalars import ratio
from .polynomials import ONE


def power_sums(p: Polynomial, last: int) -> list[Scalar]:
    """The sums of the powers 0 to `last` of the zeros of the monic p, by Newton's identities.

    >>> power_sums(Polynomial([-1, -1, 1]), 5)
    [2, 1, 3, 4, 7, 11]
    """
    c: Sequence[Scalar] = (p.numerators if p.denominator == 1 else p.coefficients)[-2::-1]
    sums: list[Scalar] = []
    for k in range(1, last + 1):
        sums.append(-sum([a * s for a, s in zip(c, [*reversed(sums), k])]))
    return [p.degree, *sums]


def with_power_sums(sums: Sequence[Scalar]) -> Polynomial:
    """The monic polynomial whose zeros have these sums of powers, from the first on."""
    c: list[Scalar] = [1]
    sums = [s.numerator if s.denominator == 1 else s for s in sums]
    for k in range(1, len(sums) + 1):
        a = ratio(-sum(map(mul, reversed(c), sums)), k)
        c.append(a.numerator if a.denominator == 1 else a)
    return Polynomial(reversed(c))


def traces(q: Polynomial, p: Polynomial, last: int) -> list[Scalar]:
    """Those of q(T)⁰ to q(T) to the `last`, where T has characteristic polynomial p."""
    sums, power, found = power_sums(p, q.degree * last), ONE, []
    for _ in range(last + 1):
        total = sum([a * s for a, s in zip(power.numerators, sums)])
        found.append(total if power.denominator == 1 else Fraction(total, power.denominator))
        power *= q
    return found


def tensor_traces(p: Polynomial, q: Polynomial, a: int, b: int, c: int, last: int) -> list[Scalar]:
    """Those of the powers of a S⊗T + b S⊗I + c I⊗T, from the polynomials of S and T."""
    if not a:
        return _of_sums(traces(Polynomial([0, b]), p, last), traces(Polynomial([0, c]), q, last))
    # The operator is (aS + cI)⊗(T + (b/a)I) − (bc/a)I.
    left = traces(Polynomial([c, a]), p, last)
    right = traces(Polynomial([Fraction(b, a), 1]), q, last)
    shift = Fraction(-b * c, a) if b * c % a else -b * c // a
    return _of_sums([s * t for s, t in zip(left, right)], [shift**k for k in range(last + 1)])


def _of_sums(s: Sequence[Scalar], t: Sequence[Scalar]) -> list[Scalar]:
    """The power sums of all λ + μ, from those of the λ and those of the μ."""
    return [sum([comb(k, j) * s[j] * t[k - j] for j in range(k + 1)]) for k in range(len(s))]


def interpolated(start: int, values: Sequence[Scalar]) -> Polynomial:
    """The polynomial of least degree with these values at start, start + 1, ….

    >>> interpolated(1, [1, 4, 9])
    Polynomial([0, 0, 1])
    """
    total, binomial = Polynomial([]), ONE
    for k in range(len(values)):
        total += binomial * values[0]
        values = [b - a for a, b in pairwise(values)]
        binomial *= Polynomial.over([-start - k, 1], k + 1)
    return total
