"""The trace of a product of operators on polynomials of degree at most n, from the diagonal."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest
from math import factorial
from typing import Any

from ..answers import latex
from ..exact import Polynomial
from ..givens.known_operators import DegreeBounded
from ..theory.power_sums import interpolated
from .steps import Work
from .terms import Name, Product, Term, Value, call, combined, total

ZERO = Polynomial([])


@dataclass(frozen=True)
class Entry:
    """A polynomial in k, whose coefficients are polynomials in n."""

    coefficients: tuple[Polynomial, ...]

    @staticmethod
    def of(*coefficients: Any) -> "Entry":
        found = [ZERO + c for c in coefficients]
        while found and not found[-1]:
            found.pop()
        return Entry(tuple(found))

    def __add__(self, other: "Entry") -> "Entry":
        pairs = zip_longest(self.coefficients, other.coefficients, fillvalue=ZERO)
        return Entry.of(*[a + b for a, b in pairs])

    def __mul__(self, other: "Entry") -> "Entry":
        rows = enumerate(self.coefficients)
        return sum([Entry.of(*[0] * j, *[a * b for b in other.coefficients]) for j, a in rows], O)

    def write(self) -> str:
        terms = [
            (c, latex.power("n", i) + latex.power("k", j))
            for j, p in enumerate(self.coefficients)
            for i, c in enumerate(p.coefficients)
        ]
        return latex.linear(*zip(*terms[::-1])) if terms else "0"


O = Entry(())


def _shown(*coefficients: Any) -> Term:
    return Value(Entry.of(*coefficients), Entry.write)


def _entry(T: DegreeBounded, start: int, end: int) -> Term | None:
    """The coefficient of the power k + end in the image of the power k + start."""
    c, drop = dict(T.terms), start - end
    falling = [_shown(start - j, 1) for j in range(max(drop, 2))]
    terms: list[tuple[Any, list[Term]]] = []
    if "S" in c and drop >= 0:
        terms = [(Polynomial([c["S"] ** drop]) / factorial(drop), falling[:drop])]
    elif drop == 0:
        terms = [(c[x], falling[:order]) for order, x in enumerate("IHK") if x in c]
    elif drop == 1 and "D" in c:
        terms = [(c["D"], falling[:1])]
    elif drop == -1 and "E" in c:
        terms = [(c["E"], [_shown(Polynomial([start, -1]), 1)])]
    parts = [Product((_shown(a), *xs)) if xs else _shown(a) for a, xs in terms]
    return total(parts) if parts else None


def trace(w: Work, operators: Mapping[str, DegreeBounded], word: str) -> Polynomial:
    w.variable = "n"
    w.say(
        r"Use the basis $1, x, \dots, x^n$. The trace adds up the coefficient of $x^k$ in the "
        "image of $x^k$. Write $[x^j]$ for the coefficient of $x^j$ in what follows it."
    )
    for name, T in operators.items():
        _introduce(w, name, T, range(-1, 2) if word[1:] else range(1))
    factors = [operators[name] for name in reversed(word)]
    image = {0: Entry.of(1)}
    for done, T in enumerate(factors, 1):
        rest = [dict(R.terms) for R in factors[done:]]
        lowest = -sum("E" in R for R in rest)
        highest = sum(len(word) if "S" in R else "D" in R for R in rest)
        if done > 1:
            w.say(
                f"Apply ${word[-done]}$ next, with the new exponent in place of $k$. "
                + (
                    "Keep the powers that can still return to $x^k$:"
                    if rest
                    else "Only $x^k$ is needed:"
                )
            )
        old, image = image, {}
        for j in range(lowest, min(highest, done) + 1):
            entries = [(x, _entry(T, i, j)) for i, x in old.items()]
            terms = [Value(x, Entry.write) * Value(y.value, Entry.write) for x, y in entries if y]
            if terms:
                image[j] = total(terms).value
            if terms and done > 1:
                coefficient = _coefficient(j, word[-done:], image[j])
                w.equate(coefficient, total(terms), Value(image[j], Entry.write))
    w.say("Now sum over $k$ from $0$ to $n$, with the formulas for sums of powers:")
    used = [(j, c) for j, c in enumerate(image[0].coefficients) if c]
    sums = [call(rf"\sum_k {latex.power('k', j) or 1}", _sum_of_powers, j) for j, _ in used]
    for x in sums:
        w.equate(x, x.value)
    w.say("So the trace is")
    products = [Value(c) * x.value for (_, c), x in zip(used, sums)]
    x = combined([1] * len(used), products)
    found: Polynomial = w.compute(x) if len(word) < 3 else w.compute(x, x.value)
    return found


def _introduce(w: Work, name: str, T: DegreeBounded, rises: range) -> None:
    if h := dict(T.terms).get("S"):
        w.say(
            rf"By the binomial theorem, $[x^{{k-j}}] {name} x^k$ is $\binom{{k}}{{j}} ({h})^j$, "
            f"and ${name}$ never raises the degree."
        )
        return
    w.say(f"Put $x^k$ for $p$ in the formula for ${name}$:")
    for j in rises:
        if x := _entry(T, 0, j):
            w.equate(_coefficient(j, name, x.value), x, Value(x.value, Entry.write))


def _coefficient(j: int, word: str, value: Entry) -> Name:
    return Name(f"[x^{{{latex.linear([1, j], ['k', ''])}}}] {word} x^k", value)


def _sum_of_powers(j: int) -> Polynomial:
    return interpolated(0, [sum(k**j for k in range(n + 1)) for n in range(j + 2)])
