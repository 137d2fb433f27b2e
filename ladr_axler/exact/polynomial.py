"""Polynomials in one variable over ℚ(i)."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, zip_longest
from typing import Self, overload

from .matrix import Matrix
from .scalars import (
    Entrywise,
    Integers,
    Multiset,
    Scalar,
    ShapeError,
    lowest_terms,
    over_one_denominator,
    ratio,
)
from .vector import Vector
from .zeros import rational_zeros, simple_zeros


class Polynomial(Entrywise):
    """Coefficients from the constant term up, held as Gaussian integers over one denominator.

    >>> z = Polynomial([0, 1])
    >>> divmod((z - 2) ** 2 * (z + 1), z - 1)
    (Polynomial([-2, -2, 1]), Polynomial([2]))
    """

    __slots__ = ()

    numerators: Integers

    def __init__(self, coefficients: Iterable[Scalar]) -> None:
        numerators, self.denominator = over_one_denominator(coefficients)
        self.numerators = _without_leading_zeros(numerators)

    @classmethod
    def over(cls, numerators: Iterable[int], denominator: int = 1) -> Self:
        p = cls.__new__(cls)
        reduced, p.denominator = lowest_terms(numerators, denominator)
        p.numerators = _without_leading_zeros(reduced)
        return p

    @staticmethod
    def from_coordinates(v: Vector) -> "Polynomial":
        return Polynomial.over(v.numerators, v.denominator)

    @staticmethod
    def monomial(k: int, coefficient: Scalar = 1) -> "Polynomial":
        return Polynomial.over([0] * k + [coefficient.numerator], coefficient.denominator)

    @staticmethod
    def from_zeros(zeros: Iterable[Scalar]) -> "Polynomial":
        """(z − λ₁)⋯(z − λₘ)."""
        product, d = [1], 1
        for λ in zeros:
            p, q = λ.numerator, λ.denominator
            product = [q * a - p * b for a, b in zip([0, *product], [*product, 0])]
            d *= q
        return Polynomial.over(product, d)

    def _all_numerators(self) -> Iterable[int]:
        return self.numerators

    def _with_each_numerator(self, f: Callable[[int], int]) -> Self:
        return self.over(map(f, self.numerators), self.denominator)

    @property
    def degree(self) -> int:
        """−1 for the zero polynomial."""
        return len(self.numerators) - 1

    @property
    def coefficients(self) -> tuple[Fraction, ...]:
        return tuple([ratio(a, self.denominator) for a in self.numerators])

    def coefficient(self, k: int) -> Fraction:
        return ratio(self.numerators[k] if 0 <= k <= self.degree else 0, self.denominator)

    def coordinates(self, n: int) -> Vector:
        """With respect to 1, z, …, zⁿ⁻¹."""
        if self.degree >= n:
            raise ShapeError(f"degree {self.degree} needs more than {n} coordinates")
        return Vector.over(self.numerators + (0,) * (n - 1 - self.degree), self.denominator)

    def __bool__(self) -> bool:
        return bool(self.numerators)

    def __repr__(self) -> str:
        return f"Polynomial([{', '.join(map(str, self.coefficients))}])"

    def __add__(self, other: "Polynomial | Scalar") -> "Polynomial":
        d, e = self.denominator, other.denominator
        pairs = zip_longest(self.numerators, _numerators(other), fillvalue=0)
        return Polynomial.over([a * e + b * d for a, b in pairs], d * e)

    __radd__ = __add__

    def __neg__(self) -> "Polynomial":
        return Polynomial.over([-a for a in self.numerators], self.denominator)

    def __sub__(self, other: "Polynomial | Scalar") -> "Polynomial":
        return self + -other

    def __rsub__(self, other: Scalar) -> "Polynomial":
        return -self + other

    def __mul__(self, other: "Polynomial | Scalar") -> "Polynomial":
        factor = _numerators(other)
        product = [0] * (self.degree + len(factor))
        for j, a in enumerate(self.numerators):
            if a:
                for k, b in enumerate(factor, j):
                    product[k] += a * b
        return Polynomial.over(product, self.denominator * other.denominator)

    __rmul__ = __mul__

    def __truediv__(self, c: Scalar) -> "Polynomial":
        return self * ratio(c.denominator, c.numerator)

    def __pow__(self, k: int) -> "Polynomial":
        if k < 0:
            raise ValueError("a polynomial has no negative powers")
        if k < 2:
            return self if k else Polynomial.over([1])
        root = self ** (k // 2)
        return root * root * self if k % 2 else root * root

    def __divmod__(self, s: "Polynomial") -> tuple["Polynomial", "Polynomial"]:
        if not s:
            raise ZeroDivisionError("division by the zero polynomial")
        # Scaled by enough of the leading coefficient, long division stays in the integers.
        steps, lead = max(self.degree - s.degree + 1, 0), s.numerators[-1]
        scale = lead**steps
        r, q = [a * scale for a in self.numerators], [0] * steps
        for j in reversed(range(steps)):
            c = q[j] = r[j + s.degree] // lead
            for k, b in enumerate(s.numerators, j):
                r[k] -= c * b
        d = scale * self.denominator
        return Polynomial.over([c * s.denominator for c in q], d), Polynomial.over(r, d)

    def __floordiv__(self, s: "Polynomial") -> "Polynomial":
        return divmod(self, s)[0]

    def __mod__(self, s: "Polynomial") -> "Polynomial":
        return divmod(self, s)[1]

    @overload
    def __call__(self, x: Scalar) -> Fraction: ...
    @overload
    def __call__(self, x: Matrix) -> Matrix: ...
    @overload
    def __call__(self, x: "Polynomial") -> "Polynomial": ...
    def __call__(self, x: "Scalar | Matrix | Polynomial") -> "Fraction | Matrix | Polynomial":
        """The value at a number or an operator, or the composition, by Horner's rule."""
        if isinstance(x, Matrix):
            A = Matrix.zero(x.order, x.order)
            for a in reversed(self.numerators):
                A = (A @ x if A else A).minus(-a)
            return A / self.denominator
        value: Scalar | Polynomial = Polynomial.over([]) if isinstance(x, Polynomial) else 0
        for a in reversed(self.numerators):
            value = value * x + a
        if isinstance(value, Polynomial):
            return value / self.denominator
        return ratio(value, self.denominator)

    def monic(self) -> "Polynomial":
        return Polynomial.over(self.numerators, self.numerators[-1]) if self else self

    def derivative(self, order: int = 1) -> "Polynomial":
        numerators = list(self.numerators)
        for _ in range(order):
            numerators = [k * a for k, a in enumerate(numerators)][1:]
        return Polynomial.over(numerators, self.denominator)

    def antiderivative(self) -> "Polynomial":
        """The one that vanishes at 0."""
        d = self.denominator
        return Polynomial([0, *[ratio(a, d * k) for k, a in enumerate(self.numerators, 1)]])

    def integral(self, a: Scalar, b: Scalar) -> Fraction:
        P = self.antiderivative()
        return P(b) - P(a)

    def gcd(self, other: "Polynomial") -> "Polynomial":
        """The monic greatest common divisor."""
        p, q = self, other
        while q:
            p, q = q, (p % q).monic()
        return p.monic()

    def is_squarefree(self) -> bool:
        """Whether no complex zero is repeated."""
        return self.gcd(self.derivative()).degree == 0

    def count_real_zeros(self) -> int:
        """The number of distinct real zeros, by Sturm's theorem."""
        real = self if self.is_real() else self.real.gcd(self.imag)
        chain = [real, real.derivative()]
        while chain[-1]:
            chain.append(-(chain[-2] % chain[-1]))
        at_right = [p.numerators[-1] > 0 for p in chain[:-1]]
        at_left = [positive == (p.degree % 2 == 0) for positive, p in zip(at_right, chain)]
        changes = [sum(a != b for a, b in pairwise(signs)) for signs in (at_left, at_right)]
        return changes[0] - changes[1]

    def rational_zeros(self) -> Multiset:
        """The zeros, with multiplicity. Raises ArithmeticError unless all are rational.

        >>> Polynomial([-2, 5, -4, 1]).rational_zeros() == Multiset([1, 1, 2])
        True
        """
        p = self.monic()
        if not p.is_real() or len(found := rational_zeros(p.numerators)) < p.degree:
            raise ArithmeticError("the polynomial does not split over the rationals")
        return Multiset(found)

    def zeros(self) -> Multiset:
        """The zeros, with multiplicity. Raises ArithmeticError unless all are in ℚ(i).

        >>> Polynomial([5, -4, 1]).zeros()
        (2 - i, 2 + i)
        """
        with suppress(ArithmeticError):
            return self.rational_zeros()  # The usual case, and many times quicker.
        repeated = self.gcd(self.derivative())
        distinct = simple_zeros((self // repeated).monic().numerators)
        if len(distinct) < self.degree - repeated.degree:
            raise ArithmeticError("the polynomial does not split over the Gaussian rationals")
        found = list(distinct)
        while repeated.degree:
            found += (distinct := [λ for λ in distinct if not repeated(λ)])
            repeated //= Polynomial.from_zeros(distinct)
        return Multiset(found)


def _numerators(p: Polynomial | Scalar) -> Integers:
    return p.numerators if isinstance(p, Polynomial) else (p.numerator,)


def _without_leading_zeros(numerators: Integers) -> Integers:
    n = len(numerators)
    while n and not numerators[n - 1]:
        n -= 1
    return numerators[:n]
