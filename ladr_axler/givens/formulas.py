"""How a prompt writes the values, derivatives and integrals of a polynomial p."""

from collections.abc import Sequence

from ..answers import latex
from ..exact import Polynomial
from ..theory.calculus import INTEGRAL, Reading


def derivative(k: int, at: str = "x") -> str:
    primes = "'" * k if k <= 3 else f"^{{({k})}}"
    return f"p{primes}({at})"


def write_reading(reading: Reading) -> str:
    k, a = reading
    return rf"\int_0^{{{a}}} p(x)\,dx" if k == INTEGRAL else derivative(k, str(a))


def write_taylor(reading: Reading) -> str:
    k, a = reading
    value = derivative(k, str(a))
    return value if k < 2 else rf"\frac{{{value}}}{{{k}!}}"


def write_terms(multipliers: Sequence[Polynomial], factors: Sequence[str]) -> str:
    """The sum of each polynomial times its factor, such as 2x p′(x) + (x − 1) p(0)."""
    signs, terms = [], []
    for q, factor in zip(multipliers, factors, strict=True):
        if q:
            lead = q.numerators[-1]
            sign = 1 if (lead.real or lead.imag) > 0 else -1
            text = latex.polynomial(q if sign > 0 else -q)
            text = latex.parenthesized(text) if " " in text else text
            signs.append(sign)
            # A number beside a fraction would read as a mixed number.
            times = r" \cdot " if text.isdigit() and factor.startswith(r"\frac") else r"\,"
            terms.append(factor if text == "1" else text + times + factor)
    return latex.linear(signs, terms)


def write_product(factors: Sequence[Polynomial]) -> str:
    """The product left unexpanded, with equal factors collected into powers."""
    if len(factors) == 1:
        return latex.polynomial(factors[0])
    written = [latex.polynomial(f) for f in factors]
    bases = [text if text == "x" else f"({text})" for text in written]
    ordered = sorted(dict.fromkeys(bases), key=lambda base: base != "x")
    return "".join(latex.power(base, bases.count(base)) for base in ordered) or "1"
