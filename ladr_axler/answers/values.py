"""What an expression in a box can stand for. Each value remembers enough of how it was written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import lcm
from typing import Literal, cast

from ..exact import Matrix, Polynomial, Scalar, Vector
from . import limits
from .verdict import NoValue, Refusal

# A number written as an integer is an int. Any other is a Fraction, even 6/3.
NUMBER = (int, Fraction)


@dataclass(slots=True)
class Term:
    """cxᵏ. Here and below, `scale` is the number written as a factor, if there was one."""

    coefficient: Scalar
    power: int
    scale: Scalar | None = None


@dataclass(slots=True)
class Compound:
    """A polynomial of more than one term or factor. A `square` is (x − a)²."""

    polynomial: Polynomial
    form: Literal["sum", "square", "product"]
    scale: Scalar | None = None


@dataclass(slots=True)
class Array:
    """Rows of numbers, times a factor. If `listed`, each row was written as a vector."""

    rows: list[list[Scalar]]
    listed: bool
    factor: Scalar = 1
    scale: Scalar | None = None


@dataclass(slots=True)
class Listing:
    """A list of anything but bare numbers. A `span` can only stand for a list of vectors."""

    items: "list[Item]"
    span: bool = False


Value = int | Fraction | Term | Compound | Array | Listing
POLYNOMIAL = (Term, Compound)
ARRAYS = (Array, Listing)
Label = tuple[str, ...]


@dataclass(slots=True)
class Annotated:
    """A value with what was said of it: its labels, a multiplicity (for `each` so far), or ±.

    In "2 and 3, with multiplicities 1 and 2", the 1 is an `earlier` multiplicity, said of the 3.
    """

    value: Value
    labels: list[Label]
    multiplicity: int | None = None
    each: bool = False
    both_signs: bool = False
    earlier: tuple[int, ...] = ()


Item = Value | Annotated


def bare(item: Item) -> Value:
    """The value of an item that stands for just one."""
    if not isinstance(item, Annotated):
        return item
    if item.both_signs:
        raise Refusal("hedged")
    if item.multiplicity is not None:
        raise Refusal("malformed")
    return item.value


def as_number(value: Value) -> Scalar:
    if type(value) is Array and len(value.rows) == len(value.rows[0]) == 1:
        return value.rows[0][0] * value.factor
    if type(value) is int or type(value) is Fraction:
        return value
    raise NoValue


def as_polynomial(value: Value) -> Polynomial:
    if isinstance(value, Compound):
        return value.polynomial
    if isinstance(value, Term):
        return Polynomial.monomial(value.power, value.coefficient)
    return Polynomial.monomial(0, as_number(value))


def as_array(value: Value) -> Array:
    """A number is a 1-by-1 array, and a list of rows is the array with those rows."""
    if isinstance(value, Array):
        return value
    if not isinstance(value, Listing):
        return Array([[as_number(value)]], listed=True)
    rows = []
    for item in value.items:
        if not isinstance(item, Array) or len(item.rows) > 1 or item.scale is not None:
            raise NoValue
        rows.append(item.rows[0] if item.factor == 1 else [-x for x in item.rows[0]])
    return array(rows, listed=True)


def array(rows: list[list[Scalar]], listed: bool) -> Array:
    if len(set(map(len, rows))) != 1:
        raise NoValue
    if max(len(rows), len(rows[0])) > limits.LENGTH or len(rows) * len(rows[0]) > limits.ENTRIES:
        raise Refusal("too_large")
    return Array(rows, listed)


def flattened(A: Array) -> Vector:
    """The entries, row by row."""
    v = in_bounds(list(chain.from_iterable(A.rows)))
    if A.factor != 1:
        v *= A.factor
        bound(v.numerators, v.denominator)
    return v


def as_matrix(value: Value) -> Matrix:
    A = as_array(value)
    return Matrix.unflatten(flattened(A), len(A.rows[0]))


def in_bounds(numbers: Sequence[Scalar]) -> Vector:
    """The numbers over one denominator."""
    numerators, d = cast(Sequence[int], numbers), 1
    if Fraction in map(type, numbers):
        d = common_denominator({x.denominator for x in numbers})
        numerators = [x.numerator * (d // x.denominator) for x in numbers]
    bound(numerators, d)
    return Vector.over(numerators, d)


def common_denominator(denominators: Iterable[int]) -> int:
    """The least one, refused as soon as it grows too large."""
    d = 1
    for q in denominators:
        if (d := lcm(d, q)) >= limits.MAGNITUDE:
            raise Refusal("too_large")
    return d


def bound(numerators: Sequence[int], denominator: int) -> None:
    largest = max(denominator, 0, *map(abs, numerators))
    # A digit is a little over 3.3 bits.
    digits = len(numerators) * largest.bit_length() * 3 // 10
    if largest >= limits.MAGNITUDE or digits > limits.TOTAL_DIGITS:
        raise Refusal("too_large")


def size(item: Item) -> int:
    """How many numbers the item holds."""
    if isinstance(item, Annotated):
        return size(item.value)
    if isinstance(item, Listing):
        return sum(map(size, item.items))
    if isinstance(item, Term):
        return 1 + item.power // 8
    return len(item.rows) * len(item.rows[0]) if isinstance(item, Array) else 1


def is_tuple(value: Value) -> bool:
    """Whether these are several numbers, such as the coordinates of a polynomial."""
    return isinstance(value, Array) and size(value) > 1


def meaning(value: Value) -> object:
    """What two members of a chain must share. A row and a column mean the same vector."""
    if isinstance(value, POLYNOMIAL):
        p = as_polynomial(value)
        return p if p.degree > 0 else p.coefficient(0)
    if isinstance(value, Listing):
        return [meaning(bare(item)) for item in value.items]
    if not isinstance(value, Array):
        return value
    entries, width = list(flattened(value)), len(value.rows[0])
    if len(entries) == 1 or not any(entries):
        return entries[0]
    if 1 < width < len(entries):
        return [entries[k : k + width] for k in range(0, len(entries), width)]
    return entries
