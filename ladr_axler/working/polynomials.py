"""Zeros of polynomials, by the rational root test and the quadratic formula."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from math import gcd, isqrt
from typing import Any

from ..answers import latex
from ..exact import Gaussian, Multiset, Polynomial, squared_modulus
from .steps import Values, Work
from .terms import Term, Value, call

SPELLED, LISTED = 4, 20
"""Up to this degree each test shows its arithmetic, if no more than so many fail in a row."""


def zeros(w: Work, p: Polynomial) -> Multiset:
    """All of them, with multiplicity. They must be in ℚ(i)."""
    if w.silent:
        return p.zeros()
    found, rest = factor(w, p)
    if rest.degree:
        raise ArithmeticError("the rational root test does not split the polynomial")
    return found


def factor(w: Work, p: Polynomial, *, real: bool = False) -> tuple[Multiset, Polynomial]:
    """The zeros in ℚ(i), or if `real` in ℚ, and the monic factor that is left."""
    found: list[Fraction] = []
    if k := next(k for k, c in enumerate(p.numerators) if c):
        found, power = [Fraction(0)] * k, Polynomial.monomial(k)
        w.say(f"Take out the zero $0$, of multiplicity {k}:")
        w.equate(p, Value(power) * (p // power))
        p //= power
    if p.degree > 1 and p != _primitive(p):
        w.say("A constant factor does not change the zeros:")
        p = w.compute(Value(p) / (p.coefficients[-1] / _primitive(p).coefficients[-1]))
    if p.degree > 2 and p.is_real():
        w.say(
            "By the rational root test, a rational zero is a divisor of the constant term over a "
            "divisor of the leading coefficient."
        )
        p = _test_candidates(w, p, found, _candidates)
    if p.degree > 2 and not real:
        w.say(
            "The rational root test holds for Gaussian integers too: a zero with rational parts is "
            "a Gaussian divisor of the constant term over one of the leading coefficient."
        )
        p = _test_candidates(w, p, found, _gaussian_candidates)
    if p.degree == 2 and (pair := _quadratic(w, p if p.is_real() else _primitive(p), real)):
        return Multiset(found + pair), Polynomial([1])
    if p.degree == 1:
        w.say("The last factor has the zero")
        last = w.compute(Value(-p.coefficient(0)) / p.coefficient(1))
        return Multiset([*found, last]), Polynomial([1])
    return Multiset(found), p.monic()


def _test_candidates(
    w: Work,
    p: Polynomial,
    found: list[Fraction],
    candidates: Callable[[Polynomial], Iterator[Fraction]],
) -> Polynomial:
    """Divide out zeros, adding them to `found`, until at most a quadratic is left."""
    w.say(
        "Try the simplest first, by synthetic division: multiply by the candidate and add the "
        "next coefficient."
    )
    failed: set[Fraction] = set()
    while p.degree > 2:
        fresh = []
        for λ in (λ for λ in candidates(p) if λ not in failed):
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
        whole = linear * (λ.denominator if p.is_real() and not λ.imag else 1)
        w.equate(p, Value(linear) * (p // linear), Value(whole) * (p // whole))
        p //= whole
        found.append(λ)
    return p


def _candidates(p: Polynomial) -> Iterator[Fraction]:
    """By the larger of numerator and denominator, as far as a bound on the size of the zeros."""
    *lower, lead = map(abs, p.numerators)
    tops, bottoms = list[int](), list[int]()
    for h in range(1, lead * _bound(p) + 1):
        tops += [h] * (lower[0] % h == 0)
        bottoms += [h] * (lead % h == 0)
        pairs = [(h, b) for b in bottoms if tops[-1] == h]
        for a, b in pairs + [(a, h) for a in tops if a < h == bottoms[-1]]:
            if gcd(a, b) == 1:
                yield from (Fraction(a, b), Fraction(-a, b))


def _gaussian_candidates(p: Polynomial) -> Iterator[Fraction]:
    """By the sum of the sizes of the two parts."""
    constant, *_, lead = p.monic().numerators
    norm = squared_modulus(lead * constant)
    for h in range(1, 2 * lead * _bound(p) + 1):
        for a in range(h, -h - 1, -1):
            for b in dict.fromkeys([h - abs(a), abs(a) - h]):
                if (
                    not norm % (a * a + b * b)
                    and (lead * constant / Gaussian(a, b)).denominator == 1
                ):
                    yield Gaussian(a, b) / lead


def _bound(p: Polynomial) -> int:
    """Beyond it, the leading term outweighs the others."""
    *lower, lead = p.monic().numerators
    outweighs = Polynomial([*[-abs(a.real) - abs(a.imag) for a in lower], lead])
    return int(next(2**k for k in count() if outweighs(2**k) > 0))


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


def discriminant(w: Work, p: Polynomial) -> Fraction:
    c, b, a = p.coefficients
    w.say(f"The discriminant of ${latex.polynomial(p, w.variable)}$ is")
    d: Fraction = w.compute(Value(b) ** 2 - Value(4) * a * c)
    return d


def _quadratic(w: Work, p: Polynomial, real: bool) -> list[Fraction]:
    (_, b, a), d = p.coefficients, discriminant(w, p)
    if square_root(d) ** 2 != d or (real and d < 0):
        sort = "rational number" if real else "number with rational parts"
        w.say(f"This is not the square of a {sort}, so no {sort} is a zero.")
        return []
    if not d:
        w.say("So it has the double zero")
        return [w.compute(Value(-b) / (Value(2) * a))] * 2
    if d.imag:
        w.say("Its modulus, plus or minus its real part, is twice the square of a part of a root:")
        size = w.compute(call(r"\sqrt{#1}", square_root, Value(d.real) ** 2 + Value(d.imag) ** 2))
        w.compute((Value(size) + d.real) / 2)
        w.compute((Value(size) - d.real) / 2)
        w.equate(Value(square_root(d)) ** 2, d)
    w.say("By the quadratic formula, its zeros are")
    root = call(r"\sqrt{#1}", square_root, d)
    return [w.compute(x / (Value(2) * a)) for x in (Value(-b) + root, Value(-b) - root)]


def square_root(d: Fraction) -> Any:
    """The square root, if d is the square of a Gaussian integer."""
    a, size = int(d.real), isqrt(int(squared_modulus(d)))
    return Gaussian(isqrt((size + a) // 2), isqrt((size - a) // 2) * (-1 if d.imag < 0 else 1))


def _primitive(p: Polynomial) -> Polynomial:
    """The multiple with coprime integer coefficients, of which the leading one is positive."""
    return Polynomial.over(p.monic().numerators)
