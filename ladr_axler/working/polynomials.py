"""Zeros of polynomials, by the rational root test and the quadratic formula."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from math import gcd, isqrt
from typing import Any

from ..answers import latex
from ..exact import I, Multiset, Polynomial
from .steps import Values, Work
from .terms import Term, Value, call

SPELLED, LISTED = 4, 20
"""Up to this degree each test shows its arithmetic, if no more than so many fail in a row."""


def zeros(w: Work, p: Polynomial) -> Multiset:
    """All of them, with multiplicity. At most two may be outside ℚ, and those in ℚ(i)."""
    if w.silent:
        return p.zeros()
    found, rest = factor(w, p)
    if rest.degree:
        raise ArithmeticError("the rational root test does not split the polynomial")
    return found


def factor(w: Work, p: Polynomial, *, real: bool = False) -> tuple[Multiset, Polynomial]:
    """The zeros of a rational p that are found, and the monic factor that is left.

    If `real`, a last quadratic is split only over ℚ.
    """
    found: list[Fraction] = []
    if k := next(k for k, c in enumerate(p.numerators) if c):
        found, power = [Fraction(0)] * k, Polynomial.monomial(k)
        w.say(f"Take out the zero $0$, of multiplicity {k}:")
        w.equate(p, Value(power) * (p // power))
        p //= power
    if p.degree > 1 and p != _primitive(p):
        w.say("A constant factor does not change the zeros:")
        p = w.compute(Value(p) / (p.coefficients[-1] / _primitive(p).coefficients[-1]))
    if p.degree > 2:
        p = _test_candidates(w, p, found)
    if p.degree == 2 and (pair := _quadratic(w, p, real)):
        return Multiset(found + pair), Polynomial([1])
    if p.degree == 1:
        w.say("The last factor has the zero")
        last = w.compute(Value(-p.coefficient(0)) / p.coefficient(1))
        return Multiset([*found, last]), Polynomial([1])
    return Multiset(found), p.monic()


def _test_candidates(w: Work, p: Polynomial, found: list[Fraction]) -> Polynomial:
    """Divide out rational zeros, adding them to `found`, until at most a quadratic is left."""
    w.say(
        "By the rational root test, a rational zero is a divisor of the constant term over a "
        "divisor of the leading coefficient. Try the simplest first, by synthetic division: "
        "multiply by the candidate and add the next coefficient."
    )
    failed: set[Fraction] = set()
    while p.degree > 2:
        fresh = []
        for λ in (λ for λ in _candidates(p) if λ not in failed):
            if not p(λ):
                break
            fresh.append(λ)
        else:
            w.say("No candidate is a zero of what is left.")
            return p
        failed.update(fresh)
        _rule_out(w, p, fresh)
        _synthetic(w, p, λ)
        linear = Polynomial([-λ, 1])
        w.say(f"So ${latex.number(λ)}$ is a zero, and the other numbers give the quotient:")
        whole = linear * λ.denominator
        w.equate(p, Value(linear) * (p // linear), Value(whole) * (p // whole))
        p //= whole
        found.append(λ)
    return p


def _candidates(p: Polynomial) -> Iterator[Fraction]:
    """By the larger of numerator and denominator, as far as a bound on the size of the zeros."""
    *lower, lead = map(abs, p.numerators)
    outweighs = Polynomial([*[-a for a in lower], lead])
    bound = next(2**k for k in count() if outweighs(2**k) > 0)
    tops, bottoms = list[int](), list[int]()
    for h in range(1, lead * bound + 1):
        tops += [h] * (lower[0] % h == 0)
        bottoms += [h] * (lead % h == 0)
        pairs = [(h, b) for b in bottoms if tops[-1] == h]
        for a, b in pairs + [(a, h) for a in tops if a < h == bottoms[-1]]:
            if gcd(a, b) == 1:
                yield from (Fraction(a, b), Fraction(-a, b))


def _rule_out(w: Work, p: Polynomial, candidates: list[Fraction]) -> None:
    if p.degree <= SPELLED and len(candidates) <= LISTED:
        for λ in candidates:
            _synthetic(w, p, λ)
            w.say("This is not $0$.")
    elif candidates:
        values = latex.numbers(map(p, candidates))
        w.say(f"\nTrying ${latex.numbers(candidates)}$ gives ${values}$, and no zero.")


def _synthetic(w: Work, p: Polynomial, λ: Fraction) -> None:
    value, *rest = p.coefficients[::-1]
    terms: list[Term] = []
    for c in rest:
        terms.append(Value(value) * λ + c)
        value = terms[-1].value
    w.say(f"\nTry ${latex.number(λ)}$:")
    w.add(Values(tuple(terms), tuple([x.value for x in terms])))


def _quadratic(w: Work, p: Polynomial, real: bool) -> list[Fraction]:
    c, b, a = p.coefficients
    w.say(f"The discriminant of ${latex.polynomial(p, w.variable)}$ is")
    d = w.compute(Value(b) ** 2 - Value(4) * a * c)
    if _root(d) ** 2 != d or (real and d < 0):
        w.say("This is not the square of a rational number, so the quadratic has no rational zero.")
        return []
    w.say("By the quadratic formula, its zeros are")
    root = call(r"\sqrt{#1}", _root, d)
    return [w.compute(x / (Value(2) * a)) for x in (Value(-b) + root, Value(-b) - root)]


def _root(d: Fraction) -> Any:
    """The square root, if the integer d or its negative is a square."""
    return isqrt(int(abs(d))) * (I if d < 0 else 1)


def _primitive(p: Polynomial) -> Polynomial:
    """The multiple with coprime integer coefficients, of which the leading one is positive."""
    return Polynomial.over(p.monic().numerators)
