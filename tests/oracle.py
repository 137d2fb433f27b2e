"""SymPy, the third route: conversions between its objects and ours."""

from fractions import Fraction
from functools import reduce

import sympy

from ladr_axler.exact import Gaussian, Matrix, Multiset, Polynomial, Vector, is_real

x = sympy.Symbol("x")


def sym(value):
    """A number, a vector (as a column), a matrix, a polynomial in x, or a list of these."""
    if isinstance(value, Gaussian | Vector | Matrix) and not is_real(value):
        return sym(value.real) + sympy.I * sym(value.imag)
    if isinstance(value, Matrix):
        return sympy.Matrix(value.numerators) / value.denominator
    if isinstance(value, Vector):
        return sympy.Matrix(value.numerators) / value.denominator
    if isinstance(value, Polynomial):
        return sympy.Add(*[sym(c) * x**k for k, c in enumerate(value.coefficients)])
    if isinstance(value, list | tuple):
        return [sym(item) for item in value]
    return sympy.Rational(value.numerator, value.denominator)


def columns(vectors):
    """The SymPy matrix with these columns."""
    return sympy.Matrix.hstack(*sym(vectors))


def number(value):
    if not hasattr(value, "q"):
        return Gaussian(*[Fraction(part.p, part.q) for part in value.expand().as_real_imag()])
    return Fraction(int(value.p), int(value.q))


def vector(entries):
    return Vector(map(number, entries))


def vectors(items):
    return tuple(map(vector, items))


def matrix(A):
    return Matrix(map(vector, A.tolist()))


def polynomial(expression):
    return Polynomial(map(number, reversed(sympy.Poly(expression, x).all_coeffs())))


def multiset(multiplicities):
    """From a dictionary such as `eigenvals` and `roots` return."""
    return Multiset(number(λ) for λ, m in multiplicities.items() for _ in range(m))


def gaussian_zeros(p, bound=12):
    """Of a SymPy polynomial, by trial: factoring over ℚ(i) takes SymPy seconds."""
    c, parts = p.set_domain(sympy.QQ_I).rep.to_list(), range(-bound, bound + 1)
    tries = [sympy.QQ_I(a, b) for a in parts for b in parts]
    return [sympy.QQ_I.to_sympy(z) for z in tries if not reduce(lambda s, a: s * z + a, c)]


def rank(A):
    """`Matrix.rank` simplifies expressions as it goes, and takes ten times as long."""
    return A.to_DM().to_field().rank()
