"""The Gaussian rationals ℚ(i): complex numbers whose two parts are rational."""

from fractions import Fraction
from math import gcd, lcm
from typing import TYPE_CHECKING, Any

# The one place where types are loose. To the type checker, `Fraction` stands for any number of
# ℚ(i) and `int` for any numerator, so that code is written once for both fields. What needs real
# numbers (<, abs, gcd, int) raises TypeError on the others.
if TYPE_CHECKING:
    _Number = Fraction
else:
    _Number = object

_REAL, _new = (int, Fraction), object.__new__


class Gaussian(_Number):
    """A number a + bi that is not real. Whatever turns out real is a plain number.

    >>> (2 + I) / (1 - I), (2 + I) * (2 - I)
    ((1 + 3i)/2, Fraction(5, 1))

    Its parts are fractions. Those of a `numerator` are integers, and it behaves as `int` does.
    """

    __slots__ = ("imag", "real")

    real: Any
    imag: Any

    def __new__(cls, real: int | Fraction, imag: int | Fraction) -> "Gaussian":
        z: Gaussian = from_parts(Fraction(real), Fraction(imag))
        return z

    def __reduce__(self) -> Any:
        return from_parts, (self.real, self.imag)

    @property
    def denominator(self) -> int:
        return lcm(self.real.denominator, self.imag.denominator)

    @property
    def numerator(self) -> Any:
        a, b, d = self.real, self.imag, self.denominator
        return from_parts(a.numerator * (d // a.denominator), b.numerator * (d // b.denominator))

    def conjugate(self) -> Any:
        return from_parts(self.real, -self.imag)

    def __eq__(self, other: object) -> bool:
        return type(other) is Gaussian and self.real == other.real and self.imag == other.imag

    def __hash__(self) -> int:  # type: ignore[override]
        return hash((self.real, self.imag))

    def __repr__(self) -> str:
        """Frozen, since a problem's fingerprint is a hash of it."""
        d = self.denominator
        a, b = self.real * d, self.imag * d
        size = "i" if abs(b) == 1 else f"{abs(b)}i"
        text = f"{a} {'-' if b < 0 else '+'} {size}" if a else f"{'-' if b < 0 else ''}{size}"
        return text if d == 1 else f"({text})/{d}" if a else f"{text}/{d}"

    def __neg__(self) -> Any:
        return from_parts(-self.real, -self.imag)

    def __add__(self, other: Any) -> Any:
        if type(other) is Gaussian:
            return from_parts(self.real + other.real, self.imag + other.imag)
        if isinstance(other, _REAL):
            return from_parts(self.real + other, self.imag)
        return NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if type(other) is Gaussian:
            return from_parts(self.real - other.real, self.imag - other.imag)
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> Any:
        a, b = self.real, self.imag
        if type(other) is Gaussian:
            c, d = other.real, other.imag
            return from_parts(a * c - b * d, a * d + b * c)
        if isinstance(other, _REAL):
            return from_parts(a * other, b * other)
        return NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Any) -> Any:
        return other * self.conjugate() * Fraction(1, squared_modulus(self))

    def __floordiv__(self, other: Any) -> Any:
        """Each part is rounded down, so a division that is exact in ℤ[i] stays so."""
        if type(other) is Gaussian:
            return other.__rfloordiv__(self)
        return from_parts(self.real // other, self.imag // other)

    def __rfloordiv__(self, other: Any) -> Any:
        a, b, c, d, norm = other.real, other.imag, self.real, self.imag, squared_modulus(self)
        return from_parts((a * c + b * d) // norm, (b * c - a * d) // norm)

    def __pow__(self, k: Any, _: None = None) -> Any:
        if k < 0:
            return (1 / self) ** -k
        if k < 2:
            return self if k else self.real**0
        root = self ** (k // 2)
        return root * root * self if k % 2 else root * root


def from_parts(real: Any, imag: Any) -> Any:
    """real + imag·i, with the parts kept as they are. Two integers make a numerator."""
    if not imag:
        return real
    z = _new(Gaussian)
    z.real, z.imag = real, imag
    return z


I: Fraction = Gaussian(0, 1)
UNITS: tuple[int, ...] = (1, I.numerator, -1, -I.numerator)
"""The invertible Gaussian integers, as numerators."""


def squared_modulus(z: Any) -> Any:
    """|z|², which is rational where |z| may not be."""
    return z.real * z.real + z.imag * z.imag


def gaussian_gcd(*integers: int) -> int:
    """A greatest common divisor in ℤ[i]. That of ordinary integers is the ordinary one."""
    if Gaussian not in map(type, integers):
        return gcd(*integers)
    # Each norm is a multiple of the divisor, and most often the norms are coprime already.
    g = gcd(*map(squared_modulus, integers))
    for a in integers:
        while a and g != 1:
            g, a = a, least_residue(g, a)
    return g


def least_residue(a: int, m: int) -> int:
    """The Gaussian integer nearest 0 that differs from a by a multiple of m."""
    return a - m * nearest(a, m)


def nearest(a: int, b: int) -> int:
    """The Gaussian integer nearest to a/b."""
    z, n = a * b.conjugate(), squared_modulus(b)
    q: int = from_parts((2 * z.real + n) // (2 * n), (2 * z.imag + n) // (2 * n))
    return q
