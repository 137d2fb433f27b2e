"""Operations on values. Each says whether it is mere notation, or work left to the grader.

Unfinished expressions are evaluated all the same, because the members of a chain must agree.
"""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..exact import I, Matrix, Polynomial, Scalar
from ..exact.gaussian import squared_modulus
from . import functions, limits
from .limits import Budget
from .values import (
    ARRAYS,
    LISTS,
    POLYNOMIALS,
    REAL,
    Form,
    Value,
    Work,
    array,
    as_array,
    as_matrix,
    as_number,
    as_polynomial,
    bound,
    entries,
    height,
    in_bounds,
)
from .verdict import NoValue, Refusal

_BITS = limits.MAGNITUDE.bit_length()


class Arithmetic(Budget):
    """Exact arithmetic on a budget of steps. Its public methods are the operations of a tree."""

    def negative(self, a: Value) -> Value:
        a = as_array(a) if a.form in LISTS else a
        return Value(self._bounded(-a.x), _multiple(a), a.n, Work.NONE, a.scale, a.units)

    def sum(self, *terms: Value) -> Value:
        """Finished when no two terms are alike, or they are (x − a)² and a number."""
        compound = [term for term in terms if term.form not in ("number", "term")]
        if compound and any(term.form in ARRAYS + LISTS for term in compound):
            total, *others = map(as_array, terms)
            for other in others:
                if (other.n, other.size) != (total.n, total.size):
                    raise NoValue("unfinished")
                total = Value(self._bounded(total.x + other.x), "array", total.n, Work.ARITHMETIC)
            return total
        c: list[Scalar] = [0]
        like: list[tuple[int, str]] = []
        for term in terms:
            if term.form in ("number", "term"):
                n = term.n
                c += [0] * (n + 1 - len(c))
                c[n] = self._bounded(c[n] + term.x) if c[n] else term.x
                for unit in term.units:
                    like.append((n, unit))
        work = len(set(like)) < len(like)
        if not compound and not c[1:]:
            return Value(c[0], work=work, units=tuple([unit for _, unit in like]))
        self.spend(len(c))
        p = Polynomial.from_coordinates(in_bounds(c))
        for term in compound:
            p = self._bounded(p + term.x)
        work |= bool(compound and (c[1:] or [term.form for term in compound] != ["square"]))
        return Value(p, "polynomial", work=work)

    def product(self, a: Value, b: Value) -> Value:
        """Finished when polynomials are multiplied, or anything but a number is scaled once."""
        if b.form == "number" and (a.form != "number" or b.units == REAL):
            a, b = b, a
        # 2zi has one coefficient, written in two halves.
        if a.form == "number" and a.x == I and b.form == "term" and b.units == REAL:
            b = replace(b, scale=None)
        if a.form == "number":
            return self._scaled(b, a.x, a.units)
        if a.form in POLYNOMIALS and b.form in POLYNOMIALS:
            p, q = as_polynomial(a), as_polynomial(b)
            work = (a.scale is not None and b.scale is not None) or min(p.degree, q.degree) < 1
            return Value(self._times(p, q), "polynomial", 0, work, a.scale or b.scale)
        A, B = as_matrix(a), as_matrix(b)
        if A.shape == B.shape and 1 in A.shape:
            A, B = (A, B.transpose()) if A.height == 1 else (A.transpose(), B)
        return _array(self._times(A, B))

    def quotient(self, a: Value, b: Value) -> Value:
        """Finished for a fraction of integers, and for anything else over one number."""
        if b.form in POLYNOMIALS:
            p, s = as_polynomial(a), as_polynomial(b)
            self.spend(len(p.numerators) ** 2)
            # Long division scales by a power of the divisor, so only a small one is carried out.
            if not s or height(s.numerators).bit_length() * p.degree >= _BITS or p % s:
                raise NoValue("unfinished")
            return Value(self._bounded(p // s), "polynomial", work=Work.ARITHMETIC)
        if not (divisor := as_number(b)):
            raise Refusal("malformed", "It divides by 0.")
        if type(divisor) is int and a.form == "number" and a.units == REAL and type(a.x) is int:
            return Value(Fraction(a.x, divisor))
        # 3x/2 and 2(x + 1)/3 have one coefficient, written in two halves.
        whole = a.scale is not None and type(a.scale) is not Fraction and a.scale.denominator == 1
        if type(divisor) is int and a.form not in ARRAYS and whole:
            a = replace(a, scale=None)
        value = self._scaled(a, Fraction(1) / divisor, b.units)
        return value if b.units == REAL else replace(value, work=Work.ARITHMETIC)

    def power(self, base: Value, exponent: Value) -> Value:
        """Finished only for a power of a polynomial."""
        k = as_number(exponent)
        limits.within(max(k.real, -k.real), limits.DEGREE, "an exponent")
        if k.imag:
            raise NoValue("unfinished")
        if k.denominator != 1:
            return self.root(self.power(base, Value(k.numerator)), Value(k.denominator))
        work, k = type(k) is not int, int(k)
        if base.form == "number":
            bits = height([base.x.numerator], base.x.denominator).bit_length() - 1
            if bits * abs(k) > _BITS:
                raise limits.past(limits.DIGITS, "digits")
            if not base.x and k <= 0:
                raise Refusal("malformed", "It divides by 0.")
            return Value(self._bounded((Fraction(1) * base.x) ** k), work=Work.ARITHMETIC)
        if base.form not in POLYNOMIALS:
            A = as_matrix(base)
            if A.height != A.width or (k < 0 and not self.det(base).x):
                raise NoValue("unfinished")
            return _array(self._power(A.inverse() if k < 0 else A, abs(k), A.identity(A.height)))
        if k < 0:
            raise NoValue("malformed", "A polynomial has no negative powers.")
        if base.form == "term" and base.n == base.x == 1:
            return Value(1, "term", k, work, base.scale)
        p = as_polynomial(base)
        limits.within(p.degree * k, limits.DEGREE, "degree")
        square = k == 2 and p.degree == 1 and p.numerators[1] in (p.denominator, -p.denominator)
        result = self._power(p, k, Polynomial.over([1]))
        return Value(result, "square" if square else "polynomial", work=work or p.degree < 1)

    def transpose(self, a: Value) -> Value:
        if a.form not in ARRAYS + LISTS:
            raise NoValue
        A = as_matrix(a).transpose()
        return Value(self._bounded(A.flatten()), "array", A.width, scale=a.scale)

    def adjoint(self, a: Value) -> Value:
        """Finished only where it conjugates nothing."""
        b = a if a.form == "number" else self.transpose(a)
        conjugate = b.x.conjugate()
        return replace(b, x=conjugate, work=b is a or conjugate != b.x)

    def diag(self, a: Value) -> Value:
        a = as_array(a)
        if a.n < a.size or a.scale not in (None, 1):
            raise NoValue
        self.spend(a.n * a.n)
        rows = [[0] * k + [x] + [0] * (a.n - k - 1) for k, x in enumerate(entries(a.x))]
        return array(rows, "array")

    def span(self, a: Value) -> Value:
        if a.form not in ARRAYS + LISTS:
            raise NoValue
        return Value((a,), "span")

    def rough(self, a: Value) -> Value:
        return Value(a.x, work=Work.ROUNDING)

    def root(self, a: Value, index: Value | None = None) -> Value:
        self.spend(4 * limits.OPERATION)
        return functions.root(as_number(a), as_number(index) if index else 2)

    def function(self, name: str, *arguments: Value) -> Value:
        """Of numbers, which may come as one list."""
        lists = [entries(a.x) if a.form == "tuple" else [as_number(a)] for a in arguments]
        value = functions.applied(name, [x for numbers in lists for x in numbers])
        self._bounded(value.x)
        return value

    def bars(self, a: Value) -> Value:
        return self.det(a) if a.form in ARRAYS else self.root(Value(squared_modulus(as_number(a))))

    def det(self, a: Value) -> Value:
        if a.form not in ARRAYS + LISTS or (a.form == "list" and any(not v.is_tuple for v in a.x)):
            raise NoValue("unfinished")
        if (A := as_matrix(a)).height != A.width:
            raise NoValue("malformed", "A matrix that is not square has no determinant.")
        self.spend(2 * A.height**3)
        # Every minor must be of a permitted size.
        if height(A.flatten().numerators, A.denominator).bit_length() * A.height > _BITS:
            raise limits.past(limits.DIGITS, "digits")
        return Value(self._bounded(A.determinant()), work=Work.ARITHMETIC)

    def _scaled(self, a: Value, c: Scalar, units: tuple[str, ...]) -> Value:
        a = as_array(a) if a.form in LISTS else a
        # A 1-by-1 matrix is a number, so scaling it is multiplication. So is 2i · i, but not 2i.
        number = a.form not in POLYNOMIALS and a.size == 1 and (a.units == REAL or units != REAL)
        x = c if a.form == "term" and a.x == 1 else self._bounded(a.x * c)
        work = number or a.scale is not None
        return Value(x, _multiple(a), a.n, work, c, a.units if units == REAL else units)

    def _bounded(self, x: Any) -> Any:
        """A number, vector or polynomial, once it is paid for and seen to be within the limits."""
        numerators = x.numerators if hasattr(x, "numerators") else (x.numerator,)
        self.spend(len(numerators))
        bound(numerators, x.denominator)
        return x

    def _times(self, a: Any, b: Any) -> Any:
        """The product of two polynomials, or of two matrices."""
        if isinstance(a, Polynomial):
            limits.within(a.degree + b.degree, limits.DEGREE, "degree")
            self.spend(limits.OPERATION + len(a.numerators) * len(b.numerators) // 4)
            return self._bounded(a * b)
        if a.width != b.height:
            raise NoValue("unfinished")
        self.spend(limits.OPERATION + a.height * (a.width + 2) * b.width)
        self._bounded((product := a @ b).flatten())
        return product

    def _power(self, base: Any, k: int, one: Any) -> Any:
        if k < 2:
            return base if k else one
        half = self._power(base, k // 2, one)
        square = self._times(half, half)
        return self._times(square, base) if k % 2 else square


def _multiple(a: Value) -> Form:
    """The form of a multiple of this value."""
    return "polynomial" if a.form == "square" else a.form


def _array(A: Matrix) -> Value:
    return Value(A.flatten(), "array", A.width, Work.ARITHMETIC)
