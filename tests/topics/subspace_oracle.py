"""SymPy's view of the subspaces and functionals of chapters 1, 2 and 4."""

from functools import cache

import sympy

from ladr_axler.givens.subspaces import SpanOfList
from ladr_axler.theory.calculus import INTEGRAL
from tests.oracle import columns, x


def kernel(A):
    """Its columns are a basis of the null space."""
    return A.to_DM().to_field().nullspace().to_Matrix().T


def basis_of(given):
    """Its columns are a basis of the subspace that a prompt gives."""
    rows = columns(given.vectors).T
    if not isinstance(given, SpanOfList):
        return kernel(rows)
    echelon, pivots = rows.to_DM().to_field().rref()
    return echelon.to_Matrix()[: len(pivots), :].T


@cache
def reading(pair, dim):
    """The values of p ↦ p⁽ᵏ⁾(a), or of the integral up to a, on 1, x, x², …."""
    k, a = pair
    powers = [sympy.Poly(x**j, x) for j in range(dim)]
    return [(p.integrate() if k == INTEGRAL else p.diff((x, k))).eval(a) for p in powers]
