r"""Exact values written in LaTeX, for prompts and for answers. Only `inline` and `display` add $.

>>> print(linear(Vector([4, 0, -1, 2]) / 2, ["a", "b", "c", ""]))
2a - \frac{1}{2}c + 1
>>> from ladr_axler.exact import I
>>> print(polynomial(Polynomial([(1 + 3 * I) / 2, -I, 2 - I]), "z"))
(2 - i)z^2 - iz + \frac{1}{2} + \frac{3}{2}i
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import gcd

from ..exact import Matrix, Polynomial, Scalar, Vector


def number(x: Scalar) -> str:
    return _ratio(x.numerator, x.denominator)


def numbers(values: Iterable[Scalar]) -> str:
    return ", ".join(map(number, values))


def vector(v: Vector) -> str:
    return parenthesized(", ".join(_entries(v.numerators, v.denominator)))


def matrix(A: Matrix) -> str:
    return array([_entries(row, A.denominator) for row in A.numerators])


def array(rows: Iterable[Iterable[str]]) -> str:
    """A matrix whose entries are already written."""
    body = r" \\ ".join(map(" & ".join, rows))
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def polynomial(p: Polynomial, variable: str = "x") -> str:
    powers = [power(variable, k) for k in range(p.degree, -1, -1)]
    return _sum(p.numerators[::-1], p.denominator, powers)


def linear(coefficients: Iterable[Scalar], symbols: Iterable[str]) -> str:
    """A linear combination of the symbols, where "" stands for the number 1."""
    v = coefficients if isinstance(coefficients, Vector) else Vector(coefficients)
    return _sum(v.numerators, v.denominator, symbols)


@lru_cache
def power(base: str, k: int) -> str:
    """The power 0 is written as nothing, as it is in a product."""
    return "" if k == 0 else base if k == 1 else f"{base}^{_script(k)}"


@lru_cache(maxsize=512)
def indexed(letter: str, k: int) -> str:
    return f"{letter}_{_script(k)}"


def names(letter: str, count: int, start: int = 1) -> list[str]:
    return [indexed(letter, k) for k in range(start, start + count)]


def abridged(items: Sequence[str]) -> str:
    """A list with an evident pattern; a long one has its middle left out."""
    return ", ".join(items if len(items) <= 4 else [*items[:2], r"\dots", items[-1]])


def parenthesized(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"


def inline(items: Iterable[str]) -> str:
    """Formulas in a sentence: $a$, $b$ and $c$."""
    *first, last = [f"${item}$" for item in items]
    return f"{', '.join(first)} and {last}" if first else last


def display(*formulas: str, end: str = ".") -> str:
    """Formulas set off from the text, each on a line of its own."""
    lines = [f"$${formula},$$" for formula in formulas[:-1]] + [f"$${formulas[-1]}{end}$$"]
    return "\n\n" + "\n\n".join(lines) + "\n\n"


def _script(k: int) -> str:
    return str(k) if 0 <= k <= 9 else f"{{{k}}}"


def _ratio(p: int, q: int) -> str:
    if p.imag:
        return _sum([p], q, [""])
    g = gcd(p, q)
    if g == q:
        return str(p // q)
    return rf"{'-' if p < 0 else ''}\frac{{{abs(p) // g}}}{{{q // g}}}"


def _entries(numerators: Iterable[int], d: int) -> Iterable[str]:
    return map(str, numerators) if d == 1 else [_ratio(a, d) for a in numerators]


def _sum(numerators: Iterable[int], d: int, symbols: Iterable[str]) -> str:
    text = _signed_terms(numerators, d, symbols)
    return ("-" if text[1] == "-" else "") + text[3:] if text else "0"


def _signed_terms(numerators: Iterable[int], d: int, symbols: Iterable[str]) -> str:
    text = ""
    for a, symbol in zip(numerators, symbols, strict=True):
        if a.imag and a.real and symbol:
            sign, z = ("+", a) if a.real > 0 else ("-", -a)
            text += f" {sign} {parenthesized(_ratio(z, d))}{symbol}"
        elif a.imag:
            text += _signed_terms([a.real, a.imag], d, [symbol, f"i{symbol}"])
        elif a:
            sign, size = ("+", a) if a > 0 else ("-", -a)
            factor = "" if size == d and symbol else size if d == 1 else _ratio(size, d)
            text += f" {sign} {factor}{symbol}"
    return text
