"""Polynomials by hand: values, derivatives, integrals, products, division and Euclid's algorithm.

They are written in `w.variable`, which a topic whose prompt uses x must set.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import perm
from operator import floordiv, mul
from typing import Any

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector
from ..givens.formulas import write_reading
from ..givens.functionals import Functional, ListOfFunctionals, PolynomialFunctional
from ..theory.calculus import INTEGRAL, Reading, reading_row
from ..theory.polynomials import ONE
from .steps import Work
from .terms import Array, Name, Product, Term, Value, call, combined, term, total

SPELLED = 7
"""Up to this degree, all the arithmetic of a product or a division is shown."""


def plugged(p: Polynomial, a: Any) -> Term:
    """The arithmetic of p(a), for a number a."""
    terms = [(c, k) for k, c in enumerate(p.coefficients) if c][::-1] or [(Fraction(0), 0)]
    return total(_times(c, Value(a) ** k) if k else c for c, k in terms)


def value(w: Work, p: Name, a: Any) -> Any:
    return w.compute(call(r"#1\left(#2\right)", Polynomial.__call__, p, a), plugged(p.value, a))


def derivative(w: Work, p: Name, order: int = 1) -> Name:
    """Under the name p′, p″, …. Those not yet shown are found one from another."""
    found = p
    for k in range(1, order + 1):
        text = p.text + ("'" * k if k <= 3 else f"^{{({k})}}")
        q = found.value.derivative()
        found = w.name(text, q) if text in w.names else w.let(text, q)
    return found


def integral(w: Work, p: Any, a: Any, b: Any) -> Any:
    """Of a polynomial or of a term, a power at a time."""
    limits = rf"\int_{{{latex.number(a)}}}^{{{latex.number(b)}}} (#1)\,d{w.variable}"
    f = term(p).value
    parts = [_times(c, _moment(k, a, b)) for k, c in enumerate(f.coefficients) if c][::-1]
    written = [call(limits, lambda q: q.integral(a, b), x) for x in (p, f)]
    return w.compute(*written, total(parts or [0]))


def times(p: Any, q: Any) -> Term:
    """A product of polynomials, which is worked out a term of the first at a time."""

    def distributed(a: Polynomial, b: Polynomial) -> Term | None:
        terms = [Polynomial.monomial(k, c) for k, c in enumerate(a.coefficients) if c][::-1]
        if len(terms) < 2 or b.degree < 1 or a.degree + b.degree > SPELLED:
            return None
        return total(Value(t) * b for t in terms)

    return call(r"(#1) \cdot (#2)", mul, p, q, spelling=distributed)


def product_of(factors: Sequence[Polynomial]) -> Term:
    """It is multiplied out from the right, a factor at a time."""
    return reduce(lambda x, q: times(q, x), map(term, factors[::-1] or [ONE]))


def expanded(w: Work, name: str, factors: Sequence[Polynomial]) -> Name:
    """Their product, under a new name."""
    if len(factors) <= SPELLED // 2:
        return w.let(name, product_of(factors))
    x = Product(tuple(map(Value, factors)))
    return w.let(name, x, x.value)


def readings(w: Work, wanted: Sequence[Reading], dim: int) -> dict[Reading, Name]:
    """For each value, derivative or integral of p, its list of values on 1, x, x², …."""
    powers = latex.abridged([latex.power("x", k) or "1" for k in range(dim)])
    w.say(f"Write $[F]$ for the list of the values of $F$ as $p$ runs through ${powers}$:")
    found = {}
    for k, a in dict.fromkeys(wanted):
        found[k, a] = w.name(rf"\left[{write_reading((k, a))}\right]", reading_row(k, a, dim))
        if not w.silent:
            entries = Array(tuple([_on_power(j, k, a) for j in range(dim)]))
            w.equate(found[k, a], *[entries] * (dim <= SPELLED + 1), entries.value)
    return found


def rows_of(w: Work, functionals: ListOfFunctionals | Sequence[Functional]) -> Matrix:
    """A row for each functional: its values on the standard basis."""
    members = functionals.members if isinstance(functionals, ListOfFunctionals) else functionals
    on_polynomials = [φ for φ in members if isinstance(φ, PolynomialFunctional)]
    if on_polynomials and not w.silent:
        dim = on_polynomials[0].space.dim
        used = [r for φ in on_polynomials for c, r in zip(φ.coefficients, φ.points) if c]
        row = readings(w, used, dim)
        w.say("Combine these as the formulas do:")
        for φ in on_polynomials:
            parts = [(c, row[r]) for c, r in zip(φ.coefficients, φ.points) if c]
            x = _weighted(w, φ.density, dim) if φ.density else None
            combination = combined(*zip(*parts, *[(1, x)] if x else []))
            w.compute(Name(rf"\left[{φ.formula}\right]", φ.row), combination)
    return Matrix(φ.row for φ in members)


def divide(w: Work, p: Polynomial, s: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder, by long division."""
    if w.silent or p.degree < s.degree:
        return divmod(p, s)
    w.say("Divide the leading terms, subtract that multiple of the divisor, and repeat:")
    rest, terms = p, list[Polynomial]()
    while rest.degree >= s.degree:
        terms.append(w.compute(call(r"\frac{#1}{#2}", floordiv, _leading(rest), _leading(s))))
        if p.degree <= SPELLED:
            rest = w.compute(Value(rest) - Value(terms[-1]) * s)
        else:
            rest -= terms[-1] * s
            w.say("What is left is")
            w.equate(rest)
    w.say(f"What is left has degree less than {s.degree}, so it is the remainder:")
    w.equate(p, Value(s) * total(terms).value + rest)
    return total(terms).value, rest


