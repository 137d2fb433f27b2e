"""Operations on values. Each notes whether it is mere notation, or work left to the grader.

Unfinished expressions are evaluated all the same, because the members of a chain must agree.
"""

from dataclasses import replace
from fractions import Fraction
from math import isqrt

from ..exact import Matrix, Polynomial, Scalar
from . import limits
from .values import (
    ARRAYS,
    NUMBER,
    POLYNOMIAL,
    Array,
    Compound,
    Listing,
    Term,
    Value,
    array,
    as_array,
    as_matrix,
    as_number,
    as_polynomial,
    bound,
    in_bounds,
    size,
)
from .verdict import NoValue, Refusal

# The steps charged for one operation, beside those for its coefficients or entries.
OVERHEAD = 8
_BITS = limits.MAGNITUDE.bit_length()


class Arithmetic:
    """Exact arithmetic on a budget of steps. `finished` holds until an operation does real work."""

    def __init__(self, variable: str | None) -> None:
        self.variable = variable
        self.finished, self.rough = True, False
        self.steps = limits.STEPS

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Refusal("too_large")

    def negative(self, value: Value) -> Value:
        if type(value) is int or type(value) is Fraction:
            return -value
        if isinstance(value, Term):
            return Term(-value.coefficient, value.power, value.scale)
        if isinstance(value, Compound):
            return Compound(self._polynomial(-value.polynomial), "product", value.scale)
        A = as_array(value)
        return Array(A.rows, A.listed, -A.factor, A.scale)

    def sum(self, terms: list[Value]) -> Value:
        """Finished when the terms have distinct degrees, or are (x − a)² and a number."""
        self.spend(OVERHEAD * len(terms))
        coefficients: dict[int, Scalar] = {}
        compounds = []
        for term in terms:
            if isinstance(term, ARRAYS):
                return self._sum_of_arrays(terms)
            if isinstance(term, Compound):
                compounds.append(term)
                continue
            c, k = (term.coefficient, term.power) if isinstance(term, Term) else (term, 0)
            if k in coefficients:
                self.finished = False
                c = self._number(c + coefficients[k])
            coefficients[k] = c
        if not compounds and not any(coefficients):
            return coefficients[0]
        dense = [coefficients.get(k, 0) for k in range(max(coefficients, default=0) + 1)]
        self.spend(len(dense))
        p = Polynomial.from_coordinates(in_bounds(dense))
        for compound in compounds:
            p = self._polynomial(p + compound.polynomial)
        if compounds and ([c.form for c in compounds] != ["square"] or any(coefficients)):
            self.finished = False
        return Compound(p, "sum")

    def product(self, a: Value, b: Value) -> Value:
        """Finished when polynomials are multiplied, or anything but a number is scaled once."""
        self.spend(OVERHEAD)
        if type(b) in NUMBER:
            a, b = b, a
        if type(a) is int or type(a) is Fraction:
            return self._scaled(b, a)
        if isinstance(a, POLYNOMIAL) and isinstance(b, POLYNOMIAL):
            p, q = as_polynomial(a), as_polynomial(b)
            if (a.scale is not None and b.scale is not None) or min(p.degree, q.degree) < 1:
                self.finished = False
            return Compound(self._times(p, q), "product", b.scale if a.scale is None else a.scale)
        self.finished = False
        A, B = self._matrix(a), self._matrix(b)
        if A.shape == B.shape and 1 in A.shape:
            A, B = (A, B.transpose()) if A.height == 1 else (A.transpose(), B)
        return self._array(self._compose(A, B))

    def quotient(self, a: Value, b: Value) -> Value:
        """Finished for a fraction of integers, and for anything else over one integer."""
        self.spend(OVERHEAD)
        if isinstance(b, POLYNOMIAL):
            self.finished = False
            p, s = as_polynomial(a), as_polynomial(b)
            self.spend(len(p.numerators) ** 2)
            # Long division scales by a power of the divisor, so only a small one is carried out.
            if s and max(map(abs, s.numerators)).bit_length() * p.degree < _BITS:
                q, r = divmod(p, s)
                if not r:
                    return Compound(self._polynomial(q), "product")
            raise NoValue("unfinished")
        divisor = as_number(b)
        if not divisor:
            raise Refusal("malformed")
        if type(a) is int and type(b) is int:
            return Fraction(a, b)
        # 3x/2 and 2(x + 1)/3 have one coefficient, written in two halves.
        if isinstance(a, POLYNOMIAL) and type(b) is int and type(a.scale) is int:
            a = replace(a, scale=None)
        return self._scaled(a, 1 / Fraction(divisor))

    def power(self, base: Value, exponent: Value) -> Value:
        """Finished only for a power of a polynomial."""
        k = as_number(exponent)
        if not -limits.DEGREE <= k <= limits.DEGREE:
            raise Refusal("too_large")
        self.spend(OVERHEAD)
        if k.denominator != 1:
            raise NoValue("unfinished")
        if type(k) is not int:
            self.finished, k = False, int(k)
        if type(base) is int or type(base) is Fraction:
            self.finished = False
            bits = max(abs(base.numerator), base.denominator).bit_length() - 1
            if bits * abs(k) > _BITS:
                raise Refusal("too_large")
            if not base and k <= 0:
                raise Refusal("malformed")
            return self._number(Fraction(base) ** k)
        if isinstance(base, ARRAYS):
            self.finished = False
            return self._power_of_matrix(self._matrix(base), k)
        if k < 0:
            raise NoValue
        if isinstance(base, Term) and base.power == 1 and base.coefficient == 1:
            return Term(1, k, base.scale)
        p = as_polynomial(base)
        if p.degree * k > limits.DEGREE:
            raise Refusal("too_large")
        self.finished &= p.degree > 0
        result = p if k else Polynomial.over([1])
        for bit in f"{k:b}"[1:]:
            result = self._times(result, result)
            result = self._times(result, p) if bit == "1" else result
        square = k == 2 and p.degree == 1 and abs(p.numerators[1]) == p.denominator
        return Compound(result, "square" if square else "product")

    def transpose(self, value: Value) -> Array:
        if not isinstance(value, ARRAYS):
            raise NoValue
        A = as_array(value)
        self.spend(OVERHEAD + len(A.rows) * len(A.rows[0]))
        return Array([list(column) for column in zip(*A.rows)], False, A.factor, A.scale)

    def diagonal(self, value: Value) -> Array:
        A = as_array(value)
        if len(A.rows) > 1 or A.factor != 1:
            raise NoValue
        n = len(A.rows[0])
        self.spend(n * n)
        return array([[0] * k + [x] + [0] * (n - k - 1) for k, x in enumerate(A.rows[0])], False)

    def root(self, value: Value) -> Scalar:
        self.spend(OVERHEAD)
        self.finished = False
        x = as_number(value)
        root = Fraction(isqrt(abs(x.numerator)), isqrt(x.denominator))
        if x < 0:
            raise NoValue("unfinished")
        if root * root == x:
            return root
        # An irrational root is no answer, but a chain that holds one must still be true.
        self.rough = True
        return Fraction(isqrt(x.numerator * 10**60 // x.denominator), 10**30)

    def determinant(self, value: Value) -> Scalar:
        self.finished = False
        if not isinstance(value, ARRAYS) or (isinstance(value, Listing) and self.variable):
            raise NoValue("unfinished")
        return self._number(self._to_eliminate(self._matrix(value)).determinant())

    def _scaled(self, value: Value, c: Scalar) -> Value:
        if type(value) is int or type(value) is Fraction:
            self.finished = False
            return self._number(c * value)
        operand = value if isinstance(value, POLYNOMIAL) else as_array(value)
        # A 1-by-1 matrix is a number, so scaling it is multiplication.
        if operand.scale is not None or (isinstance(operand, Array) and size(operand) == 1):
            self.finished = False
        if isinstance(operand, Term):
            product = c if operand.coefficient == 1 else self._number(c * operand.coefficient)
            return Term(product, operand.power, c)
        if isinstance(operand, Compound):
            return Compound(self._polynomial(operand.polynomial * c), "product", c)
        return Array(operand.rows, operand.listed, self._number(operand.factor * c), c)

    def _number(self, x: Scalar) -> Scalar:
        bound((x.numerator,), x.denominator)
        return x

    def _polynomial(self, p: Polynomial) -> Polynomial:
        self.spend(len(p.numerators))
        bound(p.numerators, p.denominator)
        return p

    def _times(self, p: Polynomial, q: Polynomial) -> Polynomial:
        if p.degree + q.degree > limits.DEGREE:
            raise Refusal("too_large")
        self.spend(OVERHEAD + len(p.numerators) * len(q.numerators) // 4)
        return self._polynomial(p * q)

    def _matrix(self, value: Value) -> Matrix:
        A = as_matrix(value)
        self.spend(OVERHEAD + 2 * A.height * A.width)
        return A

    def _array(self, A: Matrix) -> Array:
        return Array([list(row) for row in A.numerators], False, Fraction(1, A.denominator))

    def _compose(self, A: Matrix, B: Matrix) -> Matrix:
        if A.width != B.height:
            raise NoValue("unfinished")
        self.spend(OVERHEAD + A.height * (A.width + 2) * B.width)
        return self._bounded(A @ B)

    def _bounded(self, A: Matrix) -> Matrix:
        for row in A.numerators:
            bound(row, A.denominator)
        return A

    def _to_eliminate(self, A: Matrix) -> Matrix:
        """A square matrix whose minors are all of a permitted size."""
        if A.height != A.width:
            raise NoValue
        self.spend(2 * A.height**3)
        largest = max(A.denominator, *[abs(a) for row in A.numerators for a in row])
        if largest.bit_length() * A.height > _BITS:
            raise Refusal("too_large")
        return A

    def _sum_of_arrays(self, terms: list[Value]) -> Array:
        self.finished = False
        total, *others = map(self._matrix, terms)
        for A in others:
            if A.shape != total.shape:
                raise NoValue("unfinished")
            total = self._bounded(total + A)
        return self._array(total)

    def _power_of_matrix(self, A: Matrix, k: int) -> Array:
        if A.height != A.width or (k < 0 and not self._to_eliminate(A).determinant()):
            raise NoValue("unfinished")
        A, result = A.inverse() if k < 0 else A, Matrix.identity(A.height)
        for bit in f"{abs(k):b}":
            result = self._compose(result, result)
            result = self._compose(result, A) if bit == "1" else result
        return self._array(result)
