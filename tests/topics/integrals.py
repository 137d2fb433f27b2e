"""Inner products and functionals worked out by SymPy from what a prompt says."""

from functools import cache

import sympy

from ladr_axler.givens.functionals import PolynomialFunctional
from ladr_axler.givens.inner_products import ByGram, Integral, Weighted
from tests.oracle import sym, x


def dm(A):
    """One of our matrices or vectors, or one of SymPy's, as a `DomainMatrix` over ℚ(i)."""
    A = A if isinstance(A, sympy.MatrixBase) else sym(A)
    return A.to_DM(domain=sympy.QQ_I).to_dense()


def dagger(A):
    """The conjugate transpose of a `DomainMatrix`."""
    return A.transpose().applyfunc(lambda z: z.new(z.x, -z.y))


def integral(f, a, b):
    F = sympy.Poly(f, x).integrate()
    return F.eval(b) - F.eval(a)


def derivative(p, k, a):
    return sympy.diff(p, x, k).subs(x, a)


@cache
def gram(inner):
    n = inner.space.dim
    if isinstance(inner, Weighted):
        return sympy.diag(*sym(inner.weights))
    if isinstance(inner, ByGram):
        return sym(inner.entries)
    if isinstance(inner, Integral):
        weight = sym(inner.weight)
        moments = [integral(x**k * weight, inner.a, inner.b) for k in range(2 * n - 1)]
    else:
        moments = [sum(a**k for a in inner.points) for k in range(2 * n - 1)]
    return sympy.Matrix(n, n, lambda j, k: moments[j + k])


def row(φ):
    """The functional's values on the standard basis."""
    if not isinstance(φ, PolynomialFunctional):
        return sym(φ.coefficients).T
    terms = list(zip(sym(φ.coefficients), φ.points))
    values = [
        sum(c * derivative(x**j, k, a) for c, (k, a) in terms)
        + integral(x**j * sym(φ.density), 0, 1)
        for j in range(φ.space.dim)
    ]
    return sympy.Matrix([values])
