"""What a tree stands for. A value remembers how it was written, to tell if it is finished."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import lcm
from typing import Any, Literal

from ..exact import Matrix, Polynomial, Scalar, Vector
from . import limits
from .tokens import Tokens
from .tree import NO_REMARK, Remark
from .verdict import NoValue, Refusal

Form = Literal["number", "term", "square", "polynomial", "tuple", "array", "list", "span", "±"]
POLYNOMIALS, ARRAYS, LISTS = ("term", "square", "polynomial"), ("tuple", "array"), ("list", "span")
REAL = ("",)


class Work:
    """What is left to the grader, as flags. Rounding is arithmetic too."""

    NONE = 0
    ARITHMETIC = 1
    ROUNDING = 3


@dataclass(slots=True)
class Value:
    """By its form, `x` is

    number              a Scalar, written with these `units`: ("", "i") for a + bi
    term                the Scalar c of cxⁿ
    square, polynomial  a Polynomial; a square is (x − a)²
    tuple, array        a Vector of entries, n to a row; a tuple's rows were written as vectors
    list, span          a tuple of Values, not all of them bare numbers
    ±                   a tuple of Values, one for each choice of signs

    `scale` is the number written as a factor, if there was one.
    """

    x: Any
    form: Form = "number"
    n: int = 0
    work: int = Work.NONE
    scale: Scalar | None = None
    units: tuple[str, ...] = REAL
    labels: tuple[Tokens, ...] = ()
    remark: Remark = NO_REMARK

    @property
    def is_bare(self) -> bool:
        return not self.labels and self.remark == NO_REMARK

    @property
    def is_tuple(self) -> bool:
        """Whether these are several numbers, such as the coordinates of a polynomial."""
        return self.form in ARRAYS and len(self.x) > 1

    @property
    def is_line(self) -> bool:
        return self.n in (1, len(self.x))

    @property
    def size(self) -> int:
        """How many numbers it holds."""
        if self.form in LISTS:
            return sum(item.size for item in self.x)
        return len(self.x) if self.form in ARRAYS else 1


def single(value: Value) -> Value:
    """The value, which must stand for just one."""
    if value.form == "±":
        raise Refusal("hedged", "The sign ± offers two values.")
    if value.remark.counts:
        raise Refusal("malformed", "It gives a multiplicity, and none is asked for.")
    return value


def as_number(value: Value) -> Scalar:
    if value.form == "number" or (value.form in ARRAYS and len(value.x) == 1):
        x: Scalar = value.x if value.form == "number" else value.x[0]
        return x
    single(value)
    raise NoValue("malformed", "Something else stands where a number is due.")


def as_polynomial(value: Value) -> Polynomial:
    if value.form == "term":
        return Polynomial.monomial(value.n, value.x)
    return value.x if value.form in POLYNOMIALS else Polynomial.monomial(0, as_number(value))


def as_array(value: Value) -> Value:
    """A number is a 1-by-1 array, and a list of rows is the array with those rows."""
    if value.form in ARRAYS:
        return value
    if value.form not in LISTS:
        return array([[as_number(value)]], "tuple")
    for row in value.x:
        if row.form == "±":
            single(row)
        if row.form not in ARRAYS or row.n < len(row.x) or row.scale is not None or not row.is_bare:
            raise NoValue("malformed", "The items of the list are not the rows of a matrix.")
    return array([entries(row.x) for row in value.x], "tuple")


def as_matrix(value: Value) -> Matrix:
    value = as_array(value)
    return Matrix.unflatten(value.x, value.n)


def entries(v: Vector) -> Sequence[Scalar]:
    return v.numerators if v.denominator == 1 else list(v)


def array(rows: Sequence[Sequence[Scalar]], form: Form, work: int = Work.NONE) -> Value:
    numbers: list[Scalar] = []
    for row in rows:
        if len(row) != len(rows[0]):
            raise NoValue("malformed", "The rows differ in length.")
        numbers += row
    if len(numbers) > limits.LENGTH:
        limits.within(max(len(rows), len(rows[0])), limits.LENGTH, "length")
        limits.within(len(numbers), limits.ENTRIES, "entries")
    return Value(in_bounds(numbers), form, len(rows[0]), work)


def in_bounds(numbers: Sequence[Scalar]) -> Vector:
    """The numbers over one denominator."""
    numerators: Sequence[Any] = numbers
    d = 1
    if {*map(type, numbers)} != {int}:
        denominators = [x.denominator for x in numbers]
        d = common_denominator(set(denominators))
        numerators = [x.numerator * (d // q) for x, q in zip(numbers, denominators)]
    bound(numerators, d)
    return Vector.over(numerators, d)


def common_denominator(denominators: Iterable[int]) -> int:
    """The least one, refused as soon as it grows too large."""
    d = 1
    for q in denominators:
        if (d := lcm(d, q)) >= limits.MAGNITUDE:
            raise limits.past(limits.DIGITS, "digits")
    return d


def height(numerators: Sequence[int], denominator: int = 1) -> int:
    """The size of the largest integer that these numbers are written with."""
    try:
        return max(denominator, 0, *map(abs, numerators))
    except TypeError:  # Asking first whether they are real would slow the usual case.
        return height([part for a in numerators for part in (a.real, a.imag)], denominator)


def bound(numerators: Sequence[int], denominator: int) -> None:
    largest = height(numerators, denominator)
    if largest >= limits.MAGNITUDE:
        raise limits.past(limits.DIGITS, "digits")
    # A digit is a little over 3.3 bits.
    if len(numerators) * largest.bit_length() * 3 // 10 > limits.TOTAL_DIGITS:
        raise limits.past(limits.TOTAL_DIGITS, "digits in all")
