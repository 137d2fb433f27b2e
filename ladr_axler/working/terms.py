r"""Expressions in exact values. Each is written, and evaluated, from the same operands.

>>> A, v = Name("A", Matrix([[1, 2], [3, -4]])), Name("v", Vector([5, 6]))
>>> (A * v - 2 * v).write(Style()), (A * v - 2 * v).value
('Av - 2v', Vector([7, -21]))
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from ..answers import latex
from ..exact import Matrix, Polynomial, Scalar, Vector

SPELLED = 125
"""A product of matrices is written out entry by entry if it takes no more multiplications."""


class Style(NamedTuple):
    variable: str = "z"
    columns: bool = False
    """Vectors are tuples, except in an equation that shows a matrix."""


@dataclass(frozen=True)
class Term:
    """`*` is any product, of numbers, matrices or polynomials. A plain value may be an operand."""

    @property
    def value(self) -> Any:
        raise NotImplementedError

    def write(self, style: Style) -> str:
        raise NotImplementedError

    def leaves(self) -> Iterator["Term"]:
        yield self

    def substituted(self) -> "Term":
        """With each name replaced by its value."""
        return self

    def unfolded(self) -> "Term":
        """With the innermost operations done, or spelled out in smaller ones."""
        return Value(self.value)

    def __add__(self, other: Any) -> "Term":
        return _extended(self, 1, other)

    def __sub__(self, other: Any) -> "Term":
        return _extended(self, -1, other)

    def __neg__(self) -> "Term":
        return Sum((self,), (-1,))

    def __mul__(self, other: Any) -> "Term":
        return Product((*(self.operands if isinstance(self, Product) else [self]), term(other)))

    def __rmul__(self, other: Any) -> "Term":
        return term(other) * self

    def __truediv__(self, other: Any) -> "Term":
        return call(r"\frac{#1}{#2}", lambda a, b: a * (Fraction(1) / b), self, other)

    def __pow__(self, k: int) -> "Term":
        power = latex.power("(#1)", k) or "(#1)^0"
        return self if k == 1 else Call((self,), power, lambda x: _exact(x) ** k, _factors(k))


@dataclass(frozen=True)
class Value(Term):
    """A number, vector, matrix or polynomial, written out: by `writer`, if there is one."""

    content: Any
    writer: Callable[[Any], str] | None = None

    @property
    def value(self) -> Any:
        return self.content

    def write(self, style: Style) -> str:
        match x := self.content:
            case _ if self.writer:
                return self.writer(x)
            case Matrix():
                return latex.matrix(x)
            case Vector():
                return latex.matrix(Matrix.from_columns([x])) if style.columns else latex.vector(x)
            case Polynomial():
                return latex.polynomial(x, style.variable)
        return latex.number(x)

    def unfolded(self) -> Term:
        return self


@dataclass(frozen=True)
class Name(Term):
    """In one solution, a name has one value."""

    text: str
    content: Any

    @property
    def value(self) -> Any:
        return self.content

    def write(self, style: Style) -> str:
        return self.text

    def substituted(self) -> Term:
        return Value(self.content)


@dataclass(frozen=True)
class Compound(Term):
    operands: tuple[Term, ...]

    def leaves(self) -> Iterator[Term]:
        return (leaf for x in self.operands for leaf in x.leaves())

    def substituted(self) -> Term:
        return replace(self, operands=tuple([x.substituted() for x in self.operands]))

    def unfolded(self) -> Term:
        if all(isinstance(x, Value) for x in self.operands):
            return self.spelled(*[x.value for x in self.operands]) or Value(self.value)
        return replace(self, operands=tuple([x.unfolded() for x in self.operands]))

    def spelled(self, *values: Any) -> Term | None:
        """The same, in simpler operations on the operands' values."""
        return None


@dataclass(frozen=True)
class Sum(Compound):
    signs: tuple[int, ...]

    @property
    def value(self) -> Any:
        first, *rest = [x.value if s > 0 else -x.value for s, x in zip(self.signs, self.operands)]
        return sum(rest, first)

    def write(self, style: Style) -> str:
        text = ""
        for sign, x in zip(self.signs, self.operands):
            part = x.write(style)
            if (text or sign < 0) and (part[0] == "-" or _is_sum(part)):
                part = _bracketed(part)
            text += (" + " if text else "") + part if sign > 0 else (" - " if text else "-") + part
        return text