def euclid(w: Work, p: Polynomial, q: Polynomial) -> tuple[Polynomial, list[Polynomial]]:
    """The last nonzero remainder, and the quotients of the divisions that lead to it."""
    w.say("Use Euclid's algorithm: divide, then divide the divisor by the remainder, and so on.\n")
    spelled, quotients = max(p.degree, q.degree) <= SPELLED, []
    while q.degree > 0:
        if spelled and p.degree >= q.degree:
            quotient, remainder = divide(w, p, q)
        else:
            quotient, remainder = divmod(p, q)
            w.equate(p, Value(q) * quotient + remainder)
        p, q = q, remainder
        quotients += [quotient] if q else []
    return q or p, quotients


def gcd(w: Work, p: Polynomial, q: Polynomial) -> Polynomial:
    if w.silent:
        return p.gcd(q)
    last, _ = euclid(w, p, q)
    w.say("The last nonzero remainder, made monic, is the greatest common divisor:")
    return _scaled(w, last, last)


def bezout(w: Work, p: Name, q: Name) -> tuple[Polynomial, Polynomial]:
    """The a and b of least degree for which ap + bq is the monic greatest common divisor."""
    last, quotients = euclid(w, p.value, q.value)
    pairs = [(ONE, 0 * ONE), (0 * ONE, ONE)]
    w.say(
        f"Write each remainder as a combination of ${p.text}$ and ${q.text}$. A remainder is the "
        "dividend minus the quotient times the divisor, and its two multipliers follow that rule, "
        f"starting from $1, 0$ for ${p.text}$ and $0, 1$ for ${q.text}$."
    )
    for k, quotient in enumerate(quotients, 1):
        w.say(f"Division {k} gives the multipliers")
        a, b = (_next(w, u, quotient, v) for u, v in zip(*pairs[-2:]))
        pairs.append((a, b))
    a, b = pairs[-1]
    w.say("So the last nonzero remainder is")
    w.equate(last, Value(a) * p + Value(b) * q)
    if last != last.monic():
        w.say("Divide the multipliers by its leading coefficient:")
        a, b = _scaled(w, a, last), _scaled(w, b, last)
    return a, b


def _next(w: Work, u: Polynomial, quotient: Polynomial, v: Polynomial) -> Polynomial:
    x = Value(u) - (times(quotient, v) if v.degree > 0 else Value(quotient) * v)
    if x.value.degree <= SPELLED // 2:
        w.compute(x)
    else:
        w.equate(x, x.value)
    return u - quotient * v


def _scaled(w: Work, p: Polynomial, by: Polynomial) -> Polynomial:
    found: Polynomial = w.compute(Value(p) / by.coefficient(by.degree))
    return found


def _leading(p: Polynomial) -> Polynomial:
    return Polynomial.monomial(p.degree, p.coefficient(p.degree))


def _times(c: Any, x: Term) -> Term:
    return x if c == 1 else Value(c) * x


def _moment(k: int, a: Any, b: Any) -> Term:
    """The integral of xᵏ from a to b."""
    change = Value(b) ** (k + 1) - Value(a) ** (k + 1) if a else Value(b) ** (k + 1)
    return change / (k + 1) if k else change


def _on_power(j: int, k: int, a: int) -> Term:
    """The reading (k, a) of xʲ."""
    if k == INTEGRAL:
        return _moment(j, 0, a)
    return _times(perm(j, k), Value(a) ** (j - k)) if j > k else Value(perm(j, k))


def _weighted(w: Work, g: Polynomial, dim: int) -> Vector:
    """The integrals from 0 to 1 of g, xg, x²g, …."""
    w.say(r"The integral of $x^k$ from $0$ to $1$ is $\frac{1}{k + 1}$, so the integral gives")
    parts = [Vector(Fraction(1, i + j + 1) for j in range(dim)) for i in range(g.degree + 1)]
    row: Vector = w.compute(combined(g.coefficients, parts))
    return row
