"""The irreducible factors of a polynomial, and its powers' remainders."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import isqrt

from ..answers import latex
from ..exact import Polynomial
from ..theory.polynomials import linear_factor
from .calculus import divide, times
from .polynomials import factor
from .steps import Work
from .terms import Product, Term, Value

Z = Polynomial.monomial(1)


def irreducible_factors(w: Work, p: Polynomial, *, real: bool = True) -> Counter[Polynomial]:
    """Those of a monic p, over ℚ or ℚ(i), with exponents. None may have a degree above 3."""
    zeros, rest = factor(w, p, real=real)
    found = Counter(map(linear_factor, zeros))
    if rest.degree > 3:
        w.say(
            "Look for quadratic factors. The values of one at $0$ and $1$ divide those of "
            f"${latex.polynomial(rest, w.variable)}$, and trying such divisors gives"
        )
    while rest.degree > 3:
        q = next(q for q in _quadratics(rest) if not rest % q)
        w.equate(rest, Value(q) * (rest // q))
        found[q] += 1
        rest //= q
    if rest.degree:
        found[rest] += 1
    if p not in found:
        w.say("In irreducible factors,")
        w.equate(p, powers_of(found))
    return found


def exponents(w: Work, p: Polynomial, factors: Iterable[Polynomial]) -> dict[Polynomial, int]:
    """Where p is a product of powers of these."""
    found = {q: next(k for k in range(p.degree + 1) if p % q ** (k + 1)) for q in factors}
    w.say("Divide by each factor as often as it goes:")
    w.equate(p, powers_of(found))
    return found


def powers_of(factors: Mapping[Polynomial, int]) -> Term:
    return Product(tuple([Value(q**k) if q == Z else Value(q) ** k for q, k in factors.items()]))


def remainder(w: Work, x: Term, p: Polynomial, *, brief: bool = False) -> Polynomial:
    """Of a product, on division by p."""
    whole: Polynomial = x.value
    quotient, rest = divmod(whole, p)
    if quotient and p.degree <= 3 and x.value.is_real() and not brief:
        return divide(w, w.compute(x), p)[1]
    w.equate(x, x.value, *[Value(p) * quotient + rest] * bool(quotient))
    return rest


def power_modulo(w: Work, k: int, p: Polynomial) -> Polynomial:
    """The remainder of zᵏ, from that of about half the exponent."""
    if k // 2 < p.degree:
        w.say("Start with")
        return remainder(w, Value(Z**k), p)
    half, of = power_modulo(w, k // 2, p), f"${latex.power('z', k // 2)}$"
    w.say(
        f"\nFor ${latex.power('z', k)}$, square the remainder of {of}"
        f"{', multiply by $z$' * (k % 2)} and divide:"
    )
    return remainder(w, times(half, half) * Z if k % 2 else times(half, half), p)


def _quadratics(p: Polynomial) -> Iterator[Polynomial]:
    at_1 = _divisors(int(p(1)))
    return (Polynomial([c, d - c - 1, 1]) for c in _divisors(int(p(0))) for d in at_1)


def _divisors(n: int) -> list[int]:
    small = [d for d in range(1, isqrt(abs(n)) + 1) if n % d == 0]
    return [s * d for d in small + [n // d for d in reversed(small)] for s in (1, -1)]