@dataclass(frozen=True)
class Product(Compound):
    @property
    def value(self) -> Any:
        return reduce(_times, [x.value for x in self.operands])

    def write(self, style: Style) -> str:
        text, after_polynomial = "", False
        for x in self.operands:
            part = x.write(style)
            polynomial = isinstance(x, Value) and isinstance(x.value, Polynomial)
            number = isinstance(x, Value) and not isinstance(x.value, Vector | Matrix | Polynomial)
            if _is_sum(part) or (part[0] == "-" and (text or number)):
                part = _bracketed(part)
            runs_on = after_polynomial and polynomial and part[0].isalpha() and text[-1] != ")"
            if text and (number or runs_on or part[0].isdigit() or part.startswith(r"\frac")):
                text += r" \cdot "
            elif part[0].isalpha() and re.search(r"[a-z_]\w$", text):
                text += " "
            text, after_polynomial = text + part, polynomial
        return text

    def spelled(self, *values: Any) -> Term | None:
        *rest, A, B = values
        if len(rest) > 2 and all(isinstance(x, Scalar) for x in values):
            return None
        if rest:
            return Product((*map(Value, rest), Product((Value(A), Value(B))).unfolded()))
        if not isinstance(A, Matrix) or not isinstance(B, Matrix | Vector):
            return None
        columns = B.columns() if isinstance(B, Matrix) else [B]
        if A.height * A.width * len(columns) > SPELLED:
            return None
        entries = tuple([sum_of_products(row, column) for row in A.rows() for column in columns])
        return Array(entries, len(columns) if isinstance(B, Matrix) else 0)


@dataclass(frozen=True)
class Array(Compound):
    """A matrix of this width whose entries are terms, row by row, or at width 0 a vector."""

    width: int = 0

    @property
    def value(self) -> Any:
        v = Vector([x.value for x in self.operands])
        return Matrix.unflatten(v, self.width) if self.width else v

    def write(self, style: Style) -> str:
        entries, n = [x.write(style) for x in self.operands], self.width or int(style.columns)
        if not n:
            return latex.parenthesized(", ".join(entries))
        return latex.array([entries[k : k + n] for k in range(0, len(entries), n)])


@dataclass(frozen=True)
class Call(Compound):
    """A function. In the template, #1 is the first operand, and (#1) is bracketed if need be."""

    template: str
    function: Callable[..., Any]
    spelling: Callable[..., Term | None] | None = None

    @property
    def value(self) -> Any:
        return self.function(*[x.value for x in self.operands])

    def write(self, style: Style) -> str:
        text = self.template
        for k, x in enumerate(self.operands, 1):
            part = x.write(style)
            bare = part.isdigit() or (part.startswith(r"\begin") and isinstance(x, Value | Array))
            bare = bare or (isinstance(x, Name) and "^" not in part and not _is_sum(part))
            text = text.replace(f"(#{k})", part if bare else _bracketed(part))
            text = text.replace(f"#{k}", part)
        return text

    def spelled(self, *values: Any) -> Term | None:
        return self.spelling(*values) if self.spelling else None


def term(x: Any) -> Term:
    return x if isinstance(x, Term) else Value(x)


def call(
    template: str,
    function: Callable[..., Any],
    *operands: Any,
    spelling: Callable[..., Term | None] | None = None,
) -> Term:
    return Call(tuple(map(term, operands)), template, function, spelling)


def total(terms: Iterable[Any]) -> Term:
    """The sum of at least one term."""
    found = tuple(map(term, terms))
    return found[0] if len(found) == 1 else Sum(found, (1,) * len(found))


def sum_of_products(left: Iterable[Any], right: Iterable[Any]) -> Term:
    return total(term(a) * b for a, b in zip(left, right, strict=True))


def combined(coefficients: Iterable[Any], terms: Iterable[Any]) -> Term:
    """A linear combination as it is usually written: with no coefficient 0 or 1, and no + −."""
    pairs = list(zip(coefficients, map(term, terms), strict=True))
    kept = [(-1 if c.real < 0 else 1, c, x) for c, x in pairs if c] or [(1, *pairs[0])]
    parts = tuple([x if c == sign else Value(sign * c) * x for sign, c, x in kept])
    signs = tuple([sign for sign, _, _ in kept])
    return parts[0] if signs == (1,) else Sum(parts, signs)


def _extended(left: Term, sign: int, right: Any) -> Term:
    operands, signs = (left.operands, left.signs) if isinstance(left, Sum) else ((left,), (1,))
    return Sum((*operands, term(right)), (*signs, sign))


def _times(a: Any, b: Any) -> Any:
    return a @ b if isinstance(a, Matrix) and isinstance(b, Matrix | Vector) else a * b


def _exact(x: Any) -> Any:
    """A negative power of an int would be a float."""
    return Fraction(x) if isinstance(x, int) else x


def _factors(k: int) -> Callable[[Any], Term | None]:
    return lambda A: Product((Value(A),) * k) if isinstance(A, Matrix) and 2 <= k <= 3 else None


def _is_sum(text: str) -> bool:
    """Whether a + or − stands outside every bracket, brace and matrix."""
    if " + " not in text and " - " not in text:
        return False
    for opening, closing in (r"\begin", r"\end"), (r"\langle", r"\rangle"), (r"\lVert", r"\rVert"):
        text = text.replace(opening, "(").replace(closing, ")")
    depth = 0
    for k, character in enumerate(text):
        depth += (character in "({[") - (character in ")}]")
        if not depth and text[k : k + 3] in (" + ", " - "):
            return True
    return False


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text or r"\begin" in text else f"({text})"
